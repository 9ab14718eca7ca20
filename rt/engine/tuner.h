// `hsc tune pipeline.hs`: finds the best device for each segment of one program, in the five stages
// of Lee et al.'s HPerf, and leaves the result in the program's history.
#ifndef RT_ENGINE_TUNER_H
#define RT_ENGINE_TUNER_H

#include "rt/engine/inputs.h"

// Runs the job's input again and again, as its `tuning` says. Failures go to the monitor.
void hs_tuner_run(hs_context *context, hs_inputs *inputs);

#endif
