// Measures what this machine's devices and links can do.
#ifndef TUNE_MEASURE_H
#define TUNE_MEASURE_H

#include "rt/plan/machine.h"

// Fills in `catalog` too. Call it before this process has a second thread or an OpenCL driver. A
// device that cannot be measured is reported, and keeps its guessed rates.
void measure_machine(hs_machine *machine, hs_opencl_catalog *catalog);

// Its parts. Each replaces the guesses in a component, or leaves them all.
bool measure_cpu(hs_component *cpu, hs_error *error);
bool measure_opencl(hs_component *device, const hs_opencl_api *api, const hs_opencl_info *info,
                    hs_error *error);
// Does to a device what a program does before its first item, for its `start_seconds`.
bool measure_opencl_opens(const hs_opencl_api *api, cl_device_id id);

#endif
