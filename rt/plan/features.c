#include "rt/plan/features.h"

#include <math.h>

enum { CPU = 0 };
// Raise it when a formula changes, here or in the cost model. Names and traits count by themselves.
enum { FORMULAS_VERSION = 2 };

const char *hs_feature_name(hs_feature feature) {
#define HS_TEXT(name) #name,
  static const char *const NAMES[] = {HS_STATIC_FEATURES(HS_TEXT) HS_RUNTIME_FEATURES(HS_TEXT)
                                          HS_ESTIMATED_FEATURES(HS_TEXT)};
#undef HS_TEXT
  return NAMES[feature];
}

void hs_features_hash(hs_hash *hash) {
  int32_t version = FORMULAS_VERSION;
  hs_hash_bytes(hash, &version, sizeof version);
  hs_hash_bytes(hash, &hs_usual_traits, sizeof hs_usual_traits);
  for (int i = 0; i < HS_FEATURE_COUNT; i++)
    hs_hash_string(hash, hs_feature_name(i));
}

static double part(double some, double all) {
  return some < all ? some / all : some > 0;
}

static double log_ratio(double above, double below) {
  return log((above + 1) / (below + 1));
}

static double log_seconds(double seconds) {
  return log(seconds + 1e-9);
}

static void find_static(const hs_counts *counts, double *features) {
  double operations = counts->operations;
  features[HS_FEATURE_integer_part] = part(counts->integer_operations, operations);
  features[HS_FEATURE_float_part] = part(counts->float_operations, operations);
  features[HS_FEATURE_double_part] = part(counts->double_operations, operations);
  features[HS_FEATURE_slow_part] = part(counts->slow_operations, operations);
  features[HS_FEATURE_vector_part] = part(counts->vector_operations, operations);
  features[HS_FEATURE_load_part] = part(counts->loads, operations);
  features[HS_FEATURE_store_part] = part(counts->stores, operations);
  features[HS_FEATURE_scattered_part] = part(counts->scattered_accesses, operations);
  features[HS_FEATURE_atomic_part] = part(counts->atomic_updates, operations);
  features[HS_FEATURE_branch_part] = part(counts->branches, operations);
  features[HS_FEATURE_loop_part] = part(counts->loops, operations);
  features[HS_FEATURE_unknown_part] = part(counts->unknown_operations, operations);
  features[HS_FEATURE_divergent_part] = part(counts->divergent_branches, counts->branches);
  features[HS_FEATURE_operations_per_instruction] = log_ratio(operations, counts->instructions);
  features[HS_FEATURE_operations_per_access] =
      log_ratio(operations, counts->loads + counts->stores);
  features[HS_FEATURE_operations_per_work_item] = log_ratio(operations, counts->work_items);
  features[HS_FEATURE_kernels] = log(1 + counts->kernels);
  features[HS_FEATURE_waits] = log(1 + counts->waits);
}

static void find_runtime(const hs_counts *counts, double *features) {
  double moved = counts->split_bytes_up + counts->replicated_bytes_up + counts->split_bytes_down +
                 counts->reduced_bytes_down;
  features[HS_FEATURE_work_items] = log(1 + counts->work_items);
  features[HS_FEATURE_operations] = log(1 + counts->operations);
  features[HS_FEATURE_split_bytes_up] = log(1 + counts->split_bytes_up);
  features[HS_FEATURE_replicated_bytes_up] = log(1 + counts->replicated_bytes_up);
  features[HS_FEATURE_split_bytes_down] = log(1 + counts->split_bytes_down);
  features[HS_FEATURE_reduced_bytes_down] = log(1 + counts->reduced_bytes_down);
  features[HS_FEATURE_exchanged_bytes] = log(1 + counts->exchanged_bytes);
  features[HS_FEATURE_touched_bytes] = log(1 + counts->touched_bytes);
  features[HS_FEATURE_operations_per_moved_byte] = log_ratio(counts->operations, moved);
  features[HS_FEATURE_operations_per_touched_byte] =
      log_ratio(counts->operations, counts->touched_bytes);
}

static void find_estimated(const hs_traits *traits, const hs_machine *machine,
                           const hs_counts *counts, unsigned devices, const hs_forecast *forecasts,
                           double *features) {
  double cpu_seconds = forecasts[CPU].compute;
  double seconds = cpu_seconds;
  int fastest = CPU;
  for (int i = CPU + 1; i < machine->count; i++) {
    if (!(devices >> i & 1))
      continue;
    double alone = hs_forecast_alone(traits, machine, i, counts, &forecasts[i]);
    if (fastest == CPU || alone < seconds) {
      fastest = i;
      seconds = alone;
    }
  }
  double shares[HS_MAX_DEVICES];
  hs_forecast_best_with(traits, machine, counts, forecasts, devices, shares);
  const hs_forecast *device = &forecasts[fastest];
  features[HS_FEATURE_cpu_seconds] = log_seconds(cpu_seconds);
  features[HS_FEATURE_device_seconds] = log_seconds(seconds);
  features[HS_FEATURE_device_speedup] = log_seconds(cpu_seconds) - log_seconds(seconds);
  features[HS_FEATURE_cpu_part] = shares[CPU];
  features[HS_FEATURE_transfer_part] = part(fmax(device->up, device->down), seconds);
  features[HS_FEATURE_kernel_part] = part(device->compute, seconds);
  features[HS_FEATURE_command_part] = part(device->fixed + device->least, seconds);
}

void hs_features_find(const hs_traits *traits, const hs_machine *machine, const hs_counts *counts,
                      unsigned devices, hs_forecast *forecasts, double features[HS_FEATURE_COUNT]) {
  for (int i = 0; i < machine->count; i++)
    if (i == CPU || (devices >> i & 1))
      forecasts[i] = hs_forecast_device_with(traits, machine, i, counts);
  find_static(counts, features);
  find_runtime(counts, features);
  find_estimated(traits, machine, counts, devices, forecasts, features);
}
