// An OpenCL layer, for LD_PRELOAD, that makes one call fail. FAIL is `FUNCTION N MODE`:
//
//   once   The Nth call of the function does nothing, and returns an error.
//   dead   So does every later call of any function here.
//   slow   As `once`, but a flush first lets its queue end, and each later clFinish() takes long.
//   event  The Nth command is accepted and never runs. Its event reports an error, and the commands
//          after it run all the same.
//
// LACK names what the devices claim to lack: `version`, `compiler`, `endian`, `sides`, and others
// that clGetDeviceInfo() here knows. With `sides`, a launch whose groups are too long aborts.
//
// At exit it writes to the file COUNTS how often each function was called, and whether one failed.
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// clang-format off
#define FUNCTIONS(X)                                                                               \
  X(CreateContext) X(CreateCommandQueue) X(CreateBuffer) X(CreateProgramWithSource)                \
  X(CreateProgramWithBinary) X(BuildProgram) X(GetProgramInfo) X(CreateKernel)                     \
  X(GetKernelWorkGroupInfo) X(SetKernelArg) X(EnqueueNDRangeKernel) X(EnqueueReadBuffer)           \
  X(EnqueueWriteBuffer) X(EnqueueCopyBuffer) X(EnqueueFillBuffer) X(EnqueueMapBuffer)              \
  X(EnqueueUnmapMemObject) X(Flush) X(Finish) X(WaitForEvents) X(GetEventInfo)                     \
  X(GetEventProfilingInfo)
// clang-format on

#define NUMBER(name) name,
enum { FUNCTIONS(NUMBER) FUNCTION_COUNT };
#define TEXT(name) #name,
static const char *const NAMES[] = {FUNCTIONS(TEXT)};

static char chosen[64], mode[16];
static long chosen_call;
static atomic_long calls[FUNCTION_COUNT];
static atomic_bool has_failed;
static _Atomic cl_event bad_event;

__attribute__((constructor)) static void read_choice(void) {
  char number[32] = "0";
  const char *choice = getenv("FAIL");
  if (choice && sscanf(choice, "%63s %31s %15s", chosen, number, mode) == 3)
    chosen_call = strtol(number, NULL, 10);
}

__attribute__((destructor)) static void write_counts(void) {
  FILE *file = calls[CreateContext] && getenv("COUNTS") ? fopen(getenv("COUNTS"), "w") : NULL;
  if (!file)
    return;
  for (int i = 0; i < FUNCTION_COUNT; i++)
    fprintf(file, "%s %ld\n", NAMES[i], (long)calls[i]);
  fprintf(file, "failed %d\n", (int)has_failed);
  fclose(file);
}

static void *real(const char *name) {
  return dlsym(dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL), name);
}

#define REAL(name) ((__typeof__(cl##name) *)real("cl" #name))

static bool fails(int function) {
  bool is_chosen = ++calls[function] == chosen_call && strcmp(chosen, NAMES[function]) == 0;
  if (is_chosen)
    has_failed = true;
  return is_chosen || (has_failed && strcmp(mode, "dead") == 0);
}

static cl_int refuse_command(cl_command_queue queue, cl_uint count, const cl_event *waits,
                             cl_event *event) {
  if (strcmp(mode, "event") != 0 || !event)
    return CL_OUT_OF_RESOURCES;
  cl_int status = REAL(EnqueueMarkerWithWaitList)(queue, count, waits, event);
  REAL(RetainEvent)(*event);
  bad_event = *event;
  return status;
}

// ---- Lesser devices ----

static const size_t SHORT_SIDES[] = {16, 2, 1};

static bool lacks(const char *what) {
  const char *lack = getenv("LACK");
  return lack && strcmp(lack, what) == 0;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info what, size_t bytes, void *value,
                       size_t *size) {
  cl_int status = REAL(GetDeviceInfo)(id, what, bytes, value, size);
  if (status != CL_SUCCESS || !value)
    return status;
  if (what == CL_DEVICE_VERSION && lacks("version"))
    snprintf(value, bytes, "OpenCL 1.1 Mesa");
  if (what == CL_DEVICE_PROFILE && lacks("longs"))
    snprintf(value, bytes, "EMBEDDED_PROFILE");
  if (what == CL_DEVICE_MAX_WORK_ITEM_SIZES && lacks("sides"))
    memcpy(value, SHORT_SIDES, sizeof SHORT_SIDES);
  if ((what == CL_DEVICE_COMPILER_AVAILABLE && lacks("compiler")) ||
      (what == CL_DEVICE_AVAILABLE && lacks("presence")) ||
      (what == CL_DEVICE_ENDIAN_LITTLE && lacks("endian")))
    *(cl_bool *)value = CL_FALSE;
  return status;
}

static const size_t *checked_group(cl_uint dimensions, const size_t *group) {
  for (cl_uint i = 0; i < dimensions && i < 3 && group && lacks("sides"); i++)
    if (group[i] > SHORT_SIDES[i])
      abort();
  return group;
}

// ---- Those that return an object ----

// NOLINTBEGIN(bugprone-macro-parentheses): `arguments` has its own
#define MAKES(Type, name, parameters, arguments)                                                   \
  Type cl##name parameters {                                                                       \
    if (!fails(name))                                                                              \
      return REAL(name) arguments;                                                                 \
    *status = CL_OUT_OF_HOST_MEMORY;                                                               \
    return NULL;                                                                                   \
  }

typedef void(CL_CALLBACK *Notify)(const char *, const void *, size_t, void *);

// clang-format off
MAKES(cl_context, CreateContext,
      (const cl_context_properties *a, cl_uint b, const cl_device_id *c, Notify d, void *e,
       cl_int *status), (a, b, c, d, e, status))
MAKES(cl_command_queue, CreateCommandQueue,
      (cl_context a, cl_device_id b, cl_command_queue_properties c, cl_int *status),
      (a, b, c, status))
MAKES(cl_mem, CreateBuffer, (cl_context a, cl_mem_flags b, size_t c, void *d, cl_int *status),
      (a, b, c, d, status))
MAKES(cl_program, CreateProgramWithSource,
      (cl_context a, cl_uint b, const char **c, const size_t *d, cl_int *status),
      (a, b, c, d, status))
MAKES(cl_program, CreateProgramWithBinary,
      (cl_context a, cl_uint b, const cl_device_id *c, const size_t *d, const unsigned char **e,
       cl_int *f, cl_int *status), (a, b, c, d, e, f, status))
MAKES(cl_kernel, CreateKernel, (cl_program a, const char *b, cl_int *status), (a, b, status))
MAKES(void *, EnqueueMapBuffer,
      (cl_command_queue a, cl_mem b, cl_bool c, cl_map_flags d, size_t e, size_t f, cl_uint g,
       const cl_event *h, cl_event *i, cl_int *status), (a, b, c, d, e, f, g, h, i, status))

// ---- Commands ----

#define COMMAND(name, parameters, ...)                                                             \
  cl_int cl##name(cl_command_queue queue, BARE parameters, cl_uint count, const cl_event *waits,   \
                  cl_event *event) {                                                               \
    return fails(name) ? refuse_command(queue, count, waits, event)                                \
                       : REAL(name)(queue, __VA_ARGS__, count, waits, event);                      \
  }
#define BARE(...) __VA_ARGS__

COMMAND(EnqueueNDRangeKernel,
        (cl_kernel a, cl_uint b, const size_t *c, const size_t *d, const size_t *e), a, b, c, d,
        checked_group(b, e))
COMMAND(EnqueueReadBuffer, (cl_mem a, cl_bool b, size_t c, size_t d, void *e), a, b, c, d, e)
COMMAND(EnqueueWriteBuffer, (cl_mem a, cl_bool b, size_t c, size_t d, const void *e), a, b, c, d, e)
COMMAND(EnqueueCopyBuffer, (cl_mem a, cl_mem b, size_t c, size_t d, size_t e), a, b, c, d, e)
COMMAND(EnqueueFillBuffer, (cl_mem a, const void *b, size_t c, size_t d, size_t e), a, b, c, d, e)
COMMAND(EnqueueUnmapMemObject, (cl_mem a, void *b), a, b)

// ---- The rest ----

#define DOES(name, parameters, arguments)                                                          \
  cl_int cl##name parameters {                                                                     \
    return fails(name) ? CL_OUT_OF_RESOURCES : REAL(name) arguments;                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

DOES(BuildProgram,
     (cl_program a, cl_uint b, const cl_device_id *c, const char *d,
      void(CL_CALLBACK *e)(cl_program, void *), void *f), (a, b, c, d, e, f))
DOES(GetProgramInfo, (cl_program a, cl_program_info b, size_t c, void *d, size_t *e),
     (a, b, c, d, e))
DOES(GetKernelWorkGroupInfo,
     (cl_kernel a, cl_device_id b, cl_kernel_work_group_info c, size_t d, void *e, size_t *f),
     (a, b, c, d, e, f))
DOES(SetKernelArg, (cl_kernel a, cl_uint b, size_t c, const void *d), (a, b, c, d))
DOES(GetEventProfilingInfo, (cl_event a, cl_profiling_info b, size_t c, void *d, size_t *e),
     (a, b, c, d, e))
// clang-format on

cl_int clFlush(cl_command_queue queue) {
  if (!fails(Flush))
    return REAL(Flush)(queue);
  if (strcmp(mode, "slow") == 0)
    REAL(Finish)(queue);
  return CL_OUT_OF_RESOURCES;
}

// A device that is lost does nothing more, so these two really wait before they fail.

cl_int clFinish(cl_command_queue queue) {
  if (has_failed && strcmp(mode, "slow") == 0)
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
  cl_int status = REAL(Finish)(queue);
  return fails(Finish) ? CL_OUT_OF_RESOURCES : status;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
  cl_int status = REAL(WaitForEvents)(count, events);
  return fails(WaitForEvents) || events[0] == bad_event ? CL_OUT_OF_RESOURCES : status;
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t bytes, void *value, size_t *size) {
  if (fails(GetEventInfo))
    return CL_OUT_OF_RESOURCES;
  cl_int status = REAL(GetEventInfo)(event, what, bytes, value, size);
  if (event == bad_event && *(cl_int *)value == CL_COMPLETE)
    *(cl_int *)value = CL_OUT_OF_RESOURCES;
  return status;
}
