#include "rt/engine/limits.h"

enum { LONGEST_EXTENSION = 1 << 24 };

static hs_node *end_of(const hs_network *network) {
  return network->nodes + network->node_count;
}

static void limit_to(hs_network *network, hs_node *node, int64_t steady_states) {
  int64_t steps = hs_node_steps_after(node, steady_states);
  node->limit = hs_smaller(node->ceiling, steps);
  // The top level's reader has no steady state of its own.
  hs_node *reader = network->nodes;
  const hs_edge *input = hs_only_edge(reader->outputs);
  if (input && input->consumer == node && !node->actor->has_dynamic_input)
    reader->limit = hs_smaller(reader->ceiling, hs_meter_items(&input->taken, steps));
}

void hs_limits_set(hs_network *network, int64_t iterations) {
  hs_node *writer = end_of(network) - 1;
  const hs_edge *input = hs_only_edge(network->nodes->outputs);
  for (hs_node *node = network->nodes; node <= writer; node++)
    node->part->is_limited |= node->is_origin || (input && input->consumer == node);
  for (hs_node *node = network->nodes + 1; node <= writer; node++) {
    node->is_limited = node->part->is_limited;
    if (node->is_limited)
      limit_to(network, node, iterations);
  }
  writer->limit = writer->ceiling;
}

static void clear_marks(hs_network *network) {
  for (hs_node *node = network->nodes; node < end_of(network); node++)
    node->is_marked = false;
}

// Marks all that lies downstream, or upstream, of a marked node.
static void spread_marks(hs_network *network, bool goes_down) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int i = 0; i < network->node_count; i++) {
      const hs_node *node = &network->nodes[goes_down ? i : network->node_count - 1 - i];
      hs_edges edges = goes_down ? node->outputs : node->inputs;
      for (hs_edge **edge = edges.begin; edge < edges.end && node->is_marked; edge++) {
        hs_node *next = goes_down ? (*edge)->consumer : (*edge)->producer;
        has_changed |= !next->is_marked;
        next->is_marked = true;
      }
    }
  }
}

void hs_limits_lift(hs_network *network, hs_node *node) {
  clear_marks(network);
  node->is_marked = true;
  spread_marks(network, true);
  for (hs_node *other = network->nodes; other < end_of(network); other++)
    if (other->is_marked && !other->is_origin)
      other->limit = other->ceiling;
}

static bool is_sink(const hs_network *network, const hs_node *node) {
  const hs_node *writer = end_of(network) - 1;
  for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
    if ((*edge)->consumer == writer)
      return true;
  return node->outputs.begin == node->outputs.end && node != writer && node->ceiling > 0;
}

bool hs_limits_extend(hs_network *network, int64_t iterations, int64_t *extended) {
  if (!network->has_flows || *extended <= 0 || *extended >= LONGEST_EXTENSION)
    return false;
  clear_marks(network);
  bool is_short = false;
  for (hs_node *node = network->nodes; node < end_of(network); node++) {
    if (node->actor->finish.flow)
      return false;
    if (!is_sink(network, node) || node->done >= hs_node_steps_after(node, iterations))
      continue;
    is_short = true;
    for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++)
      (*edge)->producer->is_marked = true;
  }
  spread_marks(network, false);
  *extended *= 2;
  for (hs_node *node = network->nodes + 1; node < end_of(network); node++)
    if (node->is_marked && node->is_limited)
      limit_to(network, node, *extended);
  return is_short;
}
