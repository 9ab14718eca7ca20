// Stages that fill an array line by line, in serial loops that run either way along its rows or
// down its columns. What the array held before is then never needed, on any device.
#ifndef CODEGEN_ANALYSIS_FILLING_H
#define CODEGEN_ANALYSIS_FILLING_H

#include "codegen/analysis/usage.h"

// The subscript as it was before its bounds check.
Value *unchecked(Value *index);

// If each iteration of the stage keeps to a line of its own in the array, and writes each element
// of that line before it reads it: which subscript selects the line, 0 or 1. Otherwise -1. Columns
// count only if the stage has an iteration for each. `usage` is the array's within the stage.
int filled_axis(Arena *arena, const Instruction *stage, const Usage *usage);

#endif
