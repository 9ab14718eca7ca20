// Numbers as `print` writes them, and the strings that hold them.
#ifndef LANG_EVAL_TEXT_H
#define LANG_EVAL_TEXT_H

#include "lang/eval/machine.h"

// Returns a string of `left` followed by `right`.
Value text_join(Machine *machine, const char *left, const char *right);
// Evaluates a string or a scalar as a string.
Value text_evaluate(Machine *machine, const Expr *expr);

static inline const char *text_of(const Value *string) {
  return (const char *)object_bytes(string->object);
}

#endif
