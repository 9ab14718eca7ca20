#include "rt/plan/trial.h"

#include "rt/device/timeline.h"

#include <math.h>

enum {
  WINDOW = 3 * HS_MILLISECOND,
  WINDOW_LAUNCHES = 10,
  // The host runs ahead of the devices by a few laps, so a window has several, unless they are
  // slow.
  WINDOW_LAPS = 8,
  LONG_WINDOW = 50 * HS_MILLISECOND,
  WINDOWS_TO_SETTLE = 2, // more, while shares find their place
  MOST_DISTURBANCES = 100,
  RARITY = 20,       // a way's trials take at most this part of the time
  LOSS_RARITY = 100, // and all ways' retries lose at most this part
  FIRST_RETRY = 500 * HS_MILLISECOND
};

static const int64_t longest_interval = 8 * (int64_t)HS_SECOND;
static const double clear_margin = 1.3; // needs no more windows
static const double stale_margin = 1.1;

double hs_way_handicap(int way) {
  return way == 0 ? 1 : way < HS_SHARING ? 1.01 : 1.025;
}

void hs_trial_begin(hs_trial *trial, int way) {
  *trial = (hs_trial){.way = way, .incumbent = way};
}

// Before the next trial of a way that has lost clearly, if that trial should lose so much time.
static int64_t first_interval(double loss) {
  return hs_larger(FIRST_RETRY, (int64_t)fmin(LOSS_RARITY * loss, (double)longest_interval));
}

void hs_trial_postpone(hs_trial *trial, int way, int64_t now, double lap_seconds, double loss) {
  double window = fmax(WINDOW, fmin(WINDOW_LAPS * lap_seconds * HS_SECOND, LONG_WINDOW));
  trial->intervals[way] = first_interval((1 + HS_TRIAL_WINDOWS) * window * loss);
  trial->next_trials[way] = now + trial->intervals[way];
}

static void switch_to(hs_trial *trial, int way, int64_t now) {
  trial->way = way;
  trial->windows = trial->disturbances = 0;
  trial->switched_at = now;
}

static double score(const hs_trial *trial, int way) {
  return trial->costs[way] * hs_way_handicap(way);
}

static void give_verdict(hs_trial *trial, int64_t now) {
  int way = trial->way;
  int other = trial->incumbent;
  int64_t duration = now - trial->switched_at;
  if (score(trial, way) < score(trial, other)) {
    // A burst of noise can cause an upset, so a narrow one is checked again soon.
    bool is_clear = clear_margin * trial->costs[way] < trial->costs[other];
    double gain = (double)duration * (1 - trial->costs[way] / trial->costs[other]);
    trial->intervals[other] = is_clear ? first_interval(gain) : duration;
    trial->next_trials[other] = now + trial->intervals[other];
    trial->incumbent = way;
    return;
  }
  double loss = (double)duration * (1 - trial->costs[other] / trial->costs[way]);
  trial->intervals[way] = hs_larger(hs_smaller(2 * trial->intervals[way], longest_interval),
                                    hs_larger(RARITY * duration, (int64_t)(LOSS_RARITY * loss)));
  trial->next_trials[way] = now + trial->intervals[way];
  trial->repaid_at =
      hs_smaller(hs_larger(trial->repaid_at, now) + (int64_t)(LOSS_RARITY * fmax(loss, 0)),
                 now + longest_interval);
  switch_to(trial, other, now);
}

// A loser need not wait once the present way has become slower than the loser was.
static bool is_due(const hs_trial *trial, int way, int64_t now) {
  if (trial->costs[way] == 0)
    return now >= trial->next_trials[way];
  return now >= hs_larger(trial->next_trials[way], trial->repaid_at) ||
         stale_margin * score(trial, way) < score(trial, trial->way);
}

// Hopes rest on old timings of the devices that are idle. Sharing renews those, so it is tried now
// and then whatever its hope.
static int find_challenger(hs_trial *trial, int64_t now, const double *hopes) {
  int best = -1;
  double least = score(trial, trial->way);
  for (int way = 0; way < HS_WAYS; way++) {
    double hope = hopes[way] * hs_way_handicap(way);
    if (way != trial->way && hope < least && is_due(trial, way, now)) {
      best = way;
      least = hope;
    }
  }
  if (best >= 0 || hs_is_shared_way(trial->way) || isinf(hopes[HS_SHARING]))
    return best;
  if (trial->next_trials[HS_SHARING] == 0)
    hs_trial_postpone(trial, HS_SHARING, now, 0, 0);
  return is_due(trial, HS_SHARING, now) ? HS_SHARING : -1;
}

// Whether a way on trial is so far behind that more windows would only lose more. Shares get one
// window more, in which to move.
static bool is_failing(const hs_trial *trial) {
  int64_t timed = trial->windows - 1 - hs_is_shared_way(trial->way);
  double margin = timed > 1 ? stale_margin : clear_margin;
  return timed > 0 && trial->costs[trial->way] > margin * trial->costs[trial->incumbent];
}

void hs_trial_judge(hs_trial *trial, int64_t now, const double hopes[HS_WAYS]) {
  int way = trial->way;
  int64_t windows = trial->windows - 1 - (hs_is_shared_way(way) ? WINDOWS_TO_SETTLE : 0);
  bool is_sure = windows >= HS_TRIAL_WINDOWS;
  if (way != trial->incumbent) {
    if (is_sure || is_failing(trial))
      give_verdict(trial, now);
    return;
  }
  if (windows < 1)
    return;
  int challenger = find_challenger(trial, now, hopes);
  if (challenger >= 0 && (is_sure || clear_margin * hopes[challenger] < trial->costs[way])) {
    trial->has_verdict &= trial->costs[challenger] > 0;
    switch_to(trial, challenger, now);
  } else {
    trial->has_verdict |= is_sure;
  }
}

static void start_window(hs_trial *trial, int64_t now) {
  trial->window_start = now;
  trial->launches = trial->laps = 0;
  trial->operations = 0;
}

// Noise adds time to a window, and a queue that fills takes some away, so the middle one of three
// is the truest. The first after a switch is left out, since it still times some work of the other
// way.
static void end_window(hs_trial *trial, int64_t now) {
  double cost = (double)(now - trial->window_start) / HS_SECOND / trial->operations;
  if (trial->windows++ == 0)
    return;
  trial->latest[(trial->windows - 2) % HS_TRIAL_WINDOWS] = cost;
  const double *latest = trial->latest;
  if (trial->windows > HS_TRIAL_WINDOWS)
    cost = fmax(fmin(latest[0], latest[1]), fmin(fmax(latest[0], latest[1]), latest[2]));
  else
    cost = fmin(cost, latest[0]);
  trial->costs[trial->way] = cost;
}

void hs_trial_note_lap(hs_trial *trial) {
  trial->is_new_lap = true;
  trial->laps++;
}

bool hs_trial_count(hs_trial *trial, int64_t now, double operations) {
  int64_t elapsed = now - trial->window_start;
  bool is_full = trial->is_new_lap && trial->window_start > 0 &&
                 elapsed >= (trial->laps >= WINDOW_LAPS ? WINDOW : LONG_WINDOW) &&
                 trial->launches >= WINDOW_LAUNCHES + 3 * trial->burst;
  if (is_full)
    end_window(trial, now);
  if (is_full || (trial->is_new_lap && trial->window_start == 0))
    start_window(trial, now);
  trial->is_new_lap = false;
  trial->last_launch = now;
  trial->launches++;
  trial->operations += operations;
  return is_full && trial->windows > 1;
}

void hs_trial_disturb(hs_trial *trial) {
  if (trial->disturbances < MOST_DISTURBANCES) {
    trial->disturbances++;
    trial->window_start = 0;
  }
}

void hs_trial_resume(hs_trial *trial, int64_t now) {
  int64_t pause = trial->last_launch > 0 ? now - trial->last_launch : 0;
  trial->last_launch += pause;
  trial->switched_at += pause;
  trial->repaid_at += pause;
  for (int way = 0; way < HS_WAYS; way++)
    trial->next_trials[way] += trial->next_trials[way] > 0 ? pause : 0;
  hs_trial_disturb(trial);
}
