// Runs the program once, over one stream. It goes in rounds: each takes a batch of input, fires the
// actors in order as far as that allows, and sends the output on its way.
#ifndef RT_ENGINE_STREAM_H
#define RT_ENGINE_STREAM_H

#include "rt/engine/intake.h"

// The most plain items that the intake should read at once.
int64_t hs_stream_chunk_items(const hs_context *context);

// `intake` is NULL if the program has no input. A warm-up ends once timings have settled.
// `iterations` is -i N, or -1. Failures go to the monitor.
void hs_stream_run(hs_context *context, hs_intake *intake, int64_t iterations, bool is_warm_up,
                   hs_job_result *result);

#endif
