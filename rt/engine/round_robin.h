// Round-robin splitters and joiners. Items with parts move as references. Plain items are copied by
// a segment that the engine makes, so the copy runs on the CPU's pool and the host does not wait.
#ifndef RT_ENGINE_ROUND_ROBIN_H
#define RT_ENGINE_ROUND_ROBIN_H

#include "rt/engine/network.h"

typedef struct hs_round_robin hs_round_robin;

// The node moves items. NULL if memory ran out.
hs_round_robin *hs_round_robin_create(const hs_node *node);
void hs_round_robin_destroy(hs_round_robin *self);

// Moves the items [from, to) of the merged stream, which are all there. False after a failure.
bool hs_round_robin_move(hs_context *context, hs_round_robin *self, int64_t from, int64_t to);

#endif
