// Timing for measurements. Whatever else the machine does only adds time, so the least is kept.
#ifndef TUNE_TIMING_H
#define TUNE_TIMING_H

#include <stdint.h>

// The monotonic clock, in seconds.
double timing_now(void);

// The seconds for one step of `run`, in runs that are long enough to hide what starting one costs.
double timing_of_step(void (*run)(void *self, int steps), void *self);

// To three digits, which is all that a measurement has.
double timing_round(double value);

#endif
