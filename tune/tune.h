// `hsc tune` without a program.
#ifndef TUNE_TUNE_H
#define TUNE_TUNE_H

#include "tune/options.h"

// Measures the machine, sweeps the suite, and trains the model.
bool tune_machine(const Options *options, hs_error *error);

// Scores the strategies on a profile.
bool tune_evaluate(const Options *options, hs_error *error);

#endif
