// How many items each end of a channel moves as its actor goes on. An actor's progress is counted
// in steps: firings of a filter, or single items through a splitter or joiner.
#ifndef LANG_GRAPH_METER_H
#define LANG_GRAPH_METER_H

#include "lang/graph/graph.h"

// Counts stop here: this stands for any larger one, and for no limit.
#define ENDLESS ((int64_t)1 << 62)

// Returns `base + count * each`, or ENDLESS.
int64_t count_up(int64_t base, int64_t count, int64_t each);
int64_t common_divisor(int64_t left, int64_t right);

typedef struct Meter {
  int rate, window; // items that a step moves, and that it must be able to see
  bool has_prework;
  int first_rate, first_window; // of the prework
  // Not 0 on a round robin's branch, which gets `rate` of each `round` steps, from `offset` on.
  int round, offset;
  int enqueued; // of a back edge's producer: counted as pushed before its first step
} Meter;

typedef struct ChannelMeters {
  Meter producer, consumer; // all zeros for OUTSIDE
} ChannelMeters;

// Returns one for each channel.
ChannelMeters *meters_create(Arena *arena, const Graph *graph);

// The steps in one of the actor's firings.
int actor_steps(const Actor *actor);

// The most steps, not below `least`, that `items` are enough for; or ENDLESS.
int64_t meter_steps_within(const Meter *meter, int64_t items, int64_t least);
// The items that the first `steps` steps push, or that must have arrived for them.
int64_t meter_items(const Meter *meter, int64_t steps);
// The fewest steps, not below `least`, for which meter_items() reaches `items`; or ENDLESS.
int64_t meter_steps(const Meter *meter, int64_t items, int64_t least);

#endif
