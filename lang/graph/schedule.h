// Solves a flat graph's rates.
#ifndef LANG_GRAPH_SCHEDULE_H
#define LANG_GRAPH_SCHEDULE_H

#include "lang/graph/graph.h"

// Needs the routes. Sets each actor's part and its initial and steady firings, and checks that
// feedback loops can run. Each part gets its own minimal steady state. Returns false after
// reporting an error.
bool graph_schedule(Arena *arena, Diagnostics *diagnostics, Graph *graph);

#endif
