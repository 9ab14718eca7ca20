#include "rt/device/opencl_custom.h"

#include <stdlib.h>
#include <string.h>

typedef struct builder {
  const hs_opencl_api *api;
  const hs_opencl_info *info;
  const hs_custom_kernel *custom;
  hs_error *error;
} builder;

static void report_log(const builder *self, cl_program program, cl_int status) {
  size_t size = 0;
  cl_device_id id = self->info->id;
  self->api->GetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *log = calloc(1, size + 1);
  if (log)
    self->api->GetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  hs_fail(self->error, HS_FAILED, "kernel '%s' does not build on %s (OpenCL error %d)\n%s",
          self->custom->name, self->info->name, status, log ? log : "");
  free(log);
}

// The runtime's cache is not used: a binary tells nothing of its arguments, a source may include
// files, and drivers keep caches of their own.
static cl_kernel compile(const builder *self, cl_context context) {
  const hs_opencl_api *api = self->api;
  const hs_custom_kernel *custom = self->custom;
  const char *source = custom->source;
  cl_int status = CL_OUT_OF_HOST_MEMORY;
  char *options = NULL;
  if (asprintf(&options, "-cl-kernel-arg-info%s %s %s", self->info->own_option,
               self->info->has_exact_floats ? "-cl-fp32-correctly-rounded-divide-sqrt" : "",
               custom->options ? custom->options : "") < 0)
    options = NULL;
  cl_program program =
      options ? api->CreateProgramWithSource(context, 1, &source, NULL, &status) : NULL;
  if (program)
    status = api->BuildProgram(program, 1, &self->info->id, options, NULL, NULL);
  if (program && status != CL_SUCCESS)
    report_log(self, program, status);
  cl_kernel kernel =
      status == CL_SUCCESS ? api->CreateKernel(program, custom->name, &status) : NULL;
  if (status == CL_INVALID_KERNEL_NAME)
    hs_fail(self->error, HS_MISUSED, "the source has no kernel '%s'", custom->name);
  else if (!kernel)
    hs_fail(self->error, HS_FAILED, "cannot make kernel '%s': OpenCL error %d", custom->name,
            status);
  if (program)
    api->ReleaseProgram(program);
  free(options);
  return kernel;
}

// A driver would take a value for a buffer's handle, and crash.
static bool set_argument(const builder *self, cl_kernel kernel, cl_uint index) {
  static const char *const needs[] = {
      [HS_PASS_ARRAY] = "a stream", [HS_PASS_VALUE] = "a value", [HS_PASS_LOCAL] = "local memory"};
  const hs_custom_kernel *custom = self->custom;
  hs_custom_argument given =
      (int)index < custom->argument_count ? custom->arguments[index] : (hs_custom_argument){0};
  cl_kernel_arg_address_qualifier space = 0;
  self->api->GetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                              NULL);
  hs_passing wanted = space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? HS_PASS_VALUE
                      : space == CL_KERNEL_ARG_ADDRESS_LOCAL ? HS_PASS_LOCAL
                                                             : HS_PASS_ARRAY;
  if (given.passing == HS_NOT_PASSED || (space && given.passing != wanted))
    return hs_fail(self->error, HS_MISUSED, "argument %u of kernel '%s' needs %s", index,
                   custom->name, space ? needs[wanted] : "to be set");
  char type[64] = ""; // a driver gives nothing of a name that does not fit
  self->api->GetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type, NULL);
  bool is_image = strncmp(type, "image1d", 7) == 0 || strncmp(type, "image2d", 7) == 0 ||
                  strncmp(type, "image3d", 7) == 0;
  if ((is_image && !strchr(type, '*')) || strcmp(type, "sampler_t") == 0)
    return hs_fail(self->error, HS_MISUSED, "argument %u of kernel '%s' is %s; streams are buffers",
                   index, custom->name, type);
  return given.passing == HS_PASS_ARRAY ||
         self->api->SetKernelArg(kernel, index, given.bytes, given.value) == CL_SUCCESS ||
         hs_fail(self->error, HS_MISUSED, "argument %u of kernel '%s' does not take %zu bytes",
                 index, custom->name, given.bytes);
}

static bool set_up(const builder *self, cl_kernel kernel) {
  const hs_custom_kernel *custom = self->custom;
  cl_uint count = 0;
  self->api->GetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
  if (custom->argument_count > (int)count)
    return hs_fail(self->error, HS_MISUSED, "kernel '%s' has no argument %d", custom->name,
                   custom->argument_count - 1);
  for (cl_uint i = 0; i < count; i++)
    if (!set_argument(self, kernel, i))
      return false;
  size_t most = SIZE_MAX, demanded[3] = {0}, height = custom->group[1] ? custom->group[1] : 1;
  self->api->GetKernelWorkGroupInfo(kernel, self->info->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
                                    &most, NULL);
  self->api->GetKernelWorkGroupInfo(kernel, self->info->id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                    sizeof demanded, demanded, NULL);
  if (demanded[0] && (demanded[0] != custom->group[0] || demanded[1] != height))
    return hs_fail(self->error, HS_MISUSED, "kernel '%s' needs its group set to %zu by %zu",
                   custom->name, demanded[0], demanded[1]);
  if (custom->group[0] > self->info->group_width || height > self->info->group_height)
    return hs_fail(self->error, HS_FAILED, "on %s, a group of kernel '%s' is at most %zu by %zu",
                   self->info->name, custom->name, self->info->group_width,
                   self->info->group_height);
  return custom->group[0] * height <= most ||
         hs_fail(self->error, HS_FAILED, "on %s, a group of kernel '%s' has at most %zu work items",
                 self->info->name, custom->name, most);
}

cl_kernel hs_custom_build(const hs_opencl_api *api, cl_context context, const hs_opencl_info *info,
                          const hs_custom_kernel *custom, hs_error *error) {
  builder self = {api, info, custom, error};
  cl_kernel kernel = compile(&self, context);
  if (!kernel || set_up(&self, kernel))
    return kernel;
  api->ReleaseKernel(kernel);
  return NULL;
}

cl_int hs_custom_prepare(const hs_opencl_api *api, cl_kernel kernel, const hs_task *task,
                         hs_custom_range *range) {
  const hs_custom_kernel *custom = task->segment->stages->custom;
  int last = custom->dimensions - 1;
  int64_t unit = (int64_t)custom->unit;
  *range = (hs_custom_range){.size = {custom->range[0], custom->range[1]}};
  range->offset[last] = (size_t)(task->rows->begin * unit);
  range->size[last] = (size_t)hs_smaller(task->rows->end * unit, (int64_t)custom->range[last]) -
                      range->offset[last];
  cl_int status = CL_SUCCESS;
  for (int i = 0; i < custom->argument_count && status == CL_SUCCESS; i++)
    if (custom->arguments[i].passing == HS_PASS_ARRAY)
      status = api->SetKernelArg(kernel, (cl_uint)i, sizeof(cl_mem),
                                 &task->arrays[custom->arguments[i].array].block->handle);
  return status;
}
