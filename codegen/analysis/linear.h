// Linear reasoning about indices, for what numeric ranges cannot show: that `x + 1` is inside a
// row of `w` when x counts to `w - 1`, whatever w is.
#ifndef CODEGEN_ANALYSIS_LINEAR_H
#define CODEGEN_ANALYSIS_LINEAR_H

#include "codegen/ir/value.h"

// Whether 0 <= index < size wherever `index` is defined.
bool prove_inside(const Value *index, const Value *size);

// Whether two ints differ by a constant, and if so `left - right`. Checked indices count as the
// index that was checked.
bool constant_difference(const Value *left, const Value *right, int64_t *difference);

#endif
