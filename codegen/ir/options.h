// What a caller may ask of the back end. A module carries it to every phase.
#ifndef CODEGEN_IR_OPTIONS_H
#define CODEGEN_IR_OPTIONS_H

#include <stdbool.h>

typedef struct CodegenOptions {
  bool optimise;    // false under -O0: no fusion, scalar code
  bool fast_math;   // floats need not give the same bytes everywhere
  int vector_bytes; // the target's register size: 64 (AVX-512), 32 (AVX2) or 16 (portable)
} CodegenOptions;

// A sketch leaves out the CPU's kernels, so it builds in a fraction of the time, and can only
// explain itself. Its listings are the sources, and the whole program's C.
typedef enum Extent { WHOLE_PROGRAM, SKETCH, SKETCH_WITH_LISTINGS } Extent;

// A sketch's C includes its long texts from this file, beside it, since a C compiler reads string
// literals slowly.
#define CODEGEN_ATTACHMENT "attachment.bin"

#endif
