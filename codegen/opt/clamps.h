// Subscripts that a program clamps by itself, with `clamp`, `min` and `max`, or branches. They
// become those of a clamped view, which need no check and which the other passes know.
#ifndef CODEGEN_OPT_CLAMPS_H
#define CODEGEN_OPT_CLAMPS_H

#include "codegen/ir/value.h"

// `value` with new operands, if it is a checked subscript or its check and the subscript is
// clamped; else NULL.
Value *as_clamped(Values *values, const Value *value, Value *const *operands);

#endif
