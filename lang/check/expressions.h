// Checks expressions. Operators and calls have files of their own.
#ifndef LANG_CHECK_EXPRESSIONS_H
#define LANG_CHECK_EXPRESSIONS_H

#include "lang/check/state.h"

// Each returns poison after reporting errors. check_expr() also allows what is not a value: a void
// call, or a row of a view.
Expr *check_expr(Context *context, const AstExpr *ast);
Expr *check_value(Context *context, const AstExpr *ast);

// Checks what is about to be assigned to, and records the write.
Expr *check_target(Context *context, const AstExpr *ast);

#endif
