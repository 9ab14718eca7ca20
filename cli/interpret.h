// The reference interpreter, as something that runs jobs.
#ifndef CLI_INTERPRET_H
#define CLI_INTERPRET_H

#include "lang/graph/graph.h"
#include "rt/job.h"

// The runner reruns every setup with each job's options, then fires the graph's actors one at a
// time. It ignores the settings that concern devices, threads and batches. `checker` is the one
// that built `graph`.
hs_runner interpret_runner(Arena *arena, Diagnostics *diagnostics, Checker *checker,
                           const Graph *graph);

#endif
