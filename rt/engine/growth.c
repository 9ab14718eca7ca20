#include "rt/engine/growth.h"

#include "rt/device/cores.h"
#include "rt/engine/context.h"

#include <inttypes.h>

// A queue of fewer items than this is large only because they are.
enum { HARMLESS_BYTES = 64 << 20, FEW_ITEMS = 64 };

static int64_t queued_bytes(const hs_fifo *fifo) {
  int64_t bytes = fifo->part_count ? 0 : fifo->length * fifo->item_bytes;
  for (int64_t i = 0; i < fifo->length * fifo->part_count; i++)
    bytes += hs_fifo_parts(fifo)[i].buffer ? hs_fifo_parts(fifo)[i].buffer->bytes : 0;
  return bytes;
}

static bool fail(hs_context *context, const hs_edge *edge, int64_t bytes) {
  hs_error error = {0};
  hs_fail(&error, HS_FAILED,
          "the queue from %s to %s has grown to %" PRId64 " MB, which is half of the memory; the "
          "branches of a splitjoin must keep in step, and a filter cannot wait for so much",
          edge->producer->actor->name, edge->consumer->actor->name, bytes >> 20);
  return hs_context_fail(context, &error);
}

bool hs_growth_check(hs_growth *growth, hs_context *context, const hs_network *network) {
  int64_t allocations = hs_context_allocations(context);
  if (allocations == growth->allocations)
    return true;
  growth->allocations = allocations;
  int64_t lent = 0;
  for (int i = 0; i < context->platform.count; i++)
    lent += context->pools[i].device ? hs_pool_lent_bytes(&context->pools[i]) : 0;
  lent += context->pinned.device ? hs_pool_lent_bytes(&context->pinned) : 0;
  if (lent > HARMLESS_BYTES && growth->most_bytes == 0)
    growth->most_bytes = hs_memory_allowance() / 2;
  if (lent <= HARMLESS_BYTES || lent <= growth->most_bytes)
    return true;
  for (const hs_edge *edge = network->edges; edge < network->edges + network->edge_count; edge++) {
    int64_t bytes = queued_bytes(&edge->fifo);
    if (bytes > growth->most_bytes && edge->fifo.length > FEW_ITEMS)
      return fail(context, edge, bytes);
  }
  return true;
}
