// Kernels that were written by hand, each with a source, arguments and range of its own.
#ifndef RT_DEVICE_OPENCL_CUSTOM_H
#define RT_DEVICE_OPENCL_CUSTOM_H

#include "rt/device/device.h"
#include "rt/device/opencl_api.h"

typedef enum hs_passing { HS_NOT_PASSED, HS_PASS_ARRAY, HS_PASS_VALUE, HS_PASS_LOCAL } hs_passing;

typedef struct hs_custom_argument {
  hs_passing passing;
  int array;    // among the segment's
  size_t bytes; // of a value, or of local memory
  void *value;
} hs_custom_argument;

// Its segment has one stage, whose index counts runs of `unit` in the range's last dimension.
typedef struct hs_custom_kernel {
  char *name, *source, *options;
  int argument_count;
  hs_custom_argument *arguments;
  int dimensions;
  size_t range[2], group[2]; // the group may be 0
  size_t unit;
} hs_custom_kernel;

// Builds the kernel, checks its arguments and group, and sets all but the arrays. NULL on failure.
cl_kernel hs_custom_build(const hs_opencl_api *api, cl_context context, const hs_opencl_info *info,
                          const hs_custom_kernel *custom, hs_error *error);

typedef struct hs_custom_range {
  size_t offset[2], size[2];
} hs_custom_range;

// Sets the task's arrays as the kernel's arguments, and gives its part of the range.
cl_int hs_custom_prepare(const hs_opencl_api *api, cl_kernel kernel, const hs_task *task,
                         hs_custom_range *range);

#endif
