#include "tune/projection.h"

#include "tune/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 4, MOST_SELECTED = 8, MOST_SWEEPS = 30 };

static const double least_improvement = 0.01; // of the error, for one more feature
static const double variance_kept = 0.95;     // by the principal components

typedef struct Scale {
  double mean, factor; // the factor is 0 for a constant
  double lowest, highest;
} Scale;

static Scale scale_of(const Table *table, int feature) {
  Scale scale = {.lowest = INFINITY, .highest = -INFINITY};
  for (int i = 0; i < table->count; i++) {
    double value = table->rows[i].features[feature];
    scale.mean += value / table->count;
    scale.lowest = fmin(scale.lowest, value);
    scale.highest = fmax(scale.highest, value);
  }
  double variance = 0;
  for (int i = 0; i < table->count; i++) {
    double deviation = table->rows[i].features[feature] - scale.mean;
    variance += deviation * deviation / table->count;
  }
  scale.factor = variance > 1e-12 ? 1 / sqrt(variance) : 0;
  return scale;
}

static double scaled(const Scale *scale, double value) {
  return (value - scale->mean) * scale->factor;
}

// ---- Selection ----
//
// Training a learner for each candidate, in each fold of each fold, would take minutes. A mean of
// the other programs' rows, weighted by nearness, stands in for it, and needs no training.

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef Lanes Column[HS_MOST_UNITS / LANES];

typedef struct Search {
  int rows, groups, target_count;
  Column features[HS_FEATURE_COUNT];
  Column targets[HS_MAX_DEVICES]; // less their means
  // One plus the squared distance over the features so far. It is infinite within a program.
  Column distances[HS_MOST_UNITS];
} Search;

static float cell(const Lanes *column, int row) {
  return column[row / LANES][row % LANES];
}

static float sum_of(Lanes lanes) {
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

static Search *start_search(const Table *table) {
  Search *search = allocate(1, sizeof *search);
  search->rows = table->count;
  search->groups = (table->count + LANES - 1) / LANES;
  search->target_count = table->targets;
  for (int feature = 0; feature < HS_FEATURE_COUNT; feature++) {
    Scale scale = scale_of(table, feature);
    for (int i = 0; i < table->count; i++)
      search->features[feature][i / LANES][i % LANES] =
          (float)scaled(&scale, table->rows[i].features[feature]);
  }
  for (int target = 0; target < table->targets; target++) {
    double mean = 0;
    for (int i = 0; i < table->count; i++)
      mean += table->rows[i].targets[target] / table->count;
    for (int i = 0; i < table->count; i++)
      search->targets[target][i / LANES][i % LANES] =
          (float)(table->rows[i].targets[target] - mean);
  }
  for (int row = 0; row < table->count; row++) {
    for (int i = 0; i < search->groups * LANES; i++) {
      bool counts = i < table->count && table->rows[i].program != table->rows[row].program;
      search->distances[row][i / LANES][i % LANES] = counts ? 1 : INFINITY;
    }
  }
  return search;
}

static double error_with(const Search *search, int feature) {
  const Lanes *values = search->features[feature];
  double error = 0;
  for (int row = 0; row < search->rows; row++) {
    Column weights;
    Lanes total = {1e-3F}; // a row that is far from all others gets the mean
    float own = cell(values, row);
    for (int i = 0; i < search->groups; i++) {
      Lanes nearness = 1 / (search->distances[row][i] + (values[i] - own) * (values[i] - own));
      nearness *= nearness;
      weights[i] = nearness * nearness;
      total += weights[i];
    }
    for (int target = 0; target < search->target_count; target++) {
      Lanes sum = {0};
      for (int i = 0; i < search->groups; i++)
        sum += weights[i] * search->targets[target][i];
      error += fabsf(sum_of(sum) / sum_of(total) - cell(search->targets[target], row));
    }
  }
  return error;
}

static void take_feature(Search *search, int feature) {
  const Lanes *values = search->features[feature];
  for (int row = 0; row < search->rows; row++) {
    float own = cell(values, row);
    for (int i = 0; i < search->groups; i++)
      search->distances[row][i] += (values[i] - own) * (values[i] - own);
  }
}

Selection select_features(const Table *table) {
  Search *search = start_search(table);
  Selection selection = {0};
  bool is_taken[HS_FEATURE_COUNT] = {0};
  double error = INFINITY;
  while (selection.count < MOST_SELECTED) {
    int best = -1;
    error *= 1 - least_improvement;
    for (int feature = 0; feature < HS_FEATURE_COUNT; feature++) {
      double tried = is_taken[feature] ? INFINITY : error_with(search, feature);
      if (tried < error) {
        error = tried;
        best = feature;
      }
    }
    if (best < 0)
      break;
    is_taken[best] = true;
    take_feature(search, best);
    selection.features[selection.count++] = best;
  }
  free(search);
  return selection;
}

// ---- Principal components ----

typedef double Square[HS_MOST_INPUTS][HS_MOST_INPUTS];

static void rotate_pair(double *a, double *b, double cosine, double sine) {
  double first = *a;
  *a = cosine * first - sine * *b;
  *b = sine * first + cosine * *b;
}

// Jacobi's method. It leaves a symmetric matrix's eigenvalues on its diagonal, and gives the
// eigenvectors as rows.
static void diagonalise(Square matrix, Square vectors, int size) {
  memset(vectors, 0, sizeof(Square));
  for (int i = 0; i < size; i++)
    vectors[i][i] = 1;
  for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    for (int p = 0; p < size; p++) {
      for (int q = p + 1; q < size; q++) {
        if (fabs(matrix[p][q]) < 1e-14)
          continue;
        double angle = atan(2 * matrix[p][q] / (matrix[q][q] - matrix[p][p])) / 2;
        double cosine = cos(angle);
        double sine = sin(angle);
        for (int i = 0; i < size; i++)
          rotate_pair(&matrix[i][p], &matrix[i][q], cosine, sine);
        for (int i = 0; i < size; i++) {
          rotate_pair(&matrix[p][i], &matrix[q][i], cosine, sine);
          rotate_pair(&vectors[p][i], &vectors[q][i], cosine, sine);
        }
      }
    }
  }
}

// Adds an input that is a weighted sum of scaled features.
static void add_input(hs_projection *projection, const Scale *scales, const hs_feature *features,
                      const double *weights, int count) {
  int64_t input = projection->count++;
  for (int i = 0; i < count; i++) {
    const Scale *scale = &scales[features[i]];
    projection->weights[input][features[i]] = weights[i] * scale->factor;
    projection->offsets[input] -= weights[i] * scale->factor * scale->mean;
  }
}

static void add_components(hs_projection *projection, const Table *table, const Scale *scales,
                           const Selection *mixed) {
  Square covariance = {0};
  for (int row = 0; row < table->count; row++) {
    double values[HS_MOST_INPUTS];
    for (int i = 0; i < mixed->count; i++)
      values[i] =
          scaled(&scales[mixed->features[i]], table->rows[row].features[mixed->features[i]]);
    for (int a = 0; a < mixed->count; a++)
      for (int b = 0; b < mixed->count; b++)
        covariance[a][b] += values[a] * values[b] / table->count;
  }
  Square vectors;
  diagonalise(covariance, vectors, mixed->count);
  double kept = 0;
  for (int added = 0; added < mixed->count && kept < variance_kept * mixed->count; added++) {
    int largest = 0;
    for (int i = 1; i < mixed->count; i++)
      largest = covariance[i][i] > covariance[largest][largest] ? i : largest;
    add_input(projection, scales, mixed->features, vectors[largest], mixed->count);
    kept += covariance[largest][largest];
    covariance[largest][largest] = -1;
  }
}

void find_projection(const Table *table, const Selection *selection, bool has_pca,
                     hs_projection *projection) {
  memset(projection, 0, sizeof *projection);
  Scale scales[HS_FEATURE_COUNT];
  Selection mixed = {0};
  for (int i = 0; i < selection->count; i++) {
    hs_feature feature = selection->features[i];
    scales[feature] = scale_of(table, feature);
    projection->lowest[feature] = scales[feature].lowest;
    projection->highest[feature] = scales[feature].highest;
    if (has_pca && feature < HS_STATIC_FEATURE_COUNT)
      mixed.features[mixed.count++] = feature;
    else
      add_input(projection, scales, &feature, &(double){1}, 1);
  }
  add_components(projection, table, scales, &mixed);
}
