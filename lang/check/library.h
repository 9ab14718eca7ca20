// Calls that the checker itself makes to the standard library's private functions.
#ifndef LANG_CHECK_LIBRARY_H
#define LANG_CHECK_LIBRARY_H

#include "lang/check/state.h"

// The arguments must already have the parameters' types. Poison passes through.
Expr *call_library(Context *context, const char *name, ExprList arguments, Location location);
// The same for a function with one generic type.
Expr *call_library_for(Context *context, const char *name, const Type *type, ExprList arguments,
                       Location location);

#endif
