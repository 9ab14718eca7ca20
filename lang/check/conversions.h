// Which type operands meet in, and how a value becomes one of another type. Poison passes through
// each function that can report an error; the others take only numbers and vectors.
#ifndef LANG_CHECK_CONVERSIONS_H
#define LANG_CHECK_CONVERSIONS_H

#include "lang/check/state.h"

bool is_boolean(const Type *type);

// Integers narrower than int, and booleans, become int.
Scalar promoted(Scalar scalar);
// The scalar that numbers meet in, before promotion. A literal follows the others where it fits.
Scalar common_scalar(ExprList operands);
// Whether a literal can take this scalar type and keep its value.
bool literal_fits(const Expr *value, Scalar scalar);
// The lanes that operands meet in. Returns 0 after reporting one that is not a number or does not
// match, as an operand of `what`.
int common_lanes(Context *context, ExprList operands, const char *what, Location location);

// Converts as a cast does, and broadcasts a scalar. A literal stays one.
Expr *coerce(Context *context, Expr *value, Scalar scalar, int lanes);
ExprList coerce_all(Context *context, ExprList values, Scalar scalar, int lanes);

// Converts without a cast, as in an assignment.
Expr *convert(Context *context, Expr *value, const Type *to);
// Converts as a written cast does (OP_CAST), or as saturate<T> does (OP_SATURATE).
Expr *convert_explicitly(Context *context, Operator op, Expr *value, const Type *to,
                         Location location);
// Makes an int of an integer, never wrapping it into range. `what` is "an index", "a size", ...
Expr *to_int(Context *context, Expr *value, const char *what);
// Makes a scalar boolean of a scalar.
Expr *to_condition(Context *context, Expr *value);

#endif
