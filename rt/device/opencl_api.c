#include "rt/device/opencl_api.h"

#include "rt/program.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { MOST_PLATFORMS = 16, MOST_DIMENSIONS = 16, MOST_DEVICES = HS_MAX_DEVICES - 1 };

void hs_opencl_prepare_environment(void) {
  // PoCL's handler would hide a division by zero anywhere in the process.
  setenv("POCL_SIGFPE_HANDLER", "0", 0);
}

static bool find_function(void *library, const char *name, void *pointer) {
  // One that the process already has comes first: that is how Oclgrind and profilers step in.
  void *address = dlsym(RTLD_DEFAULT, name);
  if (!address && library)
    address = dlsym(library, name);
  memcpy(pointer, &address, sizeof address);
  return address != NULL;
}

// The library is never closed, because drivers leave threads and exit handlers behind.
static bool load(hs_opencl_api *api) {
  void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  bool is_whole = true;
#define FIND(name) is_whole &= find_function(library, "cl" #name, &api->name);
  HS_OPENCL_FUNCTIONS(FIND)
#undef FIND
  return is_whole;
}

// Leaves `value` as it was if the driver does not answer.
static void ask(const hs_opencl_api *api, cl_device_id id, cl_device_info what, void *value,
                size_t size) {
  api->GetDeviceInfo(id, what, size, value, NULL);
}

// With no platform named, the choice would be the implementation's.
cl_context hs_opencl_create_context(const hs_opencl_api *api, cl_device_id id, cl_int *status) {
  cl_platform_id platform = NULL;
  ask(api, id, CL_DEVICE_PLATFORM, &platform, sizeof(cl_platform_id));
  cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
  return api->CreateContext(properties, 1, &id, NULL, NULL, status);
}

static bool has_extension(const hs_opencl_api *api, cl_device_id id, const char *name) {
  size_t size = 0;
  api->GetDeviceInfo(id, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
  char *extensions = calloc(1, size + 1);
  if (!extensions)
    return false;
  ask(api, id, CL_DEVICE_EXTENSIONS, extensions, size);
  bool is_present = strstr(extensions, name) != NULL;
  free(extensions);
  return is_present;
}

static bool lacks(const hs_opencl_api *api, cl_device_id id, cl_device_info what) {
  cl_bool has = CL_TRUE;
  ask(api, id, what, &has, sizeof has);
  return !has;
}

static bool answer_begins(const hs_opencl_api *api, cl_device_id id, cl_device_info what,
                          const char *start) {
  char text[1024] = "";
  ask(api, id, what, text, sizeof text - 1);
  return strncmp(text, start, strlen(start)) == 0;
}

// An older driver has no clEnqueueFillBuffer, and the loader would jump to nothing.
static const char *find_flaw(const hs_opencl_api *api, cl_device_id id) {
  if (answer_begins(api, id, CL_DEVICE_VERSION, "OpenCL 1.0") ||
      answer_begins(api, id, CL_DEVICE_VERSION, "OpenCL 1.1"))
    return "is older than OpenCL 1.2";
  if (lacks(api, id, CL_DEVICE_AVAILABLE))
    return "is not available";
  if (lacks(api, id, CL_DEVICE_COMPILER_AVAILABLE))
    return "has no compiler";
  if (lacks(api, id, CL_DEVICE_ENDIAN_LITTLE))
    return "is big-endian";
  if (answer_begins(api, id, CL_DEVICE_PROFILE, "EMBEDDED") &&
      !has_extension(api, id, "cles_khr_int64"))
    return "has no 64-bit integers";
  return NULL;
}

static hs_opencl_info describe(const hs_opencl_api *api, cl_device_id id) {
  hs_opencl_info info = {.id = id, .flaw = find_flaw(api, id)};
  cl_device_type type = 0;
  cl_device_fp_config single = 0;
  cl_device_fp_config real = 0;
  cl_uint units = 1;
  cl_uint megahertz = 0;
  cl_ulong memory = 0;
  size_t sides[MOST_DIMENSIONS] = {1, 1};
  ask(api, id, CL_DEVICE_NAME, info.name, sizeof info.name - 1);
  ask(api, id, CL_DRIVER_VERSION, info.driver, sizeof info.driver - 1);
  ask(api, id, CL_DEVICE_TYPE, &type, sizeof type);
  ask(api, id, CL_DEVICE_SINGLE_FP_CONFIG, &single, sizeof single);
  ask(api, id, CL_DEVICE_DOUBLE_FP_CONFIG, &real, sizeof real);
  ask(api, id, CL_DEVICE_MAX_COMPUTE_UNITS, &units, sizeof units);
  ask(api, id, CL_DEVICE_MAX_CLOCK_FREQUENCY, &megahertz, sizeof megahertz);
  ask(api, id, CL_DEVICE_GLOBAL_MEM_SIZE, &memory, sizeof memory);
  ask(api, id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides, sizeof sides);
  cl_device_fp_config ieee = CL_FP_DENORM | CL_FP_FMA | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  cl_device_fp_config exact = ieee | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  info.is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
  info.has_exact_floats = (single & exact) == exact;
  if ((real & ieee) == ieee)
    info.abilities |= HS_NEEDS_DOUBLE;
  if (has_extension(api, id, "cl_khr_int64_base_atomics"))
    info.abilities |= HS_NEEDS_LONG_ATOMICS;
  info.compute_units = (int)units;
  info.megahertz = megahertz ? (int)megahertz : 1000;
  info.memory_bytes = (int64_t)memory;
  info.group_width = sides[0];
  info.group_height = sides[1];
  return info;
}

static bool comes_before(const hs_opencl_info *left, const hs_opencl_info *right) {
  if (left->is_gpu != right->is_gpu)
    return left->is_gpu;
  return strcmp(left->name, right->name) < 0;
}

// The order of platforms differs between machines, so it decides only between equal names.
static void insert(hs_opencl_catalog *catalog, const hs_opencl_info *info) {
  int place = catalog->count++;
  for (; place > 0 && comes_before(info, &catalog->devices[place - 1]); place--)
    catalog->devices[place] = catalog->devices[place - 1];
  catalog->devices[place] = *info;
}

// Before version 7, PoCL miscounts the users of a kernel that two of its devices run at once, and
// aborts. Builds with different options share no kernel.
static void tell_twins_apart(hs_opencl_catalog *catalog) {
  for (int i = 1; i < catalog->count; i++) {
    hs_opencl_info *info = &catalog->devices[i];
    if (!info->is_gpu && strcmp(info->name, info[-1].name) == 0)
      snprintf(info->own_option, sizeof info->own_option, " -DHS_TWIN=%d", i % HS_MAX_DEVICES);
  }
}

static void list_devices(hs_opencl_catalog *catalog) {
  const hs_opencl_api *api = &catalog->api;
  cl_platform_id platforms[MOST_PLATFORMS];
  cl_uint platform_count = 0;
  catalog->count = 0;
  if (!load(&catalog->api) ||
      api->GetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
    return;
  for (cl_uint i = 0; i < platform_count && i < MOST_PLATFORMS; i++) {
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    if (api->GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count) !=
        CL_SUCCESS)
      continue;
    for (cl_uint j = 0; j < count && catalog->count < MOST_DEVICES; j++) {
      hs_opencl_info info = describe(api, ids[j]);
      insert(catalog, &info);
    }
  }
  tell_twins_apart(catalog);
}

// PoCL tells one thread that it has no devices while it starts them for another. Each library in a
// process has a runtime of its own, so the lock is one that they can all find.
void hs_opencl_discover(hs_opencl_catalog *catalog) {
  int process = open("/proc/self", O_RDONLY | O_CLOEXEC);
  if (process >= 0)
    flock(process, LOCK_EX);
  list_devices(catalog);
  if (process >= 0) {
    flock(process, LOCK_UN);
    close(process);
  }
}
