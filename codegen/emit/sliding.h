// A stage that only sums over a window of rows, into a line buffer. On the CPU each row follows
// from the one above, by adding the term that enters and taking away the one that leaves.
#ifndef CODEGEN_EMIT_SLIDING_H
#define CODEGEN_EMIT_SLIDING_H

#include "codegen/emit/emitter.h"

// Whether the emitter's stage is one. The functions below are for such a stage, in its row `y`.
bool is_sliding(Emitter *emitter);
// A C condition: the row above is at hand.
const char *can_slide_now(Emitter *emitter);
// What may then run in place of the stage's inner forall.
const Instruction *slid_row(Emitter *emitter);

#endif
