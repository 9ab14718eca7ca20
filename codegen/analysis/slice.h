// Slices: the part of a block that some of its instructions need.
#ifndef CODEGEN_ANALYSIS_SLICE_H
#define CODEGEN_ANALYSIS_SLICE_H

#include "codegen/ir/build.h"

// Returns `roots`, with what defines the values and sets the cells that they use, inside copies of
// the branches and loops around them. The other instructions are shared with `block`. It does not
// follow values through arrays.
Block slice(Arena *arena, const Block *block, const Block *roots);

#endif
