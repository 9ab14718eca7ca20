// The OpenCL loader, opened only when it is wanted, so that programs run where there is none.
#ifndef RT_DEVICE_OPENCL_API_H
#define RT_DEVICE_OPENCL_API_H

#include "rt/job.h"

#include <CL/cl.h>

// clang-format off
#define HS_OPENCL_FUNCTIONS(X)                                                                     \
  X(GetPlatformIDs) X(GetDeviceIDs) X(GetDeviceInfo) X(CreateContext) X(ReleaseContext)            \
  X(CreateCommandQueue) X(ReleaseCommandQueue) X(CreateBuffer) X(ReleaseMemObject)                 \
  X(CreateProgramWithSource) X(CreateProgramWithBinary) X(BuildProgram) X(GetProgramInfo)          \
  X(ReleaseProgram) X(CreateKernel) X(GetKernelWorkGroupInfo) X(SetKernelArg) X(ReleaseKernel)     \
  X(EnqueueNDRangeKernel) X(EnqueueReadBuffer) X(EnqueueWriteBuffer) X(EnqueueCopyBuffer)          \
  X(EnqueueFillBuffer) X(EnqueueMapBuffer) X(EnqueueUnmapMemObject) X(Flush) X(Finish)             \
  X(WaitForEvents) X(GetEventInfo) X(GetEventProfilingInfo) X(ReleaseEvent)                        \
  X(GetProgramBuildInfo) X(GetKernelInfo) X(GetKernelArgInfo)
// clang-format on

typedef struct hs_opencl_api {
#define HS_DECLARE(name) __typeof__(cl##name) *(name);
  HS_OPENCL_FUNCTIONS(HS_DECLARE)
#undef HS_DECLARE
} hs_opencl_api;

typedef struct hs_opencl_info {
  cl_device_id id;
  char name[256], driver[256];
  const char *flaw;    // why no program can use it, as in "has no compiler"; or NULL
  char own_option[16]; // that each of its builds must have; often empty
  bool is_gpu;
  bool has_exact_floats; // subnormals, fma, and correctly rounded division and square root
  unsigned abilities;    // the HS_NEEDS_ flags that it meets
  int compute_units, megahertz;
  int64_t memory_bytes;
  size_t group_width, group_height; // the most that a work-group may have
} hs_opencl_info;

// The devices that are called cl0, cl1, ...: GPUs first, then in order of name.
typedef struct hs_opencl_catalog {
  hs_opencl_api api;
  int count;
  hs_opencl_info devices[HS_MAX_DEVICES - 1];
} hs_opencl_catalog;

// Sets what drivers must find in the environment. Call it before any thread is started.
void hs_opencl_prepare_environment(void);

// Loads the drivers, which may take a second. With no loader or no driver the catalog is empty.
void hs_opencl_discover(hs_opencl_catalog *catalog);

// A context of the one device. NULL on failure, with the reason in `status`.
cl_context hs_opencl_create_context(const hs_opencl_api *api, cl_device_id id, cl_int *status);

#endif
