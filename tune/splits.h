// The splits that a sweep tries.
#ifndef TUNE_SPLITS_H
#define TUNE_SPLITS_H

#include "tune/profile.h"

typedef struct Splits {
  int count, step;
  Split all[PROFILE_MOST_SPLITS];
} Splits;

// Every split among `devices`, a bit for each location, in steps of 10%; or, where a profile could
// not hold so many, in the finest steps for which it can.
void splits_list(Splits *splits, unsigned devices);

// As even as whole percentages can be.
Split split_evenly(unsigned devices);

#endif
