// Runs the form of a serial filter that any thread may run. Where there are workers, each call is a
// command of one band, so several serial filters and the parallel ones all work at once.
#ifndef RT_ENGINE_SERIAL_H
#define RT_ENGINE_SERIAL_H

#include "rt/engine/network.h"

typedef struct hs_serial_call {
  const hs_work *work;
  void *state;
  hs_tape *input, *output;
  int32_t count;
  int64_t input_bytes, output_bytes; // of an item
} hs_serial_call;

// Whether a node's calls may go to workers. It then needs a `turn`.
bool hs_serial_may_leave_host(const hs_context *context, const hs_node *node);

// `*turn` is a buffer that stands for the filter's state: each call writes it, and so must the host
// before it touches that state. If it is NULL, the call runs on the host. False after a failure.
bool hs_serial_run(hs_context *context, const hs_serial_call *call, hs_buffer **turn,
                   bool may_fault);

#endif
