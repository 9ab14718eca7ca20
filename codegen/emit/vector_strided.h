// Accesses whose lanes are evenly spaced but not dense, such as a channel of interleaved pixels.
#ifndef CODEGEN_EMIT_VECTOR_STRIDED_H
#define CODEGEN_EMIT_VECTOR_STRIDED_H

#include "codegen/emit/vector_memory.h"

bool can_shuffle(const Vectors *vectors, int64_t stride, Scalar type);
Vector load_strided(Vectors *vectors, Address address, int64_t stride, Scalar type);
// The store may wait for its neighbours, until flush_stores().
void store_strided(Vectors *vectors, const Access *access, Value *value, int64_t stride);

#endif
