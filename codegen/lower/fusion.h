// What the files that lower clusters with static rates share.
#ifndef CODEGEN_LOWER_FUSION_H
#define CODEGEN_LOWER_FUSION_H

#include "codegen/lower/lowering.h"

// ---- fire.c ----

// Builds one firing in the current scope, and checks its rates. A void side has no tape.
void fire_work(Lowering *lowering, const Function *function, Tape *input, Tape *output);
// The same variables, which the caller may then replace.
Scope *copy_scope(Lowering *lowering, const Scope *scope);

// ---- counters.c ----

// Whether all the fields that a firing changes only count firings.
bool only_counts(const Actor *actor);
// A copy of the scope for one firing of work, whose temporaries are local.
Scope *scope_with_temporaries(Lowering *lowering, const Scope *scope);
// The scope of a firing that has `firing` others of this call before it. Its counters are local.
Scope *scope_at_firing(Lowering *lowering, const Scope *scope, Value *firing);
void advance_counters(Lowering *lowering, Scope *scope, Value *firings);

// ---- siblings.c ----

// Compares numbers, or arrays of plain elements, bit by bit.
bool same_constant(Lowering *lowering, const Constant *left, const Constant *right);

#endif
