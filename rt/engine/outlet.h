// One of the program's outputs. The host hands items over while they are still being computed, and
// a writer thread waits for each to reach the host. The bound on this queue is the pipeline's
// depth.
#ifndef RT_ENGINE_OUTLET_H
#define RT_ENGINE_OUTLET_H

#include "rt/engine/channel.h"
#include "rt/engine/context.h"

// One item with parts, or a run of plain items.
typedef struct hs_departure {
  hs_buffer *buffers[HS_MAX_FILE_PARTS];
  const void *data[HS_MAX_FILE_PARTS];
  hs_shape shape;
  bool is_plain;
  int64_t count, bytes;
  int64_t launch; // the latest that it may depend on
  hs_fence ready;
} hs_departure;

enum { HS_OUTLET_DEPTH = 32 };

typedef struct hs_outlet {
  hs_context *context;
  const hs_sink *sink;
  const struct hs_inputs *inputs; // cancelled when it stops
  int64_t released, bytes;        // tickets whose buffers were released; the bytes of the others
  pthread_t writer;
  bool has_writer;
  hs_timeline sent, written;
  hs_departure ring[HS_OUTLET_DEPTH];

  atomic_bool has_stopped; // nothing more will be written
  int64_t items_written;
  hs_error error;
} hs_outlet;

// Starts the writer. With no sink there is none, and the items are only brought to the host.
// False after recording a failure.
bool hs_outlet_open(hs_outlet *outlet, hs_context *context, const hs_sink *sink,
                    const struct hs_inputs *inputs);
// Sends the first `count` items of `fifo`, and starts their downloads. Waits while the queue is
// full.
bool hs_outlet_send(hs_outlet *outlet, hs_fifo *fifo, int64_t count);
// Waits for all that was sent. `items_written` and `error` are then final.
void hs_outlet_close(hs_outlet *outlet);

#endif
