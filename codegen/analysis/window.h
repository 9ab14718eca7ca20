// Windows: serial loops that slide along an axis of their stage. An iteration's work depends on the
// pixel and on the loop's index only through `pixel + stride * index`, so neighbours repeat it.
#ifndef CODEGEN_ANALYSIS_WINDOW_H
#define CODEGEN_ANALYSIS_WINDOW_H

#include "codegen/ir/build.h"

// The stride with which `loop`, which is or stands in `nest`, slides along `axis`; else 0. The axis
// is an index of a stage whose first has `depth`. All of the nest must slide, and it may use no
// result of the stage's other instructions.
int window_stride(Arena *arena, Values *values, const Instruction *nest, const Instruction *loop,
                  const Value *axis, int depth);

#endif
