// What the parts of the OpenCL back end share.
#ifndef RT_DEVICE_OPENCL_STATE_H
#define RT_DEVICE_OPENCL_STATE_H

#include "rt/device/journal.h"
#include "rt/device/opencl.h"

// A transfer this small from or to pageable memory goes through pinned memory of the feeder's.
enum { HS_STAGED_BYTES = 8 * 1024 };

typedef struct hs_kernel {
  cl_kernel kernel;
  size_t local[2]; // the largest; only GPUs vary it, since PoCL compiles again for each size
} hs_kernel;

// Made by the host thread before it first submits the segment.
typedef struct hs_kernel_set {
  hs_kernel *stages; // NULL until it is asked for
  bool is_usable;
} hs_kernel_set;

// The driver's events for one command. All are NULL if it needed none, or failed.
typedef struct hs_events {
  cl_event first; // if the command took several steps
  cl_event last;
  cl_event fault; // the fault word's download
} hs_events;

typedef struct hs_opencl {
  hs_device device;
  const hs_opencl_api *api;
  const hs_opencl_info *info;
  const hs_program *program;
  int index;
  cl_context context;
  cl_program binary;
  // Without profiling and with it, which doubles the time that NVIDIA's driver takes for a command.
  cl_command_queue queues[2][HS_QUEUE_KINDS];
  cl_command_queue mapping_queue; // apart, so that pinning never waits for a transfer
  hs_kernel_set *kernels;         // for each segment
  int64_t clock_offset;           // the host's clock less the device's

  hs_journal journal; // not kept for hand-written kernels, which have no `binary`

  pthread_t feeder;
  bool has_feeder;
  hs_signal submitted;
  atomic_bool is_closing;

  atomic_int failure; // the first bad status since it started, or 0
  const char *failed_in;
  bool is_damaged; // a command ended badly or was left half enqueued, so its memory is in doubt

  // The feeder's own. Each place in the compute queue has a fault word, and a copy on the host.
  int64_t started[HS_QUEUE_KINDS];
  bool is_timing[HS_QUEUE_KINDS]; // which queue of each kind had the last command
  bool is_unflushed[2][HS_QUEUE_KINDS];
  hs_events events[HS_QUEUE_KINDS][HS_QUEUE_LENGTH];
  cl_mem fault_words[HS_QUEUE_LENGTH];
  hs_block fault_copies;
  hs_block staging; // HS_STAGED_BYTES for each place in the two transfer queues
  hs_block spare;   // the fault word of kernels that never fault
} hs_opencl;

// Builds the program, from the cache if it can. NULL on failure, with the reason in `status`.
cl_program hs_opencl_build(const hs_opencl *self, bool may_silence, cl_int *status);

// The feeder thread's body.
void *hs_opencl_feed(void *device);

// Gives the driver one command, to follow `waits`. It does not flush.
cl_int hs_opencl_enqueue(hs_opencl *self, hs_queue_kind kind, int64_t ticket, const cl_event *waits,
                         cl_uint wait_count);

// The pinned memory that stands in for the host's side of a transfer, or NULL.
unsigned char *hs_opencl_staging(hs_opencl *self, hs_queue_kind kind, int64_t ticket);

#endif
