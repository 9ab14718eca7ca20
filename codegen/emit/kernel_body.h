// The inside of an OpenCL kernel: which iterations a work item takes, and their code.
#ifndef CODEGEN_EMIT_KERNEL_BODY_H
#define CODEGEN_EMIT_KERNEL_BODY_H

#include "codegen/emit/emitter.h"

// How many rows of one column a work item computes.
int rows_per_item(Emitter *emitter);
// How many share each index of a stage of one dimension.
int items_per_row(Emitter *emitter);
// The stage's scalars must be in scope.
void emit_kernel_body(Emitter *emitter);

// Whether the value is computed with floats of at least `bytes`, by operations that are at least
// `depth` deep.
bool uses_floats(const Value *value, int bytes, ValueTable *seen, int depth);

#endif
