// What a .str file may do, because the original compiler let it, and a .hs file may not.
#ifndef LANG_CHECK_STREAMIT_H
#define LANG_CHECK_STREAMIT_H

#include "lang/check/state.h"

// The type of a parameter or a result. In a .str file only its literal sizes are looked at, so the
// others may name later parameters.
const AstType *signature_type(Arena *arena, const AstType *type);

// Whether the code of a stream may change one of its parameters: an array, a struct or a capture.
bool may_change_parameter(const StreamInstance *instance, const Variable *parameter);
// Turns such a parameter into a field or a local that starts as a copy of the argument.
void thaw_parameter(Arena *arena, StreamInstance *instance, Variable *parameter);

// StreamIt assigns an array element by element, so a longer target keeps its size and its tail.
// Returns NULL unless `target` is certain to be the longer.
Stmt *assign_to_longer(Context *context, Expr *target, Expr *value);

// Whether StreamIt takes the expression for an integer if it is given integers: it types a call by
// its first argument, so `k += pow(2, i)` needs no cast.
bool hides_float_in_call(const AstExpr *ast);

#endif
