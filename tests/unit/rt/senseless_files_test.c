// Stored files whose checksums are right, but whose numbers make no sense, count as missing.
#include "rt/plan/history.h"
#include "rt/plan/model_format.h"

#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

// A history of one record, as its file has it.
typedef struct History {
  hs_hash checksum;
  uint32_t version, generation;
  uint64_t count, subject;
  uint32_t size_class, record_generation, run_count, unsaved;
  float runs[5][2];
} History;

static int runs_recalled(uint32_t run_count, uint32_t unsaved, float size, float seconds) {
  const hs_hash program = {11, 12};
  History file = {program, .version = 1, .count = 1, .run_count = run_count, .unsaved = unsaved};
  for (int i = 0; i < 5; i++)
    memcpy(file.runs[i], (float[]){size, seconds}, sizeof file.runs[i]);
  hs_hash_bytes(&file.checksum, (char *)&file + sizeof program, sizeof file - sizeof program);
  char path[PATH_MAX];
  assert_true(hs_cache_folder("history", path, sizeof path - HS_HASH_TEXT_SIZE - 1));
  hs_hash_text(&program, stpcpy(path + strlen(path), "/"));
  assert_true(hs_write_atomically(path, &file, sizeof file));
  hs_history *history = hs_history_open(&program);
  int runs = hs_history_recall(history, 0, 1).runs;
  hs_history_close(history);
  unlink(path);
  return runs;
}

static void a_history_needs_positive_runs(void **state) {
  (void)state;
  assert_int_equal(runs_recalled(3, 0, 1, 2), 3);
  assert_int_equal(runs_recalled(3, 0, 1e30F, 1e-30F), 3);
  assert_int_equal(runs_recalled(3, 0, 0, 2), 0);
  assert_int_equal(runs_recalled(3, 0, 1, -2), 0);
  assert_int_equal(runs_recalled(3, 0, 1, NAN), 0);
  assert_int_equal(runs_recalled(3, 1, 1, 2), 0);
  assert_int_equal(runs_recalled(UINT32_MAX, 0, 1, 2), 0);
}

static bool is_recalled(double memory_cost, double doubt) {
  static const hs_machine machine = {.count = 2};
  hs_model model = {.head = {.devices = 3, .traits = {hs_usual_traits, hs_usual_traits}}};
  model.head.traits[1].memory_cost = memory_cost;
  model.head.traits[0].doubt = doubt;
  assert_true(hs_model_store(&model, &machine));
  hs_model *recalled = hs_model_recall(&machine);
  bool is_there = recalled != NULL;
  hs_model_destroy(recalled);
  return is_there;
}

static void a_model_needs_finite_positive_traits(void **state) {
  (void)state;
  assert_true(is_recalled(500, 0.3));
  assert_false(is_recalled(0, 0));
  assert_false(is_recalled(-1, 0));
  assert_false(is_recalled(NAN, 0));
  assert_false(is_recalled(1e300, 0));
  assert_false(is_recalled(1, INFINITY));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_history_needs_positive_runs),
      cmocka_unit_test(a_model_needs_finite_positive_traits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
