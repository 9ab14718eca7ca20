// Each device's traits are fitted to its times alone, and then those of sharing to the mixed
// splits. The method is Levenberg and Marquardt's, on the logarithms of traits and times, with
// Cauchy's loss so that a program whose counts mislead cannot drag the fit.
#include "tune/calibration.h"

#include "tune/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CPU = 0, MOST_TRAITS = sizeof(hs_traits) / sizeof(double), MOST_STEPS = 12, MOST_TRIES = 6 };

#define OFFSET(name, usual) offsetof(hs_traits, name),
static const size_t DEVICE_TRAITS[] = {HS_DEVICE_TRAITS(OFFSET)};
static const size_t SHARING_TRAITS[] = {HS_SHARING_TRAITS(OFFSET)};
#undef OFFSET

static const double usual_error = 0.2; // of a time's logarithm; much larger ones count little
static const double stiffness = 0.1;   // of the pull towards a trait's usual value
static const double nudge = 0.02;      // for derivatives; wide enough to see round a corner

typedef struct Fit Fit;
struct Fit {
  const Examples *examples;
  hs_traits *traits; // of all devices
  int device;        // whose are fitted
  const size_t *offsets;
  int count; // of offsets
  // Gives the logarithm of each measurement over its forecast, and returns their number.
  int (*compare)(const Fit *fit, double *errors);
  int most_errors;
  hs_forecast (*forecasts)[HS_MAX_DEVICES]; // for each example, made to agree with its times alone
};

static double surprise_of(const Examples *examples, const Example *example, const hs_traits *traits,
                          int device) {
  const hs_machine *machine = &examples->profile->machine;
  hs_forecast forecast = hs_forecast_device_with(traits, machine, device, &example->counts);
  double seconds = hs_forecast_alone(traits, machine, device, &example->counts, &forecast);
  return example_surprise(examples, example, device, seconds);
}

static int compare_alone(const Fit *fit, double *errors) {
  int count = 0;
  for (int i = 0; i < fit->examples->count; i++)
    if (fit->examples->at[i].alone[fit->device] > 0)
      errors[count++] = surprise_of(fit->examples, &fit->examples->at[i], fit->traits, fit->device);
  return count;
}

// Only splits that come near the best are worth getting right.
static int compare_mixed(const Fit *fit, double *errors) {
  const Profile *profile = fit->examples->profile;
  int count = 0;
  for (int i = 0; i < fit->examples->count; i++) {
    const Example *example = &fit->examples->at[i];
    const double *measured = example->measured->seconds;
    for (int split = 0; split < profile->split_count; split++) {
      if (measured[split] == 0 || measured[split] > 1.5 * measured[example->best] ||
          split_owner(&profile->splits[split]) >= 0)
        continue;
      double shares[HS_MAX_DEVICES];
      split_shares(&profile->splits[split], shares);
      double seconds = hs_forecast_split_with(fit->traits, &profile->machine, &example->counts,
                                              fit->forecasts[i], shares);
      errors[count++] = log(measured[split] / (seconds + 1e-12));
    }
  }
  return count;
}

// ---- Least squares ----

// A point holds the logarithm of each trait over its usual value.
static int errors_at(const Fit *fit, const double *point, double *errors) {
  for (int i = 0; i < fit->count; i++) {
    double usual = *(const double *)((const char *)&hs_usual_traits + fit->offsets[i]);
    *(double *)((char *)&fit->traits[fit->device] + fit->offsets[i]) = usual * exp(point[i]);
  }
  return fit->compare(fit, errors);
}

static double loss_at(const Fit *fit, const double *point, double *errors) {
  double scale = usual_error * usual_error;
  double loss = 0;
  for (int i = errors_at(fit, point, errors) - 1; i >= 0; i--)
    loss += scale * log1p(errors[i] * errors[i] / scale);
  for (int i = 0; i < fit->count; i++)
    loss += stiffness * point[i] * point[i];
  return loss;
}

// The last column is the right-hand side.
typedef struct Equations {
  double at[MOST_TRAITS][MOST_TRAITS + 1];
} Equations;

// `errors` has room for those at the point, and for their derivatives by each trait.
static Equations linearise(const Fit *fit, double *point, double *errors) {
  int count = errors_at(fit, point, errors);
  double *slopes = errors + count;
  for (int trait = 0; trait < fit->count; trait++) {
    double *slope = slopes + trait * count;
    point[trait] += nudge;
    errors_at(fit, point, slope);
    point[trait] -= nudge;
    for (int i = 0; i < count; i++)
      slope[i] = (slope[i] - errors[i]) / nudge;
  }
  Equations equations = {0};
  for (int a = 0; a < fit->count; a++) {
    double *row = equations.at[a];
    row[a] = stiffness;
    row[fit->count] = -stiffness * point[a];
    for (int i = 0; i < count; i++) {
      double weighted =
          slopes[a * count + i] / (1 + errors[i] * errors[i] / (usual_error * usual_error));
      for (int b = 0; weighted != 0 && b < fit->count; b++)
        row[b] += weighted * slopes[b * count + i];
      row[fit->count] -= weighted * errors[i];
    }
  }
  return equations;
}

// The matrix is positive definite, so elimination needs no pivoting.
static void take_step(Equations equations, int count, double damping, double *point) {
  for (int i = 0; i < count; i++)
    equations.at[i][i] += damping;
  for (int pivot = 0; pivot < count; pivot++) {
    for (int row = 0; row < count; row++) {
      double factor = row == pivot ? 0 : equations.at[row][pivot] / equations.at[pivot][pivot];
      for (int i = pivot; i <= count; i++)
        equations.at[row][i] -= factor * equations.at[pivot][i];
    }
  }
  for (int i = 0; i < count; i++)
    point[i] += equations.at[i][count] / equations.at[i][i];
}

static void minimise(const Fit *fit) {
  double *errors = allocate((size_t)fit->most_errors * (fit->count + 1), sizeof *errors);
  double point[MOST_TRAITS] = {0};
  double loss = loss_at(fit, point, errors);
  double damping = 0.3;
  for (int step = 0; step < MOST_STEPS; step++) {
    Equations equations = linearise(fit, point, errors);
    double before = loss;
    for (int tries = 0; tries < MOST_TRIES && loss == before; tries++) {
      double tried[MOST_TRAITS];
      memcpy(tried, point, sizeof point);
      take_step(equations, fit->count, damping, tried);
      double tried_loss = loss_at(fit, tried, errors);
      damping *= tried_loss < loss ? 0.3 : 5;
      if (tried_loss < loss) {
        loss = tried_loss;
        memcpy(point, tried, sizeof point);
      }
    }
    if (loss > 0.998 * before)
      break;
  }
  errors_at(fit, point, errors);
  free(errors);
}

// ---- The two stages ----

static void fit_sharing(const Examples *examples, hs_traits *traits) {
  const hs_machine *machine = &examples->profile->machine;
  Fit fit = {.examples = examples,
             .traits = traits,
             .device = CPU,
             .offsets = SHARING_TRAITS,
             .count = sizeof SHARING_TRAITS / sizeof *SHARING_TRAITS,
             .compare = compare_mixed,
             .most_errors = examples->count * examples->profile->split_count,
             .forecasts = allocate(examples->count, sizeof *fit.forecasts)};
  for (int i = 0; i < examples->count; i++) {
    const Example *example = &examples->at[i];
    for (int device = 0; device < machine->count; device++) {
      hs_forecast *forecast = &fit.forecasts[i][device];
      *forecast = hs_forecast_device_with(traits, machine, device, &example->counts);
      double seconds = hs_forecast_alone(traits, machine, device, &example->counts, forecast);
      if (example->alone[device] > 0 && seconds > 0)
        hs_forecast_scale(forecast, example->alone[device] / seconds);
    }
  }
  minimise(&fit);
  free(fit.forecasts);
}

// Over the cases in which sharing might have been considered.
static double find_doubt(const Examples *examples, const hs_traits *traits) {
  const hs_machine *machine = &examples->profile->machine;
  double sum = 0;
  int count = 0;
  for (const Example *example = examples->at; example < examples->at + examples->count; example++) {
    if (split_owner(&examples->profile->splits[example->best]) == CPU)
      continue;
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int i = 0; i < machine->count; i++) {
      if (example->alone[i] == 0)
        continue;
      double surprise = surprise_of(examples, example, traits, i);
      lowest = fmin(lowest, surprise);
      highest = fmax(highest, surprise);
    }
    sum += fmax(highest - lowest, 0);
    count++;
  }
  return count > 0 ? sum / count : 0;
}

void calibrate(const Examples *examples, hs_traits traits[HS_MAX_DEVICES]) {
  for (int device = 0; device < HS_MAX_DEVICES; device++) {
    traits[device] = hs_usual_traits;
    if (examples->devices >> device & 1)
      minimise(&(Fit){.examples = examples,
                      .traits = traits,
                      .device = device,
                      .offsets = DEVICE_TRAITS,
                      .count = sizeof DEVICE_TRAITS / sizeof *DEVICE_TRAITS,
                      .compare = compare_alone,
                      .most_errors = examples->count});
  }
  fit_sharing(examples, traits);
  traits[CPU].doubt = find_doubt(examples, traits);
}
