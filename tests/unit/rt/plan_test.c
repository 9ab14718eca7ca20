// The planner, fed with the times of an imaginary machine.
#include "rt/plan/dealer.h"
#include "rt/plan/entry.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

// Microseconds for a whole launch.
typedef struct Machine {
  double cpu, up, kernel, down;
} Machine;

static const hs_platform platform = {.count = 2, .threads_alone = 1, .threads_sharing = 1};

static void measure(hs_plan_entry *entry, Machine machine) {
  hs_estimate_add(&entry->estimates[0][HS_COMPUTE], machine.cpu * 1e-6);
  hs_estimate_add(&entry->estimates[1][HS_UP], machine.up * 1e-6);
  hs_estimate_add(&entry->estimates[1][HS_COMPUTE], machine.kernel * 1e-6);
  hs_estimate_add(&entry->estimates[1][HS_DOWN], machine.down * 1e-6);
}

static hs_plan_entry make_entry(Machine machine) {
  hs_plan_entry entry = {.operations = 1, .frequency = 1, .group.able = 3};
  measure(&entry, machine);
  return entry;
}

static double device_share(hs_plan_entry entry) {
  hs_group_balance(&entry, &platform, false);
  return entry.group.shares[1];
}

static void a_device_takes_as_long_as_its_longest_queue(void **state) {
  (void)state;
  hs_plan_entry entry = make_entry((Machine){30000, 10000, 4000, 6000});
  assert_float_equal(device_share(entry), 0.75, 0.01);
  entry.waits_left = 1;
  assert_float_equal(device_share(entry), 0.6, 0.01);
}

static void a_group_overlaps_one_segments_upload_with_anothers_download(void **state) {
  (void)state;
  hs_plan_entry first = make_entry((Machine){5000, 10000, 100, 0});
  hs_plan_entry second = make_entry((Machine){5000, 0, 100, 10000});
  first.next_member = &second;
  assert_float_equal(device_share(first), 0.5, 0.01);
}

static void a_device_that_does_not_pay_is_dropped_and_probed(void **state) {
  (void)state;
  assert_true(device_share(make_entry((Machine){20, 1, 1, 1})) == 0);
  assert_true(device_share(make_entry((Machine){1e6, 100, 100, 100})) == 1);
  hs_plan_entry entry = make_entry((Machine){1000, 10, 1e5, 10});
  hs_group_balance(&entry, &platform, false);
  int probes = 0;
  for (int64_t launch = 0; launch < 20000; launch++) {
    double shares[HS_MAX_DEVICES];
    hs_group_share(&entry, &platform, launch * HS_MILLISECOND, shares);
    probes += shares[1] > 0;
  }
  assert_in_range(probes, 1, 50);
}

// The CPU would take fifty times as long over a frame as the device.
static void a_short_run_deals_no_frame_to_a_far_slower_device(void **state) {
  (void)state;
  hs_plan_entry entry = make_entry((Machine){2000, 40, 40, 40});
  hs_dealer dealer = {0};
  int on_cpu = 0;
  for (int64_t item = 1; item <= 20000; item++) {
    hs_workload workload = {.item = item, .operations = 1};
    on_cpu += hs_deal(&dealer, &platform, &entry, &workload, 3, item * 40 * HS_MICROSECOND) == 0;
    if (item == 1000)
      assert_int_equal(on_cpu, 0);
  }
  assert_in_range(on_cpu, 1, 10);
}

static void shares_ignore_noise_and_follow_a_change(void **state) {
  (void)state;
  hs_plan_entry entry = make_entry((Machine){10000, 10000, 0, 0});
  hs_group_balance(&entry, &platform, false);
  double settled = entry.group.shares[1];
  for (int i = 0; i < 40; i++) {
    measure(&entry, (Machine){i % 5 == 4 ? 90000 : 10000 + i % 3 * 100, 10000, 0, 0});
    hs_group_balance(&entry, &platform, true);
    assert_true(entry.group.shares[1] == settled);
  }
  for (int i = 0; i < 10; i++) {
    measure(&entry, (Machine){40000, 10000, 0, 0});
    hs_group_balance(&entry, &platform, true);
  }
  assert_float_equal(entry.group.shares[1], 0.8, 0.02);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_device_takes_as_long_as_its_longest_queue),
      cmocka_unit_test(a_group_overlaps_one_segments_upload_with_anothers_download),
      cmocka_unit_test(a_device_that_does_not_pay_is_dropped_and_probed),
      cmocka_unit_test(a_short_run_deals_no_frame_to_a_far_slower_device),
      cmocka_unit_test(shares_ignore_noise_and_follow_a_change)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
