// Loads whose lanes lie anywhere, in ways that beat a gather for each scalar. Each returns false,
// and writes nothing, where it does not apply.
#ifndef CODEGEN_EMIT_VECTOR_GATHER_H
#define CODEGEN_EMIT_VECTOR_GATHER_H

#include "codegen/emit/vector_memory.h"

// By shuffles, from a table that fits a few registers.
bool load_from_table(Vectors *vectors, const Access *access, Value *result);

// Out of the words that are fetched at once for this load and those of its neighbours in the row.
bool load_with_neighbours(Vectors *vectors, const Access *access, Value *result);

// The instruction in the forall that defines `result`, and the block in which it stands; or NULL.
const Instruction *find_load(Vectors *vectors, const Value *result, const Block **block);

// Whether the stage does nothing to the array but load from it.
bool is_only_read(Vectors *vectors, const Array *array);

#endif
