// Complex numbers. Later phases see only a struct, and calls of stdlib/math/complex.hs.
#ifndef LANG_CHECK_COMPLEX_H
#define LANG_CHECK_COMPLEX_H

#include "lang/check/state.h"

// From two floats, either of which may be poison.
Expr *make_complex(Context *context, Expr *real, Expr *imaginary, Location location);
// From a float, or poison.
Expr *real_to_complex(Context *context, Expr *real);

// What to pass to a function so that it gets the value, and not a reference.
Expr *complex_argument(Context *context, Expr *value);

// Each returns poison after reporting errors. At least one operand is a complex.
Expr *complex_unary(Context *context, char symbol, Expr *operand, Location location);
Expr *complex_binary(Context *context, AstOperator operation, Expr *left, Expr *right);

// The call of a math function on one complex. Returns NULL if the arguments are not that, or if the
// function does not take it.
Expr *complex_function(Context *context, const char *name, ExprList arguments, Location location);

// `target += value` or `target -= value` as an update of each part, which a forall can reduce into.
// The target is evaluated for each part, after the value.
Stmt *update_complex_parts(Context *context, Expr *target, Operator op, Expr *value);

// A sum or difference of a complex and the product of `factors`, one real and one complex. Each
// part is rounded once.
Expr *complex_fused(Context *context, AstOperator operation, Expr *addend, ExprList factors,
                    bool addend_first);

#endif
