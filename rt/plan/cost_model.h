// Times predicted from counts of operations and bytes, before anything has been measured.
#ifndef RT_PLAN_COST_MODEL_H
#define RT_PLAN_COST_MODEL_H

#include "rt/plan/plan.h"

// The whole launch on one CPU thread.
double hs_model_cpu_seconds(const hs_workload *workload);

// The whole launch on the device with this number: its upload, kernels and download.
void hs_model_device_seconds(const hs_platform *platform, int device, const hs_workload *workload,
                             double seconds[HS_QUEUE_KINDS]);

#endif
