// Describes a type in the runtime's terms, for items and options alike.
#ifndef CLI_INTERFACE_TYPE_H
#define CLI_INTERFACE_TYPE_H

#include "lang/graph/graph.h"
#include "rt/interface.h"

// Of a plain type whose sizes are literals.
const hs_type *interface_type(Arena *arena, const Type *type);

#endif
