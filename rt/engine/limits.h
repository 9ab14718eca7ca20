// What `-i N` means. It limits the parts of the graph where items enter, and the others go as far
// as their data allow.
#ifndef RT_ENGINE_LIMITS_H
#define RT_ENGINE_LIMITS_H

#include "rt/engine/network.h"

void hs_limits_set(hs_network *network, int64_t iterations);

// Lets all that lies downstream of a filter take what its finish pushes.
void hs_limits_lift(hs_network *network, hs_node *node);

// Given that nothing can fire: if dynamic rates have left a sink short of `iterations` steady
// states, doubles `*extended`, and allows that many to all that feeds it. False if it does not.
bool hs_limits_extend(hs_network *network, int64_t iterations, int64_t *extended);

#endif
