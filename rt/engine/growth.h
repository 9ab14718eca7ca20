// Ends a run whose queues would fill the memory, while there is still room to say so.
#ifndef RT_ENGINE_GROWTH_H
#define RT_ENGINE_GROWTH_H

#include "rt/engine/network.h"

// It starts zeroed.
typedef struct hs_growth {
  int64_t allocations; // at the last look
  int64_t most_bytes;  // for one queue; 0 until a run has taken much memory
} hs_growth;

// Call it after each round. False after recording a failure.
bool hs_growth_check(hs_growth *growth, hs_context *context, const hs_network *network);

#endif
