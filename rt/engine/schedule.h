// Decides how far each actor goes in each round. It only counts: a forward pass finds how far each
// actor could go with the input so far, and a backward pass how far sources must go to allow that.
//
// A filter's step is one firing. A splitter's or joiner's is one item.
#ifndef RT_ENGINE_SCHEDULE_H
#define RT_ENGINE_SCHEDULE_H

#include "rt/program.h"

typedef struct hs_progress {
  int64_t done, target; // in steps since the stream began
  int64_t round_steps;  // of one whole firing; 0 for an actor that moves nothing
  bool follows_input;   // the input bounds its steps
  bool needs_source;    // it draws on a filter that has no input
  bool is_sink;
} hs_progress;

typedef struct hs_schedule {
  const hs_program *program;
  int64_t iterations; // -i N, or -1
  int input, output;  // channels, or HS_NO_CHANNEL
  hs_progress *actors;
  int64_t *supply, *demand; // of each channel, in items since the stream began
} hs_schedule;

// False if memory ran out.
bool hs_schedule_create(hs_schedule *schedule, const hs_program *program, int64_t iterations);
void hs_schedule_destroy(hs_schedule *schedule);

// Sets each actor's target, given all the input so far. Sinks that the input does not bound go as
// far as initialisation and `horizon` steady states.
void hs_schedule_update(hs_schedule *schedule, int64_t input_items, int64_t horizon);

// The items of input that initialisation and `steady_states` look at.
int64_t hs_schedule_input_needed(const hs_schedule *schedule, int64_t steady_states);

// A port's weight, which is 0 if it has no channel.
static inline int hs_port_weight(const hs_port *port) {
  return port->channel == HS_NO_CHANNEL ? 0 : port->weight;
}

// A branch's place in a round robin: it has items [start, start + weight) of every `total`.
typedef struct hs_turn {
  int64_t start, weight, total;
} hs_turn;

// How many of the round robin's first `steps` items are the branch's.
int64_t hs_turn_items(hs_turn turn, int64_t steps);
// The steps that can be taken before the branch has more than `items`.
int64_t hs_turn_steps(hs_turn turn, int64_t items);

#endif
