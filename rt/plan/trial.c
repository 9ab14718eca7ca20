#include "rt/plan/trial.h"

#include "rt/device/timeline.h"

#include <math.h>

enum {
  WINDOW = 4 * HS_MILLISECOND,
  WINDOW_LAUNCHES = 12,
  WINDOWS_TO_SETTLE = 10, // before the first trial, while the shares find their place
  MOST_DISTURBANCES = 100,
  RARITY = 20 // trials that change nothing take at most this part of the time
};

static const int64_t longest_interval = 16 * (int64_t)HS_SECOND;
static const double margin = 1.03; // sharing must win by this much

static void switch_way(hs_trial *trial, int64_t now) {
  trial->is_alone = !trial->is_alone;
  trial->other_cost = trial->cost;
  trial->windows = trial->disturbances = 0;
  trial->switched_at = now;
}

static void give_verdict(hs_trial *trial, int64_t now) {
  double alone = trial->is_alone ? trial->cost : trial->other_cost;
  double sharing = trial->is_alone ? trial->other_cost : trial->cost;
  bool is_upset = (alone < margin * sharing) == trial->is_alone;
  int64_t duration = now - trial->switched_at;
  // A burst of noise can cause an upset, so one is checked again soon.
  trial->interval =
      is_upset ? duration
               : hs_larger(hs_smaller(2 * trial->interval, longest_interval), RARITY * duration);
  trial->next_trial = now + trial->interval;
  trial->is_trying = false;
  trial->has_verdict = true;
  if (!is_upset)
    switch_way(trial, now);
}

static void judge(hs_trial *trial, int64_t now) {
  if (trial->is_trying) {
    give_verdict(trial, now);
    return;
  }
  if (!trial->has_verdict && trial->windows < WINDOWS_TO_SETTLE)
    return;
  double best_alone = trial->cpu_seconds * HS_SECOND / trial->operations;
  bool is_in_doubt = trial->is_alone || (trial->has_shared && margin * trial->cost > best_alone);
  if (!is_in_doubt) {
    trial->has_verdict = true;
  } else if (now >= trial->next_trial) {
    switch_way(trial, now);
    trial->is_trying = true;
  }
}

static void start_window(hs_trial *trial, int64_t now) {
  trial->window_start = now;
  trial->launches = 0;
  trial->operations = trial->cpu_seconds = 0;
  trial->has_shared = false;
}

void hs_trial_count(hs_trial *trial, int64_t now, double operations, double cpu_seconds,
                    bool is_shared) {
  if (trial->window_start == 0) {
    start_window(trial, now);
  } else if (trial->launches >= WINDOW_LAUNCHES + 3 * trial->burst &&
             now - trial->window_start >= WINDOW) {
    // Noise only adds time, so the best of several windows is the truest. The first after a
    // switch still times some work of the other kind.
    double cost = (double)(now - trial->window_start) / trial->operations;
    trial->latest[trial->windows++ % HS_TRIAL_WINDOWS] = trial->cost = cost;
    for (int i = 0; i < HS_TRIAL_WINDOWS; i++)
      trial->cost = fmin(trial->cost, trial->latest[i]);
    if (trial->windows > HS_TRIAL_WINDOWS)
      judge(trial, now);
    start_window(trial, now);
  }
  trial->launches++;
  trial->operations += operations;
  trial->cpu_seconds += cpu_seconds;
  trial->has_shared |= is_shared;
}

void hs_trial_disturb(hs_trial *trial) {
  if (trial->disturbances < MOST_DISTURBANCES) {
    trial->disturbances++;
    trial->window_start = 0;
  }
}
