// Turns written types into checked ones.
#ifndef LANG_CHECK_RESOLVE_H
#define LANG_CHECK_RESOLVE_H

#include "lang/check/state.h"

typedef enum TypeUse {
  USE_VARIABLE, // also a stream's parameter; only these may be a String or a portal
  USE_VALUE,    // an element, a function's parameter or a type argument
  USE_RESULT,   // may be void
  USE_MEMBER,   // an array's sizes are all given or all open
  USE_ITEM      // a stream's input or output: both of the above
} TypeUse;

// Each returns the error type after reporting errors.
const Type *resolve_type(Context *context, const AstType *ast, TypeUse use);
const Type *resolve_struct(Checker *checker, Entity *entity);

// Resolves a list of type arguments. Returns false after reporting errors.
bool resolve_types(Context *context, AstTypeList asts, TypeList *types);

#endif
