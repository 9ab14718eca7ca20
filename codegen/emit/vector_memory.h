// Where the lanes of an access lie. Accesses and values are as they are in the interior.
#ifndef CODEGEN_EMIT_VECTOR_MEMORY_H
#define CODEGEN_EMIT_VECTOR_MEMORY_H

#include "codegen/emit/vectors.h"

// The lanes that hold any value of `type`.
int memory_width(const Vectors *vectors, Scalar type);
int lanes_per_part(const Vectors *vectors, int width);
// The address of the first lane's scalar. `splits_sums` is as for offset_of().
Address first_lane(Vectors *vectors, const Access *access, bool splits_sums);
const char *moved(Vectors *vectors, Address address, int64_t bytes);
// The bytes from a dense access's first part to part `number`.
int64_t part_offset(const Vectors *vectors, const Access *access, Scalar type, int number);
// The value as memory holds it, where a boolean is a byte.
Value *as_stored(Vectors *vectors, Value *value);
// The expression for one register of neighbouring scalars, widened to lanes of `width` bytes.
const char *dense_load(Vectors *vectors, Address address, Scalar type, int width, bool is_masked);

#endif
