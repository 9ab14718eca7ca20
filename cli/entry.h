// The end of a program's C text: its interface as a table, and its main function.
#ifndef CLI_ENTRY_H
#define CLI_ENTRY_H

#include "cli/natives.h"
#include "rt/program.h"

// Returns `code`, which defines hs_compiled_program, followed by the rest of a whole program.
const char *entry_append(Arena *arena, const char *code, const hs_interface *interface);

// Likewise for the code of each of the table's alternatives: changes them so that they link into
// one program, whose rest follows the first, and defines hs_compiled_table.
void entry_join(Arena *arena, Words units, const hs_interface *interface,
                const hs_alternatives *table, bool has_main);

#endif
