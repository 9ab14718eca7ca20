#include "rt/engine/pace.h"

#include "rt/device/timeline.h"

// Items that are still on their way at the end are timed too, so there are more than these.
enum { WARMING_ROUNDS = 4, STEADY_ROUNDS = 6, MOST_WARMING_ROUNDS = 24 };

bool hs_pace_count(hs_pace *pace, int64_t items, int64_t allocations, double seconds) {
  int64_t now = hs_now();
  pace->start = pace->rounds++ == 0 ? now : pace->start;
  double elapsed = (double)(now - pace->start) / HS_SECOND;
  bool may_warm = pace->rounds < MOST_WARMING_ROUNDS || elapsed < seconds / 2;
  if (allocations != pace->allocations && may_warm)
    pace->steady_start = 0;
  bool is_warm =
      pace->rounds > hs_larger(WARMING_ROUNDS, pace->untimed_rounds) && elapsed > seconds / 5;
  if (!pace->steady_start && is_warm && (items > pace->items || !may_warm)) {
    pace->steady_start = now;
    pace->steady_round = pace->rounds;
    pace->steady_items = items;
  }
  pace->allocations = allocations;
  pace->items = items;
  // A planner may have twenty items on their way.
  int64_t rounds = hs_larger(STEADY_ROUNDS, pace->untimed_rounds);
  return pace->steady_start && pace->rounds >= pace->steady_round + rounds && elapsed > seconds &&
         (double)(now - pace->steady_start) > seconds / 2 * HS_SECOND;
}

void hs_pace_correct(const hs_pace *pace, hs_job_result *result) {
  int64_t items = result->items_written - pace->steady_items;
  if (pace->steady_start && items > 0)
    result->seconds = (double)(hs_now() - pace->steady_start) / HS_SECOND *
                      (double)result->items_written / (double)items;
}
