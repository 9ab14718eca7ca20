// Lets the fields that only count firings begin where a run that skips some input has them.
#ifndef LANG_GRAPH_HEAD_START_H
#define LANG_GRAPH_HEAD_START_H

#include "lang/graph/graph.h"
#include "lang/graph/uses.h"

bool head_start_is_possible(UsesCache *uses, const Node *filter);

// Changes the graph: each such filter's setup runs when the program starts, and ends by advancing
// its counters. `skipped` names a C function that returns, as a long, the input items skipped: a
// multiple of `steady_input`.
//
// A filter whose other fields recall N firings may tell by a counter that those are not filled yet.
// So it advances its counters only after N firings, and is right after 2 * N.
void head_start_give(Arena *arena, const Graph *graph, const char *skipped, int64_t steady_input);

#endif
