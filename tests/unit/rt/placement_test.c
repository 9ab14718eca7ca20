// Placements of imaginary graphs, against brute force with a cost that is worked out afresh here.
#include "rt/plan/reuse.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const double link_rate = 1e10, duplex_rate = 8e9, latency = 5e-6, command_seconds = 6e-6;

static hs_machine machine_of(int count) {
  hs_machine machine = {.count = count, .devices[0] = {.units = 1, .shared_cache_bytes = 10000000}};
  for (int i = 1; i < count; i++) {
    machine.devices[i].up = machine.devices[i].down = (hs_link){latency, link_rate};
    machine.devices[i].duplex_rate = duplex_rate;
  }
  return machine;
}

// Goes through each device's processor, links and commands in turn.
static double reference_seconds(const hs_lap *lap, const int *places) {
  double longest = 0;
  bool is_feeding = false;
  for (int i = 0; i < lap->chore_count; i++)
    is_feeding |= places[i] != 0;
  for (int device = 0; device < lap->machine->count; device++) {
    double busy = 0, up = 0, down = 0, commands = 0;
    for (int i = 0; i < lap->chore_count; i++) {
      busy += places[i] == device ? lap->chores[i].seconds[device] : 0;
      commands += places[i] == device ? lap->chores[i].kernels : 0;
    }
    for (const hs_cargo *cargo = lap->cargoes; cargo < lap->cargoes + lap->cargo_count; cargo++) {
      bool is_made_here = cargo->producer != HS_FROM_HOST && places[cargo->producer] == device;
      bool is_read_here = false, is_read_elsewhere = cargo->is_for_host;
      for (int i = 0; i < lap->chore_count; i++) {
        is_read_here |= (cargo->readers >> i & 1) && places[i] == device;
        is_read_elsewhere |= (cargo->readers >> i & 1) && places[i] != device;
      }
      bool crosses = is_made_here ? is_read_elsewhere : is_read_here;
      *(is_made_here ? &down : &up) += crosses ? latency + cargo->bytes / link_rate : 0;
      commands += crosses;
    }
    // Both ways go at the lower rate until one is done.
    double both = fmin(up, down), moving = both * link_rate / duplex_rate + fmax(up, down) - both;
    longest = fmax(longest, device == 0 ? busy * (is_feeding ? lap->cpu_slowing : 1)
                                        : fmax(fmax(busy, commands * command_seconds), moving));
  }
  return longest;
}

static double brute_force(const hs_lap *lap) {
  double least = INFINITY;
  int places[HS_MOST_CHORES];
  for (int64_t number = 0; number < (int64_t)hs_placement_count(lap); number++) {
    hs_placement_at(lap, number, places);
    least = fmin(least, reference_seconds(lap, places));
  }
  return least;
}

// From `low` to `high`, evenly in the logarithm.
static double draw(uint64_t *seed, double low, double high) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return low * pow(high / low, (double)(*seed >> 40) / (1 << 24));
}

// Each chore reads what the one before wrote, and some read an older or a later array too.
static void make_graph(hs_lap *lap, const hs_machine *machine, int count, uint64_t seed) {
  *lap = (hs_lap){
      .machine = machine, .cpu_slowing = 1.14, .chore_count = count, .cargo_count = count + 1};
  for (int i = 0; i <= count; i++)
    lap->cargoes[i] =
        (hs_cargo){i - 1, i < count ? (uint64_t)1 << i : 0, i == count, draw(&seed, 1e4, 1e7), 1};
  for (int i = 0; i < count; i++) {
    hs_chore *chore = &lap->chores[i];
    chore->able = draw(&seed, 1, 1024) < 2 ? 1 : (1U << machine->count) - 1;
    chore->kernels = 1;
    chore->seconds[0] = draw(&seed, 2e-5, 2e-3);
    for (int device = 1; device < machine->count; device++)
      chore->seconds[device] = chore->seconds[0] * draw(&seed, 0.05, 4);
    if (draw(&seed, 1, 4) < 2)
      lap->cargoes[(int)draw(&seed, 1, count + 1) - 1].readers |= (uint64_t)1 << i;
  }
}

static void check_graphs(int devices, int most_chores, int graphs, double tolerance) {
  hs_machine machine = machine_of(devices);
  static hs_lap lap;
  for (int seed = 0; seed < graphs; seed++) {
    make_graph(&lap, &machine, most_chores - seed % most_chores / 2, (uint64_t)seed);
    int places[HS_MOST_CHORES];
    double seconds = hs_place(&lap, places);
    assert_true(fabs(seconds / reference_seconds(&lap, places) - 1) < 1e-9);
    assert_true(seconds <= tolerance * brute_force(&lap));
  }
}

static void ten_segments_are_placed_as_well_as_by_brute_force(void **state) {
  (void)state;
  check_graphs(2, 10, 300, 1 + 1e-9);
  check_graphs(3, 10, 20, 1.03);
}

// The middle one is faster on the CPU, and so is each of the others if it must move its own data.
static void a_segment_stays_with_its_neighbours(void **state) {
  (void)state;
  hs_machine machine = machine_of(2);
  static hs_lap lap;
  lap = (hs_lap){
      &machine,
      1,
      3,
      4,
      {{"", 3, {900e-6, 100e-6}, 1}, {"", 3, {50e-6, 100e-6}, 1}, {"", 3, {900e-6, 100e-6}, 1}},
      {{HS_FROM_HOST, 1, false, 1e6, 1},
       {0, 2, false, 1e7, 1},
       {1, 4, false, 1e7, 1},
       {2, 0, true, 1e6, 1}}};
  int places[HS_MOST_CHORES];
  assert_float_equal(hs_place(&lap, places), 300e-6, 1e-9);
  assert_true(places[0] == 1 && places[1] == 1 && places[2] == 1);
  assert_float_equal(hs_placement_seconds(&lap, (int[]){1, 0, 1}), 1110e-6 * 1.25, 1e-9);
  assert_float_equal(hs_placement_seconds(&lap, (int[]){0, 0, 0}), 1850e-6, 1e-9);
}

static void a_long_chain_is_no_slower_than_on_one_device(void **state) {
  (void)state;
  hs_machine machine = machine_of(2);
  static hs_lap lap;
  make_graph(&lap, &machine, HS_MOST_CHORES, 7);
  int places[HS_MOST_CHORES], alone[HS_MOST_CHORES];
  double seconds = hs_place(&lap, places);
  for (int device = 0; device < 2; device++) {
    for (int i = 0; i < HS_MOST_CHORES; i++)
      alone[i] = lap.chores[i].able >> device & 1 ? device : 0;
    assert_true(seconds <= reference_seconds(&lap, alone) * (1 + 1e-9));
  }
}

// The first and the last chore share a small array, and the middle one streams a large one.
static void reuse_needs_both_ends_on_the_cpu_and_room_between(void **state) {
  (void)state;
  hs_machine machine = machine_of(2);
  static hs_lap lap;
  lap = (hs_lap){&machine, 1, 3, 2,
                 .cargoes = {{0, 4, false, 1e6, 1}, {HS_FROM_HOST, 2, false, 1e8, 1}}};
  uint64_t none = hs_reuse_signature(&lap, (int[]){1, 1, 1});
  assert_true(hs_reuse_signature(&lap, (int[]){0, 1, 0}) != none);
  assert_true(hs_reuse_signature(&lap, (int[]){0, 0, 0}) == none);
  assert_true(hs_reuse_signature(&lap, (int[]){0, 1, 1}) == none);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ten_segments_are_placed_as_well_as_by_brute_force),
      cmocka_unit_test(a_segment_stays_with_its_neighbours),
      cmocka_unit_test(a_long_chain_is_no_slower_than_on_one_device),
      cmocka_unit_test(reuse_needs_both_ends_on_the_cpu_and_room_between)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
