// The shape of a stage: its nest of foralls, what it does to each array, and what it costs.
#ifndef CODEGEN_ANALYSIS_STAGE_H
#define CODEGEN_ANALYSIS_STAGE_H

#include "codegen/analysis/usage.h"

// The forall that is all of `forall`'s body apart from checks and loads before it, or NULL.
Instruction *inner_forall(const Instruction *forall);

// The usages, within the stage, of the arrays that are declared outside it.
Usages outer_usages(Arena *arena, Instruction *stage);

// What loops of one depth take from the code around them: the largest values they do not affect.
ValueList loop_inputs(Arena *arena, const Block *loops);

// If each index i of the stage surely writes all of row i of the array, and does nothing else to
// it: how many leading dimensions are the indices of its nest. Otherwise 0.
int dimensions_covered(Arena *arena, const Instruction *stage, const Usage *usage);

// What the stage does to the array. Returns false if it reduces into it in a way that private
// copies cannot stand for.
bool find_role(Arena *arena, const Instruction *stage, const Usage *usage, SegmentArray *use);

// The trips that a loop is taken to make: its count if that is constant, else 100 or all it can.
double assumed_trips(const Instruction *loop);

// The operations that the block's own instructions compute from values at least `depth` deep,
// counting each once. Loops and branches in it are left out.
int own_cost(Arena *arena, const Block *block, int depth);
// With its loops and branches. A loop whose count is not constant counts as 100 iterations.
double total_cost(Arena *arena, const Block *block, int depth);

// Whether `value` is computed from `source`.
bool depends_on(Arena *arena, const Value *value, const Value *source);
// Whether `value` is computed only from loop indices and from values less than `depth` deep.
bool is_predictable(Arena *arena, const Value *value, int depth);

#endif
