// The C types of a library's items and options, and the tables that tell the runtime of them.
#ifndef CLI_LIBRARY_TYPES_H
#define CLI_LIBRARY_TYPES_H

#include "lang/graph/graph.h"
#include "rt/interface.h"

typedef struct LibraryTypes {
  const char *options, *items; // for the header
  // C that defines NAME_defaults(), hs_take_options(), HS_OPTION_ROOM and hs_compiled_embedding.
  const char *tables;
} LibraryTypes;

// `name` begins every identifier.
LibraryTypes library_types(Arena *arena, const char *name, const Graph *graph,
                           const hs_interface *interface);

#endif
