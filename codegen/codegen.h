// The back end: a stream graph in, C and OpenCL out.
#ifndef CODEGEN_CODEGEN_H
#define CODEGEN_CODEGEN_H

#include "codegen/ir/options.h"
#include "lang/graph/graph.h"

typedef struct Module Module;

// Lowers and optimises the graph. Returns NULL after reporting errors.
Module *codegen_compile(Arena *arena, Diagnostics *diagnostics, const Graph *graph,
                        const CodegenOptions *options);

const char *codegen_ir(const Module *module);
const char *codegen_opencl(const Module *module);

// Returns C that defines `const hs_program hs_compiled_program`, with the kernels inside. It refers
// to `const hs_interface hs_compiled_interface`, which the caller defines. It includes
// "rt/program.h" and "codegen/support/*.h", and needs -ffp-contract=off and -fno-math-errno.
const char *codegen_c(const Module *module, Extent extent);

// The long texts of the latest sketch, to be written to CODEGEN_ATTACHMENT.
const char *codegen_attachment(const Module *module, size_t *bytes);

#endif
