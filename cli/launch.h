// `hsc run`: builds a program unless the cache has it, and becomes it.
#ifndef CLI_LAUNCH_H
#define CLI_LAUNCH_H

#include "cli/toolchain.h"
#include "lang/check/check.h"
#include "rt/cache.h"

// All that the front end made a program's code from.
typedef struct Origins {
  hs_hash request;  // what the command line says of the program
  SourceList files; // as SourcePaths.consulted
} Origins;

// Returns, quietly, unless the same request was launched before and none of its files has changed.
void launch_if_unchanged(Arena *arena, const Toolchain *toolchain, const hs_hash *request,
                         char **argv);

// Records `origins`, unless NULL, for launch_if_unchanged. Returns only after a failure.
void launch_program(Arena *arena, const Toolchain *toolchain, Words units, const Origins *origins,
                    char **argv, hs_error *error);

#endif
