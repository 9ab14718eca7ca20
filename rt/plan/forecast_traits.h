// What the cost model assumes besides a machine's rates, which are measured on loops that do
// nothing else. `hsc tune` fits these numbers to real programs, for each device.
#ifndef RT_PLAN_FORECAST_TRAITS_H
#define RT_PLAN_FORECAST_TRAITS_H

#include "rt/plan/forecast.h"

// Each is positive, and has its usual value here. A `cost` multiplies the time at the peak rate.
// clang-format off
#define HS_DEVICE_TRAITS(X)                                                                        \
  X(arithmetic_cost, 1) X(slow_cost, 1) X(scattered_cost, 1) X(atomic_cost, 1) X(memory_cost, 1)   \
  X(divergence_cost, 4)       /* the operations that a divergent branch is worth */                \
  X(trips_made, 1)            /* of those that unknown loops are counted with */                   \
  /* The CPU's. */                                                                                 \
  X(scalar_cost, 1)           /* of an instruction, over that of one on vectors */                 \
  X(unit_cache_gain, 4) X(shared_cache_gain, 1.5) /* over memory, for one thread */                \
  X(items_in_flight, 6)                                                                            \
  X(launch_seconds, 2e-6)     /* to issue a launch, while the workers do earlier ones */           \
  /* Any device's. A stored model has its traits in this order. */                                 \
  X(serial_cost, 1)                                                                                \
  X(neighbouring_cost, 0.25)  /* of accesses that coalesce, at the rate of scattered ones */       \
  /* An OpenCL device's. */                                                                        \
  X(up_cost, 1) X(down_cost, 1) X(launch_cost, 1) X(wait_cost, 1)                                  \
  /* To enqueue a command with its events, and poll it. */                                         \
  X(kernel_command_seconds, 6e-6) X(transfer_command_seconds, 6e-6)

// Those of splits, which are kept with the CPU's.
#define HS_SHARING_TRAITS(X)                                                                       \
  X(feeding_cost, 1)          /* of the CPU's share, beyond the threads that it gives up */        \
  X(feeding_depth, 1.33)      /* multiplies the items in flight */                                 \
  X(exchange_cost, 1)
// clang-format on

typedef struct hs_traits {
#define HS_DECLARE(name, usual) double name;
  HS_DEVICE_TRAITS(HS_DECLARE)
  HS_SHARING_TRAITS(HS_DECLARE)
#undef HS_DECLARE
  // How far a forecast of one device's speed against another's is typically off, as a logarithm.
  // It is the CPU's that counts. It is usually 0, since forecasts may come from measurements.
  double doubt;
} hs_traits;

extern const hs_traits hs_usual_traits;

// Like those of forecast.h, with traits for each of the machine's devices. NULL gives the usual.
hs_forecast hs_forecast_device_with(const hs_traits *traits, const hs_machine *machine, int device,
                                    const hs_counts *counts);
double hs_forecast_split_with(const hs_traits *traits, const hs_machine *machine,
                              const hs_counts *counts, const hs_forecast *forecasts,
                              const double *shares);
void hs_forecast_best_with(const hs_traits *traits, const hs_machine *machine,
                           const hs_counts *counts, const hs_forecast *forecasts, unsigned able,
                           double shares[HS_MAX_DEVICES]);

// The time from one item to the next, if this device takes all of each.
double hs_forecast_alone(const hs_traits *traits, const hs_machine *machine, int device,
                         const hs_counts *counts, const hs_forecast *forecast);
// Makes all its times longer by a factor.
void hs_forecast_scale(hs_forecast *forecast, double factor);

#endif
