// Runs the program once. It goes in rounds: each lets a batch of items in, fires the actors in
// order as far as that allows, and sends the output on its way.
#ifndef RT_ENGINE_STREAM_H
#define RT_ENGINE_STREAM_H

#include "rt/engine/inputs.h"

// A warm-up ends once timings have settled. `iterations` is -i N, or -1. Failures go to the
// monitor.
void hs_stream_run(hs_context *context, hs_inputs *inputs, int64_t iterations, bool is_warm_up,
                   hs_job_result *result);

#endif
