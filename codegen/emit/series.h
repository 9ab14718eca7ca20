// Host loops that launch one segment again and again over the same rows. The runtime is given
// their launches together, so that it can finish a band while its rows are in the cache.
#ifndef CODEGEN_EMIT_SERIES_H
#define CODEGEN_EMIT_SERIES_H

#include "codegen/analysis/usage.h"

// The loop's launch, if only its scalars vary, each index keeps to its own row of what it changes,
// and nothing else in the loop could tell when it happens. Otherwise NULL.
const Instruction *find_series(Arena *arena, const Instruction *loop);

#endif
