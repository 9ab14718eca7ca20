#include "rt/plan/model.h"

#include "rt/plan/model_format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char SECTION[] = "models";
static const double least_share = 0.15;  // a network's outputs are never quite 0
static const double most_correction = 4; // as a logarithm

// ---- In the cache ----

// The cache's checksum covers the key, so a model does not pass for another by being renamed.
static hs_hash key_of(const hs_machine *machine) {
  hs_hash key = {0};
  hs_features_hash(&key);
  for (int i = 0; i < machine->count; i++)
    hs_component_hash(&machine->devices[i], &key);
  return key;
}

bool hs_model_store(const hs_model *model, const hs_machine *machine) {
  hs_model_head head = model->head;
  head.version = HS_MODEL_VERSION;
  head.predicted = 0;
  size_t size = sizeof head;
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    head.predicted |= (uint32_t)(model->predictors[i] != NULL) << i;
    size += model->predictors[i] ? hs_predictor_size(model->predictors[i]) : 0;
  }
  char *bytes = malloc(size);
  if (!bytes)
    return false;
  char *end = mempcpy(bytes, &head, sizeof head);
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    if (model->predictors[i])
      end = mempcpy(end, model->predictors[i], hs_predictor_size(model->predictors[i]));
  hs_hash key = key_of(machine);
  bool is_stored = hs_cache_store(SECTION, &key, bytes, size);
  free(bytes);
  return is_stored;
}

static bool is_near(double trait, double usual) {
  const double most_ratio = 1e9;
  return trait >= usual / most_ratio && trait <= usual * most_ratio;
}

// Forecasts divide by traits, and count on finite results.
static bool has_sound_traits(const hs_model_head *head) {
  const double most_doubt = 100;
  bool is_sound = true;
  uint32_t used = head->devices ? head->devices | 1 : 0; // the CPU has the traits of splits
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    if (!(used >> i & 1))
      continue;
    const hs_traits *traits = &head->traits[i];
#define CHECK(name, usual) is_sound &= is_near(traits->name, usual);
    HS_DEVICE_TRAITS(CHECK)
    HS_SHARING_TRAITS(CHECK)
#undef CHECK
    is_sound &= traits->doubt >= 0 && traits->doubt <= most_doubt;
  }
  return is_sound;
}

static bool unpack(hs_model *model, const char *bytes, size_t size) {
  const hs_model_head *head = &model->head;
  if (size < sizeof *head)
    return false;
  memcpy(&model->head, bytes, sizeof *head);
  if (head->version < 1 || head->version > HS_MODEL_VERSION ||
      head->kind > HS_PREDICTS_IN_TWO_LEVELS || !has_sound_traits(head))
    return false;
  size_t used = sizeof *head;
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    if (!(head->predicted >> i & 1))
      continue;
    const hs_predictor *stored = (const hs_predictor *)(bytes + used);
    size_t length = hs_predictor_is_whole(stored, size - used) ? hs_predictor_size(stored) : 0;
    model->predictors[i] = length ? malloc(length) : NULL;
    if (!model->predictors[i])
      return false;
    memcpy(model->predictors[i], stored, length);
    used += length;
  }
  return used == size && (head->kind == HS_PREDICTS_TIMES || model->predictors[0]) &&
         (head->kind != HS_PREDICTS_IN_TWO_LEVELS || model->predictors[1]);
}

hs_model *hs_model_recall(const hs_machine *machine) {
  hs_hash key = key_of(machine);
  size_t size = 0;
  char *bytes = hs_cache_load(SECTION, &key, &size);
  hs_model *model = bytes ? calloc(1, sizeof *model) : NULL;
  if (model && !unpack(model, bytes, size)) {
    hs_model_destroy(model);
    model = NULL;
  }
  free(bytes);
  return model;
}

void hs_model_destroy(hs_model *model) {
  for (int i = 0; model && i < HS_MAX_DEVICES; i++)
    free(model->predictors[i]);
  free(model);
}

// ---- Choosing ----

static void correct(const hs_predictor *predictor, const double *features, hs_forecast *forecast) {
  double outputs[HS_MAX_DEVICES];
  hs_predict(predictor, features, outputs);
  hs_forecast_scale(forecast, exp(fmin(fmax(outputs[0], -most_correction), most_correction)));
}

// Gives shares in any unit, or leaves them 0.
static void predict_shares(const hs_model *model, const double *features, double *shares) {
  double outputs[HS_MAX_DEVICES] = {HS_MIXED};
  if (model->head.kind == HS_PREDICTS_IN_TWO_LEVELS)
    hs_predict(model->predictors[1], features, outputs);
  if (outputs[0] >= 0 && outputs[0] < HS_MAX_DEVICES) {
    shares[(int)outputs[0]] = 1;
    return;
  }
  hs_predict(model->predictors[0], features, outputs);
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    if (model->head.kind == HS_PREDICTS_SHARES)
      shares[i] = outputs[i] >= least_share ? outputs[i] : 0;
    else if (outputs[0] >= 0 && outputs[0] < HS_MOST_CLASSES)
      shares[i] = model->head.splits[(int)outputs[0]][i];
  }
}

static bool normalise(double *shares, unsigned able) {
  double total = 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    total += able >> i & 1 ? shares[i] : 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    shares[i] = (able >> i & 1) && total > 0 ? shares[i] / total : 0;
  return total > 0 && isfinite(total);
}

bool hs_model_choose(const hs_model *model, const hs_machine *machine, const hs_counts *counts,
                     unsigned able, hs_forecast *forecasts, double shares[HS_MAX_DEVICES]) {
  const hs_model_head *head = &model->head;
  if (able == 0 || (able & ~head->devices) || head->devices >> machine->count)
    return false;
  hs_counts older = *counts;
  if (head->version == 1) {
    older.vector_instructions = older.vector_accesses = older.chained_steps = 0;
    counts = &older;
  }
  hs_forecast all[HS_MAX_DEVICES];
  double features[HS_FEATURE_COUNT];
  hs_features_find(head->traits, machine, counts, head->devices, all, features);
  for (int i = 0; i < machine->count; i++) {
    if (!(able >> i & 1))
      continue;
    forecasts[i] = all[i];
    if (head->kind == HS_PREDICTS_TIMES && model->predictors[i])
      correct(model->predictors[i], features, &forecasts[i]);
  }
  memset(shares, 0, HS_MAX_DEVICES * sizeof *shares);
  // Shares that were learned for all the devices say nothing about a few of them.
  if (head->kind != HS_PREDICTS_TIMES && able == head->devices)
    predict_shares(model, features, shares);
  if (!normalise(shares, able))
    hs_forecast_best_with(head->traits, machine, counts, forecasts, able, shares);
  return true;
}
