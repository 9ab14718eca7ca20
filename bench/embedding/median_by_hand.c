// The peer of examples/kernels/median.c: the same kernel on one device, overlapped by hand with
// pinned memory, three queues and a ring of frames.
#include "examples/kernels/frames.h"
#include "examples/kernels/median_kernel.h"

#include <CL/cl.h>
#include <stdlib.h>

enum { RING = 4, UP = 0, COMPUTE, DOWN, QUEUES, MOST_PLATFORMS = 8 };

typedef struct Slot {
  cl_mem source, result;
  void *in, *out;
  cl_event done;
} Slot;

static void check(cl_int status) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "OpenCL error %d\n", status);
    exit(1);
  }
}

static cl_device_id find_device(cl_device_type type) {
  cl_platform_id platforms[MOST_PLATFORMS];
  cl_uint count = 0;
  cl_device_id device = NULL;
  check(clGetPlatformIDs(MOST_PLATFORMS, platforms, &count));
  for (cl_uint i = 0; i < count && i < MOST_PLATFORMS && !device; i++)
    clGetDeviceIDs(platforms[i], type, 1, &device, NULL);
  return device;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(context, flags, bytes, NULL, &status);
  check(status);
  return buffer;
}

static void *pin(cl_context context, cl_command_queue queue, size_t bytes) {
  cl_int status;
  void *memory =
      clEnqueueMapBuffer(queue, create_buffer(context, CL_MEM_ALLOC_HOST_PTR, bytes), CL_TRUE,
                         CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
  check(status);
  return memory;
}

static void issue(cl_command_queue *queues, cl_kernel kernel, const size_t *range, Slot *slot) {
  size_t bytes = 4 * range[0] * range[1];
  cl_event uploaded, computed;
  check(clEnqueueWriteBuffer(queues[UP], slot->source, CL_FALSE, 0, bytes, slot->in, 0, NULL,
                             &uploaded));
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &slot->source));
  check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &slot->result));
  check(clEnqueueNDRangeKernel(queues[COMPUTE], kernel, 2, NULL, range, NULL, 1, &uploaded,
                               &computed));
  check(clEnqueueReadBuffer(queues[DOWN], slot->result, CL_FALSE, 0, bytes, slot->out, 1, &computed,
                            &slot->done));
  for (int i = 0; i < QUEUES; i++)
    check(clFlush(queues[i]));
  clReleaseEvent(uploaded);
  clReleaseEvent(computed);
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "Usage: %s WIDTH HEIGHT\n", argv[0]);
    return 2;
  }
  int width = (int)strtol(argv[1], NULL, 10), height = (int)strtol(argv[2], NULL, 10);
  size_t range[] = {width, height}, bytes = 4 * range[0] * range[1];
  Frames from = {stdin, bytes}, to = {stdout, bytes};

  cl_int status;
  cl_device_id device = find_device(CL_DEVICE_TYPE_GPU);
  device = device ? device : find_device(CL_DEVICE_TYPE_ALL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status);
  cl_command_queue queues[QUEUES];
  for (int i = 0; i < QUEUES; i++) {
    queues[i] = clCreateCommandQueue(context, device, 0, &status);
    check(status);
  }
  cl_program program =
      clCreateProgramWithSource(context, 1, (const char *[]){MEDIAN_SOURCE}, NULL, &status);
  check(status);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "median", &status);
  check(status);
  check(clSetKernelArg(kernel, 2, sizeof width, &width));
  check(clSetKernelArg(kernel, 3, sizeof height, &height));
  Slot ring[RING];
  for (int i = 0; i < RING; i++)
    ring[i] = (Slot){create_buffer(context, CL_MEM_READ_ONLY, bytes),
                     create_buffer(context, CL_MEM_WRITE_ONLY, bytes),
                     pin(context, queues[UP], bytes), pin(context, queues[UP], bytes), NULL};

  bool has_more = true;
  for (long issued = 0, written = 0; has_more || written < issued;) {
    if (has_more && issued - written < RING) {
      has_more = read_frame(&from, ring[issued % RING].in);
      if (has_more)
        issue(queues, kernel, range, &ring[issued++ % RING]);
      continue;
    }
    Slot *oldest = &ring[written++ % RING];
    check(clWaitForEvents(1, &oldest->done));
    clReleaseEvent(oldest->done);
    if (!write_frame(&to, oldest->out))
      return 1;
  }
  return 0;
}
