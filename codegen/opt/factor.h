// Factoring of integer sums: `4 * a + 6 * b + 4 * c` becomes `4 * (a + c) + 6 * b`. Integers wrap,
// so this is exact. It about halves the multiplications of a symmetric stencil.
#ifndef CODEGEN_OPT_FACTOR_H
#define CODEGEN_OPT_FACTOR_H

#include "codegen/ir/value.h"

typedef struct Factoring {
  Values *values;
  ValueTable barren; // see note_barren()
  ValueTable uses;   // a sum that is used twice is kept whole
} Factoring;

// Counts one use of `root`. All roots must be counted before anything is factored.
void count_use(Factoring *factoring, Value *root);

// Returns a cheaper value that equals `sum`, though its range may be wider; or NULL.
Value *factor_sum(Factoring *factoring, Value *sum);

// Notes the parts of a long sum in which nothing was found. To search each of them again would take
// the square of the time.
void note_barren(ValueTable *barren, ValueList parts);

#endif
