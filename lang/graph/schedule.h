// Solves a flat graph's rates.
#ifndef LANG_GRAPH_SCHEDULE_H
#define LANG_GRAPH_SCHEDULE_H

#include "lang/graph/graph.h"

// Sets each actor's initial and steady firings. Parts of the graph that no channel connects each
// get their own minimal steady state. Returns false after reporting an error.
bool graph_schedule(Arena *arena, Diagnostics *diagnostics, Graph *graph);

#endif
