// Accumulators: cells into which a loop only adds, or only takes minima or maxima, and whose values
// it uses for nothing else.
#ifndef CODEGEN_ANALYSIS_ACCUMULATOR_H
#define CODEGEN_ANALYSIS_ACCUMULATOR_H

#include "codegen/ir/build.h"

// The cells that a loop sets and does not declare, in the order first set.
CellList carried_cells(Arena *arena, const Instruction *loop);

// Whether the cell is an accumulator of the loop, and if so of OP_ADD, OP_MIN or OP_MAX.
bool is_accumulator(Arena *arena, const Instruction *loop, const Cell *cell, Operator *op);

#endif
