// Working out a generic function's or stream's types, and telling its instances apart.
#ifndef LANG_CHECK_GENERICS_H
#define LANG_CHECK_GENERICS_H

#include "lang/check/state.h"

// Reports a generic name that is given twice.
void check_generic_names(Diagnostics *diagnostics, NameList generics);

// Returns false after reporting that a call names some types, but not one for each of `generics`.
bool check_type_count(Context *context, const AstCall *call, NameList generics);

// Whether a written type, which may be NULL, can say what one of `generics` is.
bool can_infer_from(NameList generics, const AstType *pattern);

typedef struct Inference {
  Name callee;
  NameList generics;
  AstVariableList parameters;
  ExprList arguments;     // one for each parameter; NULL where it is left out
  const AstType *pattern; // a stream's input as written, and the type that flows in; or NULL
  const Type *input;
} Inference;

// Finds a type for each generic name. Returns false after reporting one that nothing decides.
bool infer_types(Context *context, Inference inference, TypeList *types);

// Whether one instance serves both. Sizes that are not literals count as the same.
bool types_identical(const Type *one, const Type *other);
bool type_lists_identical(TypeList one, TypeList other);

// `name<types>`, or just the name if there are none.
const char *instance_name(Arena *arena, const char *name, TypeList types);

#endif
