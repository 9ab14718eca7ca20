// Times and shares from counts alone, before a program has been measured.
#ifndef RT_PLAN_FORECAST_H
#define RT_PLAN_FORECAST_H

#include "rt/plan/counts.h"
#include "rt/plan/machine.h"

// Seconds for a whole item on one device, when items follow each other with no pause.
typedef struct hs_forecast {
  double up, compute, down; // the CPU has only `compute`, on all its threads
  double fixed;             // what any share costs besides, and nothing overlaps
  double least;             // no share takes less, since commands are issued one by one
} hs_forecast;

// The cost model: counts against the machine's rates.
hs_forecast hs_forecast_device(const hs_machine *machine, int device, const hs_counts *counts);

// While both ways are busy, each is slower than alone. This is the part of a transfer's time on one
// of a device's links by which it delays those on the other.
double hs_duplex_loss(const hs_component *device, const hs_link *link);

// The time from one item to the next under these shares, which sum to 1, given each device's
// forecast.
double hs_forecast_split(const hs_machine *machine, const hs_counts *counts,
                         const hs_forecast *forecasts, const double *shares);

// The shares that make that time least, among the devices whose bits are set in `able`.
void hs_forecast_best(const hs_machine *machine, const hs_counts *counts,
                      const hs_forecast *forecasts, unsigned able, double shares[HS_MAX_DEVICES]);

#endif
