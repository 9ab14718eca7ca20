// Finds the inputs that a learner gets: features that are selected greedily and scaled, with the
// static ones among them replaced by their principal components if that is asked for.
#ifndef TUNE_PROJECTION_H
#define TUNE_PROJECTION_H

#include "tune/table.h"

// The features, in the order in which they were chosen.
typedef struct Selection {
  int count; // at least 1
  hs_feature features[HS_MOST_INPUTS];
} Selection;

// Adds the feature that helps most to predict each program's targets from the other programs',
// until none helps.
Selection select_features(const Table *table);

// On the table's rows each input has a mean of 0. Without PCA each has a variance of 1, unless it
// is constant.
void find_projection(const Table *table, const Selection *selection, bool has_pca,
                     hs_projection *projection);

#endif
