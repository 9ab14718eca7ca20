// Tables in place of arithmetic that a stage would repeat.
#ifndef CODEGEN_OPT_TABULATE_H
#define CODEGEN_OPT_TABULATE_H

#include "codegen/ir/build.h"

// Fills a table ahead of a stage with each costly value that depends only on the stage's column,
// only on its row, or only on one integer of a small range, and looks it up there. It may add a
// ROUTINE_START to the module. Returns whether it changed the routine.
bool tabulate(Module *module, Routine *routine);

#endif
