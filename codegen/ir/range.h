// Value ranges. They choose narrow lanes, fold comparisons and remove bounds checks.
#ifndef CODEGEN_IR_RANGE_H
#define CODEGEN_IR_RANGE_H

#include "codegen/ir/value.h"

Range range_of_type(Scalar type);
Range range_union(Range left, Range right);
bool range_contains(Range outer, Range inner);

// The integer type of `bytes` bytes.
Scalar integer_type(int bytes, bool is_signed);
// The smallest integer type that holds `range`, unsigned where both do; SCALAR_COUNT if none does.
Scalar range_narrowest_type(Range range);
// The size of the smallest lane that holds the value.
int narrowest_bytes(const Value *value);

// Sets `range` and `wraps` of an unpinned value from its operands.
void range_infer(Value *value);

#endif
