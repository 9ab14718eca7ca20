// Profiles, training and stored models. The profiles are made up: no time here was measured.
#include "tune/contest.h"
#include "tune/evaluate.h"
#include "tune/train.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { PROGRAMS = 6, SIZES = 6 };

static char root[] = "/tmp/hsc-models-XXXXXX";

static hs_machine made_up_machine(void) {
  hs_opencl_catalog catalog = {.count = 2};
  for (int i = 0; i < 2; i++)
    catalog.devices[i] = (hs_opencl_info){.name = "Made up",
                                          .is_gpu = true,
                                          .compute_units = 40,
                                          .megahertz = 1000,
                                          .memory_bytes = 1 << 30};
  hs_machine machine;
  hs_machine_guess(&machine, &catalog);
  machine.devices[0].units = 16;
  machine.devices[0].unit_cache_bytes = machine.devices[0].shared_cache_bytes = 1 << 20;
  machine.devices[0].memory_rate = 1e11;
  return machine;
}

// The true paces are nothing like those that the machine's rates give: its CPU is slow, and its
// second GPU has half the link of the first.
static void add_case(Profile *profile, int program, int size) {
  double items = 1000 * pow(6, size);
  double operations = items * 10 * pow(2, program);
  hs_counts counts = {.operations = operations,
                      .float_operations = operations,
                      .vector_operations = operations,
                      .instructions = operations / 8,
                      .work_items = items,
                      .kernels = 1,
                      .launches = 1,
                      .split_bytes_up = 4 * items,
                      .touched_bytes = 4 * items};
  char name[32];
  char size_text[32];
  snprintf(name, sizeof name, "<made up> & \"%d\"", program);
  snprintf(size_text, sizeof size_text, "%.0f", items);
  for (int first = 0; first <= 100; first += 10) {
    for (int second = 0; first + second <= 100; second += 10) {
      Split split = {{100 - first - second, first, second}};
      double seconds = split.percent[0] / 100.0 * operations / 6e10;
      for (int i = 1; i <= 2; i++)
        if (split.percent[i])
          seconds = fmax(seconds, fmax(2e-5, split.percent[i] / 100.0 * 4 * items * i / 1e10));
      assert_true(profile_record(profile, name, size_text, &counts, &split, seconds));
    }
  }
}

static Profile made_up_profile(int first_program, int end_program, int left_out) {
  Profile profile = {.machine = made_up_machine()};
  for (int program = first_program; program < end_program; program++)
    for (int size = 0; size < SIZES && program != left_out; size++)
      add_case(&profile, program, size);
  return profile;
}

static Examples examples_of(const Profile *profile) {
  Examples examples;
  assert_true(examples_gather(&examples, profile, 1, &(hs_error){0}));
  return examples;
}

static void a_partial_profile_reads_back(void **state) {
  (void)state;
  Profile written = made_up_profile(0, 2, -1);
  Split half = {{50, 50}};
  assert_true(profile_record(&written, "partial", "8x8", &(hs_counts){.waits = 2}, &half, 0.25));
  assert_false(profile_record(&written, "partial", "8x8", &(hs_counts){0}, &(Split){{50}}, 1));
  assert_false(profile_record(&written, "partial", "8x8", &(hs_counts){0}, &half, NAN));
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/made_up.xml", root);
  Profile read;
  assert_true(profile_write(&written, path, &(hs_error){0}));
  assert_true(profile_read(&read, path, &(hs_error){0}));
  assert_int_equal(read.case_count, 2 * SIZES + 1);
  assert_int_equal(profile_devices(&read), 7);
  assert_string_equal(read.machine.devices[2].model, "Made up");
  assert_true(profile_case(&read, "partial", "8x8")->counts.waits == 2);
  for (const Case *each = written.cases; each < written.cases + written.case_count; each++) {
    for (int i = 0; i < written.split_count; i++) {
      double seconds = profile_seconds(&read, each->program, each->size, &written.splits[i]);
      assert_true(fabs(seconds - each->seconds[i]) <= 5e-6 * each->seconds[i]);
    }
  }
  profile_free(&written);
  profile_free(&read);
}

static void a_choice_is_scored_at_the_nearest_measured_split(void **state) {
  (void)state;
  Profile profile = {.machine = made_up_machine()};
  assert_true(profile_record(&profile, "a", "1", &(hs_counts){0}, &(Split){{100, 0}}, 4));
  assert_true(profile_record(&profile, "a", "1", &(hs_counts){0}, &(Split){{50, 50}}, 1));
  assert_true(profile_record(&profile, "a", "1", &(hs_counts){0}, &(Split){{0, 100}}, 2));
  assert_true(profile_record(&profile, "b", "1", &(hs_counts){0}, &(Split){{20, 80}}, 9));
  Examples examples = examples_of(&profile);
  assert_int_equal(examples.count, 1);
  assert_true(example_score(&examples, examples.at, (double[]){0.74, 0.26, 0}) == 1);
  assert_true(example_score(&examples, examples.at, (double[]){0.75, 0.25, 0}) == 0.25);
  assert_true(example_score(&examples, examples.at, (double[]){0.2, 0.8, 0}) == 0.5);
  examples_free(&examples);
  profile_free(&profile);
}

static void each_learner_beats_the_cost_model_and_survives_storing(void **state) {
  (void)state;
  Profile profile = made_up_profile(0, PROGRAMS, -1);
  Examples examples = examples_of(&profile);
  Study *study = study_begin(&examples);
  double untrained = 0;
  for (int learner = 0; learner < LEARNER_COUNT; learner++) {
    hs_model *model = study_learn(study, (Method){learner, true});
    double score = model_score(model, &examples);
    assert_true(score > untrained);
    untrained = learner == LEARN_NOTHING ? score : untrained;
    assert_true(hs_model_store(model, &profile.machine));
    hs_model *recalled = hs_model_recall(&profile.machine);
    assert_non_null(recalled);
    assert_true(model_score(recalled, &examples) == score);

    hs_forecast forecasts[HS_MAX_DEVICES];
    double shares[HS_MAX_DEVICES];
    const hs_counts *counts = &examples.at[examples.count - 1].counts;
    assert_true(hs_model_choose(recalled, &profile.machine, counts, 5, forecasts, shares));
    assert_true(shares[1] == 0 && fabs(shares[0] + shares[2] - 1) < 1e-6 && forecasts[2].up > 0);
    assert_false(hs_model_choose(recalled, &profile.machine, counts, 9, forecasts, shares));
    hs_model_destroy(model);
    hs_model_destroy(recalled);
  }
  study_end(study);
  examples_free(&examples);
  profile_free(&profile);
}

static void install(const Profile *profile) {
  FILE *report = tmpfile();
  assert_true(train_and_install(profile, report, &(hs_error){0}));
  fclose(report);
}

static bool has_model(const hs_machine *machine) {
  hs_model *model = hs_model_recall(machine);
  bool is_found = model != NULL;
  hs_model_destroy(model);
  return is_found;
}

static void a_foreign_or_damaged_model_is_ignored(void **state) {
  (void)state;
  Profile profile = made_up_profile(0, 2, -1);
  install(&profile);
  for (int change = 0; change < 4; change++) {
    hs_machine other = profile.machine;
    other.devices[1].float_rate *= 1.1; // measuring again does not make another machine
    other.devices[2].model[0] += change == 1;
    other.devices[0].units -= change == 2;
    other.count -= change == 3;
    assert_int_equal(has_model(&other), change == 0);
  }

  char pattern[PATH_MAX];
  snprintf(pattern, sizeof pattern, "%s/hsc/models/*", root);
  glob_t found;
  assert_int_equal(glob(pattern, 0, NULL, &found), 0);
  assert_int_equal(found.gl_pathc, 1);
  assert_int_equal(truncate(found.gl_pathv[0], sizeof(hs_model_head) - 8), 0);
  assert_false(has_model(&profile.machine));
  globfree(&found);

  // Whole files, of another version and of a kind whose predictor is missing.
  hs_hash key = {0};
  hs_features_hash(&key);
  for (int i = 0; i < profile.machine.count; i++)
    hs_component_hash(&profile.machine.devices[i], &key);
  hs_model_head heads[] = {{.version = HS_MODEL_VERSION},
                           {.version = HS_MODEL_VERSION + 1},
                           {.version = HS_MODEL_VERSION, .kind = HS_PREDICTS_SPLIT}};
  for (int i = 0; i < 3; i++) {
    assert_true(hs_cache_store("models", &key, &heads[i], sizeof *heads));
    assert_int_equal(has_model(&profile.machine), i == 0);
  }
  profile_free(&profile);
}

static double cpu_seconds(const hs_machine *machine, const hs_counts *counts) {
  hs_model *model = hs_model_recall(machine);
  assert_non_null(model);
  hs_forecast forecasts[HS_MAX_DEVICES];
  double shares[HS_MAX_DEVICES];
  assert_true(hs_model_choose(model, machine, counts, 1, forecasts, shares));
  hs_model_destroy(model);
  return forecasts[0].compute;
}

static void a_model_of_version_1_goes_by_the_counts_that_it_was_fitted_to(void **state) {
  (void)state;
  Profile profile = made_up_profile(0, 1, -1);
  hs_counts plain = profile.cases[SIZES - 1].counts;
  plain.touched_bytes = 0;
  hs_counts priced = plain;
  priced.vector_instructions = 3 * plain.instructions;
  // The name that version 1 gave a model begins with this hash.
  hs_hash key = {0};
  hs_features_hash(&key);
  assert_int_equal(key.low, 0x3639d2e8abfa0f9dULL);
  for (int i = 0; i < profile.machine.count; i++)
    hs_component_hash(&profile.machine.devices[i], &key);
  for (uint32_t version = 1; version <= 2; version++) {
    hs_model_head head = {.version = version, .devices = 1, .traits = {hs_usual_traits}};
    assert_true(hs_cache_store("models", &key, &head, sizeof head));
    double ratio = cpu_seconds(&profile.machine, &priced) / cpu_seconds(&profile.machine, &plain);
    assert_true(fabs(ratio - (version == 1 ? 1 : 3)) < 0.01);
  }
  profile_free(&profile);
}

static void the_default_strategy_is_what_training_installs(void **state) {
  (void)state;
  double sum = 0;
  for (int program = 0; program < PROGRAMS; program++) {
    Profile others = made_up_profile(0, PROGRAMS, program);
    Profile unseen = made_up_profile(program, program + 1, -1);
    install(&others);
    hs_model *model = hs_model_recall(&others.machine);
    assert_non_null(model);
    Examples examples = examples_of(&unseen);
    sum += model_score(model, &examples);
    examples_free(&examples);
    hs_model_destroy(model);
    profile_free(&others);
    profile_free(&unseen);
  }
  double percent = 100 * sum / (PROGRAMS * SIZES);
  assert_true(percent > 90);
  char expected[64];
  snprintf(expected, sizeof expected, "default %5.1f%%\n", percent);
  char actual[64] = "";
  FILE *table = fmemopen(actual, sizeof actual, "w");
  FILE *notes = tmpfile();
  Profile whole = made_up_profile(0, PROGRAMS, -1);
  assert_true(evaluate_profile(&whole, "default", table, notes, &(hs_error){0}));
  fclose(table);
  fclose(notes);
  assert_string_equal(actual, expected);
  profile_free(&whole);
}

static int make_cache(void **state) {
  (void)state;
  return mkdtemp(root) ? setenv("XDG_CACHE_HOME", root, 1) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

static int remove_cache(void **state) {
  (void)state;
  return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_partial_profile_reads_back),
      cmocka_unit_test(a_choice_is_scored_at_the_nearest_measured_split),
      cmocka_unit_test(each_learner_beats_the_cost_model_and_survives_storing),
      cmocka_unit_test(a_foreign_or_damaged_model_is_ignored),
      cmocka_unit_test(a_model_of_version_1_goes_by_the_counts_that_it_was_fitted_to),
      cmocka_unit_test(the_default_strategy_is_what_training_installs)};
  return cmocka_run_group_tests(tests, make_cache, remove_cache);
}
