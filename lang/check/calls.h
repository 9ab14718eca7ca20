// Calls: finding the function that a name means, and matching arguments to parameters.
#ifndef LANG_CHECK_CALLS_H
#define LANG_CHECK_CALLS_H

#include "lang/check/state.h"

// A call in an expression, and one that is a statement. The latter returns NULL after errors.
Expr *check_call(Context *context, const AstExpr *ast);
Stmt *check_call_statement(Context *context, const AstExpr *ast);

// The arguments' values, in the order written.
ExprList check_arguments(Context *context, const AstCall *call);
void report_argument_count(Context *context, const AstCall *call, int wanted);

// Checks the arguments, and puts them in the order of `parameters`, with NULL where a default
// applies. They are not yet converted. Returns false after errors.
bool match_arguments(Context *context, const AstCall *call, AstVariableList parameters,
                     ExprList *matched);

// Whether it has the form `H.f(...)`, where H is not a variable. If so, the second checks it.
bool is_block_call(const Context *context, const AstExpr *ast);
Expr *check_block_call(Context *context, const AstExpr *ast);

// Checks the arguments for a function or a handler, unconverted. Returns false after errors.
bool check_ordered_arguments(Context *context, const AstCall *call, const AstFunction *function,
                             ExprList *arguments);

#endif
