// `hsc tune --evaluate`: how well each strategy chooses splits for a program that it has not seen.
#ifndef TUNE_EVALUATE_H
#define TUNE_EVALUATE_H

#include "tune/profile.h"

#include <stdio.h>

// A usage error, with a suggestion, unless there is such a strategy. NULL stands for all of them.
bool evaluate_check_strategy(const char *strategy, hs_error *error);

// Writes a line for the strategy to `table`, or for each if it is NULL, and to `notes` what the
// profile holds and how often the CPU, the GPU and a mix are best.
bool evaluate_profile(const Profile *profile, const char *strategy, FILE *table, FILE *notes,
                      hs_error *error);

#endif
