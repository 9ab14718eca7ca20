// Simplified floats must have the bits that the unsimplified arithmetic gives, within their bounds.
#include "codegen/ir/fixed.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"
#include "codegen/ir/reals.h"

#include <math.h>
#include <setjmp.h>

#include <cmocka.h>

enum { TRIALS = 30000 };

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

static unsigned draw(World *world, unsigned bound) {
  world->seed = world->seed * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)(world->seed >> 33) % bound;
}

#define DRAW(world, array) (array)[draw(world, sizeof(array) / sizeof *(array))]

static Sample input(World *world, Value *constant, Range range) {
  Value *value = value_result(&world->values, constant->type, range, 0);
  table_set(&world->numbers, value, &constant->number);
  return (Sample){value, constant->number};
}

static Sample converted(World *world, Operator op, Scalar type, Sample from) {
  return (Sample){value_apply(&world->values, op, type, &from.value),
                  number_convert(op, from.value->type, type, from.number)};
}

static Sample leaf(World *world, Scalar type) {
  static const int wholes[] = {0, 0, 0, 1, -1, 2, 3, 5, -6, 255, -128, 4097, 65535, 1 << 24};
  static const double reals[] = {0,     -0.0,     1,         -1,   2,    0.5, -0.25,
                                 0.375, 3,        256,       -2.5, 0.1,  1e9, 3e38,
                                 1e-40, INFINITY, -INFINITY, NAN,  127.5};
  Value *real = value_real(&world->values, type, DRAW(world, reals));
  if (draw(world, 3) == 0)
    return draw(world, 6) ? (Sample){real, real->number} : input(world, real, real->range);
  Value *whole = value_int(&world->values, DRAW(world, wholes));
  Wide other = DRAW(world, wholes);
  Range range = range_union(whole->range, (Range){other, other + 1});
  return converted(world, OP_CAST, type, input(world, whole, range));
}

static Sample sample(World *world, Scalar type, int depth) {
  static const Operator operators[] = {
      OP_ADD,  OP_ADD,   OP_SUBTRACT, OP_MULTIPLY, OP_FMA,        OP_DIVIDE, OP_MIN,
      OP_MAX,  OP_EQUAL, OP_LESS,     OP_LESS,     OP_LESS_EQUAL, OP_NEGATE, OP_ABS,
      OP_SQRT, OP_FLOOR, OP_CEIL,     OP_RINT,     OP_CAST,       OP_CAST,   OP_BITS};
  if (depth == 0)
    return leaf(world, type);
  Operator op = DRAW(world, operators);
  Sample a = sample(world, type, depth - 1);
  if (op == OP_CAST) {
    Scalar other = (Scalar)(SCALAR_CHAR + draw(world, SCALAR_DOUBLE));
    return converted(world, op, type, converted(world, op + draw(world, 2), other, a));
  }
  if (op == OP_BITS && !isnan(type == SCALAR_FLOAT ? a.number.single : a.number.real))
    return converted(world, op, type,
                     converted(world, op, integer_type(scalar_info[type].bytes, false), a));
  if (op == OP_BITS)
    return a;
  Sample b = draw(world, 8) ? sample(world, type, (int)draw(world, (unsigned)depth)) : a;
  Sample c = leaf(world, type);
  if (draw(world, 2)) {
    Sample first = a;
    a = b;
    b = first;
  }
  Number number = number_apply(op, type, (Number[]){a.number, b.number, c.number});
  if (!(operations[op].traits & COMPARES))
    return (Sample){value_apply(&world->values, op, type, (Value *[]){a.value, b.value, c.value}),
                    number};
  Value *holds = value_binary(&world->values, op, a.value, b.value);
  return (Sample){value_select(&world->values, holds, c.value, b.value),
                  number.integer ? c.number : b.number};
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
  return value->op >= OP_CAST ? number_convert(value->op, from, value->type, operands[0])
                              : number_apply(value->op, from, operands);
}

static void folding_keeps_bits_and_bounds_hold_them(void **state) {
  (void)state;
  Arena *arena = arena_create();
  World world = {{.arena = arena}, 1, {.arena = arena}};
  int fixed_count = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    Scalar type = trial % 5 ? SCALAR_FLOAT : SCALAR_DOUBLE;
    Sample made = sample(&world, type, 1 + trial % 4);
    Value *actual = value_constant(&world.values, type, evaluate(&world, made.value));
    Value *expected = value_constant(&world.values, type, made.number);
    if (isnan(real_of(expected))) {
      assert_true(isnan(real_of(actual)) && made.value->reals.may_be_nan);
      continue;
    }
    assert_ptr_equal(actual, expected);
    assert_true(reals_within(expected->reals, made.value->reals.low, made.value->reals.high));
    fixed_count += !is_constant(made.value) && as_fixed(&world.values, made.value, &(Fixed){0});
  }
  assert_true(fixed_count > TRIALS / 10);
  arena_destroy(arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(folding_keeps_bits_and_bounds_hold_them)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
