// Times an answer's choice for real, on made-up items. The whole program does that as a process of
// its own, since a sketch has no kernels, and a driver must not write on the report's screen.
#ifndef RT_EXPLAIN_MEASURE_H
#define RT_EXPLAIN_MEASURE_H

#include "rt/explain/answer.h"

#include <sys/types.h>

// It starts zeroed.
typedef struct hs_measurement {
  pid_t child; // while it runs
  int descriptor;
  double items; // in a lap
} hs_measurement;

bool hs_measure_start(hs_measurement *measurement, const hs_answer *answer, hs_error *error);
bool hs_measure_is_ready(const hs_measurement *measurement);
// Waits for it, and gives the seconds of a lap.
bool hs_measure_finish(hs_measurement *measurement, double *seconds, hs_error *error);
// Accepts one that is not running.
void hs_measure_cancel(hs_measurement *measurement);

// `--hs-time`: the other side. It prints the seconds for an input item.
bool hs_measure_serve(const hs_command_line *command, const hs_runner *runner, hs_error *error);

#endif
