// Prints what the runtime makes of the stored files in its cache. Unlike those, this follows the
// runtime's own functions as they change.
//   read_state history
//   read_state model PLATFORM
#include "rt/plan/history.h"
#include "rt/plan/model_format.h"

#include <stdio.h>

static int print_history(void) {
  static const struct {
    int subject, size;
  } QUESTIONS[] = {{7, 1024}, {7, 65536}, {9, 1024}, {8, 1024}};
  hs_history *history = hs_history_open(&(hs_hash){1, 2});
  for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++) {
    hs_recollection known = hs_history_recall(history, QUESTIONS[i].subject, QUESTIONS[i].size);
    printf("%d %g\n", known.runs, known.seconds);
  }
  hs_history_close(history);
  return 0;
}

// The features go from the least that training saw to the most.
static void print_predictions(const hs_predictor *predictor) {
  enum { STEPS = 4 };
  const hs_projection *seen = &predictor->projection;
  for (int step = 0; step <= STEPS; step++) {
    double features[HS_FEATURE_COUNT], outputs[HS_MAX_DEVICES] = {0};
    for (int i = 0; i < HS_FEATURE_COUNT; i++)
      features[i] = seen->lowest[i] + (seen->highest[i] - seen->lowest[i]) * step / STEPS;
    hs_predict(predictor, features, outputs);
    printf("%.4f %.4f\n", outputs[0], outputs[1]);
  }
}

static int print_model(const char *platform) {
  hs_machine machine;
  hs_model *model =
      hs_machine_read(&machine, platform, &(hs_error){0}) ? hs_model_recall(&machine) : NULL;
  if (!model)
    return 1;
  printf("version %u, kind %u, devices %u\n", model->head.version, model->head.kind,
         model->head.devices);
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    if (model->predictors[i])
      print_predictions(model->predictors[i]);
  }
  hs_model_destroy(model);
  return 0;
}

int main(int argc, char **argv) {
  return argc > 2 ? print_model(argv[2]) : print_history();
}
