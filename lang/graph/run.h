// Runs a whole graph with the interpreter. Channels are unbounded queues, and splitters and joiners
// move one item at a time. The user alternates between feeding input and advancing.
#ifndef LANG_GRAPH_RUN_H
#define LANG_GRAPH_RUN_H

#include "lang/eval/machine.h"
#include "lang/graph/graph.h"

typedef struct Run Run;

// All of these must be called inside machine_try().

// Runs the statics and every setup. `options` has, for each option, its lanes, or NULL to take the
// default. `iterations` limits the steady states, unless it is negative.
Run *run_create(Arena *arena, Machine *machine, const Checker *checker, const Graph *graph,
                const Number *const *options, int64_t iterations);

// The user pushes to the first and pops from the second. Each is NULL for a void side.
Queue *run_input(const Run *run);
Queue *run_output(const Run *run);

// Computes all that the input so far allows; with no input, one more steady state. Returns false
// after a fault, which is in the machine; the items that came before it are still computed.
bool run_advance(Run *run);

// How many more input items the run can use.
int64_t run_input_wanted(const Run *run);
// Whether the limit on steady states is reached.
bool run_is_finished(const Run *run);

#endif
