// Unary, binary and conditional operators, and the choice of which sums fuse with a product.
#ifndef LANG_CHECK_OPERATORS_H
#define LANG_CHECK_OPERATORS_H

#include "lang/check/state.h"

Expr *check_unary(Context *context, const AstExpr *ast);
Expr *check_binary(Context *context, const AstExpr *ast);
Expr *check_logical(Context *context, const AstExpr *ast);
Expr *check_conditional(Context *context, const AstExpr *ast);

// The value that `target op= right` stores, in terms of EXPR_TARGET.
Expr *check_compound(Context *context, const Expr *target, AstOperator operation,
                     const AstExpr *right);

// Checks the condition of a branch. `*is_decided` says that it is a constant which depends on
// lanes<T> or white<T>; the side that it does not take must then be left unchecked.
Expr *check_branch_condition(Context *context, const AstExpr *ast, bool *is_decided);

// An integer literal: the first of int, long and ulong that holds it.
Expr *integer_literal(Context *context, uint64_t magnitude, bool is_negative, Location location);

#endif
