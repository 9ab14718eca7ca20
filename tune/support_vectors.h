// Support vector machines with a radial basis function, trained by libsvm on a table's first
// target: a whole number for a classifier, and any for a regressor.
#ifndef TUNE_SUPPORT_VECTORS_H
#define TUNE_SUPPORT_VECTORS_H

#include "tune/table.h"

#include <libsvm/svm.h>

// libsvm's model points into the rows that it was trained on.
typedef struct VectorMachine {
  struct svm_model *model;
  struct svm_node rows[HS_MOST_UNITS][HS_MOST_INPUTS + 1];
} VectorMachine;

// `kind` is HS_CLASSIFIER or HS_REGRESSOR.
VectorMachine *vectors_train(const Table *table, const hs_projection *projection,
                             hs_predictor_kind kind);
void vectors_free(VectorMachine *machine);
// In the form that the runtime evaluates, for the caller to free.
hs_predictor *vectors_export(const VectorMachine *machine, const hs_projection *projection);
// All three.
hs_predictor *vectors_learn(const Table *table, const hs_projection *projection,
                            hs_predictor_kind kind);

#endif
