// The parts of a generated program.
#ifndef CODEGEN_EMIT_EMIT_H
#define CODEGEN_EMIT_EMIT_H

#include "codegen/emit/emitter.h"
#include "rt/program.h"

// ---- kernel.c: what CPU and OpenCL kernels have in common ----

const char *stage_name(Arena *arena, const Segment *segment, int stage);
Emitter stage_emitter(Module *module, Writer *out, Dialect dialect, const Segment *segment,
                      int stage);
// Names those of the segment's scalars that the stage uses.
void take_scalars(Emitter *emitter, Instruction *stage);
const char *kernel_array_base(Emitter *emitter, const Array *array, bool writes);

// ---- opencl.c ----

bool has_too_many_arguments(const Segment *segment);
// The HS_NEEDS_ flags of a segment.
unsigned segment_needs(Module *module, const Segment *segment);
// The forall whose iterations are a kernel's columns, or NULL if it has one dimension.
const Instruction *column_forall(const Segment *segment, const Instruction *stage);
// Returns "" if no segment can run on a device.
const char *emit_opencl(Module *module);

// ---- cpu.c ----

// Writes a segment's functions and its table, `segmentN`.
// A sketch has only what an earlier call for the whole program has found of the functions that run.
void emit_segment(Module *module, Writer *out, Segment *segment, Extent extent);
// As an initialiser.
const char *mix_text(Arena *arena, hs_mix mix);

// The grain of an actor that fires by the routine, which may be NULL, as a constant in C.
const char *grain_of(Module *module, const Routine *routine);

// ---- share.c ----

// Numbers the segments, and keeps in the module's list only one of those that have the same code.
void share_segments(Module *module);

// ---- host.c ----

// Writes the state, the constant tables, the routines and the functions that start and stop the
// program.
void emit_routines(Module *module, Writer *out);

// ---- tables.c ----

// An expression for a text, or NULL, that a sketch keeps in its attachment.
const char *attach(Module *module, const char *text);
// The whole C file. `emit_outline` defines `hs_program_outline` from what the emitters have found.
const char *emit_program(Module *module, void (*emit_outline)(Module *module, Writer *out));

#endif
