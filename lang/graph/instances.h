// What a compiled program does at its start: runs the setups again, now that options have values.
#ifndef LANG_GRAPH_INSTANCES_H
#define LANG_GRAPH_INSTANCES_H

#include "lang/eval/machine.h"
#include "lang/graph/graph.h"

// The state of one filter, or the items that a feedback loop's joiner starts with.
typedef struct Instance {
  Slot *parameters, *fields;
  Queue enqueued;
} Instance;

typedef struct Start {
  const Checker *checker;
  const Graph *graph;
  const Given *const *options; // for each, or NULL to take the default
  // Called as soon as one of the graph's files has its path.
  void (*name_file)(void *self, int file, const char *path);
  void *self;
} Start;

// Returns an instance for each actor, and leaves the statics in the machine's scope. It uses none
// of the values that were found at compile time, other than those of fixed options, so it is a
// check on them. Must be called inside machine_try().
Instance *instances_create(Arena *arena, Machine *machine, const Start *start);

#endif
