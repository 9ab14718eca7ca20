// Deals whole items of a stream to the devices, in place of cutting each launch by rows. A device
// then has its fixed costs once for a whole frame, recomputes no halo, and keeps all that passes
// between the frame's segments, whatever their axes. Each item goes to the device that should
// finish it first, so a wrong estimate only changes how many wait at each.
#ifndef RT_PLAN_DEALER_H
#define RT_PLAN_DEALER_H

#include "rt/plan/plan.h"

enum { HS_HANDS = 64 };

// It starts zeroed.
typedef struct hs_dealer {
  int64_t newest, last_carry; // items
  struct {
    int64_t item;
    int location;
  } hands[HS_HANDS];
  // Of recent items, with older ones counting less.
  double items, launches, bytes, seconds[HS_MAX_DEVICES][HS_QUEUE_KINDS];
  int depth; // the items to keep in flight while several devices take them; else 0
  int probed, probes_left;
  int64_t next_probe, probe_interval;
} hs_dealer;

// Counts a launch, and returns the location of its item, or -1 if it is better cut by rows.
int hs_deal(hs_dealer *dealer, const hs_platform *platform, const hs_plan_entry *entry,
            const hs_workload *workload, unsigned able, int64_t now);

#endif
