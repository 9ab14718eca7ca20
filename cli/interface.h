// Describes a stream graph's items, files and options in the runtime's terms.
#ifndef CLI_INTERFACE_H
#define CLI_INTERFACE_H

#include "lang/graph/graph.h"
#include "rt/interface.h"

hs_interface *interface_describe(Arena *arena, const Graph *graph);

#endif
