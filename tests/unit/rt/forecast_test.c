// The cost model and the features, on a made-up machine with round rates.
#include "rt/plan/features.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define assert_near(actual, expected) assert_float_equal((actual) / (expected), 1, 1e-4)

static hs_machine made_up_machine(int count) {
  hs_component cpu = {.units = 16,
                      .unit_cache_bytes = 1 << 20,
                      .shared_cache_bytes = 32 << 20,
                      .integer_rate = 4e9,
                      .float_rate = 4e9,
                      .double_rate = 4e9,
                      .slow_rate = 2e8,
                      .gather_rate = 1e9,
                      .atomic_rate = 5e8,
                      .serial_rate = 7e8,
                      .memory_rate = 1e11,
                      .unit_memory_rate = 1e10};
  hs_component gpu = {.is_gpu = true,
                      .units = 100,
                      .integer_rate = 1e13,
                      .float_rate = 2e13,
                      .double_rate = 1e12,
                      .slow_rate = 1e12,
                      .gather_rate = 3e11,
                      .atomic_rate = 5e10,
                      .serial_rate = 4e8,
                      .memory_rate = 2e12,
                      .launch_seconds = 3e-6,
                      .round_trip_seconds = 1e-5,
                      .up = {1e-5, 2e10},
                      .down = {1e-5, 1e10},
                      .duplex_rate = 2e10};
  hs_machine machine = {.count = count, .devices[0] = cpu};
  for (int i = 1; i < count; i++)
    machine.devices[i] = gpu;
  return machine;
}

// Each item reads a float and writes one.
static hs_counts map_of(double items, double operations_each) {
  double operations = items * operations_each;
  return (hs_counts){.operations = operations,
                     .float_operations = operations,
                     .vector_operations = operations,
                     .instructions = operations / 8,
                     .loads = items,
                     .stores = items,
                     .branches = items,
                     .serial_operations = operations_each,
                     .work_items = items,
                     .kernels = 1,
                     .launches = 1,
                     .split_bytes_up = 4 * items,
                     .split_bytes_down = 4 * items,
                     .touched_bytes = 8 * items};
}

static double choose(const hs_machine *machine, const hs_counts *counts, unsigned able,
                     double *shares) {
  hs_forecast forecasts[HS_MAX_DEVICES];
  for (int i = 0; i < machine->count; i++)
    forecasts[i] = hs_forecast_device(machine, i, counts);
  hs_forecast_best(machine, counts, forecasts, able, shares);
  return hs_forecast_split(machine, counts, forecasts, shares);
}

static double compute_seconds(int device, hs_counts counts) {
  hs_machine machine = made_up_machine(2);
  return hs_forecast_device(&machine, device, &counts).compute;
}

static void a_transfer_takes_its_latency_and_its_bytes(void **state) {
  (void)state;
  hs_machine machine = made_up_machine(2);
  hs_counts counts = {.split_bytes_up = 1e8, .replicated_bytes_up = 1e8};
  hs_forecast forecasts[] = {{0}, hs_forecast_device(&machine, 1, &counts)};
  assert_near(forecasts[1].up, 0.01001);
  assert_true(forecasts[1].down == 0);
  // A fifth of the split bytes, and all the replicated ones.
  assert_near(hs_forecast_split(&machine, &counts, forecasts, (double[]){0.8, 0.2}), 0.00601);
}

static void phases_overlap_as_far_as_the_link_allows(void **state) {
  (void)state;
  hs_machine machine = made_up_machine(2);
  hs_counts counts = map_of(1e6, 10);
  hs_forecast forecasts[] = {[1] = {.up = 3, .compute = 2, .down = 1, .fixed = 0.5}};
  double all[] = {0, 1};
  assert_near(hs_forecast_split(&machine, &counts, forecasts, all), 3.5);
  // At half the rate each way, the two take turns.
  machine.devices[1].duplex_rate = 5e9;
  assert_near(hs_forecast_split(&machine, &counts, forecasts, all), 4.5);
  forecasts[1].least = 10;
  assert_near(hs_forecast_split(&machine, &counts, forecasts, all), 10.5);
}

static void each_kind_of_work_costs_time(void **state) {
  (void)state;
  hs_counts plain = map_of(1e6, 1000);
  for (int device = 0; device < 2; device++) {
    hs_counts kinds[] = {plain, plain, plain};
    kinds[0].slow_operations = kinds[1].scattered_accesses = kinds[2].atomic_updates = 5e8;
    for (int i = 0; i < 3; i++)
      assert_true(compute_seconds(device, kinds[i]) > 1.5 * compute_seconds(device, plain));
  }
  hs_counts scalar = plain;
  scalar.vector_operations = 0;
  scalar.instructions = scalar.operations;
  assert_true(compute_seconds(0, scalar) > 3 * compute_seconds(0, plain));
  hs_counts divergent = plain;
  divergent.divergent_branches = divergent.branches = 1e8;
  assert_true(compute_seconds(1, divergent) > 1.1 * compute_seconds(1, plain));
  // The same operations, in too few work items for a GPU.
  assert_true(compute_seconds(1, map_of(100, 1e7)) > 20 * compute_seconds(1, plain));
  // A byte costs less while the items fit in the caches.
  assert_true(compute_seconds(0, map_of(1e8, 1)) / 1e8 >
              1.5 * compute_seconds(0, map_of(3e5, 1)) / 3e5);
}

static void small_work_stays_and_heavy_work_moves(void **state) {
  (void)state;
  hs_machine machine = made_up_machine(3);
  double shares[HS_MAX_DEVICES];
  hs_counts small = map_of(1000, 10);
  choose(&machine, &small, 7, shares);
  assert_true(shares[0] == 1);
  choose(&machine, &small, 4, shares);
  assert_true(shares[0] == 0 && shares[1] == 0 && shares[2] == 1);
  hs_counts heavy = map_of(1e7, 1e5);
  choose(&machine, &heavy, 7, shares);
  assert_true(shares[0] < 0.05);
  assert_near(shares[1], shares[2]);
  // Moving this between the devices would take longer than one takes for everything.
  heavy.exchanged_bytes = 1e11;
  choose(&machine, &heavy, 7, shares);
  assert_true(shares[1] == 1);
}

static void the_cpu_gives_up_threads_to_feed_devices(void **state) {
  (void)state;
  hs_machine machine = made_up_machine(3);
  hs_counts counts = map_of(1e6, 1e6);
  hs_forecast forecasts[3] = {{.compute = 1}};
  double alone = hs_forecast_split(&machine, &counts, forecasts, (double[]){1, 0, 0});
  double with_one = hs_forecast_split(&machine, &counts, forecasts, (double[]){0.5, 0.5, 0});
  double with_two = hs_forecast_split(&machine, &counts, forecasts, (double[]){0.5, 0.25, 0.25});
  assert_near(alone, 1);
  assert_near(with_one, hs_usual_traits.feeding_cost * 0.5 * 16 / 14);
  assert_near(with_two, with_one * 14 / 13);
}

// A device must gain 3% to be taken, so each of the two may lose that much.
static void the_best_split_is_as_good_as_any_on_a_grid(void **state) {
  (void)state;
  unsigned short seed[3] = {0};
  int mixed = 0;
  for (int trial = 0; trial < 200; trial++) {
    hs_machine machine = made_up_machine(3);
    machine.devices[2].float_rate *= erand48(seed);
    machine.devices[2].up.bytes_per_second *= 0.2 + erand48(seed);
    double items = pow(10, 3 + 5 * erand48(seed));
    hs_counts counts = map_of(items, pow(10, 4 * erand48(seed)));
    counts.waits = trial % 3 == 0;
    counts.replicated_bytes_up = trial % 4 == 0 ? items : 0;
    double shares[HS_MAX_DEVICES];
    double chosen = choose(&machine, &counts, 7, shares);
    assert_near(shares[0] + shares[1] + shares[2], 1);
    assert_true(shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0);
    mixed += shares[0] > 0 && shares[1] > 0 && shares[2] > 0;
    hs_forecast forecasts[3];
    for (int i = 0; i < 3; i++)
      forecasts[i] = hs_forecast_device(&machine, i, &counts);
    for (int a = 0; a <= 50; a++) {
      for (int b = 0; a + b <= 50; b++) {
        double other[] = {a / 50.0, b / 50.0, (50 - a - b) / 50.0};
        assert_true(chosen <= 1.03 * 1.03 * hs_forecast_split(&machine, &counts, forecasts, other));
      }
    }
  }
  assert_true(mixed > 20);
}

static void doubt_makes_small_shares_smaller(void **state) {
  (void)state;
  hs_machine machine = made_up_machine(2);
  hs_counts counts = map_of(1e6, 1e6);
  hs_traits traits[] = {hs_usual_traits, hs_usual_traits};
  hs_forecast forecasts[2] = {{.compute = 14.0 / 16 * 3}, {.compute = 1}};
  double shares[HS_MAX_DEVICES];
  hs_forecast_best_with(traits, &machine, &counts, forecasts, 3, shares);
  assert_near(shares[0], 0.25);
  traits[0].doubt = 0.4;
  hs_forecast_best_with(traits, &machine, &counts, forecasts, 3, shares);
  assert_true(shares[0] > 0.15 && shares[0] < 0.23);
  assert_near(shares[0] + shares[1], 1);
  forecasts[0].compute *= 5;
  hs_forecast_best_with(traits, &machine, &counts, forecasts, 3, shares);
  assert_true(shares[0] == 0);
}

static void features_are_parts_and_logarithms(void **state) {
  (void)state;
  hs_machine machine = made_up_machine(HS_MAX_DEVICES);
  hs_forecast forecasts[HS_MAX_DEVICES];
  double features[HS_FEATURE_COUNT];
  hs_counts counts = map_of(1e6, 100);
  counts.divergent_branches = 250000;
  hs_features_find(NULL, &machine, &counts, 0xffff, forecasts, features);
  assert_near(features[HS_FEATURE_divergent_part], 0.25);
  assert_near(features[HS_FEATURE_load_part], 0.01);
  assert_near(features[HS_FEATURE_work_items], log(1e6));
  assert_near(features[HS_FEATURE_operations_per_moved_byte], log(12.5));
  assert_string_equal(hs_feature_name(HS_FEATURE_work_items), "work_items");
  hs_features_find(NULL, &machine, &(hs_counts){0}, 0xffff, forecasts, features);
  for (int i = 0; i < HS_FEATURE_COUNT; i++)
    assert_true(isfinite(features[i]));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_transfer_takes_its_latency_and_its_bytes),
                                     cmocka_unit_test(phases_overlap_as_far_as_the_link_allows),
                                     cmocka_unit_test(each_kind_of_work_costs_time),
                                     cmocka_unit_test(small_work_stays_and_heavy_work_moves),
                                     cmocka_unit_test(the_cpu_gives_up_threads_to_feed_devices),
                                     cmocka_unit_test(the_best_split_is_as_good_as_any_on_a_grid),
                                     cmocka_unit_test(doubt_makes_small_shares_smaller),
                                     cmocka_unit_test(features_are_parts_and_logarithms)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
