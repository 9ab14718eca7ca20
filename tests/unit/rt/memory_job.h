// Runs hand-written programs on the engine, from memory to memory.
#ifndef TESTS_UNIT_RT_MEMORY_JOB_H
#define TESTS_UNIT_RT_MEMORY_JOB_H

#include "rt/device/timeline.h"
#include "rt/engine/engine.h"

#define INTS                                                                                       \
  { HS_ITEM_PLAIN, "int", 4, HS_INT, 1, 0, NULL }
#define PORTS(side, ...)                                                                           \
  .side##_count = sizeof((hs_port[]){__VA_ARGS__}) / sizeof(hs_port), .side##s = (hs_port[]) {     \
    __VA_ARGS__                                                                                    \
  }

// Items are ints, or images of ints that all have one size.
typedef struct MemoryJob {
  hs_settings settings;
  const int32_t *input;
  int64_t input_items;
  int height, width;
  int64_t largest_read;  // of plain items; 0 for no limit
  bool ends_broken;      // the source breaks in place of ending
  int64_t pipe_capacity; // the sink closes after this many items, if not 0
  // A live source: it holds item i back until this many ints, for each i, have been written.
  const int64_t *awaited_output;
  // For each of the program's files: a job that stands for its input or its output.
  struct MemoryJob *files;

  int64_t next_item;
  int32_t *output;
  int64_t output_ints;
  hs_timeline written;
  char path[16];
  hs_source source;
  hs_sink sink;
  char *printed;
  hs_job_result result;
  hs_error error;
} MemoryJob;

// Gives tests two OpenCL devices. Call it first.
void memory_job_prepare(void);

// Forgets the job's last run, and runs it. `iterations` of 0 stands for no limit.
bool memory_job_run(MemoryJob *job, const hs_program *program, hs_runner *runner);
// The same, on an engine of its own.
bool memory_job_run_once(MemoryJob *job, const hs_program *program);
void memory_job_free(MemoryJob *job);

// Values in [0, 256), the same on every call. The caller frees them.
int32_t *memory_job_noise(int64_t count);

#endif
