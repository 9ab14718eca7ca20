// Times a suite's programs at each of their sizes, under each split.
#ifndef TUNE_SWEEP_H
#define TUNE_SWEEP_H

#include "tune/splits.h"
#include "tune/suite.h"

typedef struct SweepRequest {
  Profile *profile; // may hold cases already, which are kept unless their program has changed
  const char *path; // where it is saved as it grows, or NULL
  const Suite *suite;
  unsigned devices; // a bit for each location
  double deadline;  // a time of timing_now()
} SweepRequest;

typedef struct SweepResult {
  int timed;   // cases, by this sweep
  int missing; // cases of programs that did not fail
} SweepResult;

// Returns when all are timed, or at the deadline, or at an interrupt. A program that fails is
// reported and skipped, and one without an executable is left for another time.
bool sweep_run(const SweepRequest *request, SweepResult *result, hs_error *error);

// How many of a program's sizes the profile has, under all of the splits.
int sweep_count_cases(const Profile *profile, const Splits *splits, const Program *program);

#endif
