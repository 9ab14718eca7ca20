#include "tune/network.h"

#include "tune/memory.h"

#include <floatfann.h>
#include <string.h>

enum {
  HIDDEN_UNITS = 5,
  WATCHED_ONE_IN = 5, // of the programs, which are not trained on, and say when to stop
  MOST_EPOCHS = 200,
  PATIENCE = 25, // epochs without a better error
  MOST_WEIGHTS = HIDDEN_UNITS * (HS_MOST_INPUTS + 1) + HS_MAX_DEVICES * (HIDDEN_UNITS + 1)
};

static const float first_weights = 0.125F; // at most, of either sign

// NULL if no row is of that kind.
static struct fann_train_data *collect(const Table *table, const hs_projection *projection,
                                       bool is_watched) {
  int chosen[HS_MOST_UNITS];
  int count = 0;
  for (int i = 0; i < table->count; i++)
    if ((table->rows[i].program % WATCHED_ONE_IN == 1) == is_watched)
      chosen[count++] = i;
  if (count == 0)
    return NULL;
  struct fann_train_data *data =
      allocated(fann_create_train(count, projection->count, table->targets));
  for (int row = 0; row < count; row++) {
    double inputs[HS_MOST_INPUTS];
    hs_project(projection, table->rows[chosen[row]].features, inputs);
    for (int i = 0; i < projection->count; i++)
      data->input[row][i] = (float)inputs[i];
    for (int i = 0; i < table->targets; i++)
      data->output[row][i] = (float)table->rows[chosen[row]].targets[i];
  }
  return data;
}

// FANN seeds rand() from the system, and threads share that, so the weights are drawn here.
static struct fann *create(unsigned inputs, unsigned outputs) {
  struct fann *network = allocated(fann_create_standard(3, inputs, HIDDEN_UNITS, outputs));
  fann_set_activation_function_hidden(network, FANN_SIGMOID_SYMMETRIC);
  fann_set_activation_function_output(network, FANN_LINEAR);
  fann_set_activation_steepness_hidden(network, 1);
  fann_set_activation_steepness_output(network, 1);
  fann_set_training_algorithm(network, FANN_TRAIN_RPROP);
  fann_set_train_error_function(network, FANN_ERRORFUNC_LINEAR);
  unsigned short seed[3] = {1, 2, 3};
  for (unsigned i = 0; i < network->total_connections; i++)
    network->weights[i] = first_weights * (float)(2 * erand48(seed) - 1);
  return network;
}

static void train_while_it_helps(struct fann *network, struct fann_train_data *taught,
                                 struct fann_train_data *watched) {
  size_t size = network->total_connections * sizeof(float);
  float best[MOST_WEIGHTS];
  memcpy(best, network->weights, size);
  float least_error = fann_test_data(network, watched);
  for (int epoch = 0, best_epoch = 0; epoch < MOST_EPOCHS && epoch < best_epoch + PATIENCE;
       epoch++) {
    fann_train_epoch(network, taught);
    float error = fann_test_data(network, watched);
    if (error < least_error) {
      least_error = error;
      best_epoch = epoch;
      memcpy(best, network->weights, size);
    }
  }
  memcpy(network->weights, best, size);
}

struct fann *network_train(const Table *table, const hs_projection *projection) {
  struct fann *network = create(projection->count, table->targets);
  struct fann_train_data *taught = collect(table, projection, false);
  struct fann_train_data *watched = collect(table, projection, true);
  train_while_it_helps(network, taught ? taught : watched, watched ? watched : taught);
  fann_destroy_train(taught);
  fann_destroy_train(watched);
  return network;
}

hs_predictor *network_export(struct fann *network, const hs_projection *projection) {
  hs_predictor head = {.kind = HS_NETWORK,
                       .units = HIDDEN_UNITS,
                       .outputs = fann_get_num_output(network),
                       .projection = *projection};
  hs_predictor *predictor = allocate(1, hs_predictor_size(&head));
  *predictor = head;
  for (unsigned i = 0; i < network->total_connections; i++)
    predictor->numbers[i] = network->weights[i];
  return predictor;
}

hs_predictor *network_learn(const Table *table, const hs_projection *projection) {
  struct fann *network = network_train(table, projection);
  hs_predictor *predictor = network_export(network, projection);
  fann_destroy(network);
  return predictor;
}
