// Recognises the assignments that have the form of a reduction.
#ifndef LANG_CHECK_FORALL_UPDATE_H
#define LANG_CHECK_FORALL_UPDATE_H

#include "lang/check/tree.h"

// An assignment seen as `target = op(target, operand)`.
typedef struct Update {
  Operator op;
  Expr *operand;        // of the target's type; NULL where the assignment has no such form
  const Expr *own_read; // where the value names the target again, as in `v = v + e`; or NULL
  const char *obstacle; // advice for an assignment that nearly has the form, or NULL
} Update;

// Takes a STMT_ASSIGN or STMT_REDUCE, and leaves it unchanged.
Update match_update(Arena *arena, const Stmt *assignment);

// Whether two expressions are written alike.
bool expressions_alike(const Expr *left, const Expr *right);

#endif
