// What code does besides computing: what it writes and whether it uses the tapes, directly or
// through the functions that it calls.
#ifndef LANG_CHECK_EFFECTS_H
#define LANG_CHECK_EFFECTS_H

#include "lang/check/state.h"

// Names what stops `place` from being changed here, or returns NULL. `is_argument` says that it is
// passed by reference, not assigned.
const char *why_read_only(const Context *context, const Expr *place, bool is_argument);

// Notes a write to `place`, if others can see it. Returns whether that is news to callers.
bool record_write(Arena *arena, Routine *routine, const Expr *place);
// Makes a call of `callee`, and notes it.
Expr *make_call(Context *context, Routine *callee, ExprList arguments, Location location);

bool is_finish(const Routine *routine);

// Follows the calls of routines whose bodies, and whose callees' bodies, are all checked. It
// reports what they may not do, sets is_recursive and is_mutated, and has their foralls proved.
void finish_routines(Checker *checker, RoutineList routines);

#endif
