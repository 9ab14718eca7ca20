// Keeps the memory of queues in proportion to their items, and ends a run whose queues would fill
// the memory while there is still room to say so.
#ifndef RT_ENGINE_GROWTH_H
#define RT_ENGINE_GROWTH_H

#include "rt/engine/network.h"

// A queue of no more items than this is large only because they are.
enum { HS_FEW_ITEMS = 64 };

// It starts zeroed.
typedef struct hs_growth {
  int64_t allocations, lent_bytes; // of the pools, when the first last changed
  int64_t allowance;               // 0 until a run has taken much memory
  int64_t least_used;              // since the queues were last measured
} hs_growth;

// Call it after each round. False after recording a failure.
bool hs_growth_check(hs_growth *growth, hs_context *context, const hs_network *network);

// For a store outside the queues that must now hold `count` entries of `size` bytes: how many to
// make room for. That is twice as many, up to the limit of a queue. 0 after recording a failure,
// whose message starts with `what` and the node's name.
int64_t hs_growth_room(hs_context *context, int64_t count, int64_t size, const char *what,
                       const hs_node *node);

#endif
