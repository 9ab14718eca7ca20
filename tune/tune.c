#include "tune/tune.h"

#include "rt/workroom.h"
#include "tune/build.h"
#include "tune/evaluate.h"
#include "tune/measure.h"
#include "tune/platform.h"
#include "tune/process.h"
#include "tune/status.h"
#include "tune/sweep.h"
#include "tune/timing.h"
#include "tune/train.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double most_time_to_train = 8, part_for_training = 0.1;

typedef struct Tuning {
  const Options *options;
  double deadline; // for all but the training
  unsigned devices;
  Splits splits;
  Suite suite;
  Profile profile;
  const char *path; // of the profile, or NULL if it cannot be kept
  char cached_path[PATH_MAX];
} Tuning;

static const char *profile_path(const Options *options, char cached[PATH_MAX]) {
  static const char name[] = "/suite.xml";
  if (options->profile)
    return options->profile;
  if (!hs_cache_folder("profiles", cached, PATH_MAX - sizeof name))
    return NULL;
  memcpy(cached + strlen(cached), name, sizeof name);
  return cached;
}

// hsc's own suite lies beside this program.
static bool read_suite(Tuning *tuning, hs_error *error) {
  if (tuning->options->suite)
    return suite_read(&tuning->suite, tuning->options->suite, error);
  char folder[PATH_MAX + sizeof "suite"];
  if (!realpath("/proc/self/exe", folder))
    return hs_fail(error, HS_FAILED, "cannot find hsc's own files: %s", strerror(errno));
  memcpy(strrchr(folder, '/') + 1, "suite", sizeof "suite");
  return suite_read(&tuning->suite, folder, error);
}

static bool choose_devices(Tuning *tuning, const hs_opencl_catalog *catalog, hs_error *error) {
  hs_selection selection = tuning->options->devices;
  if (!hs_selection_resolve(&selection, catalog, error))
    return false;
  tuning->devices = selection.named;
  if (!selection.named) {
    tuning->devices = 1;
    for (int i = 0; i < catalog->count; i++)
      tuning->devices |= (unsigned)catalog->devices[i].is_gpu << (i + 1);
  } else if (__builtin_popcount(selection.named) < 2) {
    return hs_fail(error, HS_FAILED, "--devices needs two or more, and there is only one GPU");
  }
  splits_list(&tuning->splits, tuning->devices);
  return true;
}

// ---- Going on from an earlier run ----

static bool is_same_machine(const hs_machine *left, const hs_machine *right) {
  hs_hash hashes[2] = {0};
  for (int i = 0; i < left->count; i++)
    hs_component_hash(&left->devices[i], &hashes[0]);
  for (int i = 0; i < right->count; i++)
    hs_component_hash(&right->devices[i], &hashes[1]);
  return hashes[0].low == hashes[1].low && hashes[0].high == hashes[1].high;
}

static bool resume(Tuning *tuning, hs_error *error) {
  Profile old = {0};
  if (!profile_read(&old, tuning->path, error))
    return false;
  if (!is_same_machine(&old.machine, &tuning->profile.machine)) {
    hs_fail(error, HS_FAILED, "%s was measured on another machine", tuning->path);
  } else if (old.case_count > 0 && profile_devices(&old) != tuning->devices) {
    hs_fail(error, HS_FAILED, "%s was measured on other devices", tuning->path);
  } else {
    old.machine = tuning->profile.machine;
    tuning->profile = old;
    if (old.case_count > 0)
      status_say("Going on from the %d cases in %s.", old.case_count, tuning->path);
    return true;
  }
  profile_free(&old);
  return false;
}

// Trouble with a file that the user named is an error. Trouble with the cache only costs time.
static bool open_profile(Tuning *tuning, hs_error *error) {
  bool is_named = tuning->options->profile;
  tuning->path = profile_path(tuning->options, tuning->cached_path);
  if (!tuning->path) {
    status_warn("the timings will not be saved, since there is no cache folder");
    return true;
  }
  hs_error reason = {0};
  if (access(tuning->path, F_OK) == 0 && !resume(tuning, &reason)) {
    if (is_named)
      return hs_fail(error, HS_FAILED, "%s; remove it, or name another file", reason.message);
    status_warn("starting afresh: %s", reason.message);
  }
  reason = (hs_error){0};
  if (profile_write(&tuning->profile, tuning->path, is_named ? error : &reason))
    return true;
  if (!is_named)
    status_warn("the timings will not be saved: %s", reason.message);
  tuning->path = NULL;
  return !is_named;
}

// Those with the fewest cases come first, so that several short runs add up to a whole one.
static int compare_programs(const void *left, const void *right, void *context) {
  const Tuning *tuning = context;
  int difference = sweep_count_cases(&tuning->profile, &tuning->splits, left) -
                   sweep_count_cases(&tuning->profile, &tuning->splits, right);
  return difference ? difference
                    : strcmp(((const Program *)left)->name, ((const Program *)right)->name);
}

// ---- The sweep ----

// Takes those that fail out of the suite. At most half of the time goes to building.
static void build_suite(Tuning *tuning, const char *folder, Build *builds,
                        const char *(*words)[2]) {
  Suite *suite = &tuning->suite;
  for (int i = 0; i < suite->count; i++) {
    words[i][0] = suite->programs[i].source;
    builds[i].words = words[i];
  }
  build_all(tuning->options->hsc, folder, builds, suite->count,
            (timing_now() + tuning->deadline) / 2, tuning->deadline);
  int kept = 0;
  for (int i = 0; i < suite->count; i++) {
    Program program = suite->programs[i];
    program.executable = builds[i].is_built ? builds[i].executable : NULL;
    if (builds[i].error.status == HS_OK)
      suite->programs[kept++] = program;
    else
      status_warn("%s is skipped: %s", program.name, builds[i].error.message);
  }
  suite->count = kept;
}

static bool build_and_sweep(Tuning *tuning, SweepResult *result, hs_error *error) {
  Suite *suite = &tuning->suite;
  qsort_r(suite->programs, suite->count, sizeof *suite->programs, compare_programs, tuning);
  char folder[PATH_MAX];
  if (!hs_workroom_create(folder, error))
    return false;
  Build *builds = calloc(suite->count, sizeof *builds);
  const char *(*words)[2] = calloc(suite->count, sizeof *words);
  bool is_swept = false;
  if (builds && words) {
    build_suite(tuning, folder, builds, words);
    SweepRequest request = {&tuning->profile, tuning->path, suite, tuning->devices,
                            tuning->deadline};
    is_swept = suite->count > 0 ? sweep_run(&request, result, error)
                                : hs_fail(error, HS_FAILED, "no program could be built");
  }
  hs_workroom_remove(folder);
  free(builds);
  free(words);
  return is_swept || hs_fail(error, HS_FAILED, "out of memory");
}

static bool sweep_and_train(Tuning *tuning, hs_error *error) {
  status_say("Timing %d programs at %d sizes under %d splits, in steps of %d%%.",
             tuning->suite.count, SUITE_SIZES, tuning->splits.count, tuning->splits.step);
  SweepResult result = {0};
  process_catch_interrupts(true);
  bool is_swept = build_and_sweep(tuning, &result, error);
  process_catch_interrupts(false);
  if (!is_swept)
    return false;
  int count = tuning->profile.case_count;
  if (tuning->path)
    status_say("Timed %d cases. %s has %d.", result.timed, tuning->path, count);
  if (process_is_interrupted())
    return hs_fail(error, HS_FAILED, "interrupted%s",
                   tuning->path ? "; the same command goes on from here" : "");
  if (count == 0)
    return hs_fail(error, HS_FAILED, "%s",
                   result.missing ? "nothing was timed; give a larger --budget"
                                  : "no program could be timed");
  if (result.missing > 0)
    status_say("The budget left out %d cases. The same command adds them.", result.missing);
  hs_error reason = {0};
  if (!train_and_install(&tuning->profile, stdout, &reason))
    status_warn("no model is installed: %s", reason.message);
  return true;
}

static bool measure_and_sweep(Tuning *tuning, hs_error *error) {
  hs_opencl_catalog catalog;
  measure_machine(&tuning->profile.machine, &catalog);
  platform_save(&tuning->profile.machine);
  if (!choose_devices(tuning, &catalog, error))
    return false;
  if (tuning->devices != 1)
    return open_profile(tuning, error) && sweep_and_train(tuning, error);
  status_say("There is no GPU, so there are no splits to learn.%s",
             catalog.count ? " To use other OpenCL devices, name them: --devices cpu,cl0." : "");
  return true;
}

bool tune_machine(const Options *options, hs_error *error) {
  double for_training = fmin(most_time_to_train, part_for_training * options->budget);
  Tuning tuning = {.options = options, .deadline = timing_now() + options->budget - for_training};
  bool is_done = read_suite(&tuning, error) && measure_and_sweep(&tuning, error);
  free(tuning.suite.programs);
  profile_free(&tuning.profile);
  return is_done;
}

bool tune_evaluate(const Options *options, hs_error *error) {
  char cached[PATH_MAX];
  const char *path = profile_path(options, cached);
  if (!evaluate_check_strategy(options->strategy, error))
    return false;
  if (!options->profile && (!path || access(path, F_OK) != 0))
    return hs_fail(error, HS_FAILED, "there are no timings yet; run hsc tune, or give --profile");
  Profile profile = {0};
  if (!profile_read(&profile, path, error))
    return false;
  bool is_evaluated = evaluate_profile(&profile, options->strategy, stdout, stderr, error);
  profile_free(&profile);
  return is_evaluated;
}
