// Float arithmetic that never rounds, carried out on ints.
//
// Sums of pixels times whole numbers or short binary fractions are exact while they fit a float's
// 24 bits. As ints they take narrower lanes, and later passes may reorder and share them. Such a
// float is kept as a cast of an int, times a power of two unless that is 1.
#ifndef CODEGEN_IR_FIXED_H
#define CODEGEN_IR_FIXED_H

#include "codegen/ir/value.h"

// Whether the float is known to be an int times a power of two, and if so which.
bool as_fixed(Values *values, Value *value, Fixed *fixed);

// Returns the operation's result by way of ints, or NULL if that is not known to be exact.
Value *fold_fixed(Values *values, Operator op, Scalar type, Value *const *operands);

#endif
