// Where the CPU's caches could make a placement faster or slower than its segments' own times say.
#ifndef RT_PLAN_REUSE_H
#define RT_PLAN_REUSE_H

#include "rt/plan/placement.h"

// Stands for the set of arrays that a chore on the CPU finds in the cache, where another left them.
// Of placements with the same signature, the cost model can tell which is fastest.
uint64_t hs_reuse_signature(const hs_lap *lap, const int *places);

// The placements that there are.
double hs_placement_count(const hs_lap *lap);
// Gives the one with this number, counted from 0.
void hs_placement_at(const hs_lap *lap, int64_t number, int *places);

#endif
