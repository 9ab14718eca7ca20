#include "rt/plan/model_predictor.h"

#include <math.h>

static double dot(const double *a, const double *b, int64_t count) {
  double sum = 0;
  for (int64_t i = 0; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

void hs_project(const hs_projection *projection, const double *features, double *inputs) {
  double held[HS_FEATURE_COUNT];
  for (int i = 0; i < HS_FEATURE_COUNT; i++)
    held[i] = fmin(fmax(features[i], projection->lowest[i]), projection->highest[i]);
  for (int i = 0; i < projection->count; i++)
    inputs[i] = projection->offsets[i] + dot(projection->weights[i], held, HS_FEATURE_COUNT);
}

static int64_t count_numbers(const hs_predictor *predictor) {
  int64_t inputs = predictor->projection.count;
  int64_t units = predictor->units;
  int64_t outputs = predictor->outputs;
  if (predictor->kind == HS_NETWORK)
    return units * (inputs + 1) + outputs * (units + 1);
  if (predictor->kind == HS_REGRESSOR)
    return units * (inputs + 1) + 1;
  return units * (inputs + outputs - 1) + outputs * (outputs - 1) / 2 + 2 * outputs;
}

size_t hs_predictor_size(const hs_predictor *predictor) {
  int64_t most_outputs = predictor->kind == HS_NETWORK ? HS_MAX_DEVICES : HS_MOST_CLASSES;
  if (predictor->kind < HS_NETWORK || predictor->kind > HS_CLASSIFIER ||
      predictor->projection.count < 0 || predictor->projection.count > HS_MOST_INPUTS ||
      predictor->units < 0 || predictor->units > HS_MOST_UNITS || predictor->outputs < 1 ||
      predictor->outputs > most_outputs)
    return 0;
  return sizeof *predictor + (size_t)count_numbers(predictor) * sizeof(double);
}

// A classifier's number of vectors in each class. The labels follow.
static const double *class_sizes(const hs_predictor *predictor) {
  return predictor->numbers + count_numbers(predictor) - 2 * predictor->outputs;
}

bool hs_predictor_is_whole(const hs_predictor *predictor, size_t size) {
  size_t needed = size >= sizeof *predictor ? hs_predictor_size(predictor) : 0;
  if (needed == 0 || needed > size)
    return false;
  if (predictor->kind != HS_CLASSIFIER)
    return true;
  double vectors = 0;
  for (int i = 0; i < predictor->outputs; i++) {
    if (!(class_sizes(predictor)[i] >= 0))
      return false;
    vectors += class_sizes(predictor)[i];
  }
  return vectors == (double)predictor->units;
}

static void run_network(const hs_predictor *network, const double *inputs, double *outputs) {
  int64_t width = network->projection.count;
  const double *weights = network->numbers;
  double hidden[HS_MOST_UNITS];
  for (int i = 0; i < network->units; i++, weights += width + 1)
    hidden[i] = tanh(dot(weights, inputs, width) + weights[width]);
  for (int i = 0; i < network->outputs; i++, weights += network->units + 1)
    outputs[i] = dot(weights, hidden, network->units) + weights[network->units];
}

static double vote(const hs_predictor *machine, const double *coefficients,
                   const double *nearness) {
  int classes = (int)machine->outputs;
  const double *constant = coefficients + (classes - 1) * machine->units;
  const double *sizes = class_sizes(machine);
  unsigned char votes[HS_MOST_CLASSES] = {0};
  for (int a = 0, first_a = 0; a < classes; first_a += (int)sizes[a++]) {
    for (int b = a + 1, first_b = first_a + (int)sizes[a]; b < classes;
         first_b += (int)sizes[b++]) {
      double sum =
          dot(coefficients + (b - 1) * machine->units + first_a, nearness + first_a,
              (int)sizes[a]) +
          dot(coefficients + a * machine->units + first_b, nearness + first_b, (int)sizes[b]);
      votes[sum > *constant++ ? a : b]++;
    }
  }
  int winner = 0;
  for (int i = 1; i < classes; i++)
    winner = votes[i] > votes[winner] ? i : winner;
  return sizes[classes + winner];
}

static double run_machine(const hs_predictor *machine, const double *inputs) {
  const double *number = machine->numbers;
  double nearness[HS_MOST_UNITS] = {0};
  for (int vector = 0; vector < machine->units; vector++) {
    double distance = 0;
    for (int i = 0; i < machine->projection.count; i++, number++)
      distance += (inputs[i] - *number) * (inputs[i] - *number);
    nearness[vector] = exp(-machine->gamma * distance);
  }
  if (machine->kind == HS_CLASSIFIER)
    return vote(machine, number, nearness);
  return dot(number, nearness, machine->units) - number[machine->units];
}

void hs_predict(const hs_predictor *predictor, const double *features, double *outputs) {
  double inputs[HS_MOST_INPUTS] = {0};
  hs_project(&predictor->projection, features, inputs);
  if (predictor->kind == HS_NETWORK)
    run_network(predictor, inputs, outputs);
  else
    outputs[0] = run_machine(predictor, inputs);
}
