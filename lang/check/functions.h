// The instances of functions: their signatures and their bodies.
#ifndef LANG_CHECK_FUNCTIONS_H
#define LANG_CHECK_FUNCTIONS_H

#include "lang/check/state.h"

// What tells the instances of one function apart. All zeros is a plain top-level function.
typedef struct Specialisation {
  StreamInstance *filter; // whose state it may use
  TypeList types;
  ExprList arguments; // only their edges count; none means no views
  Location call;
} Specialisation;

// Finds or makes an instance. Its signature is resolved; its body is not yet checked.
Routine *instantiate_function(Checker *checker, Entity *entity, Specialisation wanted);

// Checks the body of an instance, unless that is done.
void check_function_body(Checker *checker, Routine *routine);

// Checks a declared function, unless it must wait for a call: it is generic, or may be given views.
void check_function(Checker *checker, Entity *entity);

// Checks a written rate, which may be NULL. A dynamic one gives NULL too.
Expr *check_rate(Context *context, const AstExpr *ast);

#endif
