// The files that hsc keeps: platforms, profiles, models, histories and cache entries. What is read
// is also used, since a reader's checks are there to protect its users.
//
// An input is a byte for its kind, and then the file. Checksums are made right, except in the last.
#include "rt/plan/history.h"
#include "rt/plan/machine_xml.h"
#include "rt/plan/model_format.h"
#include "tests/fuzz/harness.h"
#include "tune/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const hs_counts COUNTS = {.operations = 1e7,
                                 .float_operations = 5e6,
                                 .instructions = 1e6,
                                 .loads = 2e6,
                                 .stores = 1e6,
                                 .serial_operations = 10,
                                 .work_items = 1e6,
                                 .kernels = 1,
                                 .launches = 1,
                                 .split_bytes_up = 1e6,
                                 .split_bytes_down = 1e6,
                                 .touched_bytes = 2e6};

static void require_shares(const double *shares, int count) {
  double total = 0;
  for (int i = 0; i < count; i++) {
    REQUIRE(shares[i] >= 0);
    total += shares[i];
  }
  REQUIRE(fabs(total - 1) < 1e-6);
}

static void plan_for(const hs_machine *machine, const hs_counts *counts) {
  hs_forecast forecasts[HS_MAX_DEVICES];
  double shares[HS_MAX_DEVICES];
  for (int i = 0; i < machine->count; i++)
    forecasts[i] = hs_forecast_device(machine, i, counts);
  hs_forecast_best(machine, counts, forecasts, (1U << machine->count) - 1, shares);
  require_shares(shares, machine->count);
}

// Writes a file of the cache as it is given.
static void write_cached(const char *section, const hs_hash *key, const void *bytes, size_t size) {
  char path[PATH_MAX];
  REQUIRE(hs_cache_folder(section, path, sizeof path - HS_HASH_TEXT_SIZE - 1));
  hs_hash_text(key, stpcpy(path + strlen(path), "/"));
  REQUIRE(hs_write_atomically(path, bytes, size));
}

// ---- XML ----

static void read_platform(Input input) {
  hs_machine machine, again;
  hs_error error = {0};
  if (!hs_machine_read(&machine, fuzz_file(0, "input.xml", input), &error)) {
    REQUIRE_EXPLAINED(error);
    return;
  }
  plan_for(&machine, &COUNTS);
  xmlNode *element = hs_machine_to_xml(&machine);
  REQUIRE(hs_machine_from_xml(&again, element, &error) && again.count == machine.count);
  xmlFreeNode(element);
}

static void read_profile(Input input) {
  static Profile profile, again;
  hs_error error = {0};
  if (!profile_read(&profile, fuzz_file(0, "input.xml", input), &error)) {
    REQUIRE_EXPLAINED(error);
    return;
  }
  for (int i = 0; i < profile.case_count; i++)
    plan_for(&profile.machine, &profile.cases[i].counts);
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/written.xml", fuzz_folder());
  REQUIRE(profile_write(&profile, path, &error) && profile_read(&again, path, &error));
  REQUIRE(again.case_count == profile.case_count && again.split_count == profile.split_count);
  profile_free(&profile);
  profile_free(&again);
}

// ---- Models ----

// A model is large, and its parts must add up. So the input describes a sound one, and then damage.
static hs_predictor *take_predictor(Input *input) {
  hs_predictor head = {.kind = take_byte(input) % 3, .gamma = 1};
  head.units = take_byte(input);
  head.outputs = 1 + take_byte(input) % HS_MAX_DEVICES;
  head.projection.count = take_byte(input) % (HS_MOST_INPUTS + 1);
  double filling = take_byte(input) / 8.0;
  size_t size = hs_predictor_size(&head), count = (size - sizeof head) / sizeof(double);
  hs_predictor *predictor = malloc(size);
  *predictor = head;
  for (size_t i = 0; i < count; i++)
    predictor->numbers[i] = filling;
  for (int64_t i = 0; head.kind == HS_CLASSIFIER && i < head.outputs; i++)
    predictor->numbers[count - 2 * head.outputs + i] = i ? 0 : (double)head.units;
  return predictor;
}

static void store_sound_model(Input *input, const hs_machine *machine) {
  hs_model model = {.head.kind = take_byte(input) % 4};
  model.head.devices = take_byte(input);
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    model.head.traits[i] = hs_usual_traits;
  memset(model.head.splits, 50, sizeof model.head.splits);
  unsigned count = take_byte(input) % 3;
  for (unsigned i = 0; i < count; i++)
    model.predictors[i] = take_predictor(input);
  REQUIRE(hs_model_store(&model, machine));
  for (unsigned i = 0; i < count; i++)
    free(model.predictors[i]);
}

// Cuts off some bytes, and replaces words. Their places count from the start, or from the end.
static void damage_model(Input input, const hs_machine *machine) {
  hs_hash key = {0};
  hs_features_hash(&key);
  for (int i = 0; i < machine->count; i++)
    hs_component_hash(&machine->devices[i], &key);
  size_t size = 0;
  char *bytes = hs_cache_load("models", &key, &size);
  REQUIRE(bytes);
  size_t cut = take_byte(&input), words = size / sizeof(double);
  while (input.size > 0) {
    int16_t place;
    take_bytes(&input, &place, sizeof place);
    size_t word = place < 0 ? words - 1 - (size_t)~place % words : (size_t)place % words;
    take_bytes(&input, bytes + word * sizeof(double), sizeof(double));
  }
  REQUIRE(hs_cache_store("models", &key, bytes, size - cut));
  free(bytes);
}

static void read_model(Input input) {
  static hs_machine machine;
  if (!machine.count)
    REQUIRE(hs_machine_read(&machine, FUZZ_PLATFORM, &(hs_error){0}));
  store_sound_model(&input, &machine);
  damage_model(input, &machine);
  hs_model *model = hs_model_recall(&machine);
  for (unsigned able = 1; model && able < 1U << machine.count; able++) {
    hs_forecast forecasts[HS_MAX_DEVICES];
    double shares[HS_MAX_DEVICES];
    if (hs_model_choose(model, &machine, &COUNTS, able, forecasts, shares))
      require_shares(shares, machine.count);
  }
  hs_model_destroy(model);
}

// ---- Histories and entries ----

static void read_history(Input input) {
  const hs_hash program = {1, 2};
  hs_hash sum = program;
  hs_hash_bytes(&sum, input.bytes, input.size);
  char *file = malloc(sizeof sum + input.size);
  memcpy(mempcpy(file, &sum, sizeof sum), input.bytes, input.size);
  write_cached("history", &program, file, sizeof sum + input.size);
  free(file);

  hs_history *history = hs_history_open(&program);
  for (int power = -2; power < 14; power += 3) {
    hs_recollection recalled = hs_history_recall(history, 0, ldexp(1, power));
    REQUIRE(recalled.runs >= 0);
    REQUIRE(!recalled.runs || (recalled.seconds >= 0 && isfinite(recalled.seconds)));
    hs_history_record(history, power % 2 != 0, ldexp(1, power), 1);
  }
  hs_history_close(history);
}

static void read_entry(Input input) {
  const hs_hash key = {3, 4};
  size_t size = 0;
  write_cached("entries", &key, input.bytes, input.size);
  REQUIRE(!hs_cache_load("entries", &key, &size));
  REQUIRE(hs_cache_store("entries", &key, input.bytes, input.size));
  void *bytes = hs_cache_load("entries", &key, &size);
  REQUIRE(bytes && size == input.size && memcmp(bytes, input.bytes, size) == 0);
  free(bytes);
}

void fuzz_one(Input input) {
  static void (*const READERS[])(Input) = {read_platform, read_profile, read_model, read_history,
                                           read_entry};
  void (*reader)(Input) = *TAKE_ONE_OF(&input, READERS);
  reader(input);
}
