// A trained network or support vector machine, as plain numbers. The runtime evaluates it itself,
// so that programs need neither FANN nor libsvm.
#ifndef RT_PLAN_MODEL_PREDICTOR_H
#define RT_PLAN_MODEL_PREDICTOR_H

#include "rt/plan/features.h"

enum { HS_MOST_INPUTS = 10, HS_MOST_UNITS = 384, HS_MOST_CLASSES = 192 };

// Selection, scaling and PCA, in one linear map. Features are first held to the range that training
// saw, since no learner can be trusted beyond it.
typedef struct hs_projection {
  int64_t count; // of inputs
  double lowest[HS_FEATURE_COUNT], highest[HS_FEATURE_COUNT];
  double weights[HS_MOST_INPUTS][HS_FEATURE_COUNT], offsets[HS_MOST_INPUTS];
} hs_projection;

typedef enum hs_predictor_kind {
  // For each hidden unit (tanh) and then each output (linear): its weights, and last its bias.
  HS_NETWORK,
  // Support vectors, their coefficients, and the constant to subtract.
  HS_REGRESSOR,
  // Support vectors by class; `outputs - 1` rows of coefficients; the constant of each pair of
  // classes; each class's number of vectors; and its label. Pairs vote.
  HS_CLASSIFIER
} hs_predictor_kind;

typedef struct hs_predictor {
  int64_t kind;
  int64_t units;   // hidden ones, or support vectors
  int64_t outputs; // or classes
  double gamma;    // of the radial basis function
  hs_projection projection;
  double numbers[];
} hs_predictor;

void hs_project(const hs_projection *projection, const double *features, double *inputs);

// In bytes, with its numbers. 0 if its kind or a dimension is out of range.
size_t hs_predictor_size(const hs_predictor *predictor);
// Whether it lies within `size` bytes, and can be run.
bool hs_predictor_is_whole(const hs_predictor *predictor, size_t size);

// Gives a network's outputs, which are at most HS_MAX_DEVICES. Else it gives one value, or a label.
void hs_predict(const hs_predictor *predictor, const double *features, double *outputs);

#endif
