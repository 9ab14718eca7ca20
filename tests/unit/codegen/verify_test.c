// The verifier accepts a sound routine, and names what is wrong with each broken one.
#include "codegen/ir/build.h"
#include "codegen/ir/verify.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct Fixture {
  Module module;
  Routine routine;
  Builder builder;
  Cell *total;
  Value *index; // of a loop that has ended
  Cell *inner;  // declared in that loop
} Fixture;

static int set_up(void **state) {
  Arena *arena = arena_create();
  Fixture *fixture = NEW(arena, Fixture);
  fixture->module = (Module){.arena = arena, .values.arena = arena};
  Builder *builder = &fixture->builder;
  *builder = (Builder){.module = &fixture->module, .block = &fixture->routine.body};
  fixture->total = build_cell(builder, "total", SCALAR_INT);
  Builder outside =
      enter_loop(builder, DO_FORALL, value_int(&fixture->module.values, 9), &fixture->index);
  fixture->inner = build_cell(builder, "inner", SCALAR_INT);
  build_set(builder, fixture->total, fixture->index);
  *builder = outside;
  assert_null(verify(&fixture->routine).rule);
  *state = fixture;
  return 0;
}

static int tear_down(void **state) {
  arena_destroy(((Fixture *)*state)->module.arena);
  return 0;
}

static void finds_a_value_out_of_scope(void **state) {
  Fixture *fixture = *state;
  build_set(&fixture->builder, fixture->total,
            value_unary(&fixture->module.values, OP_NEGATE, fixture->index));
  assert_string_equal(verify(&fixture->routine).rule, "a value is used outside its scope");
}

static void finds_a_variable_out_of_scope(void **state) {
  Fixture *fixture = *state;
  build_get(&fixture->builder, fixture->inner);
  assert_string_equal(verify(&fixture->routine).rule, "a variable is used outside its scope");
}

static void finds_a_wrong_type(void **state) {
  Fixture *fixture = *state;
  build_set(&fixture->builder, fixture->total, value_boolean(&fixture->module.values, true));
  assert_string_equal(verify(&fixture->routine).rule, "a cell is used with another type");
}

static void finds_a_stage_that_would_race(void **state) {
  Fixture *fixture = *state;
  Segment segment = {0};
  APPEND(fixture->module.arena, segment.stages, last_instruction(&fixture->routine.body));
  fixture->routine.body.count--;
  build(&fixture->builder, (Instruction){.kind = DO_LAUNCH, .segment = &segment});
  assert_string_equal(verify(&fixture->routine).rule,
                      "a forall assigns a variable that is declared outside it");
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
  const struct CMUnitTest tests[] = {TEST(finds_a_value_out_of_scope),
                                     TEST(finds_a_variable_out_of_scope), TEST(finds_a_wrong_type),
                                     TEST(finds_a_stage_that_would_race)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
