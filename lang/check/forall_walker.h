// The state of a survey, shared by its halves: forall_survey.c follows statements and calls, and
// forall_values.c expressions.
#ifndef LANG_CHECK_FORALL_WALKER_H
#define LANG_CHECK_FORALL_WALKER_H

#include "lang/check/forall_survey.h"

// What belongs to the statement at hand, and is put back when a call or a loop ends.
typedef struct Position {
  Frame *frame;
  const Fact *facts;
  const Place *target;   // of the assignment being evaluated
  bool may_be_skipped;   // some iteration, or some run, may not get here
  bool is_rehearsal;     // the walk only finds out what a loop changes, and records nothing
  bool is_in_own_forall; // a forall of the surveyed function surrounds this
  bool breaks_forall;    // the innermost loop is such a forall
} Position;

typedef struct Walker {
  Arena *arena;
  Diagnostics *diagnostics;
  Memory memory;
  Position at;
  BindingList outer;          // fields, statics, and parameters that no call has bound
  LIST(Unknown *) operations; // the results of pure operations, so that equal ones are shared
  int jumps, returns;         // how many breaks and continues, and returns, were passed
  int optional_calls;         // how many calls outside foralls were met
  int inlined_calls;
  const Polynomial *result; // of the last return
  AccessList accesses;
  SurveyedForallList foralls;
} Walker;

// ---- forall_values.c ----

// Records the expression's accesses. A value that is not an int is one unknown. Never NULL.
const Polynomial *walk_value(Walker *walker, Expr *expr);
// Records the accesses in a place's subscripts. Anything else is walked into a temporary.
Place walk_place(Walker *walker, Expr *expr);
// Walks `value`, and notes that `place` changes to it. The caller records the write.
void walk_store(Walker *walker, Place place, Expr *value);
// Walks a condition, whose value is 0 or 1. `outcomes` gets the facts in each case.
const Polynomial *walk_condition(Walker *walker, Expr *condition, const Fact *outcomes[2]);

Access *record_access(Walker *walker, AccessKind kind, Place place, const Expr *expr);
// Adds the fact that `value` is at least 0.
void assume_natural(Walker *walker, const Polynomial *value);

// ---- forall_survey.c ----

const Polynomial *walk_call(Walker *walker, Expr *call);
// Reports "a forall cannot `action`", if this point is in one.
void forbid_in_forall(Walker *walker, Location location, const char *action, const char *hint);

// ---- forall_range.c ----

// Reports the subscript of `indexing`, an EXPR_INDEX, if some iteration certainly takes it out of
// range.
void check_subscript_range(Walker *walker, const Expr *indexing, Step step);

#endif
