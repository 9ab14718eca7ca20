// Declarations of variables, and their initial values.
#ifndef LANG_CHECK_VARIABLES_H
#define LANG_CHECK_VARIABLES_H

#include "lang/check/state.h"

// Declares a local, a field or a static, and adds the statements that do so to `out`. All but a
// static, which is an entity, come into scope.
Variable *check_variable(Context *context, AstVariable ast, Storage storage, StmtList *out);

// Checks an expression or braces as the initial value of something of this type. Sizes that cannot
// be compared with the braces now are compared by statements added to `out`, unless that is NULL.
Expr *check_initial_value(Context *context, const AstExpr *ast, const Type *type, StmtList *out);

// Whether code here runs before any item moves. If not, it reports that it cannot set a String.
bool check_may_make_string(Context *context, Location location);

#endif
