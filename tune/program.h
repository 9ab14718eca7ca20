// `hsc tune pipeline.hs`. The built program does the work itself; see rt/engine/tuner.h.
#ifndef TUNE_PROGRAM_H
#define TUNE_PROGRAM_H

#include "tune/options.h"

// Measures the platform if that was never done, and becomes `hsc run`. Returns only on failure.
bool tune_program(const Options *options, hs_error *error);

#endif
