// Times the steady part of a short run: from when items have begun to leave and no more memory is
// being allocated, until the last has left.
#ifndef RT_ENGINE_PACE_H
#define RT_ENGINE_PACE_H

#include "rt/job.h"

// All but the first member start as 0.
typedef struct hs_pace {
  int64_t untimed_rounds; // more than it would leave out anyway
  int64_t start, rounds, allocations, items;
  int64_t steady_start, steady_round, steady_items; // when the steady part began
} hs_pace;

// Counts a round, given the items that have left. True once the run may end.
bool hs_pace_count(hs_pace *pace, int64_t items, int64_t allocations, double seconds);
// Called when all items have left. Sets the time to what the run would take at its steady pace.
void hs_pace_correct(const hs_pace *pace, hs_job_result *result);

#endif
