// The inside of a model, for the tuner that makes one.
#ifndef RT_PLAN_MODEL_FORMAT_H
#define RT_PLAN_MODEL_FORMAT_H

#include "rt/plan/model.h"
#include "rt/plan/model_predictor.h"

// Version 1 has the same layout, but was fitted without the counts of vector code.
enum { HS_MODEL_VERSION = 2, HS_MIXED = -1 };

typedef enum hs_model_kind {
  // A device's predictor, if it has one, gives the logarithm of its time over the cost model's.
  HS_PREDICTS_TIMES,
  // The first predictor has an output for each location.
  HS_PREDICTS_SHARES,
  // The first predictor gives a split's number.
  HS_PREDICTS_SPLIT,
  // The second gives the location that takes all, or HS_MIXED, in which case the first is asked.
  HS_PREDICTS_IN_TWO_LEVELS
} hs_model_kind;

// It is stored as it is, in the machine's byte order, and the predictors follow it.
typedef struct hs_model_head {
  uint32_t version, kind;
  uint32_t devices;   // a bit for each that it was trained on
  uint32_t predicted; // a bit for each predictor that is stored
  hs_traits traits[HS_MAX_DEVICES];
  unsigned char splits[HS_MOST_CLASSES][HS_MAX_DEVICES]; // percentages
} hs_model_head;

// The model and each predictor come from malloc.
struct hs_model {
  hs_model_head head;
  hs_predictor *predictors[HS_MAX_DEVICES];
};

// Makes it the model of machines with these devices. False if the cache cannot be written.
bool hs_model_store(const hs_model *model, const hs_machine *machine);

#endif
