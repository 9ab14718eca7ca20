#include "tune/learners.h"

#include "tune/calibration.h"
#include "tune/memory.h"
#include "tune/network.h"
#include "tune/projection.h"
#include "tune/support_vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)PROFILE_MOST_SPLITS <= (int)HS_MOST_CLASSES, "each split may be a class");

// What a table's targets are. From 0 up, they are the corrections of that location's time.
enum { BEST_SHARES = -1, BEST_SPLIT = -2, BEST_OWNER = -3 };

struct Study {
  const Examples *examples;
  bool is_calibrated;
  hs_traits traits[HS_MAX_DEVICES];
  Selection for_shares, for_times[HS_MAX_DEVICES]; // empty until they are needed
  Table table;
};

const char *learner_name(Learner learner) {
  static const char *const NAMES[LEARNER_COUNT] = {[LEARN_NOTHING] = "cost-model",
                                                   [LEARN_TRAITS] = "fitted-model",
                                                   [LEARN_SVM_TIMES] = "svm-times",
                                                   [LEARN_NETWORK_TIMES] = "network-times",
                                                   [LEARN_SVM] = "svm",
                                                   [LEARN_NETWORK] = "network",
                                                   [LEARN_TWO_LEVELS] = "two-level"};
  return NAMES[learner];
}

bool learner_uses_features(Learner learner) {
  return learner > LEARN_TRAITS;
}

Study *study_begin(const Examples *examples) {
  Study *study = allocate(1, sizeof *study);
  study->examples = examples;
  return study;
}

void study_end(Study *study) {
  free(study);
}

// False if the example has no such target.
static bool fill_row(const Study *study, const Example *example, int target, Row *row) {
  const Profile *profile = study->examples->profile;
  const Split *best = &profile->splits[example->best];
  if (target >= 0 && example->alone[target] == 0)
    return false;
  hs_forecast forecasts[HS_MAX_DEVICES];
  hs_features_find(study->traits, &profile->machine, &example->counts, study->examples->devices,
                   forecasts, row->features);
  row->program = example->program;
  if (target == BEST_SHARES) {
    split_shares(best, row->targets);
  } else if (target == BEST_SPLIT) {
    row->targets[0] = example->best;
  } else if (target == BEST_OWNER) {
    row->targets[0] = split_owner(best) >= 0 ? split_owner(best) : HS_MIXED;
  } else {
    double seconds = hs_forecast_alone(study->traits, &profile->machine, target, &example->counts,
                                       &forecasts[target]);
    row->targets[0] = example_surprise(study->examples, example, target, seconds);
  }
  return true;
}

// If there are too many examples, it takes a repeatable sample.
static const Table *tabulate(Study *study, int target) {
  const Examples *examples = study->examples;
  Table *table = &study->table;
  table->count = 0;
  table->targets = target == BEST_SHARES ? examples->profile->machine.count : 1;
  unsigned short seed[3] = {4, 5, 6};
  for (int i = 0; i < examples->count; i++)
    if (erand48(seed) * (examples->count - i) < HS_MOST_UNITS - table->count)
      table->count += fill_row(study, &examples->at[i], target, &table->rows[table->count]);
  return table;
}

// NULL if no example has the target.
static hs_predictor *learn(Study *study, int target, hs_predictor_kind kind, bool has_pca) {
  // Classes have no distance between them, so their features are selected for the shares.
  Selection *selection = target >= 0 ? &study->for_times[target] : &study->for_shares;
  if (selection->count == 0) {
    if (tabulate(study, target >= 0 ? target : BEST_SHARES)->count == 0)
      return NULL;
    *selection = select_features(&study->table);
  }
  const Table *table = tabulate(study, target);
  hs_projection projection;
  find_projection(table, selection, has_pca, &projection);
  return kind == HS_NETWORK ? network_learn(table, &projection)
                            : vectors_learn(table, &projection, kind);
}

static hs_model *start_model(Study *study, bool is_fitted) {
  const Examples *examples = study->examples;
  if (is_fitted && !study->is_calibrated) {
    calibrate(examples, study->traits);
    study->is_calibrated = true;
  }
  hs_model *model = allocate(1, sizeof *model);
  model->head.kind = HS_PREDICTS_TIMES;
  model->head.devices = examples->devices;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    model->head.traits[i] = is_fitted ? study->traits[i] : hs_usual_traits;
  for (int i = 0; i < examples->profile->split_count; i++)
    memcpy(model->head.splits[i], examples->profile->splits[i].percent, HS_MAX_DEVICES);
  return model;
}

hs_model *study_learn(Study *study, Method method) {
  hs_model *model = start_model(study, method.learner != LEARN_NOTHING);
  switch (method.learner) {
  case LEARN_SVM_TIMES:
  case LEARN_NETWORK_TIMES:
    for (int i = 0; i < study->examples->profile->machine.count; i++)
      model->predictors[i] = learn(
          study, i, method.learner == LEARN_SVM_TIMES ? HS_REGRESSOR : HS_NETWORK, method.has_pca);
    break;
  case LEARN_SVM:
    model->head.kind = HS_PREDICTS_SPLIT;
    model->predictors[0] = learn(study, BEST_SPLIT, HS_CLASSIFIER, method.has_pca);
    break;
  case LEARN_NETWORK:
    model->head.kind = HS_PREDICTS_SHARES;
    model->predictors[0] = learn(study, BEST_SHARES, HS_NETWORK, method.has_pca);
    break;
  case LEARN_TWO_LEVELS:
    model->head.kind = HS_PREDICTS_IN_TWO_LEVELS;
    model->predictors[0] = learn(study, BEST_SPLIT, HS_CLASSIFIER, method.has_pca);
    model->predictors[1] = learn(study, BEST_OWNER, HS_CLASSIFIER, method.has_pca);
    break;
  default:
    break;
  }
  return model;
}

double model_score(const hs_model *model, const Examples *examples) {
  double sum = 0;
  for (int i = 0; i < examples->count; i++) {
    hs_forecast forecasts[HS_MAX_DEVICES];
    double shares[HS_MAX_DEVICES];
    if (hs_model_choose(model, &examples->profile->machine, &examples->at[i].counts,
                        examples->devices, forecasts, shares))
      sum += example_score(examples, &examples->at[i], shares);
  }
  return sum;
}
