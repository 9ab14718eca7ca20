// The rules that tie a composite's children together: matching types, and weights.
#ifndef LANG_GRAPH_WIRING_H
#define LANG_GRAPH_WIRING_H

#include "lang/graph/graph.h"

// A `split` or `join` statement that has run.
typedef struct Fan {
  const Stmt *statement; // NULL until then
  Weights weights;       // as written
} Fan;

// Each takes a composite whose body has run, and whose types are those it declares, or NULL. It
// reports what does not fit, and fills in the node's types and weights regardless.
void wire_pipeline(Arena *arena, Diagnostics *diagnostics, Node *node);
void wire_splitjoin(Arena *arena, Diagnostics *diagnostics, Node *node, const Fan *split,
                    const Fan *join);
// Returns false if the node is past repair.
bool wire_feedback(Arena *arena, Diagnostics *diagnostics, Node *node, const Fan *split,
                   const Fan *join);

// Whether two streams' types are equal, with their sizes.
bool is_same_item(const Type *left, const Type *right);

// For messages: the add that made the node, and `'Name'` or `the anonymous filter`.
Location node_location(const Node *node);
const char *node_name(Arena *arena, const Node *node);

#endif
