// `hsc run`: builds a program unless the cache has it, and becomes it.
#ifndef CLI_LAUNCH_H
#define CLI_LAUNCH_H

#include "cli/toolchain.h"

// Returns only after a failure.
void launch_program(Arena *arena, const Toolchain *toolchain, const char *code, char **argv,
                    hs_error *error);

#endif
