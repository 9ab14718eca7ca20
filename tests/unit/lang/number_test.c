#include "lang/base/number.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static int64_t binary(Operator op, Scalar type, int64_t left, int64_t right) {
  return number_apply(op, type, (Number[]){{.integer = left}, {.integer = right}}).integer;
}

static int64_t convert(Operator op, Scalar from, Scalar to, int64_t value) {
  return number_convert(op, from, to, (Number){.integer = value}).integer;
}

static int64_t from_double(Operator op, Scalar to, double value) {
  return number_convert(op, SCALAR_DOUBLE, to, (Number){.real = value}).integer;
}

static void integers_wrap(void **state) {
  (void)state;
  assert_int_equal(binary(OP_ADD, SCALAR_INT, INT32_MAX, 1), INT32_MIN);
  assert_int_equal(binary(OP_ADD, SCALAR_UCHAR, 200, 100), 44);
  assert_int_equal(binary(OP_SUBTRACT, SCALAR_UINT, 0, 1), UINT32_MAX);
  assert_int_equal(binary(OP_MULTIPLY, SCALAR_SHORT, 300, 200), -5536);
  assert_int_equal(binary(OP_MULTIPLY, SCALAR_LONG, INT64_MAX, 2), -2);
  assert_int_equal(binary(OP_NEGATE, SCALAR_LONG, INT64_MIN, 0), INT64_MIN);
  assert_int_equal(binary(OP_ABS, SCALAR_CHAR, -128, 0), -128);
  assert_int_equal(binary(OP_ABS, SCALAR_ULONG, -5, 0), -5);
  assert_int_equal(binary(OP_NOT, SCALAR_USHORT, 1, 0), 65534);
  assert_int_equal(binary(OP_NOT, SCALAR_BOOLEAN, 1, 0), 0);
}

static void division_truncates_and_never_traps(void **state) {
  (void)state;
  assert_int_equal(binary(OP_DIVIDE, SCALAR_INT, -7, 2), -3);
  assert_int_equal(binary(OP_REMAINDER, SCALAR_INT, -7, 2), -1);
  assert_int_equal(binary(OP_DIVIDE, SCALAR_INT, INT32_MIN, -1), INT32_MIN);
  assert_int_equal(binary(OP_DIVIDE, SCALAR_LONG, INT64_MIN, -1), INT64_MIN);
  assert_int_equal(binary(OP_REMAINDER, SCALAR_LONG, INT64_MIN, -1), 0);
  assert_int_equal(binary(OP_DIVIDE, SCALAR_ULONG, -2, -1), 0);
  assert_int_equal(binary(OP_DIVIDE, SCALAR_ULONG, -1, 2), INT64_MAX);
  assert_int_equal(binary(OP_DIVIDE, SCALAR_INT, 5, 0), 0);
}

static void shifts_mask_their_count(void **state) {
  (void)state;
  assert_int_equal(binary(OP_SHIFT_LEFT, SCALAR_INT, 1, 33), 2);
  assert_int_equal(binary(OP_SHIFT_LEFT, SCALAR_INT, 1, -1), INT32_MIN);
  assert_int_equal(binary(OP_SHIFT_LEFT, SCALAR_LONG, -1, 127), INT64_MIN);
  assert_int_equal(binary(OP_SHIFT_RIGHT, SCALAR_INT, -9, 1), -5);
  assert_int_equal(binary(OP_SHIFT_RIGHT, SCALAR_ULONG, -1, 63), 1);
}

static void comparisons_follow_the_type(void **state) {
  (void)state;
  assert_true(binary(OP_LESS, SCALAR_LONG, -1, 1));
  assert_false(binary(OP_LESS, SCALAR_ULONG, -1, 1));
  assert_int_equal(binary(OP_MAX, SCALAR_ULONG, -1, 1), -1);
  Number nan_first[] = {{.real = NAN}, {.real = 1}};
  Number nan_last[] = {{.real = 1}, {.real = NAN}};
  assert_true(number_apply(OP_MIN, SCALAR_DOUBLE, nan_first).real == 1);
  assert_true(isnan(number_apply(OP_MAX, SCALAR_DOUBLE, nan_last).real));
  assert_false(number_apply(OP_GREATER_EQUAL, SCALAR_DOUBLE, nan_last).integer);
}

static void casts_from_floats_truncate_and_clamp(void **state) {
  (void)state;
  assert_int_equal(from_double(OP_CAST, SCALAR_INT, -2.9), -2);
  assert_int_equal(from_double(OP_CAST, SCALAR_UCHAR, -0.5), 0);
  assert_int_equal(from_double(OP_CAST, SCALAR_UCHAR, 256), 255);
  assert_int_equal(from_double(OP_CAST, SCALAR_INT, NAN), 0);
  assert_int_equal(from_double(OP_CAST, SCALAR_LONG, 0x1p63), INT64_MAX);
  assert_int_equal(from_double(OP_CAST, SCALAR_LONG, 0x1p63 - 1024), INT64_MAX - 1023);
  assert_int_equal(from_double(OP_CAST, SCALAR_LONG, -INFINITY), INT64_MIN);
  assert_int_equal(from_double(OP_CAST, SCALAR_ULONG, 0x1p63), INT64_MIN);
  assert_int_equal(from_double(OP_CAST, SCALAR_ULONG, 0x1p64), UINT64_MAX);
  assert_int_equal(from_double(OP_CAST, SCALAR_BOOLEAN, 0.25), 1);
}

static void saturation_rounds_to_even_and_clamps(void **state) {
  (void)state;
  assert_int_equal(from_double(OP_SATURATE, SCALAR_UCHAR, 2.5), 2);
  assert_int_equal(from_double(OP_SATURATE, SCALAR_UCHAR, 3.5), 4);
  assert_int_equal(from_double(OP_SATURATE, SCALAR_CHAR, -128.6), -128);
  assert_int_equal(convert(OP_SATURATE, SCALAR_INT, SCALAR_UCHAR, -1), 0);
  assert_int_equal(convert(OP_SATURATE, SCALAR_INT, SCALAR_CHAR, 128), 127);
  assert_int_equal(convert(OP_SATURATE, SCALAR_ULONG, SCALAR_LONG, -1), INT64_MAX);
  assert_int_equal(convert(OP_SATURATE, SCALAR_LONG, SCALAR_ULONG, -1), 0);
}

static void floats_round_once(void **state) {
  (void)state;
  // Just above a tie between floats, by less than a double can hold.
  int64_t near_tie = ((int64_t)1 << 60) + ((int64_t)1 << 36) + 1;
  assert_true(number_from_integer(SCALAR_FLOAT, near_tie).single == 0x1.000002p60F);
  assert_int_equal(convert(OP_CAST, SCALAR_ULONG, SCALAR_FLOAT, -1), 0x5F800000);
  Number a = number_from_double(SCALAR_FLOAT, 1 + 0x1p-12);
  Number c = number_from_double(SCALAR_FLOAT, -1 - 0x1p-11);
  assert_true(number_apply(OP_FMA, SCALAR_FLOAT, (Number[]){a, a, c}).single == 0x1p-24F);
}

static void bits_and_memory_keep_the_representation(void **state) {
  (void)state;
  assert_int_equal(number_from_double(SCALAR_FLOAT, -1).integer, 0xBF800000);
  assert_int_equal(convert(OP_BITS, SCALAR_FLOAT, SCALAR_INT, 0xBF800000), -0x40800000);
  assert_int_equal(convert(OP_BITS, SCALAR_INT, SCALAR_FLOAT, -0x40800000), 0xBF800000);
  unsigned char memory[] = {9, 9, 9, 9};
  number_store(SCALAR_SHORT, memory + 1, (Number){.integer = -2});
  assert_memory_equal(memory, ((unsigned char[]){9, 0xFE, 0xFF, 9}), sizeof memory);
  assert_int_equal(number_load(SCALAR_SHORT, memory + 1).integer, -2);
  assert_int_equal(number_load(SCALAR_USHORT, memory + 1).integer, 65534);
}

static void identities_change_nothing(void **state) {
  (void)state;
  const Operator operators[] = {OP_ADD, OP_MULTIPLY, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR};
  const double samples[] = {-INFINITY, -3, -0.0, 0, 1, INFINITY};
  for (Scalar type = 0; type < SCALAR_COUNT; type++) {
    for (int op = 0; op < (scalar_info[type].is_float ? 4 : 7); op++) {
      for (size_t sample = 0; sample < sizeof samples / sizeof *samples; sample++) {
        Number pair[] = {number_identity(operators[op], type),
                         number_from_double(type, samples[sample])};
        assert_int_equal(number_apply(operators[op], type, pair).integer, pair[1].integer);
      }
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(integers_wrap),
      cmocka_unit_test(division_truncates_and_never_traps),
      cmocka_unit_test(shifts_mask_their_count),
      cmocka_unit_test(comparisons_follow_the_type),
      cmocka_unit_test(casts_from_floats_truncate_and_clamp),
      cmocka_unit_test(saturation_rounds_to_even_and_clamps),
      cmocka_unit_test(floats_round_once),
      cmocka_unit_test(bits_and_memory_keep_the_representation),
      cmocka_unit_test(identities_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
