// What a compiled program does at its start: runs the setups again, now that options have values.
#ifndef LANG_GRAPH_INSTANCES_H
#define LANG_GRAPH_INSTANCES_H

#include "lang/eval/machine.h"
#include "lang/graph/graph.h"

// The state of one filter.
typedef struct Instance {
  Slot *parameters, *fields;
} Instance;

// Returns an instance for each actor, and leaves the statics in the machine's scope. It uses none
// of the values that were found at compile time, other than those of fixed options, so it is a
// check on them. `options` is as for run_create(). Must be called inside machine_try().
const Instance *instances_create(Arena *arena, Machine *machine, const Checker *checker,
                                 const Graph *graph, const Number *const *options);

#endif
