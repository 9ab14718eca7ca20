#include "tune/contest.h"

enum { FOLDS = 4 };

// Validation on a few dozen programs is noisy, so a learner must clearly beat the simpler ones.
static const double least_lead = 0.005;

static void validate(const Examples *examples, int folds, int fold, Contest *contest) {
  Examples kept;
  Examples held;
  examples_divide(examples, folds, fold, &kept, &held);
  Study *study = study_begin(&kept);
  for (int learner = 0; learner < LEARNER_COUNT; learner++) {
    hs_model *model = study_learn(study, (Method){learner, true});
    contest->scores[learner] += model_score(model, &held) / examples->count;
    hs_model_destroy(model);
  }
  study_end(study);
  examples_free(&kept);
  examples_free(&held);
}

hs_model *hold_contest(const Examples *examples, Contest *contest) {
  *contest = (Contest){.winner = LEARN_NOTHING};
  int folds = examples->programs < FOLDS ? examples->programs : FOLDS;
  for (int fold = 0; fold < folds; fold++)
    validate(examples, folds, fold, contest);
  for (int learner = 0; learner < LEARNER_COUNT; learner++)
    if (contest->scores[learner] > contest->scores[contest->winner] + least_lead)
      contest->winner = learner;
  Study *study = study_begin(examples);
  hs_model *model = study_learn(study, (Method){contest->winner, true});
  study_end(study);
  return model;
}
