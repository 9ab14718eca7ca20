// What learners see of an item's work: ratios and logarithms of its counts, so that programs and
// sizes of any magnitude can be compared, and the cost model's estimates.
#ifndef RT_PLAN_FEATURES_H
#define RT_PLAN_FEATURES_H

#include "rt/plan/forecast_traits.h"

// A `part` lies between 0 and 1. The others are logarithms.
// clang-format off
#define HS_STATIC_FEATURES(X)                                                                      \
  X(integer_part) X(float_part) X(double_part) X(slow_part) X(vector_part) /* of operations */     \
  X(load_part) X(store_part) X(scattered_part) X(atomic_part) X(branch_part) X(loop_part)          \
  X(unknown_part)                                                                                  \
  X(divergent_part) /* of branches */                                                              \
  X(operations_per_instruction) X(operations_per_access) X(operations_per_work_item)               \
  X(kernels) X(waits)
#define HS_RUNTIME_FEATURES(X)                                                                     \
  X(work_items) X(operations) X(split_bytes_up) X(replicated_bytes_up) X(split_bytes_down)         \
  X(reduced_bytes_down) X(exchanged_bytes) X(touched_bytes) X(operations_per_moved_byte)           \
  X(operations_per_touched_byte)
// The device is the one that is forecast to be fastest, besides the CPU.
#define HS_ESTIMATED_FEATURES(X)                                                                   \
  X(cpu_seconds) X(device_seconds) X(device_speedup) X(cpu_part) /* of the best split */           \
  X(transfer_part) X(kernel_part) X(command_part) /* of the device's time */
// clang-format on

#define HS_NAME(name) HS_FEATURE_##name,
#define HS_PLUS_ONE(name) +1 // NOLINT(bugprone-macro-parentheses)
typedef enum hs_feature {
  HS_STATIC_FEATURES(HS_NAME) HS_RUNTIME_FEATURES(HS_NAME) HS_ESTIMATED_FEATURES(HS_NAME)
      HS_FEATURE_COUNT,
  HS_STATIC_FEATURE_COUNT = 0 HS_STATIC_FEATURES(HS_PLUS_ONE) // they come first
} hs_feature;
#undef HS_NAME
#undef HS_PLUS_ONE

const char *hs_feature_name(hs_feature feature);

// Gives the features, and the forecast for each of `devices`. `traits` may be NULL.
void hs_features_find(const hs_traits *traits, const hs_machine *machine, const hs_counts *counts,
                      unsigned devices, hs_forecast *forecasts, double features[HS_FEATURE_COUNT]);

// Adds what tells this set of features, and this cost model, from those of other versions.
void hs_features_hash(hs_hash *hash);

#endif
