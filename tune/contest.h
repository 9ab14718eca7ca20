// Chooses among the learners by validation on programs that they were not trained on.
#ifndef TUNE_CONTEST_H
#define TUNE_CONTEST_H

#include "tune/learners.h"

enum { CONTEST_LEAST_PROGRAMS = 2 };

typedef struct Contest {
  double scores[LEARNER_COUNT]; // means, from 0 to 1
  Learner winner;
} Contest;

// Returns the winner's model, trained on all the examples, for the caller to destroy.
hs_model *hold_contest(const Examples *examples, Contest *contest);

#endif
