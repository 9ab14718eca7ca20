// Decides how far each node goes in each round. It only counts, in two pairs of passes.
//
// The first pair paces the places where items enter. Its forward pass finds each node's `hope`: how
// far it could ever go. Its backward pass finds each node's `wish`: how far it must go for every
// goal to do another batch. The second pair finds what is `possible` with the items let in so far,
// and the `target` that the goals need for that.
#ifndef RT_ENGINE_SCHEDULE_H
#define RT_ENGINE_SCHEDULE_H

#include "rt/engine/post.h"

typedef struct hs_schedule {
  hs_network *network;
  const hs_post *post;
  int64_t stride;    // the most steady states to ask for in a round
  bool may_throttle; // new items wait while a dynamic filter has a backlog
  bool has_throttled;
  bool is_pipelined; // serial filters run on workers, so several batches should be under way
  bool is_admitting; // this round has let new items in
} hs_schedule;

// Sets each node's hope and wish. True if that lets some source go further than before.
bool hs_schedule_wish(hs_schedule *schedule);
// Sets each node's target. Goals that no input bounds go as far as initialisation and `horizon`
// steady states.
void hs_schedule_aim(hs_schedule *schedule, int64_t horizon);

// Sets each node's hope and wish, and each edge's supply, as they would be if no finish ran.
void hs_schedule_hope(hs_schedule *schedule);

static inline bool hs_node_is_hungry(const hs_node *node) {
  return node->wish > node->done && !node->is_throttled;
}

#endif
