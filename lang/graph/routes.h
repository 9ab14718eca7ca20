// Connects the senders of messages with their receivers, and counts firings between the two.
#ifndef LANG_GRAPH_ROUTES_H
#define LANG_GRAPH_ROUTES_H

#include "lang/graph/meter.h"

// Fills in a flat graph's routes. Returns false after reporting errors.
bool graph_route(Arena *arena, Diagnostics *diagnostics, Graph *graph);

// Computes Route's need() from a route's downstream end to its upstream end.
typedef struct Need Need;

Need *need_create(Arena *arena, const Graph *graph, const ChannelMeters *meters,
                  const Route *route);
// `firings` must not decrease from one call to the next.
int64_t need_for(Need *need, int64_t firings);

#endif
