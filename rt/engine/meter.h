// Counts the items that pass one end of a channel as its actor takes steps. A filter's step is one
// firing, and a splitter's or joiner's is one item. All counts are from the start of the stream.
#ifndef RT_ENGINE_METER_H
#define RT_ENGINE_METER_H

#include "rt/device/timeline.h"
#include "rt/program.h"

// What a source could give. Arithmetic saturates at it.
#define HS_ENDLESS (INT64_MAX / 4)

static inline int64_t hs_times(int64_t count, int64_t factor) {
  int64_t product;
  return __builtin_mul_overflow(count, factor, &product) ? HS_ENDLESS
                                                         : hs_smaller(product, HS_ENDLESS);
}

static inline int64_t hs_plus(int64_t left, int64_t right) {
  return hs_smaller(left + right, HS_ENDLESS);
}

// A port's weight, which is 0 if it has no channel.
static inline int hs_port_weight(const hs_port *port) {
  return port->channel == HS_NO_CHANNEL ? 0 : port->weight;
}

// A branch's place in a round robin: it has items [start, start + weight) of every `total`.
typedef struct hs_turn {
  int64_t start, weight, total;
} hs_turn;

// How many of the round robin's first `steps` items are the branch's.
static inline int64_t hs_turn_items(hs_turn turn, int64_t steps) {
  int64_t into_turn = hs_larger(steps % turn.total - turn.start, 0);
  return steps / turn.total * turn.weight + hs_smaller(into_turn, turn.weight);
}

// The steps that can be taken before the branch has more than `items`.
static inline int64_t hs_turn_steps(hs_turn turn, int64_t items) {
  return hs_plus(hs_times(items / turn.weight, turn.total), turn.start + items % turn.weight);
}

// A branch of a round robin if `turn.total` is not 0. Otherwise the first step moves `first` items
// and each later one `rate`, and they look at a window of at least as many.
typedef struct hs_meter {
  hs_turn turn;
  int64_t first, first_window, rate, window;
} hs_meter;

// The items that `steps` push, or look at.
static inline int64_t hs_meter_items(const hs_meter *meter, int64_t steps) {
  if (meter->turn.total)
    return steps >= HS_ENDLESS ? HS_ENDLESS : hs_turn_items(meter->turn, steps);
  if (steps <= 1)
    return steps > 0 ? meter->first_window : 0;
  if (steps >= HS_ENDLESS && meter->rate > 0)
    return HS_ENDLESS;
  return hs_larger(meter->first_window,
                   hs_plus(hs_times(steps - 2, meter->rate), meter->first + meter->window));
}

// The most steps that involve no more than `items`.
static inline int64_t hs_meter_most(const hs_meter *meter, int64_t items) {
  if (items >= HS_ENDLESS)
    return HS_ENDLESS;
  if (meter->turn.total)
    return hs_turn_steps(meter->turn, items);
  if (items < meter->first_window)
    return 0;
  int64_t spare = items - meter->first - meter->window;
  if (spare < 0)
    return 1;
  if (meter->rate <= 1)
    return meter->rate ? 2 + spare : HS_ENDLESS;
  return 2 + spare / meter->rate;
}

// The fewest steps that involve `items`.
static inline int64_t hs_meter_least(const hs_meter *meter, int64_t items) {
  if (items <= 0 || items >= HS_ENDLESS)
    return items <= 0 ? 0 : HS_ENDLESS;
  return hs_plus(hs_meter_most(meter, items - 1), 1);
}

#endif
