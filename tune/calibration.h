// Fits the cost model's traits to measured times.
#ifndef TUNE_CALIBRATION_H
#define TUNE_CALIBRATION_H

#include "rt/plan/forecast_traits.h"
#include "tune/examples.h"

// A trait that the examples say little about stays near its usual value.
void calibrate(const Examples *examples, hs_traits traits[HS_MAX_DEVICES]);

#endif
