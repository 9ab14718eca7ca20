// Whether a run can begin in the middle of its input and still give the same items, and how much
// of the input before that place it then needs.
//
// A run that skips whole steady states of input fires as the whole run does from there on, but for
// its preworks and what its fields held. All that those can reach is stale.
#ifndef LANG_GRAPH_OVERLAP_H
#define LANG_GRAPH_OVERLAP_H

#include "lang/graph/graph.h"

typedef struct Overlap {
  int64_t steady_input, steady_output; // items
  int64_t stale_states;                // steady states of output that hold all the stale items
  // Input that gives those and one more, and takes every actor past all that is stale.
  int64_t least_input;
} Overlap;

// Returns false after reporting what stands in the way, as errors about --mpi.
bool overlap_find(Arena *arena, Diagnostics *diagnostics, const Graph *graph, Overlap *overlap);

#endif
