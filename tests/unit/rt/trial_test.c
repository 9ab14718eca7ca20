// The wall clock's choice among ways, on an imaginary machine whose launches take about 100 us.
#include "rt/plan/trial.h"

#include "rt/device/timeline.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { CPU, GPU };

// Microseconds for a launch: what it takes, and what the planner hopes. 0 for a way that is not
// there.
typedef struct Way {
  double real, hoped;
} Way;

typedef struct Run {
  hs_trial trial;
  int64_t now;
} Run;

static Run start(int way) {
  Run run = {.now = 1};
  hs_trial_begin(&run.trial, way);
  return run;
}

// Returns the mean time of a launch. One launch in 37 is held up.
static double go_on(Run *run, const Way ways[HS_WAYS], int launches) {
  double hopes[HS_WAYS];
  for (int way = 0; way < HS_WAYS; way++)
    hopes[way] = ways[way].real > 0 ? ways[way].hoped * 1e-6 : INFINITY;
  double total = 0;
  for (int launch = 0; launch < launches; launch++) {
    hs_trial_note_lap(&run->trial);
    if (hs_trial_count(&run->trial, run->now, 1))
      hs_trial_judge(&run->trial, run->now, hopes);
    double microseconds = ways[run->trial.way].real;
    total += microseconds;
    run->now += (int64_t)((microseconds + (launch % 37 == 0 ? 30 : 0)) * HS_MICROSECOND);
  }
  return total / launches;
}

// A lap has 30 launches of one operation each, and nearly all its time goes to the first five.
static void a_window_times_whole_laps(void **state) {
  (void)state;
  Run run = start(0);
  for (int launch = 7; launch < 3000; launch++) {
    if (launch % 30 == 0)
      hs_trial_note_lap(&run.trial);
    if (hs_trial_count(&run.trial, run.now, 1))
      assert_true(fabs(run.trial.costs[0] - 3025e-6 / 30) < 1e-12);
    run.now += (launch % 30 < 5 ? 600 : 1) * HS_MICROSECOND;
  }
  assert_true(run.trial.windows > HS_TRIAL_WINDOWS);
}

static void assert_settles_at(int first, const Way ways[HS_WAYS], double best) {
  Run run = start(first);
  go_on(&run, ways, 500);
  assert_true(go_on(&run, ways, 100000) <= 1.02 * best);
}

static void the_fastest_way_wins_wherever_it_starts(void **state) {
  (void)state;
  static const int firsts[] = {CPU, GPU, HS_SHARING};
  for (int i = 0; i < 3; i++) {
    assert_settles_at(firsts[i], (Way[HS_WAYS]){{100, 100}, {150, 150}, [HS_SHARING] = {65, 60}},
                      65);
    // Sharing looks good, but the devices wait for each other.
    assert_settles_at(firsts[i], (Way[HS_WAYS]){{400, 400}, {90, 80}, [HS_SHARING] = {500, 70}},
                      90);
    assert_settles_at(firsts[i], (Way[HS_WAYS]){{120, 100}, {900, 300}, [HS_SHARING] = {200, 80}},
                      120);
    assert_settles_at(
        firsts[i],
        (Way[HS_WAYS]){{300, 300}, {250, 250}, [HS_SHARING] = {140, 135}, [HS_PLACED] = {70, 75}},
        70);
    // Rows stay in the cache, and whole frames do not.
    assert_settles_at(
        firsts[i],
        (Way[HS_WAYS]){{300, 300}, {120, 120}, [HS_SHARING] = {110, 85}, [HS_CUTTING] = {90, 85}},
        90);
  }
}

static void a_stream_that_its_files_limit_stays_on_the_cpu(void **state) {
  (void)state;
  Run run = start(HS_SHARING);
  go_on(&run, (Way[HS_WAYS]){{300, 100}, {300, 100}, [HS_SHARING] = {300, 50}}, 20000);
  assert_int_equal(run.trial.incumbent, CPU);
}

// While the GPU works alone, nothing renews the CPU's timings, so the hopes stay poor.
static void it_follows_a_load_and_recovers_when_that_ends(void **state) {
  (void)state;
  Run run = start(HS_SHARING);
  go_on(&run, (Way[HS_WAYS]){{100, 100}, {100, 100}, [HS_SHARING] = {55, 50}}, 5000);
  const Way loaded[HS_WAYS] = {{5000, 5000}, {100, 100}, [HS_SHARING] = {300, 99}};
  go_on(&run, loaded, 200);
  assert_true(go_on(&run, loaded, 50000) < 103);
  const Way freed[HS_WAYS] = {{100, 5000}, {100, 100}, [HS_SHARING] = {55, 99}};
  go_on(&run, freed, 90000);
  assert_true(go_on(&run, freed, 10000) < 57);
}

static void a_loser_returns_at_once_when_the_winner_slows(void **state) {
  (void)state;
  Run run = start(HS_SHARING);
  go_on(&run, (Way[HS_WAYS]){{110, 80}, {300, 300}, [HS_SHARING] = {90, 80}}, 100000);
  const Way slowed[HS_WAYS] = {{110, 80}, {300, 300}, [HS_SHARING] = {140, 80}};
  go_on(&run, slowed, 400);
  assert_int_equal(run.trial.incumbent, CPU);
}

static void pauses_between_jobs_bring_no_trial_nearer(void **state) {
  (void)state;
  const Way ways[HS_WAYS] = {{100, 100}, {300, 300}, [HS_SHARING] = {200, 80}};
  Run run = start(CPU);
  go_on(&run, ways, 500);
  double mean = 0;
  for (int job = 0; job < 100; job++) {
    run.now += 60 * (int64_t)HS_SECOND;
    hs_trial_resume(&run.trial, run.now);
    mean += go_on(&run, ways, 1000) / 100;
  }
  assert_true(mean <= 102);
}

static double time_of_jobs(int64_t pause) {
  const Way ways[HS_WAYS] = {{100, 100}, {300, 90}, [HS_SHARING] = {200, 80}, {250, 85}, {220, 80}};
  Run run = start(CPU);
  double total = 0;
  for (int job = 0; job < 200; job++) {
    run.now += pause;
    hs_trial_resume(&run.trial, run.now);
    total += go_on(&run, ways, 2000);
  }
  return total;
}

static void pauses_between_jobs_repay_no_lost_trial(void **state) {
  (void)state;
  assert_true(time_of_jobs(60 * (int64_t)HS_SECOND) == time_of_jobs(0));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_window_times_whole_laps),
      cmocka_unit_test(the_fastest_way_wins_wherever_it_starts),
      cmocka_unit_test(a_loser_returns_at_once_when_the_winner_slows),
      cmocka_unit_test(pauses_between_jobs_bring_no_trial_nearer),
      cmocka_unit_test(pauses_between_jobs_repay_no_lost_trial),
      cmocka_unit_test(a_stream_that_its_files_limit_stays_on_the_cpu),
      cmocka_unit_test(it_follows_a_load_and_recovers_when_that_ends)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
