// Accesses whose lanes are evenly spaced but not dense, such as a channel of interleaved pixels.
#ifndef CODEGEN_EMIT_VECTOR_STRIDED_H
#define CODEGEN_EMIT_VECTOR_STRIDED_H

#include "codegen/emit/vector_memory.h"

bool can_shuffle(const Vectors *vectors, int64_t stride, Scalar type);
Vector load_strided(Vectors *vectors, Address address, int64_t stride, Scalar type);
// Leaves a dense or strided load to its uses, if it can. `stride` is in bytes.
bool load_later(Vectors *vectors, const Access *access, Value *result, int64_t stride);
// The store may wait for its neighbours, until flush_stores().
void store_strided(Vectors *vectors, const Access *access, Value *value, int64_t stride);

#endif
