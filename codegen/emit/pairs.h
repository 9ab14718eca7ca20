// Rows that enlarge an image. Where a subscript halves the column, lanes would gather. With two
// columns to an iteration they load densely, and interleave what they store.
#ifndef CODEGEN_EMIT_PAIRS_H
#define CODEGEN_EMIT_PAIRS_H

#include "codegen/emit/emitter.h"

// Returns a forall whose iteration u does the columns 2u and 2u + 1, or NULL if that gains nothing.
// An odd last column is left over.
const Instruction *paired_row(Emitter *emitter, const Instruction *forall);

#endif
