// Finds feedback loops that hold too few items to keep going.
#ifndef LANG_GRAPH_LIVENESS_H
#define LANG_GRAPH_LIVENESS_H

#include "lang/graph/meter.h"

// Needs the steady firings. Reports a loop that is sure to stall however much input it gets, and
// returns false. One that dynamic rates stall, or only a very long run, is left to fault.
bool loops_are_live(Arena *arena, Diagnostics *diagnostics, const Graph *graph,
                    const ChannelMeters *meters);

// The most feedback loops that any actor is in.
int loop_depth(Arena *arena, const Graph *graph);

#endif
