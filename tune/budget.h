// How a sweep spends its time. A case is one program at one size, under every split. The plan is
// made again before each, from the time that is left and from what the cases so far have cost.
#ifndef TUNE_BUDGET_H
#define TUNE_BUDGET_H

#include <stdbool.h>

enum { LEAST_PASSES = 2, MOST_PASSES = 4 };

typedef struct Budget {
  double deadline;
  double reserve; // which no plan counts on: it is for the cases that prove slow
  int splits;
  // What cases took beyond the seconds that they asked for, and what starting and ending a program
  // took.
  double case_overheads, program_overheads;
  int cases, programs;
} Budget;

// Times are in seconds, on any one clock.
Budget budget_create(double now, double deadline, int splits);

// The time for each of `cases`, which are those of `programs` that are still to be started.
double budget_for_case(const Budget *budget, double now, int cases, int programs);
// How long to stream for one measurement, so that a case takes about `allowed`.
double budget_for_measurement(const Budget *budget, double allowed);
// Whether a case that has taken `spent` for its `passes` should make one more.
bool budget_allows_pass(double allowed, double spent, int passes);

// Notes that a case's first LEAST_PASSES took `spent`, with `each` asked for each measurement.
void budget_note_case(Budget *budget, double spent, double each);

#endif
