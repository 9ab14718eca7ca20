// The end of a program's C text: its interface as a table, and its main function.
#ifndef CLI_ENTRY_H
#define CLI_ENTRY_H

#include "cli/natives.h"
#include "lang/graph/graph.h"
#include "rt/program.h"

// Returns `code`, which defines hs_compiled_program, followed by the rest of a whole program.
const char *entry_append(Arena *arena, const char *code, const hs_interface *interface);

// Whether two graphs give the same interface.
bool entry_is_same(Arena *arena, const Graph *one, const Graph *other);

// Takes the code of each of the table's alternatives, and of its copy for the defaults or NULL.
// Returns units that link into one program, which defines hs_compiled_table.
Words entry_join(Arena *arena, Words codes, Words copies, const hs_interface *interface,
                 const hs_alternatives *table, bool has_main);

#endif
