// Integer sums, minima and maxima over a stencil, regrouped so that each column is taken by itself.
// Where columns are multiples of each other, as in a separable kernel, they are then alike.
#ifndef CODEGEN_OPT_COLUMNS_H
#define CODEGEN_OPT_COLUMNS_H

#include "codegen/opt/likeness.h"

// Returns a value equal to each of the roots.
ValueList group_by_columns(Likenesses *likenesses, const ValueList *roots);

#endif
