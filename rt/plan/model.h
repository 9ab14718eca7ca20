// The machine's learned model, which `hsc tune` trains on other programs.
#ifndef RT_PLAN_MODEL_H
#define RT_PLAN_MODEL_H

#include "rt/plan/forecast.h"

typedef struct hs_model hs_model;

// Reads the cache's model. NULL if there is none, or it is damaged, or it was trained on other
// devices than `machine`'s or on another set of features.
hs_model *hs_model_recall(const hs_machine *machine);
void hs_model_destroy(hs_model *model);

// Gives shares that sum to 1 among the devices in `able`, and the forecast for each of them that
// the shares rest on. It allocates nothing. False if the model does not know those devices.
bool hs_model_choose(const hs_model *model, const hs_machine *machine, const hs_counts *counts,
                     unsigned able, hs_forecast *forecasts, double shares[HS_MAX_DEVICES]);

#endif
