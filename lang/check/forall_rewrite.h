// Writes the reductions that the proof found into the tree.
#ifndef LANG_CHECK_FORALL_REWRITE_H
#define LANG_CHECK_FORALL_REWRITE_H

#include "lang/check/forall_survey.h"

// Lists what `write` reduces into among the forall's reductions, once.
void list_reduction(Arena *arena, Forall *forall, const Access *write, unsigned private_indices);

// Turns each write's assignment into a STMT_REDUCE. One in a helper is changed in a copy of the
// helper, made for that call. A write may be given more than once.
void rewrite_reductions(Arena *arena, AccessList writes);

#endif
