#include "tune/timing.h"

#include "rt/device/timeline.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 5, MOST_STEPS = 1 << 24 };
static const double long_enough = 2e-3;

double timing_now(void) {
  return (double)hs_now() / HS_SECOND;
}

double timing_of_step(void (*run)(void *self, int steps), void *self) {
  for (int steps = 1;;) {
    double least = INFINITY;
    for (int round = 0; round < ROUNDS && least >= long_enough; round++) {
      double start = timing_now();
      run(self, steps);
      least = fmin(least, timing_now() - start);
    }
    if (least >= long_enough || steps >= MOST_STEPS)
      return fmax(least, 1e-9) / steps;
    steps = (int)ceil(steps * fmin(1.3 * long_enough / least, 16));
  }
}

double timing_round(double value) {
  char text[32];
  snprintf(text, sizeof text, "%.3g", value);
  return strtod(text, NULL);
}
