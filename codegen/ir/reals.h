// Bounds of floats. They remove the guards of conversions and the special cases of functions.
#ifndef CODEGEN_IR_REALS_H
#define CODEGEN_IR_REALS_H

#include "codegen/ir/value.h"

Reals any_reals(void);
// Whether the float is never NaN and lies in [low, high].
bool reals_within(Reals reals, double low, double high);
// A float constant's number.
double real_of(const Value *constant);

// The bounds of an unpinned value, from its operands.
Reals infer_reals(const Value *value);
// The range of an operation that gives an integer or a boolean from floats.
Range range_from_reals(const Value *value);

#endif
