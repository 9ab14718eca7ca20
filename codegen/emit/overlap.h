// Which routines may have several firings in flight, and what those must still do in order.
#ifndef CODEGEN_EMIT_OVERLAP_H
#define CODEGEN_EMIT_OVERLAP_H

#include "codegen/analysis/usage.h"

// Whether its firings may wait or work on the host, and could overlap meanwhile.
bool may_overlap(Arena *arena, const Routine *routine);

// The instructions [begin, end) of a routine's body, which firings run one after another: from the
// first that prints or uses state that the routine changes, to the last.
typedef struct Turn {
  int begin, end;
} Turn;

Turn find_turn(Arena *arena, const Block *body);

#endif
