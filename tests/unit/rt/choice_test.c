// The choice among alternatives, on a simulated clock whose readings are noisy and now and then
// several times too long. A speed is the best time over the chosen one's, as in the paper.
#include "rt/plan/choice.h"
#include "rt/plan/occasion.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { PLAIN, BLOCKED, NATIVE, KERNEL, COUNT, WORLDS = 200 };

static const hs_alternative ITEMS[COUNT] = {
    [PLAIN] = {.name = "plain", .has_kernels = true},
    [BLOCKED] = {.name = "Blocked", .has_kernels = true},
    [NATIVE] = {.name = "Native"},
    [KERNEL] = {.name = "Kernel", .has_kernels = true, .is_for_gpu = true}};

static const double SMALLEST = 128 * 128, LARGEST = 4096 * 4096;

// A machine and a program. An alternative takes `fixed + rate * size` seconds.
typedef struct World {
  hs_history *history;
  hs_field field;
  unsigned short seed[3];
  double fixed[COUNT], rate[COUNT];
  double size; // of every input, or 0 for any
} World;

static double between(World *world, double least, double most) {
  return least * pow(most / least, erand48(world->seed));
}

static void use_devices(World *world, const char *devices) {
  hs_occasion occasion = hs_occasion_of(
      &(hs_interface){0}, &(hs_settings){.devices = devices, .threads = 4}, NULL, false);
  world->field = hs_occasion_field(&occasion, &(hs_alternatives){.count = COUNT, .items = ITEMS});
}

// Fixed costs and rates are drawn apart, so the curves often cross.
static World world_of(int number, bool has_one_size) {
  World world = {.history = hs_history_open(&(hs_hash){0}),
                 .seed = {11, (unsigned short)number, (unsigned short)(number * 40503)}};
  for (int i = 0; i < COUNT; i++) {
    world.fixed[i] = i == KERNEL ? between(&world, 3e-4, 2e-3) : between(&world, 2e-5, 1e-3);
    world.rate[i] = i == KERNEL ? between(&world, 1e-10, 5e-10) : between(&world, 1e-9, 4e-9);
  }
  world.size = has_one_size ? between(&world, SMALLEST, LARGEST) : 0;
  use_devices(&world, "cpu");
  return world;
}

static double seconds_of(const World *world, int member, double size) {
  int index = world->field.indices[member];
  return world->fixed[index] + world->rate[index] * size;
}

// Returns the mean speed of so many runs, retries included.
static double run(World *world, int runs) {
  double speed = 0;
  for (int i = 0; i < runs; i++) {
    double size = world->size ? world->size : between(world, SMALLEST, LARGEST), best = INFINITY;
    int chosen = hs_choose(world->history, world->field.subjects, world->field.count, size).index;
    double noise = between(world, 0.95, 1.05);
    if (erand48(world->seed) < 0.05)
      noise *= between(world, 1.2, 4);
    hs_history_record(world->history, world->field.subjects[chosen], size,
                      noise * seconds_of(world, chosen, size));
    for (int member = 0; member < world->field.count; member++)
      best = fmin(best, seconds_of(world, member, size));
    speed += best / seconds_of(world, chosen, size) / runs;
  }
  return speed;
}

static void assert_speed(const char *when, double speed, double least) {
  print_message("%s: %.1f%% of the best speed\n", when, 100 * speed);
  assert_true(speed >= least);
}

static void learn(bool has_one_size) {
  double trained = 0, settled = 0;
  for (int number = 0; number < WORLDS; number++) {
    World world = world_of(number, has_one_size);
    run(&world, 50);
    trained += run(&world, 50) / WORLDS;
    use_devices(&world, "cpu,cl0");
    run(&world, 20);
    settled += run(&world, 50) / WORLDS;
    hs_history_close(world.history);
  }
  assert_speed("after 50 runs", trained, 0.98);
  assert_speed("20 runs after a device is added", settled, 0.98);
}

static void one_size_is_learned(void **state) {
  (void)state;
  learn(true);
}

static void a_thousandfold_range_of_sizes_is_learned(void **state) {
  (void)state;
  learn(false);
}

// The second loses at the sizes on either side, and wins at the one between.
static void a_size_that_recurs_gets_times_of_its_own(void **state) {
  (void)state;
  hs_history *history = hs_history_open(&(hs_hash){0});
  const uint64_t subjects[] = {1, 2};
  for (int i = 0; i < 12; i++) {
    double size = i % 4 < 2 ? 1000 : 4000;
    hs_history_record(history, subjects[i % 2], size, size * (1 + i % 2));
  }
  int second_runs = 0;
  for (int i = 0; i < 10; i++) {
    int chosen = hs_choose(history, subjects, 2, 2000).index;
    hs_history_record(history, subjects[chosen], 2000, chosen ? 1000 : 2000);
    second_runs += chosen;
  }
  assert_true(second_runs >= 8);
  hs_history_close(history);
}

static void a_new_device_keeps_what_is_known(void **state) {
  (void)state;
  World world = world_of(0, true);
  assert_int_equal(world.field.count, 3);
  assert_int_equal(hs_choose(world.history, world.field.subjects, 3, world.size).index, PLAIN);
  run(&world, 3);
  use_devices(&world, "cpu,cl0");
  assert_int_equal(world.field.count, 4);
  for (int i = 0; i < COUNT; i++)
    assert_int_equal(hs_history_recall(world.history, world.field.subjects[i], world.size).runs,
                     i == NATIVE);
  run(&world, 3);
  use_devices(&world, "cpu");
  assert_int_equal(hs_choose(world.history, world.field.subjects, 3, world.size).reason,
                   HS_IS_FASTEST);
  hs_history_close(world.history);
}

static void retries_follow_a_change_and_spare_the_hopeless(void **state) {
  (void)state;
  double speed = 0;
  int hopeless_runs = 0;
  for (int number = 0; number < WORLDS; number++) {
    World world = world_of(number, true);
    const double times[] = {[PLAIN] = 1, [BLOCKED] = 1.1, [NATIVE] = 20};
    for (int i = 0; i < KERNEL; i++)
      world.fixed[i] = times[i];
    run(&world, 100);
    world.fixed[BLOCKED] = 0.7;
    run(&world, 200);
    speed += run(&world, 50) / WORLDS;
    hopeless_runs +=
        hs_history_recall(world.history, world.field.subjects[NATIVE], world.size).runs;
    hs_history_close(world.history);
  }
  assert_speed("200 runs after the second became the best", speed, 0.98);
  assert_in_range(hopeless_runs, WORLDS, 3 * WORLDS);
}

// The lines 1000 + s and 2 s cross at 1000, so their areas from 100 are equal up to 1900.
static void a_range_takes_the_least_area(void **state) {
  (void)state;
  hs_history *history = hs_history_open(&(hs_hash){0});
  const uint64_t subjects[] = {1, 2, 3};
  for (int size = 100; size <= 3200; size *= 2) {
    hs_history_record(history, 1, size, 1000 + size);
    hs_history_record(history, 2, size, 2 * size);
  }
  assert_int_equal(hs_choose_for_range(history, subjects, 2, 900, 900), 1);
  assert_int_equal(hs_choose_for_range(history, subjects, 2, 1200, 1200), 0);
  assert_int_equal(hs_choose_for_range(history, subjects, 2, 100, 1700), 1);
  assert_int_equal(hs_choose_for_range(history, subjects, 2, 100, 2200), 0);
  assert_int_equal(hs_choose_for_range(history, subjects, 2, 100, 1e7), -1);
  assert_int_equal(hs_choose_for_range(history, subjects, 3, 900, 900), -1);
  hs_history_close(history);
}

int main(void) {
  setenv("XDG_CACHE_HOME", "/dev/null", 1); // so each history starts empty, and is never stored
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_size_is_learned),
      cmocka_unit_test(a_thousandfold_range_of_sizes_is_learned),
      cmocka_unit_test(a_size_that_recurs_gets_times_of_its_own),
      cmocka_unit_test(a_new_device_keeps_what_is_known),
      cmocka_unit_test(retries_follow_a_change_and_spare_the_hopeless),
      cmocka_unit_test(a_range_takes_the_least_area),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
