// Proves that a filter's work does nothing with its items but copy them.
#ifndef LANG_GRAPH_COPYING_H
#define LANG_GRAPH_COPYING_H

#include "lang/graph/uses.h"

// If so, then neither its items nor what earlier firings left in its fields can affect the path
// that it takes, its subscripts, or any value that it computes. It prints and sends nothing.
bool work_only_copies(Arena *arena, UsesCache *cache, const Stream *filter);

#endif
