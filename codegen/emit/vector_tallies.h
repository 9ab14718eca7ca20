// Histograms. Neighbouring pixels often count in one bin, and each would wait for the store before
// it. So a stage's lanes take turns among several copies of the bins, which it adds up at its end.
#ifndef CODEGEN_EMIT_VECTOR_TALLIES_H
#define CODEGEN_EMIT_VECTOR_TALLIES_H

#include "codegen/emit/emitter.h"

// These stand before and after a stage's loops.
void begin_tallies(Emitter *emitter);
void end_tallies(Emitter *emitter);

// The address of the copy of `array` in which a lane counts whose number is `turn` modulo 8, or
// NULL if it has no copies.
const char *tally_base(Emitter *emitter, const Array *array, const char *turn);

#endif
