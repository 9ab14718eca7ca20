// How many firings back a filter's fields can remember.
#ifndef LANG_GRAPH_RECALL_H
#define LANG_GRAPH_RECALL_H

#include "lang/graph/graph.h"
#include "lang/graph/uses.h"

typedef struct Recall {
  // After so many firings of work, no field that is read depends on what any held before them.
  int firings;
  const Variable *lasting; // a field for which there may be no such number, or NULL
} Recall;

// With `knows_counters`, the fields that only count firings are taken to be right from the start.
Recall find_recall(Arena *arena, UsesCache *uses, const Node *filter, bool knows_counters);

#endif
