// Reductions in OpenCL kernels. Atomics on one address run one after another, so each work-group
// first reduces by itself: into registers where the element is fixed, and otherwise into a table in
// local memory.
#ifndef CODEGEN_EMIT_KERNEL_REDUCE_H
#define CODEGEN_EMIT_KERNEL_REDUCE_H

#include "codegen/emit/emitter.h"

typedef struct Partials Partials;

// Declares and clears the work-group's partial results. NULL if it keeps none. Otherwise every work
// item must reach the code of end_partials().
Partials *begin_partials(Emitter *emitter);
// Writes a DO_REDUCE that work items share, and returns false for any other instruction. `partials`
// may be NULL.
bool emit_shared_reduction(Emitter *emitter, const Partials *partials, const Instruction *reduce);
// Combines the partial results into the arrays.
void end_partials(Emitter *emitter, const Partials *partials);

// Whether the work items of the emitter's stage share any reduction.
bool shares_reductions(Emitter *emitter);

#endif
