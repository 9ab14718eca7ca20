// `device NUMBER KERNEL_TEXT` measures an OpenCL device's link, from and to pinned memory, and its
// fused multiply-adds. Each line is a name and one rate a second.
#include "rt/device/opencl_api.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5, BYTES = 4 * 3840 * 2160, COPIES = 16, ITEMS_A_UNIT = 8192, STEPS = 16384 };
enum { UP, DOWN };

static hs_opencl_catalog catalog;
static const hs_opencl_api *const cl = &catalog.api;

typedef struct Way {
  cl_command_queue queue;
  cl_mem buffer;
  void *pinned;
} Way;

static void insist(cl_int status) {
  if (status == CL_SUCCESS)
    return;
  (void)fprintf(stderr, "OpenCL error %d\n", status);
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// A call that fails here leaves NULL, which the next one refuses.
static Way open_way(cl_context context, cl_device_id device) {
  cl_int status = 0;
  Way way = {cl->CreateCommandQueue(context, device, 0, NULL),
             cl->CreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, NULL), NULL};
  cl_mem host = cl->CreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, BYTES, NULL, NULL);
  way.pinned = cl->EnqueueMapBuffer(way.queue, host, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, BYTES,
                                    0, NULL, NULL, &status);
  insist(status);
  return way;
}

// Gives the bytes a second that go each way. Either may be NULL.
static double transfer(const Way *up, const Way *down) {
  double start = now();
  for (int i = 0; i < COPIES; i++) {
    if (up) {
      insist(cl->EnqueueWriteBuffer(up->queue, up->buffer, 0, 0, BYTES, up->pinned, 0, NULL, NULL));
      insist(cl->Flush(up->queue));
    }
    if (down) {
      insist(cl->EnqueueReadBuffer(down->queue, down->buffer, 0, 0, BYTES, down->pinned, 0, NULL,
                                   NULL));
      insist(cl->Flush(down->queue));
    }
  }
  insist(up ? cl->Finish(up->queue) : CL_SUCCESS);
  insist(down ? cl->Finish(down->queue) : CL_SUCCESS);
  return (double)COPIES * BYTES / (now() - start);
}

static cl_kernel build(cl_context context, const char *text, cl_mem result) {
  cl_program program = cl->CreateProgramWithSource(context, 1, &text, NULL, NULL);
  insist(cl->BuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_kernel kernel = cl->CreateKernel(program, "multiply_and_add", NULL);
  insist(cl->SetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&result));
  insist(cl->SetKernelArg(kernel, 1, sizeof(float), &(float){0.5F}));
  insist(cl->SetKernelArg(kernel, 2, sizeof(int), &(int){STEPS}));
  return kernel;
}

static double compute(cl_command_queue queue, cl_kernel kernel, size_t items) {
  double start = now();
  insist(cl->EnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
  insist(cl->Finish(queue));
  return 16.0 * STEPS * (double)items / (now() - start);
}

int main(int argc, char **argv) {
  hs_opencl_prepare_environment();
  hs_opencl_discover(&catalog);
  long number = argc == 3 ? strtol(argv[1], NULL, 10) : -1;
  if (number < 0 || number >= catalog.count)
    return 2;
  const hs_opencl_info *info = &catalog.devices[number];
  cl_context context = cl->CreateContext(NULL, 1, &info->id, NULL, NULL, NULL);
  Way ways[] = {open_way(context, info->id), open_way(context, info->id)};
  cl_kernel kernel = build(context, argv[2], ways[DOWN].buffer);
  size_t items = (size_t)info->compute_units * ITEMS_A_UNIT;
  transfer(&ways[UP], &ways[DOWN]); // warms up, as does the next
  compute(ways[UP].queue, kernel, items);
  for (int round = 0; round < ROUNDS; round++) {
    printf("up %.0f\n", transfer(&ways[UP], NULL));
    printf("down %.0f\n", transfer(NULL, &ways[DOWN]));
    printf("both %.0f\n", transfer(&ways[UP], &ways[DOWN]));
    printf("fma %.0f\n", compute(ways[UP].queue, kernel, items));
  }
  return 0;
}
