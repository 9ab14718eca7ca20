// Reading and writing parts of values. A path holds subscripts and not addresses, so it stays good
// when the arrays along it are copied or resized. It is checked each time that it is followed.
#ifndef LANG_EVAL_PATH_H
#define LANG_EVAL_PATH_H

#include "lang/eval/machine.h"

enum { MAX_PATH_STEPS = 24 };

typedef struct Step {
  const Expr *expr; // an EXPR_INDEX or EXPR_MEMBER
  int32_t index;
} Step;

struct Path {
  Value *root;
  int count;
  Step steps[MAX_PATH_STEPS];
};

// The general cases of the inline functions below, which handle plain variables themselves.
void path_trace_parts(Machine *machine, const Expr *expr, Path *path, Value *temporary);
Number path_load_part(Machine *machine, const Path *path, const Type *type);
void path_store_part(Machine *machine, const Path *path, const Type *type, Number number);

// Evaluates the subscripts of `expr`. If it is not a place, the value that they apply to is put in
// `*temporary`, for the caller to release; `temporary` may be NULL for a place.
static inline void path_trace(Machine *machine, const Expr *expr, Path *path, Value *temporary) {
  if (expr->kind != EXPR_VARIABLE || machine_slot(machine, expr->variable)->reference) {
    path_trace_parts(machine, expr, path, temporary);
    return;
  }
  path->root = &machine_slot(machine, expr->variable)->value;
  path->count = 0;
}

// `type` is that of the traced expression.
static inline Number path_load_scalar(Machine *machine, const Path *path, const Type *type) {
  return path->count ? path_load_part(machine, path, type) : path->root->lanes[0];
}
Value path_load(Machine *machine, const Path *path, const Type *type);
// The sizes of the array or row.
const int32_t *path_sizes(Machine *machine, const Path *path);
// Faults if a subscript is out of range.
void path_check(Machine *machine, const Path *path);

static inline void path_store_scalar(Machine *machine, const Path *path, const Type *type,
                                     Number number) {
  if (path->count)
    path_store_part(machine, path, type, number);
  else
    path->root->lanes[0] = number;
}
// Moves `value` into the place. A fixed size that differs is a fault at `location`.
void path_store(Machine *machine, const Path *path, const Type *type, Value value,
                const Location *location);

// Faults unless an array has the size `expected`.
void check_same_size(Machine *machine, const Location *location, int32_t expected, int32_t found);

#endif
