// Accesses whose lanes lie anywhere: by gathering, or one lane at a time.
#ifndef CODEGEN_EMIT_VECTOR_SCATTERED_H
#define CODEGEN_EMIT_VECTOR_SCATTERED_H

#include "codegen/emit/vector_memory.h"

void load_scattered(Vectors *vectors, const Access *access, Value *result);
void store_scattered(Vectors *vectors, const Access *access, Value *value);
void reduce_scattered(Vectors *vectors, const Access *access, Operator op, Value *value);

#endif
