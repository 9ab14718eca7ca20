// Describes a program's options in the runtime's terms, and reads `-D` as a command line is read.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "lang/graph/graph.h"
#include "rt/interface.h"

hs_option option_describe(Arena *arena, Option option);

// For a GraphRequest's `read`.
const Given *option_read(Arena *arena, const Type *type, const char *text);

// The result points to the value's text or items.
const Given *option_given(Arena *arena, const hs_option *option, const hs_option_value *value);

#endif
