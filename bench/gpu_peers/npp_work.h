// The workloads as calls of NVIDIA's image library, NPP. npp_peer.c streams frames through them.
#pragma once

#include <npp.h>
#include <stddef.h>

enum { SCRATCH_COUNT = 8 };

// Every pointer is to the device's memory, and rows have no gaps between them.
typedef struct Work {
  NppStreamContext context;
  NppiSize size;
  void *scratch[SCRATCH_COUNT]; // each holds three floats a pixel, and a margin
  void *tables[3];              // what `prepare` made
  long frame;                   // how many came before this one
} Work;

// One way to do a workload. Where NPP offers several, the benchmark keeps the fastest.
typedef struct Form {
  const char *workload, *name;
  int input_bytes, output_bytes; // of a pixel
  void (*prepare)(Work *work);   // may be NULL
  void (*run)(Work *work, const void *source, void *result);
  int thirds; // the output's size over the input's
} Form;

const Form *find_form(const char *workload, const char *name);

// Ends the process if a call of CUDA or NPP failed. NPP's warnings are above 0.
#define CUDA(call) insist((int)(call), #call)
#define NPP(call) insist_on_npp(call, #call)
void insist(int status, const char *call);

static inline void insist_on_npp(NppStatus status, const char *call) {
  insist(status < 0 ? status : 0, call);
}
