// Neural networks, trained by FANN: one hidden layer, and early stopping.
#ifndef TUNE_NETWORK_H
#define TUNE_NETWORK_H

#include "tune/table.h"

struct fann;

// The same table always gives the same network, which the caller gives to fann_destroy.
struct fann *network_train(const Table *table, const hs_projection *projection);
// In the form that the runtime evaluates, for the caller to free.
hs_predictor *network_export(struct fann *network, const hs_projection *projection);
// Both.
hs_predictor *network_learn(const Table *table, const hs_projection *projection);

#endif
