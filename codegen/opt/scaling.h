// Cheaper forms of float arithmetic on one small integer, such as a sum of pixels over their count.
// Each form is tried on every number that the integer can be, so it gives the same bits.
#ifndef CODEGEN_OPT_SCALING_H
#define CODEGEN_OPT_SCALING_H

#include "codegen/ir/value.h"

// For a cast from a float to an integer: an equal value that multiplies 16-bit integers and shifts
// the product, though its type may be another; or NULL.
Value *as_scaling(Values *values, Value *cast);

// For a float division by a constant: an equal value that only multiplies, or NULL.
Value *without_division(Values *values, Value *quotient);

#endif
