// Searches: a pixel that compares its window with one at each of many offsets, as in non-local
// means or block matching. Neighbours can share that work only if they are at the same offset.
#ifndef CODEGEN_OPT_SEARCHES_H
#define CODEGEN_OPT_SEARCHES_H

#include "codegen/ir/build.h"

// Moves the loops over the offsets out of an image's stage, with what they carry kept in images,
// where that leaves windows for split_windows().
bool hoist_searches(Module *module, Routine *routine);

#endif
