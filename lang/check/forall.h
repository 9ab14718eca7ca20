// Proves that a forall's iterations are independent, and finds its reductions.
#ifndef LANG_CHECK_FORALL_H
#define LANG_CHECK_FORALL_H

#include "lang/check/tree.h"

// Runs once on each checked function, after every function that it calls is checked. For each
// forall in it, it reports what the body may not do, fills in `reductions`, and rewrites each
// reducing STMT_ASSIGN as a STMT_REDUCE, undoing a fused multiply-add there. A helper that reduces
// is first cloned for that call.
void check_foralls(Arena *arena, Diagnostics *diagnostics, Function *function);

#endif
