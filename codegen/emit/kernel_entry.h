// What the runtime needs to know of a stage in order to launch its OpenCL kernel.
#ifndef CODEGEN_EMIT_KERNEL_ENTRY_H
#define CODEGEN_EMIT_KERNEL_ENTRY_H

#include "codegen/emit/emitter.h"

// Returns initialisers for the stage's hs_stage, and writes the C functions that they name.
const char *emit_kernel_entry(Module *module, Writer *out, const Segment *segment, int number);
// The part of that which says how its work items lie.
const char *emit_kernel_shape(Module *module, const Segment *segment, int number);

#endif
