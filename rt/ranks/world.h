// Where a program built with --mpi meets the runtime. Only glue/mpi.c knows MPI itself.
#ifndef RT_RANKS_WORLD_H
#define RT_RANKS_WORLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a stream may be cut, in any of the program's alternatives. A run that skips whole steady
// states of input gives the right items after `stale_states` of output, provided that it has
// `least_input` items. Those give one right steady state, and each further one of input gives one
// more.
typedef struct hs_overlap {
  int64_t steady_input, steady_output; // items
  int64_t stale_states, least_input;
  bool has_finish;
  uint64_t identity[2]; // a hash of the program's code
} hs_overlap;

// The processes of a job. Any one thread at a time may call these. Each begins a transfer, which is
// over when `is_over` says so, and only then may the next begin. A failure ends the whole job.
typedef struct hs_world {
  bool (*join)(int *rank, int *size); // false if only the main thread may make the calls
  void (*leave)(void);
  // Gives every rank the `bytes` of each, in order.
  void (*gather)(const void *own, int bytes, void *all);
  void (*send)(int to, const void *data, int bytes);
  void (*receive)(int from, void *data, int bytes);
  bool (*is_over)(void);
} hs_world;

// Call this before main, which counts the cores. If a launcher started this process, it has the
// program's command line run across the world. Otherwise it does nothing.
void hs_ranks_enlist(const hs_world *world, const hs_overlap *overlap);

// For generated code: the input items before those that the running job is given.
int64_t hs_ranks_skipped_items(void);

#endif
