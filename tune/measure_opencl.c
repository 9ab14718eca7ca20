// An OpenCL device's rates, and its link's. They are timed by the host's clock, on queues without
// profiling, and transfers use pinned memory that starts a page, all as in a run.
#include "rt/device/timeline.h"
#include "rt/program.h"
#include "tune/measure.h"
#include "tune/timing.h"

#include <math.h>
#include <string.h>

static const unsigned char kernel_text[] = {
#include "rates.cl.bytes"
    0};

enum { PAGE = 4096, MIB = 1024 * 1024, REPEATS = 16, CHAINS = 8, COPIED_BYTES = 16 };
enum { UP, DOWN, WAYS };

typedef struct Way {
  cl_command_queue queue;
  cl_mem buffer, host;
  void *mapping;
  unsigned char *pinned;
} Way;

// After a failure every call is still safe, since the driver refuses a NULL object.
typedef struct Bench {
  const hs_opencl_api *api;
  cl_device_id id;
  cl_int status; // the first failure
  cl_context context;
  cl_program program;
  Way ways[WAYS];
  size_t buffer_bytes, pinned_bytes, widest_group;
  // What is being timed.
  cl_kernel kernel;
  size_t items, group;
  size_t moved[WAYS];
} Bench;

static bool check(Bench *bench, cl_int status) {
  if (bench->status == CL_SUCCESS)
    bench->status = status;
  return bench->status == CL_SUCCESS;
}

// ---- Opening and closing ----

static bool open_way(Bench *bench, Way *way) {
  const hs_opencl_api *api = bench->api;
  cl_int status;
  way->queue = api->CreateCommandQueue(bench->context, bench->id, 0, &status);
  if (!check(bench, status))
    return false;
  way->buffer =
      api->CreateBuffer(bench->context, CL_MEM_READ_WRITE, bench->buffer_bytes, NULL, &status);
  check(bench, status);
  way->host = api->CreateBuffer(bench->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                bench->pinned_bytes + PAGE, NULL, &status);
  if (!check(bench, status))
    return false;
  way->mapping = api->EnqueueMapBuffer(way->queue, way->host, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                       0, bench->pinned_bytes + PAGE, 0, NULL, NULL, &status);
  if (!check(bench, status))
    return false;
  way->pinned = (unsigned char *)way->mapping + -(uintptr_t)way->mapping % PAGE;
  memset(way->pinned, 1, bench->pinned_bytes);
  // Drivers allocate a buffer at its first use.
  check(bench, api->EnqueueFillBuffer(way->queue, way->buffer, &(cl_uint){1}, sizeof(cl_uint), 0,
                                      bench->buffer_bytes, 0, NULL, NULL));
  return check(bench, api->Finish(way->queue));
}

static bool open_bench(Bench *bench) {
  cl_int status;
  bench->context = hs_opencl_create_context(bench->api, bench->id, &status);
  return check(bench, status) && open_way(bench, &bench->ways[UP]) &&
         open_way(bench, &bench->ways[DOWN]);
}

static void close_bench(Bench *bench) {
  const hs_opencl_api *api = bench->api;
  for (Way *way = bench->ways; way < bench->ways + WAYS && way->queue; way++) {
    if (way->mapping)
      api->EnqueueUnmapMemObject(way->queue, way->host, way->mapping, 0, NULL, NULL);
    api->Finish(way->queue);
    if (way->host)
      api->ReleaseMemObject(way->host);
    if (way->buffer)
      api->ReleaseMemObject(way->buffer);
    api->ReleaseCommandQueue(way->queue);
  }
  if (bench->program)
    api->ReleaseProgram(bench->program);
  if (bench->context)
    api->ReleaseContext(bench->context);
}

bool measure_opencl_opens(const hs_opencl_api *api, cl_device_id id) {
  Bench bench = {.api = api, .id = id, .buffer_bytes = MIB, .pinned_bytes = MIB};
  bool is_open = open_bench(&bench);
  close_bench(&bench);
  return is_open;
}

static uint64_t ask(const Bench *bench, cl_device_info what, uint64_t otherwise) {
  cl_ulong answer = 0;
  bench->api->GetDeviceInfo(bench->id, what, sizeof answer, &answer, NULL);
  return answer ? answer : otherwise;
}

static bool build(Bench *bench, bool has_doubles) {
  bool is_exact = ask(bench, CL_DEVICE_SINGLE_FP_CONFIG, 0) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  char options[128];
  snprintf(options, sizeof options, "-w -DREPEATS=%d%s%s", REPEATS,
           has_doubles ? " -DHAS_DOUBLES" : "",
           is_exact ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
  const char *text = (const char *)kernel_text;
  cl_int status;
  bench->program = bench->api->CreateProgramWithSource(bench->context, 1, &text, NULL, &status);
  return check(bench, status) &&
         check(bench, bench->api->BuildProgram(bench->program, 1, &bench->id, options, NULL, NULL));
}

// ---- Kernels ----

static void set_steps(Bench *bench, cl_int steps) {
  check(bench, bench->api->SetKernelArg(bench->kernel, 2, sizeof steps, &steps));
}

static void launch(void *argument, int count) {
  Bench *bench = argument;
  cl_command_queue queue = bench->ways[UP].queue;
  for (int i = 0; i < count && bench->status == CL_SUCCESS; i++)
    check(bench, bench->api->EnqueueNDRangeKernel(queue, bench->kernel, 1, NULL, &bench->items,
                                                  &bench->group, 0, NULL, NULL));
  check(bench, bench->api->Finish(queue));
}

static void launch_and_wait(void *argument, int count) {
  for (int i = 0; i < count && ((Bench *)argument)->status == CL_SUCCESS; i++)
    launch(argument, 1);
}

static void launch_steps(void *argument, int steps) {
  set_steps(argument, steps);
  launch(argument, 1);
}

// Times `run` on a kernel that makes `steps`, unless `run` sets those itself.
static double time_kernel(Bench *bench, const char *name, size_t items, int steps,
                          void (*run)(void *, int)) {
  const hs_opencl_api *api = bench->api;
  cl_int status;
  bench->kernel = api->CreateKernel(bench->program, name, &status);
  if (!bench->kernel) {
    check(bench, status);
    return 1;
  }
  size_t limit = 1;
  api->GetKernelWorkGroupInfo(bench->kernel, bench->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                              &limit, NULL);
  limit = (size_t)hs_smaller(limit, bench->widest_group);
  bench->items = items;
  bench->group = HS_MOST_GROUP_ITEMS;
  while (bench->group > 1 && (bench->group > limit || items % bench->group != 0))
    bench->group /= 2;
  for (cl_uint i = 0; i < WAYS; i++)
    check(bench, api->SetKernelArg(bench->kernel, i, sizeof(cl_mem), &bench->ways[i].buffer));
  check(bench, api->SetKernelArg(bench->kernel, 3, sizeof(cl_int), &(cl_int){1}));
  set_steps(bench, steps);
  launch(bench, 1); // some drivers compile only now
  double seconds = timing_of_step(run, bench);
  api->ReleaseKernel(bench->kernel);
  return seconds;
}

static double rate_of(Bench *bench, const char *name, size_t items, int operations) {
  return (double)items * REPEATS * operations / time_kernel(bench, name, items, 1, launch_steps);
}

static void measure_kernels(Bench *bench, hs_component *device, bool has_doubles) {
  size_t items = (size_t)device->units * (device->is_gpu ? 32 : 4) * HS_MOST_GROUP_ITEMS;
  items = (size_t)hs_smaller(items, bench->buffer_bytes / sizeof(cl_uint));
  // An idle GPU takes a while to raise its clocks.
  for (double end = timing_now() + 0.1; device->is_gpu && timing_now() < end;)
    rate_of(bench, "floats", items, 2 * CHAINS);
  device->float_rate = rate_of(bench, "floats", items, 2 * CHAINS);
  device->integer_rate = rate_of(bench, "integers", items, 2 * CHAINS);
  if (has_doubles)
    device->double_rate = rate_of(bench, "doubles", items, 2 * CHAINS);
  device->slow_rate = rate_of(bench, "divisions", items, CHAINS);
  device->gather_rate = rate_of(bench, "gather", items, 1);
  device->atomic_rate = rate_of(bench, "scatter", items, 1);
  device->serial_rate = rate_of(bench, "serial", 1, 2);
  device->launch_seconds = time_kernel(bench, "serial", 1, 0, launch);
  device->round_trip_seconds = time_kernel(bench, "serial", 1, 0, launch_and_wait);
  size_t all = bench->buffer_bytes / COPIED_BYTES, few = device->is_gpu ? 16384 : all;
  device->memory_rate = 2.0 * COPIED_BYTES * all / time_kernel(bench, "copy", all, 1, launch);
  device->unit_memory_rate =
      2.0 * COPIED_BYTES * few / time_kernel(bench, "copy", 1, (int)few, launch);
}

// ---- The link ----

static void transfer(void *argument, int count) {
  Bench *bench = argument;
  const hs_opencl_api *api = bench->api;
  const Way *up = &bench->ways[UP], *down = &bench->ways[DOWN];
  for (int i = 0; i < count && bench->status == CL_SUCCESS; i++) {
    if (bench->moved[UP]) {
      check(bench, api->EnqueueWriteBuffer(up->queue, up->buffer, CL_FALSE, 0, bench->moved[UP],
                                           up->pinned, 0, NULL, NULL));
      check(bench, api->Flush(up->queue));
    }
    if (bench->moved[DOWN]) {
      check(bench, api->EnqueueReadBuffer(down->queue, down->buffer, CL_FALSE, 0,
                                          bench->moved[DOWN], down->pinned, 0, NULL, NULL));
      check(bench, api->Flush(down->queue));
    }
  }
  check(bench, api->Finish(up->queue));
  check(bench, api->Finish(down->queue));
}

static double time_transfer(Bench *bench, size_t up, size_t down) {
  bench->moved[UP] = up;
  bench->moved[DOWN] = down;
  return timing_of_step(transfer, bench);
}

static hs_link measure_way(Bench *bench, bool is_up) {
  size_t large = bench->pinned_bytes;
  double brief = is_up ? time_transfer(bench, PAGE, 0) : time_transfer(bench, 0, PAGE);
  double whole = is_up ? time_transfer(bench, large, 0) : time_transfer(bench, 0, large);
  return (hs_link){brief, (double)large / fmax(whole - brief, whole / 2)};
}

bool measure_opencl(hs_component *device, const hs_opencl_api *api, const hs_opencl_info *info,
                    hs_error *error) {
  if (info->flaw)
    return hs_fail(error, HS_FAILED, "it %s", info->flaw);
  // The buffers are several times a GPU's cache, if they can be.
  Bench bench = {.api = api,
                 .id = info->id,
                 .widest_group = info->group_width,
                 .buffer_bytes = (device->is_gpu ? 256 : 16) * (size_t)MIB};
  while (bench.buffer_bytes > MIB && (int64_t)bench.buffer_bytes > device->memory_bytes / 16)
    bench.buffer_bytes /= 2;
  bench.pinned_bytes = (size_t)hs_smaller(bench.buffer_bytes, 16 * MIB);
  hs_component measured = *device;
  measured.shared_cache_bytes =
      (int64_t)ask(&bench, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, device->shared_cache_bytes);
  if (device->is_gpu)
    measured.unit_cache_bytes =
        (int64_t)ask(&bench, CL_DEVICE_LOCAL_MEM_SIZE, device->unit_cache_bytes);
  bool has_doubles = ask(&bench, CL_DEVICE_DOUBLE_FP_CONFIG, 0) != 0;
  if (open_bench(&bench) && build(&bench, has_doubles)) {
    measure_kernels(&bench, &measured, has_doubles);
    measured.up = measure_way(&bench, true);
    measured.down = measure_way(&bench, false);
    size_t large = bench.pinned_bytes;
    measured.duplex_rate = (double)large / time_transfer(&bench, large, large);
  }
  close_bench(&bench);
  if (bench.status != CL_SUCCESS)
    return hs_fail(error, HS_FAILED, "OpenCL error %d", bench.status);
  *device = measured;
  return true;
}
