// Checks by the wall clock that sharing pays at all. Busy times cannot tell: the stream may be
// limited by its files, or by a host that waits for each result. So when sharing is no faster than
// the CPU could be alone, the two are tried in turn, ever more rarely, and the faster is kept.
#ifndef RT_PLAN_TRIAL_H
#define RT_PLAN_TRIAL_H

#include <stdbool.h>
#include <stdint.h>

enum { HS_TRIAL_WINDOWS = 4 };

// It starts zeroed. Costs are in nanoseconds for each operation.
typedef struct hs_trial {
  bool is_alone;  // the CPU does everything
  bool is_trying; // the present way is on trial against the other
  bool has_verdict;
  int burst; // launches that may be issued at once after a wait, which a window must dwarf
  int64_t windows, disturbances; // since the last switch
  int64_t switched_at, next_trial, interval;
  double cost, other_cost;
  double latest[HS_TRIAL_WINDOWS];

  // The window of launches that is being timed.
  int64_t window_start;
  int launches;
  double operations, cpu_seconds;
  bool has_shared;
} hs_trial;

// Counts a launch that would keep the CPU's whole pool busy for `cpu_seconds`.
void hs_trial_count(hs_trial *trial, int64_t now, double operations, double cpu_seconds,
                    bool is_shared);
// Discards the window in progress.
void hs_trial_disturb(hs_trial *trial);

#endif
