// The sizes and splits of a sweep, and how it shares out its time.
#include "tune/budget.h"
#include "tune/splits.h"
#include "tune/suite.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void sizes_are_geometric(void **state) {
  (void)state;
  static const char *const expected[] = {"32x3",   "64x6",    "128x12",   "256x24",
                                         "512x48", "1024x96", "2048x192", "4096x384"};
  Sizes sizes;
  assert_true(sizes_parse(&sizes, "32x3..4096x384", &(hs_error){0}));
  assert_int_equal(sizes.count, 8);
  for (int i = 0; i < 8; i++)
    assert_string_equal(sizes.texts[i], expected[i]);
  assert_true(sizes_parse(&sizes, "1001..1003", &(hs_error){0}));
  assert_int_equal(sizes.count, 3);
  assert_string_equal(sizes.texts[1], "1002");
  static const char *const wrong[] = {"64", "64..8", "8..64x64", "0..8", "..", "8..many"};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
    assert_false(sizes_parse(&sizes, wrong[i], &(hs_error){0}));
}

// There are (parts + devices - 1) choose (devices - 1).
static void every_split_comes_once(void **state) {
  (void)state;
  static const struct {
    unsigned devices;
    int step, count;
  } cases[] = {{0x3, 10, 11}, {0xd, 10, 66}, {0xf, 20, 56}, {0x3f, 25, 126}, {0xffff, 50, 136}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    Splits splits;
    splits_list(&splits, cases[i].devices);
    assert_int_equal(splits.step, cases[i].step);
    assert_int_equal(splits.count, cases[i].count);
    for (int j = 0; j < splits.count; j++) {
      int total = 0;
      for (int device = 0; device < HS_MAX_DEVICES; device++)
        total += cases[i].devices >> device & 1 ? splits.all[j].percent[device] : 0;
      assert_int_equal(total, 100);
      for (int k = 0; k < j; k++)
        assert_memory_not_equal(&splits.all[j], &splits.all[k], sizeof(Split));
    }
  }
}

// When a sweep of 30 programs would end, if each takes a second to start, and a measurement takes
// at least 16 items, of up to `slowest` seconds.
static double end_of_sweep(double deadline, double slowest) {
  enum { PROGRAMS = 30, SPLITS = 11 };
  Budget budget = budget_create(0, deadline, SPLITS);
  double now = 0;
  for (int left = PROGRAMS * SUITE_SIZES; left > 0; left--) {
    if (left % SUITE_SIZES == 0) {
      now++;
      budget.program_overheads++;
      budget.programs++;
    }
    double allowed = budget_for_case(&budget, now, left, PROGRAMS - budget.programs);
    double each = budget_for_measurement(&budget, allowed), spent = 0;
    double least = 16 * slowest / (1 << 2 * (left % SUITE_SIZES));
    for (int pass = 0; budget_allows_pass(allowed, spent, pass); pass++) {
      spent += SPLITS * (least > each ? least : each);
      if (pass + 1 == LEAST_PASSES)
        budget_note_case(&budget, spent, each);
    }
    now += spent;
  }
  return now;
}

static void a_budget_is_used_but_not_passed(void **state) {
  (void)state;
  assert_in_range(end_of_sweep(190, 0), 140, 189);
  assert_in_range(end_of_sweep(190, 0.008), 140, 189);
  assert_in_range(end_of_sweep(70, 0.001), 50, 69);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(sizes_are_geometric),
                                     cmocka_unit_test(every_split_comes_once),
                                     cmocka_unit_test(a_budget_is_used_but_not_passed)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
