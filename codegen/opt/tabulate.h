// Tables in place of arithmetic that would be repeated. These passes say whether they changed the
// routine.
#ifndef CODEGEN_OPT_TABULATE_H
#define CODEGEN_OPT_TABULATE_H

#include "codegen/ir/build.h"

// Fills a table ahead of a stage with each costly value that depends only on the stage's column,
// only on its row, only on one whole number of a small range, or only on the indices of its serial
// loops, and looks the value up there. Where nothing is left to tabulate, it runs the two below.
bool tabulate(Module *module, Routine *routine);

// Moves into the state each table that a loop computes from scalars alone, so that the loop runs
// again only when those change.
bool remember_tables(Module *module, Routine *routine);

// Moves each load that a whole inner forall shares to just before it.
bool hoist_loads(Module *module, Routine *routine);

#endif
