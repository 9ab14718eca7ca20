// An OpenCL device. It is treated as discrete even if it shares the host's memory. Its own thread
// feeds three in-order queues, so that uploads, kernels and downloads overlap.
#ifndef RT_DEVICE_OPENCL_H
#define RT_DEVICE_OPENCL_H

#include "rt/device/device.h"
#include "rt/device/opencl_api.h"

typedef struct hs_opencl_request {
  const hs_opencl_catalog *catalog; // outlives the device
  int index;
  const hs_program *program;
  hs_monitor *monitor;
  // No other thread writes to standard error meanwhile, so it can be shut while the driver's
  // compiler runs. Some compilers write there whatever their options say.
  bool may_silence;
} hs_opencl_request;

// Starts a device and builds the program's kernels. Returns NULL, and says why, if it cannot.
hs_device *hs_opencl_open(const hs_opencl_request *request, hs_error *error);

#endif
