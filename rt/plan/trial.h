// Checks by the wall clock which way of using the devices is fastest. Busy times cannot tell: the
// stream may be limited by its files, by a host that waits for each result, or by devices that wait
// for each other. So a way that could beat the present one is tried, ever more rarely if it loses.
#ifndef RT_PLAN_TRIAL_H
#define RT_PLAN_TRIAL_H

#include "rt/job.h"

// A way below these is the number of one device, which does all that it can.
enum {
  HS_SHARING = HS_MAX_DEVICES, // the devices share each launch's rows, or take whole items in turn
  HS_PLACED,                   // each segment has a device
  HS_CUTTING,                  // they share rows, although they could take whole items
  HS_WAYS
};

static inline bool hs_is_shared_way(int way) {
  return way == HS_SHARING || way == HS_CUTTING;
}

enum { HS_TRIAL_WINDOWS = 3 };

// Costs are in seconds for each operation.
typedef struct hs_trial {
  int way;       // in use
  int incumbent; // the same, unless `way` is on trial against it
  bool has_verdict;
  int burst; // launches that may be issued at once after a wait, which a window must dwarf
  int64_t windows, disturbances; // since the last switch
  int64_t switched_at, last_launch;
  double latest[HS_TRIAL_WINDOWS];
  double costs[HS_WAYS]; // when each was last in use; 0 if it never was
  int64_t next_trials[HS_WAYS], intervals[HS_WAYS];
  int64_t repaid_at; // until then, lost trials have used up the time for retries

  // The window of launches that is being timed.
  int64_t window_start;
  int launches, laps;
  bool is_new_lap; // with the next launch
  double operations;
} hs_trial;

// Starts afresh with this way.
void hs_trial_begin(hs_trial *trial, int way);
// Spares a way its first trials, since it is known to lose this part of the time.
void hs_trial_postpone(hs_trial *trial, int way, int64_t now, double lap_seconds, double loss);
// Says that the next launch begins a lap. Segments differ in cost, so a window holds whole laps.
void hs_trial_note_lap(hs_trial *trial);
// Counts a launch. True if that ends a window, and the ways should be judged.
bool hs_trial_count(hs_trial *trial, int64_t now, double operations);
// `hopes` has the least that each way might cost, or infinity for one that does not exist.
void hs_trial_judge(hs_trial *trial, int64_t now, const double hopes[HS_WAYS]);
// Discards the window in progress.
void hs_trial_disturb(hs_trial *trial);
// Says that a job begins. Trials are spaced by the time at work, so the pause before it is left
// out.
void hs_trial_resume(hs_trial *trial, int64_t now);

// A way that takes more resources must win by this factor.
double hs_way_handicap(int way);

#endif
