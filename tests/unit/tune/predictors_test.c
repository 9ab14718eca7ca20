// The runtime's predictors agree with the libraries that trained them, on made-up tables.
#include "tune/network.h"
#include "tune/projection.h"
#include "tune/support_vectors.h"

#include <floatfann.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { ROWS = 200, PROGRAMS = 20 };
static const Selection USEFUL = {
    3, {HS_FEATURE_float_part, HS_FEATURE_work_items, HS_FEATURE_load_part}};

// Every feature is noise from 0 to 1. The targets depend on two of them.
static Table *made_up_table(unsigned short start, int classes) {
  Table *table = calloc(1, sizeof *table);
  assert_non_null(table);
  table->count = ROWS;
  table->targets = 2;
  unsigned short seed[3] = {7, 7, start};
  for (Row *row = table->rows; row < table->rows + ROWS; row++) {
    row->program = (int)(row - table->rows) % PROGRAMS;
    for (int i = 0; i < HS_FEATURE_COUNT; i++)
      row->features[i] = erand48(seed);
    double a = row->features[HS_FEATURE_float_part];
    double b = row->features[HS_FEATURE_work_items];
    row->targets[0] = classes ? floor(classes * (a + b) / 2) - 1 : a * a - b;
    row->targets[1] = a + b;
  }
  return table;
}

static void networks_agree_with_fann(void **state) {
  (void)state;
  Table *taught = made_up_table(1, 0);
  Table *unseen = made_up_table(2, 0);
  hs_projection projection;
  find_projection(taught, &USEFUL, true, &projection);
  struct fann *network = network_train(taught, &projection);
  hs_predictor *predictor = network_export(network, &projection);
  hs_predictor *again = network_learn(taught, &projection);
  assert_memory_equal(predictor, again, hs_predictor_size(predictor));
  double error = 0;
  for (const Row *row = unseen->rows; row < unseen->rows + ROWS; row++) {
    double inputs[HS_MOST_INPUTS] = {0};
    hs_project(&projection, row->features, inputs);
    const float *expected = fann_run(network, (float[]){inputs[0], inputs[1], inputs[2]});
    double outputs[HS_MAX_DEVICES];
    hs_predict(predictor, row->features, outputs);
    for (int i = 0; i < 2; i++) {
      assert_float_equal(outputs[i], expected[i], 1e-5);
      error += fabs(outputs[i] - row->targets[i]) / (2 * ROWS);
    }
  }
  assert_true(error < 0.08); // the mean alone would be 0.33 off
  fann_destroy(network);
  free(predictor);
  free(again);
  free(taught);
  free(unseen);
}

// Returns the mean error on unseen rows.
static double compare_with_libsvm(int classes) {
  Table *taught = made_up_table(1, classes);
  Table *unseen = made_up_table(2, classes);
  hs_projection projection;
  find_projection(taught, &USEFUL, false, &projection);
  VectorMachine *machine =
      vectors_train(taught, &projection, classes ? HS_CLASSIFIER : HS_REGRESSOR);
  hs_predictor *predictor = vectors_export(machine, &projection);
  assert_true(hs_predictor_is_whole(predictor, hs_predictor_size(predictor)));
  assert_false(hs_predictor_is_whole(predictor, hs_predictor_size(predictor) - 1));
  double error = 0;
  for (const Row *row = unseen->rows; row < unseen->rows + ROWS; row++) {
    double inputs[HS_MOST_INPUTS];
    hs_project(&projection, row->features, inputs);
    struct svm_node nodes[] = {{1, inputs[0]}, {2, inputs[1]}, {3, inputs[2]}, {-1, 0}};
    double output;
    hs_predict(predictor, row->features, &output);
    assert_true(fabs(output - svm_predict(machine->model, nodes)) < 1e-12);
    error += fabs(output - row->targets[0]) / ROWS;
  }
  vectors_free(machine);
  free(predictor);
  free(taught);
  free(unseen);
  return error;
}

static void support_vectors_agree_with_libsvm(void **state) {
  (void)state;
  assert_true(compare_with_libsvm(0) < 0.08);
  assert_true(compare_with_libsvm(1) == 0);
  assert_true(compare_with_libsvm(2) < 0.1);
  assert_true(compare_with_libsvm(11) < 0.5);
}

static void selection_finds_the_features_that_matter(void **state) {
  (void)state;
  Table *table = made_up_table(1, 0);
  Selection selection = select_features(table);
  assert_int_equal(selection.count, 2);
  assert_int_equal(1ULL << selection.features[0] | 1ULL << selection.features[1],
                   1ULL << HS_FEATURE_float_part | 1ULL << HS_FEATURE_work_items);
  free(table);
}

// Two static features that say the same make one component, with the variance of both.
static void principal_components_merge_static_features(void **state) {
  (void)state;
  Table *table = made_up_table(1, 0);
  for (Row *row = table->rows; row < table->rows + ROWS; row++)
    row->features[HS_FEATURE_load_part] = 5 - 3 * row->features[HS_FEATURE_float_part];
  hs_projection projection;
  find_projection(table, &USEFUL, true, &projection);
  assert_int_equal(projection.count, 2);
  for (int input = 0; input < 2; input++) {
    double mean = 0;
    double variance = 0;
    for (const Row *row = table->rows; row < table->rows + ROWS; row++) {
      double inputs[HS_MOST_INPUTS];
      hs_project(&projection, row->features, inputs);
      mean += inputs[input] / ROWS;
      variance += inputs[input] * inputs[input] / ROWS;
    }
    assert_float_equal(mean, 0, 1e-6);
    assert_float_equal(variance, input + 1, 1e-6);
  }
  free(table);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(networks_agree_with_fann),
                                     cmocka_unit_test(support_vectors_agree_with_libsvm),
                                     cmocka_unit_test(selection_finds_the_features_that_matter),
                                     cmocka_unit_test(principal_components_merge_static_features)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
