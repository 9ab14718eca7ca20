// Finds the filters that only move items, and where each goes.
#ifndef LANG_GRAPH_MOVES_H
#define LANG_GRAPH_MOVES_H

#include "lang/graph/graph.h"
#include "lang/graph/partial.h"

// Remembers the answers for each stream and its arguments.
typedef struct MovesCache MovesCache;

MovesCache *moves_create(Arena *scratch);

// Returns a filter's `moves`. The machine's scope is as its setup left it.
const int *find_moves(Arena *arena, MovesCache *cache, Partial *partial, const Node *node);

#endif
