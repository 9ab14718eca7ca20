// The functions and constants that the compiler itself provides.
#ifndef LANG_CHECK_BUILTINS_H
#define LANG_CHECK_BUILTINS_H

#include "lang/check/scopes.h"

typedef struct Builtin Builtin;

// Returns NULL if there is none. It does not know whether the program hides the name.
const Builtin *find_builtin(const char *name);
void suggest_builtins(Suggestion *suggestion);

// Checks a call that stands in an expression, or as a statement. The latter returns NULL after
// reporting errors.
Expr *check_builtin(Context *context, const Builtin *builtin, const AstExpr *call);
Stmt *check_builtin_statement(Context *context, const Builtin *builtin, const AstExpr *call);

// lanes<T> and white<T>.
Expr *check_type_constant(Context *context, const AstExpr *ast);

#endif
