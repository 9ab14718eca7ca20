// Turns the tree of streams into actors and channels.
#ifndef LANG_GRAPH_FLATTEN_H
#define LANG_GRAPH_FLATTEN_H

#include "lang/graph/graph.h"

// Fills in the graph's actors, all but their firings, and channels from `graph->top`. A splitjoin
// has no splitter if its input is void, and no joiner if its output is. A branch that is not
// void->void and has both weights zero has no actors, and a filter has no port on a side
// that a weight of zero cuts off.
void graph_flatten(Arena *arena, Graph *graph);

#endif
