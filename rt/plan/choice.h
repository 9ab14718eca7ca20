// Choosing among a program's alternatives from its history, after del Rio Astorga et al.: for one
// size the least interpolated time, and for a range the least area under the curve.
#ifndef RT_PLAN_CHOICE_H
#define RT_PLAN_CHOICE_H

#include "rt/plan/history.h"

typedef enum hs_reason {
  HS_IS_FASTEST,
  HS_IS_UNTIMED, // at or near this size
  HS_IS_RETRIED  // it might be the fastest by now
} hs_reason;

typedef struct hs_choice {
  int index;
  hs_reason reason;
} hs_choice;

// Each of `subjects` stands for an alternative. The first is the one to prefer while nothing is
// known. The caller records the time of what is chosen, which is what moves the choice on.
hs_choice hs_choose(const hs_history *history, const uint64_t *subjects, int count, double size);

// The one to keep for all sizes from `least` to `most`, or -1 unless each was timed near them all.
int hs_choose_for_range(const hs_history *history, const uint64_t *subjects, int count,
                        double least, double most);

#endif
