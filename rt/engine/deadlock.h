// Tells a run that has stalled from one that has ended, by the rule in spec/control.md.
#ifndef RT_ENGINE_DEADLOCK_H
#define RT_ENGINE_DEADLOCK_H

#include "rt/engine/schedule.h"

// A node, and the steps since the stream began that are asked of it.
typedef struct hs_wait {
  hs_node *node;
  int64_t steps;
} hs_wait;

// Follows what each goal waits for, after a round in which nothing fired. It gives no node if
// every chain comes to a limit or to the end of an input. Otherwise the node is either the first of
// a circle, or one that can fire: the schedule saw no use in that, but the verdict depends on it.
hs_wait hs_deadlock_find(hs_schedule *schedule);

#endif
