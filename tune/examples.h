// The cases of a profile that can be learned from, and the score of a choice among their splits.
#ifndef TUNE_EXAMPLES_H
#define TUNE_EXAMPLES_H

#include "tune/profile.h"

typedef struct Example {
  const Case *measured;
  hs_counts counts;
  int program;                  // numbered from 0, in the order of the profile
  int best;                     // the fastest split
  double alone[HS_MAX_DEVICES]; // seconds with all the work; 0 if they were not measured
} Example;

typedef struct Examples {
  const Profile *profile;
  unsigned devices;
  int count, programs;
  Example *at;
  double shortest[HS_MAX_DEVICES]; // of the times alone; 0 if there is none
} Examples;

// Takes the cases with at least two measured splits, and fails unless they are of `least_programs`
// programs or more. The profile outlives the examples.
bool examples_gather(Examples *examples, const Profile *profile, int least_programs,
                     hs_error *error);
void examples_free(Examples *examples);

// Deals whole programs to `folds` hands, and copies those in hand `fold` to `held` and the others
// to `kept`. Each numbers its programs anew.
void examples_divide(const Examples *examples, int folds, int fold, Examples *kept, Examples *held);
// Makes it look as if no branch diverged, to the cost model as well as to learners.
void examples_hide_divergence(Examples *examples);

// The logarithm of a device's time alone over a forecast of it. Both are first raised by the least
// time that any other device takes, since differences far below that change no choice.
double example_surprise(const Examples *examples, const Example *example, int device,
                        double forecast);

// The location that has all of the work, or -1.
int split_owner(const Split *split);
void split_shares(const Split *split, double shares[HS_MAX_DEVICES]);

// The best time over that of the measured split that is nearest to these shares.
double example_score(const Examples *examples, const Example *example, const double *shares);

#endif
