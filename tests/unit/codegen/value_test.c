// Simplified values must compute what the unsimplified arithmetic does, within their ranges.
#include "codegen/ir/linear.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"
#include "codegen/opt/factor.h"

#include <setjmp.h>

#include <cmocka.h>

enum { TRIALS = 40000 };

typedef struct World {
  Values values;
  uint64_t seed;
  ValueTable numbers; // of the inputs
} World;

// A value, and the number that it should be.
typedef struct Sample {
  Value *value;
  Number number;
} Sample;

static int open_world(void **state) {
  Arena *arena = arena_create();
  *state = arena_copy(arena, &(World){{.arena = arena}, 1, {.arena = arena}}, sizeof(World));
  return 0;
}

static int close_world(void **state) {
  arena_destroy(((World *)*state)->values.arena);
  return 0;
}

static unsigned draw(World *world, unsigned bound) {
  world->seed = world->seed * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)(world->seed >> 33) % bound;
}

static Number awkward_number(World *world, Scalar type) {
  static const int64_t numbers[] = {0,    1,     -1,    2,         3,         4,         7,
                                    -8,   31,    127,   128,       255,       256,       -129,
                                    1000, 65535, 65536, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
  return number_from_integer(type, numbers[draw(world, sizeof numbers / sizeof *numbers)]);
}

static Sample leaf(World *world, Scalar type) {
  Number number = awkward_number(world, type);
  Value *constant = value_constant(&world->values, type, number);
  if (draw(world, 2))
    return (Sample){constant, number};
  Range other = value_constant(&world->values, type, awkward_number(world, type))->range;
  Value *input = value_result(&world->values, type, range_union(constant->range, other), 0);
  table_set(&world->numbers, input, &constant->number);
  return (Sample){input, number};
}

static Sample sample(World *world, Scalar type, int depth) {
  if (depth == 0)
    return leaf(world, type);
  Values *values = &world->values;
  Scalar other = (Scalar)(SCALAR_CHAR + draw(world, SCALAR_ULONG));
  Operator op = draw(world, 3) ? (Operator)draw(world, OP_ABS + 1) : (Operator)draw(world, 3);
  if (draw(world, 5) == 0) {
    op = draw(world, 2) ? OP_CAST : OP_SATURATE;
    Sample from = sample(world, other, depth - 1);
    return (Sample){value_apply(values, op, type, &from.value),
                    number_convert(op, other, type, from.number)};
  }
  Sample left = sample(world, type, depth - 1);
  Sample right = draw(world, 8) ? sample(world, type, (int)draw(world, (unsigned)depth)) : left;
  Number number = number_apply(op, type, (Number[]){left.number, right.number});
  if (operations[op].operand_count == 1)
    return (Sample){value_unary(values, op, left.value), number};
  Value *value = value_binary(values, op, left.value, right.value);
  if (!(operations[op].traits & COMPARES))
    return (Sample){value, number};
  return (Sample){value_select(values, value, right.value, left.value),
                  number.integer ? right.number : left.number};
}

static Number evaluate(World *world, const Value *value) {
  if (is_constant(value))
    return value->number;
  if (is_pinned(value))
    return *(const Number *)table_get(&world->numbers, value);
  Number operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++)
    operands[i] = evaluate(world, value->operands[i]);
  Scalar from = value->operands[value->operand_count - 1]->type;
  return value->op == OP_CAST ? number_convert(OP_CAST, from, value->type, operands[0])
                              : number_apply(value->op, from, operands);
}

static void folding_keeps_values_and_ranges_hold_them(void **state) {
  World *world = *state;
  for (int trial = 0; trial < TRIALS; trial++) {
    Scalar type = (Scalar)(SCALAR_INT + draw(world, 4));
    Sample made = sample(world, type, 1 + trial % 4);
    assert_int_equal(evaluate(world, made.value).integer, made.number.integer);
    Range exact = value_constant(&world->values, type, made.number)->range;
    assert_true(range_contains(made.value->range, exact));
  }
}

static void factoring_keeps_a_sum(void **state) {
  World *world = *state;
  Values *values = &world->values;
  int factored_count = 0;
  for (int trial = 0; trial < 1000; trial++) {
    Value *sum = leaf(world, SCALAR_INT).value;
    for (int term = 0; term < 6; term++) {
      Value *factor = value_int(values, (int)draw(world, 9) - 4);
      sum = value_binary(values, draw(world, 2) ? OP_ADD : OP_SUBTRACT, sum,
                         value_binary(values, OP_MULTIPLY, leaf(world, SCALAR_INT).value, factor));
    }
    Factoring factoring = {.values = values, .uses.arena = values->arena};
    count_use(&factoring, sum);
    Value *factored = factor_sum(&factoring, sum);
    factored_count += factored != NULL;
    assert_int_equal(evaluate(world, factored ? factored : sum).integer,
                     evaluate(world, sum).integer);
  }
  assert_true(factored_count > 100);
}

static Value *plus(Values *values, Value *value, int constant) {
  return value_binary(values, OP_ADD, value, value_int(values, constant));
}

static void indices_are_proved_inside_only_when_they_are(void **state) {
  Values *values = &((World *)*state)->values;
  Value *width = value_result(values, SCALAR_INT, (Range){0, INT32_MAX}, 0);
  Value *other = value_result(values, SCALAR_INT, (Range){0, INT32_MAX}, 0);
  Value *two = value_int(values, 2);
  Value *x = value_index(values, width, 1);
  Value *inner = value_index(values, plus(values, width, -2), 1);
  Value *half = value_index(values, value_binary(values, OP_DIVIDE, width, two), 1);
  Value *doubled = value_binary(values, OP_MULTIPLY, half, two);
  Value *reversed = value_binary(values, OP_SUBTRACT, width, x);

  assert_true(prove_inside(x, width));
  assert_false(prove_inside(x, other));
  assert_false(prove_inside(plus(values, x, 1), width));
  assert_false(prove_inside(plus(values, x, -1), width));
  assert_true(prove_inside(plus(values, inner, 2), width));
  assert_false(prove_inside(plus(values, inner, 3), width));
  assert_true(prove_inside(plus(values, doubled, 1), width));
  assert_false(prove_inside(plus(values, doubled, 2), width));
  assert_true(prove_inside(plus(values, reversed, -1), width));
  assert_false(prove_inside(reversed, width));
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)
  const struct CMUnitTest tests[] = {TEST(folding_keeps_values_and_ranges_hold_them),
                                     TEST(factoring_keeps_a_sum),
                                     TEST(indices_are_proved_inside_only_when_they_are)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
