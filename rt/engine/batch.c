#include "rt/engine/batch.h"

#include "rt/engine/context.h"
#include "rt/engine/survey.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  USUAL_CACHE_BYTES = 512 * 1024,
  // Several threads, or a device, want enough work to share: this much in the widest channel, and
  // a few times as much in all.
  SHARED_CHANNEL_BYTES = 4 << 20,
  SHARED_LIVE_BYTES = 32 << 20,
  // A call should move this much on average, even if the batch then spills into the next cache.
  CALL_BYTES = 8 * 1024,
  SPILLED_LIVE_BYTES = 4 << 20,
  GRAINED_LIVE_BYTES = 64 << 20,
  LARGEST_BATCH_BYTES = 1 << 30,
  SMALLEST_READ_BYTES = 64 * 1024,
  DYNAMIC_BATCH_BYTES = 64 * 1024,
  MOST_LONE_FIRINGS = 64 * 1024
};

// What one steady state of a part involves.
typedef struct load {
  double live, most_live; // bytes, as the nodes fire in order
  double widest, moved;   // bytes in one channel, and in all
  int calls;
  int64_t grain; // the steady states that give every actor its grain
  bool has_parts;
} load;

static double steady_bytes(const hs_edge *edge) {
  const hs_meter *made = &edge->made;
  double rate =
      made->turn.total ? (double)made->turn.weight / (double)made->turn.total : (double)made->rate;
  return rate * (double)edge->producer->steady * (double)edge->fifo.item_bytes;
}

// A duplicating splitter's branches share its input, which lives until the last has used it.
static double bytes_freed_with(const hs_edge *edge) {
  while (edge->producer->actor->kind == HS_DUPLICATE) {
    if (edge != edge->producer->outputs.end[-1])
      return 0;
    edge = *edge->producer->inputs.begin;
  }
  return hs_edge_goes_back(edge) || edge->producer->part != edge->consumer->part
             ? 0
             : steady_bytes(edge);
}

static void add_load(load *sum, const hs_node *node) {
  for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++)
    sum->has_parts |= (*edge)->fifo.part_count > 0;
  for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
    sum->has_parts |= (*edge)->fifo.part_count > 0;
  if (node->actor->kind == HS_DUPLICATE)
    return;
  for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++) {
    double bytes = steady_bytes(*edge);
    sum->live += bytes;
    sum->moved += bytes;
    sum->widest = fmax(sum->widest, bytes);
    sum->calls++;
  }
  sum->most_live = fmax(sum->most_live, sum->live);
  for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++)
    sum->live -= bytes_freed_with(*edge);
  // Whole grains, if they are powers of two.
  int64_t grain = node->actor->grain;
  for (int64_t steady = node->steady; steady > 0 && steady % 2 == 0 && grain % 2 == 0; steady /= 2)
    grain /= 2;
  sum->grain = hs_larger(sum->grain, grain);
}

static double cache_bytes(void) {
  long bytes = 0;
#ifdef _SC_LEVEL2_CACHE_SIZE
  bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
  return bytes > 0 ? (double)bytes : USUAL_CACHE_BYTES;
}

static int64_t batch_for(const hs_context *context, const load *part, int64_t asked) {
  double widest = fmax(part->widest, 1);
  double live = fmax(part->most_live, 1);
  if (asked > 0)
    return hs_smaller(asked, (int64_t)fmax(LARGEST_BATCH_BYTES / widest, 1));
  if (part->has_parts)
    return 1;
  if (part->moved == 0)
    return MOST_LONE_FIRINGS;
  double batch = fmin(SHARED_CHANNEL_BYTES / widest, SHARED_LIVE_BYTES / live);
  if (context->platform.threads_alone == 1 && context->platform.allowed == 1U << HS_HOST) {
    // Half of the cache is left to the filters' own data, and to blocks that wait in the pool.
    double spread = fmin(CALL_BYTES * (double)part->calls / part->moved, SPILLED_LIVE_BYTES / live);
    batch = fmax(cache_bytes() / 2 / live, spread);
  }
  int64_t grain = hs_larger(part->grain, 1);
  while (grain > 1 && (double)grain * live > GRAINED_LIVE_BYTES)
    grain /= 2;
  return hs_larger((int64_t)batch / grain, 1) * grain;
}

static int64_t items_to_ask_for(const hs_edge *edge, int64_t asked) {
  const hs_node *producer = edge->producer;
  if (!producer->actor->has_dynamic_output) {
    int64_t steps = hs_times(producer->batch, hs_larger(producer->steady, 1));
    return hs_meter_items(&edge->made, 1 + steps) - hs_meter_items(&edge->made, 1);
  }
  if (asked > 0 || edge->fifo.part_count > 0)
    return hs_larger(asked, 1);
  return hs_divide_up(DYNAMIC_BATCH_BYTES, hs_larger(edge->fifo.item_bytes, 1));
}

// Lines from several filters read best a steady state at a time, as StreamIt prints them. A program
// with files is more likely to want speed.
static bool takes_turns_to_print(const hs_network *network) {
  int printers = 0;
  for (int i = 0; i < network->node_count; i++)
    printers += network->nodes[i].actor->has_effects;
  return printers > 1 && network->reader_count == 0 && network->writer_count == 0;
}

bool hs_choose_batches(hs_context *context, hs_network *network) {
  hs_node *nodes = network->nodes;
  load *loads = calloc((size_t)network->node_count, sizeof *loads);
  if (!loads)
    return hs_context_out_of_memory(context);
  for (int i = 0; i < network->node_count; i++)
    add_load(&loads[nodes[i].part - nodes], &nodes[i]);
  int64_t asked = context->job->settings.batch;
  if (asked == 0 && takes_turns_to_print(network))
    asked = 1;
  for (int i = 0; i < network->node_count; i++)
    if (nodes[i].part == &nodes[i])
      nodes[i].batch = hs_survey_batch(context, batch_for(context, &loads[i], asked));
  for (int i = 0; i < network->node_count; i++) {
    nodes[i].batch = nodes[i].part->batch;
    if (nodes[i].limit > 0)
      network->largest_batch = hs_larger(network->largest_batch, nodes[i].batch);
  }
  for (hs_edge *edge = network->edges; edge < network->edges + network->edge_count; edge++)
    edge->batch_items = items_to_ask_for(edge, asked);
  free(loads);
  return true;
}

int64_t hs_batch_of_reader(const hs_context *context, const hs_node *reader) {
  bool goes_singly =
      (*reader->outputs.begin)->fifo.part_count > 0 && context->job->settings.batch == 0;
  return goes_singly ? 1 : hs_times(reader->batch, hs_larger(reader->steady, 1));
}

int64_t hs_chunk_of_reader(const hs_context *context, const hs_node *reader) {
  int64_t size = hs_larger((*reader->outputs.begin)->fifo.item_bytes, 1);
  int64_t batch = hs_batch_of_reader(context, reader);
  if (hs_times(batch, size) > LARGEST_BATCH_BYTES)
    return hs_larger(LARGEST_BATCH_BYTES / size, 1);
  return batch * hs_larger(SMALLEST_READ_BYTES / (batch * size), 1);
}
