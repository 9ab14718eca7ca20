// Fires a filter with static rates, in as few calls as its input's buffers and its messages allow.
#ifndef RT_ENGINE_FILTER_H
#define RT_ENGINE_FILTER_H

#include "rt/engine/actors.h"

// Its input holds all that is needed. False after a failure.
bool hs_filter_advance(hs_actors *actors, hs_node *node, int64_t firings);

#endif
