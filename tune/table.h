// What one predictor is trained on: features, and the values that it should give for them.
#ifndef TUNE_TABLE_H
#define TUNE_TABLE_H

#include "rt/plan/model_predictor.h"

typedef struct Row {
  int program; // rows of one program are too alike to vouch for each other
  double features[HS_FEATURE_COUNT];
  double targets[HS_MAX_DEVICES];
} Row;

typedef struct Table {
  int count;   // from 1 to HS_MOST_UNITS, since each row may become a support vector
  int targets; // in each row
  Row rows[HS_MOST_UNITS];
} Table;

#endif
