#include "rt/engine/growth.h"

#include "rt/device/cores.h"
#include "rt/engine/context.h"

#include <inttypes.h>

enum { HARMLESS_BYTES = 64 << 20, LOOKS = 32 };

static int64_t lent_bytes(hs_context *context) {
  int64_t lent = context->pinned.device ? hs_pool_lent_bytes(&context->pinned) : 0;
  for (int i = 0; i < context->platform.count; i++)
    lent += context->pools[i].device ? hs_pool_lent_bytes(&context->pools[i]) : 0;
  return lent;
}

static bool check_queues(hs_context *context, const hs_network *network, int64_t allowance) {
  const hs_edge *largest = NULL;
  int64_t most = 0, total = 0;
  for (const hs_edge *edge = network->edges; edge < network->edges + network->edge_count; edge++) {
    int64_t bytes = edge->fifo.length > HS_FEW_ITEMS ? hs_fifo_held_bytes(&edge->fifo) : 0;
    total += bytes;
    largest = bytes > most ? edge : largest;
    most = hs_larger(most, bytes);
  }
  bool is_alone = most > allowance / 2;
  if (!largest || (!is_alone && total <= allowance / 4 * 3))
    return true;
  hs_error error = {0};
  hs_fail(&error, HS_FAILED,
          "the queue from %s to %s has grown to %" PRId64 " MB, which %s of the memory; the "
          "branches of a splitjoin must keep in step, and a filter cannot wait for so much",
          largest->producer->actor->name, largest->consumer->actor->name, most >> 20,
          is_alone ? "is half" : "with the others is three quarters");
  return hs_context_fail(context, &error);
}

bool hs_growth_check(hs_growth *growth, hs_context *context, const hs_network *network) {
  int64_t entries = 0;
  for (hs_edge *edge = network->edges; edge < network->edges + network->edge_count; edge++) {
    if (!hs_fifo_tidy(context, &edge->fifo))
      return false;
    entries += edge->fifo.count;
  }
  int64_t allocations = hs_context_allocations(context);
  if (allocations != growth->allocations) {
    growth->allocations = allocations;
    growth->lent_bytes = lent_bytes(context);
  }
  int64_t used =
      growth->lent_bytes + allocations * HS_BUFFER_OVERHEAD + entries * (int64_t)sizeof(hs_part);
  growth->least_used = hs_smaller(growth->least_used, used);
  if (used <= HARMLESS_BYTES)
    return true;
  if (growth->allowance == 0)
    growth->allowance = hs_memory_allowance();
  // Measuring takes time in proportion to the queues.
  if (used <= growth->allowance / 2 || used < growth->least_used + growth->allowance / LOOKS)
    return true;
  growth->least_used = used;
  return check_queues(context, network, growth->allowance);
}

int64_t hs_growth_room(hs_context *context, int64_t count, int64_t size, const char *what,
                       const hs_node *node) {
  int64_t bytes = hs_times(count, size);
  if (count <= HS_FEW_ITEMS || bytes <= HARMLESS_BYTES / 2)
    return hs_larger(2 * count, 1);
  int64_t most = hs_memory_allowance() / 2 / size;
  if (count <= most)
    return hs_smaller(2 * count, most);
  hs_error error = {0};
  hs_fail(&error, HS_FAILED, "%s %s have grown to %" PRId64 " MB, which is half of the memory",
          what, node->actor->name, bytes >> 20);
  hs_context_fail(context, &error);
  return 0;
}
