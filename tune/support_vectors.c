#include "tune/support_vectors.h"

#include "tune/memory.h"

#include <pthread.h>
#include <stdlib.h>

static const double sharpness = 1; // of the radial basis function, over the mean squared difference
static const double classifier_penalty = 15;
// A correction of the cost model should stay near 0 where programs disagree.
static const double regressor_penalty = 0.3;
static const double regressor_tolerance = 0.05;

static void say_nothing(const char *text) {
  (void)text;
}

static void silence_libsvm(void) {
  svm_set_print_string_function(say_nothing);
}

VectorMachine *vectors_train(const Table *table, const hs_projection *projection,
                             hs_predictor_kind kind) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, silence_libsvm);
  VectorMachine *machine = allocate(1, sizeof *machine);
  struct svm_node *rows[HS_MOST_UNITS];
  double targets[HS_MOST_UNITS];
  for (int row = 0; row < table->count; row++) {
    double inputs[HS_MOST_INPUTS];
    hs_project(projection, table->rows[row].features, inputs);
    rows[row] = machine->rows[row];
    for (int i = 0; i < projection->count; i++)
      rows[row][i] = (struct svm_node){i + 1, inputs[i]};
    rows[row][projection->count].index = -1;
    targets[row] = table->rows[row].targets[0];
  }
  struct svm_problem problem = {.l = table->count, .y = targets, .x = rows};
  struct svm_parameter parameters = {.svm_type = kind == HS_CLASSIFIER ? C_SVC : EPSILON_SVR,
                                     .kernel_type = RBF,
                                     .gamma = sharpness / (double)projection->count,
                                     .cache_size = 8, // megabytes
                                     .eps = 1e-3,
                                     .C = kind == HS_CLASSIFIER ? classifier_penalty
                                                                : regressor_penalty,
                                     .p = regressor_tolerance,
                                     .shrinking = 1};
  machine->model = allocated(svm_train(&problem, &parameters));
  return machine;
}

void vectors_free(VectorMachine *machine) {
  svm_free_and_destroy_model(&machine->model);
  free(machine);
}

// libsvm keeps a regressor as it does a classifier of two classes, but without their sizes.
hs_predictor *vectors_export(const VectorMachine *machine, const hs_projection *projection) {
  const struct svm_model *model = machine->model;
  bool is_classifier = model->param.svm_type == C_SVC;
  int classes = model->nr_class;
  hs_predictor head = {.kind = is_classifier ? HS_CLASSIFIER : HS_REGRESSOR,
                       .units = model->l,
                       .outputs = is_classifier ? classes : 1,
                       .gamma = model->param.gamma,
                       .projection = *projection};
  hs_predictor *predictor = allocate(1, hs_predictor_size(&head));
  *predictor = head;
  double *number = predictor->numbers;
  for (int vector = 0; vector < model->l; vector++)
    for (int i = 0; i < projection->count; i++)
      *number++ = model->SV[vector][i].value;
  for (int row = 0; row < classes - 1; row++)
    for (int vector = 0; vector < model->l; vector++)
      *number++ = model->sv_coef[row][vector];
  for (int pair = 0; pair < classes * (classes - 1) / 2; pair++)
    *number++ = model->rho[pair];
  for (int i = 0; is_classifier && i < classes; i++) {
    number[i] = model->nSV[i];
    number[classes + i] = model->label[i];
  }
  return predictor;
}

hs_predictor *vectors_learn(const Table *table, const hs_projection *projection,
                            hs_predictor_kind kind) {
  VectorMachine *machine = vectors_train(table, projection, kind);
  hs_predictor *predictor = vectors_export(machine, projection);
  vectors_free(machine);
  return predictor;
}
