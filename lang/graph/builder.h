// One attempt at running a program's setups to make its tree of streams.
#ifndef LANG_GRAPH_BUILDER_H
#define LANG_GRAPH_BUILDER_H

#include "lang/graph/moves.h"

typedef struct Builder {
  Arena *arena;   // for the graph
  Arena *scratch; // for what dies with the attempt
  Diagnostics *diagnostics;
  Checker *checker;
  const GraphRequest *request;
  Partial partial;
  MovesCache *moves;
  int64_t *patience; // for the setups of filters and statics, as in Partial
  int depth, node_count;
} Builder;

// A stream's parameters, before its setup runs.
typedef struct Arguments {
  Slot *slots;
  Doubt *doubts;
} Arguments;

// These run inside machine_try(). They report some errors and go on; at others they fault, or
// report and stop the machine.

// Runs the static block, which stays in scope, and records what it left.
void build_statics(Builder *builder, Graph *graph);

Arguments arguments_create(Builder *builder, const Stream *stream);
// Gives a parameter its default, which may use the other arguments.
void arguments_take_default(Builder *builder, Arguments arguments, const Variable *parameter);

// Fills in a node whose stream and add are set, and its descendants. `flowing` is the type that
// flows into it, or NULL. Releases the arguments.
void build_node(Builder *builder, Node *node, Arguments arguments, const Type *flowing);

#endif
