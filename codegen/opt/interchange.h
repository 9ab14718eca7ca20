// A host loop around one forall, as in `for (y...) forall (x : w) t[y][x] += t[y - 1][x]`, launches
// a stage for each row. With the loop inside, there is one stage that walks down the columns.
#ifndef CODEGEN_OPT_INTERCHANGE_H
#define CODEGEN_OPT_INTERCHANGE_H

#include "codegen/ir/build.h"

// Moves such a loop into its forall, where each of the forall's iterations keeps to its own line.
bool interchange_loops(Module *module, Routine *routine);

#endif
