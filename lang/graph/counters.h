// Finds the fields that carry nothing from one firing to the next but the number of firings.
#ifndef LANG_GRAPH_COUNTERS_H
#define LANG_GRAPH_COUNTERS_H

#include "lang/graph/graph.h"
#include "lang/graph/partial.h"

// Sets a filter's `counters` and `temporaries`. The machine's scope is as its setup left it.
void find_counters(Arena *arena, Partial *partial, Node *node);

#endif
