// The end of a program's C text: its interface as a table, and its main function.
#ifndef CLI_ENTRY_H
#define CLI_ENTRY_H

#include "lang/base/arena.h"
#include "rt/interface.h"

// Returns `code`, which defines hs_compiled_program, followed by the rest of a whole program.
const char *entry_append(Arena *arena, const char *code, const hs_interface *interface);

#endif
