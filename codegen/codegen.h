// The back end: a stream graph in, C and OpenCL out.
#ifndef CODEGEN_CODEGEN_H
#define CODEGEN_CODEGEN_H

#include "lang/graph/graph.h"

typedef struct CodegenOptions {
  bool optimise;    // false under -O0: no fusion, scalar code
  bool fast_math;   // floats need not give the same bytes everywhere
  int vector_bytes; // the target's register size: 64 (AVX-512), 32 (AVX2) or 16 (portable)
} CodegenOptions;

typedef struct Module Module;

// A sketch leaves out the CPU's kernels, so it builds in a fraction of the time, and can only
// explain itself. Its listings are the sources, and the whole program's C.
typedef enum Extent { WHOLE_PROGRAM, SKETCH, SKETCH_WITH_LISTINGS } Extent;

// Lowers and optimises the graph. Returns NULL after reporting errors.
Module *codegen_compile(Arena *arena, Diagnostics *diagnostics, const Graph *graph,
                        const CodegenOptions *options);

const char *codegen_ir(const Module *module);
const char *codegen_opencl(const Module *module);

// Returns C that defines `const hs_program hs_compiled_program`, with the kernels inside. It refers
// to `const hs_interface hs_compiled_interface`, which the caller defines. It includes
// "rt/program.h" and "codegen/support/*.h", and needs -ffp-contract=off and -fno-math-errno.
const char *codegen_c(const Module *module, Extent extent);

// The long texts of the latest sketch. Its C includes them from this file, beside it, since a C
// compiler reads string literals slowly.
#define CODEGEN_ATTACHMENT "attachment.bin"
const char *codegen_attachment(const Module *module, size_t *bytes);

#endif
