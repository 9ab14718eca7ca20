// Linear reasoning about indices, for what numeric ranges cannot show: that `x + 1` is inside a
// row of `w` when x counts to `w - 1`, whatever w is.
#ifndef CODEGEN_IR_LINEAR_H
#define CODEGEN_IR_LINEAR_H

#include "codegen/ir/value.h"

enum { MAX_LINEAR_TERMS = 12 };

typedef struct LinearTerm {
  Value *value;
  Wide factor;
} LinearTerm;

// An integer as a constant and multiples of other values. It means nothing if it `overflowed`.
typedef struct Linear {
  Wide constant;
  int count, steps;
  LinearTerm terms[MAX_LINEAR_TERMS];
  bool overflowed;
} Linear;

// These look through operations that may wrap, so the sum equals the value only in its type's bits.
Linear linear_of(const Value *value);
void add_linear(Linear *sum, const Value *value, Wide factor);
// 0 if the value is not among the terms.
Wide factor_in(const Linear *sum, const Value *value);

// Whether 0 <= index < size wherever `index` is defined.
bool prove_inside(const Value *index, const Value *size);
// Whether index < size.
bool prove_below(const Value *index, const Value *size);

// Whether two ints differ by a constant, and if so `left - right`. Checked indices count as the
// index that was checked.
bool constant_difference(const Value *left, const Value *right, int64_t *difference);

#endif
