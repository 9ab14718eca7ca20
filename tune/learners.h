// The ways of making a model from examples.
#ifndef TUNE_LEARNERS_H
#define TUNE_LEARNERS_H

#include "rt/plan/model_format.h"
#include "tune/examples.h"

// The simplest come first.
typedef enum Learner {
  LEARN_NOTHING,       // the cost model as it is
  LEARN_TRAITS,        // the cost model with fitted traits, on which all that follow build
  LEARN_SVM_TIMES,     // a correction of each device's time
  LEARN_NETWORK_TIMES, //
  LEARN_SVM,           // the best split, as a class
  LEARN_NETWORK,       // the best split's shares
  LEARN_TWO_LEVELS,    // one device or a mix, and then which mix
  LEARNER_COUNT
} Learner;

typedef struct Method {
  Learner learner;
  bool has_pca;
} Method;

const char *learner_name(Learner learner);
bool learner_uses_features(Learner learner);

// Keeps what several methods need from the same examples, which outlive it.
typedef struct Study Study;

Study *study_begin(const Examples *examples);
void study_end(Study *study);
// The same examples always give the same model, which the caller destroys.
hs_model *study_learn(Study *study, Method method);

// The sum of the scores of the model's choices.
double model_score(const hs_model *model, const Examples *examples);

#endif
