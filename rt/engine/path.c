#include "rt/engine/path.h"

#include <stdlib.h>

typedef struct visit {
  bool is_after, is_before; // the upstream filter, and the downstream one
  int number;               // among the path's nodes, plus 1
} visit;

typedef struct search {
  const hs_network *network;
  const hs_node *upstream, *downstream;
  bool may_go_back;
  visit *visits;
} search;

static visit *visit_of(const search *self, const hs_node *node) {
  return &self->visits[node - self->network->nodes];
}

// A way that goes round a loop and through either filter again needs no more of the other.
static bool may_lie_between(const search *self, const hs_edge *edge) {
  return edge->producer != self->downstream && edge->consumer != self->upstream &&
         (self->may_go_back || !hs_edge_goes_back(edge));
}

static bool spread(const search *self, const hs_edge *edge) {
  visit *from = visit_of(self, edge->producer);
  visit *to = visit_of(self, edge->consumer);
  if (!may_lie_between(self, edge) ||
      (from->is_after <= to->is_after && to->is_before <= from->is_before))
    return false;
  to->is_after |= from->is_after;
  from->is_before |= to->is_before;
  return true;
}

static void mark_nodes(const search *self) {
  const hs_network *network = self->network;
  *visit_of(self, self->upstream) = (visit){.is_after = true, .number = 1};
  *visit_of(self, self->downstream) = (visit){.is_before = true, .number = 2};
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int i = 0; i < network->edge_count; i++) {
      has_changed |= spread(self, &network->edges[i]);
      has_changed |= spread(self, &network->edges[network->edge_count - 1 - i]);
    }
  }
}

static int number_of(const search *self, hs_path *path, const hs_node *node) {
  visit *own = visit_of(self, node);
  if (!own->number)
    own->number = ++path->node_count;
  return own->number - 1;
}

static bool list_hops(const search *self, hs_path *path) {
  const hs_network *network = self->network;
  int capacity = 0;
  for (const hs_node *node = network->nodes; node < network->nodes + network->node_count; node++) {
    for (hs_edge **next = node->outputs.begin; next < node->outputs.end; next++) {
      const hs_edge *edge = *next;
      if (!may_lie_between(self, edge) || !visit_of(self, node)->is_after ||
          !visit_of(self, edge->consumer)->is_before)
        continue;
      if (path->hop_count == capacity) {
        capacity = 2 * capacity + 4;
        hs_hop *hops = realloc(path->hops, (size_t)capacity * sizeof *hops);
        if (!hops)
          return false;
        path->hops = hops;
      }
      int from = number_of(self, path, node);
      path->hops[path->hop_count++] = (hs_hop){edge, from, number_of(self, path, edge->consumer)};
      path->goes_back |= hs_edge_goes_back(edge);
      path->has_rounds |= node->round > 1;
      path->has_finish |= node->actor->finish.flow != NULL;
    }
  }
  return true;
}

bool hs_path_create(hs_path *path, const hs_network *network, const hs_node *upstream,
                    const hs_node *downstream, bool may_go_back) {
  *path = (hs_path){.node_count = 2};
  search self = {network, upstream, downstream, may_go_back,
                 calloc((size_t)network->node_count, sizeof(visit))};
  if (!self.visits)
    return false;
  mark_nodes(&self);
  if (list_hops(&self, path))
    path->steps = calloc((size_t)path->node_count, sizeof *path->steps);
  free(self.visits);
  return path->steps != NULL;
}

void hs_path_destroy(hs_path *path) {
  free(path->hops);
  free(path->steps);
}

int64_t hs_path_needed(const hs_path *path, int64_t firings) {
  int64_t *steps = path->steps;
  for (int i = 0; i < path->node_count; i++)
    steps[i] = i == 1 ? hs_larger(firings, 0) : 0;
  // Whole rounds may never add up around a loop that holds few items.
  bool has_grown = true;
  for (int pass = 0; has_grown && pass < path->hop_count; pass++) {
    has_grown = false;
    for (int i = path->hop_count - 1; i >= 0; i--) {
      const hs_hop *hop = &path->hops[i];
      const hs_edge *edge = hop->edge;
      int64_t needed = hs_edge_steps_to_make(edge, hs_meter_items(&edge->taken, steps[hop->to]));
      int64_t round = edge->producer->round;
      if (round > 1)
        needed = hs_times(hs_divide_up(needed, round), round);
      has_grown |= path->goes_back && needed > steps[hop->from];
      steps[hop->from] = hs_larger(steps[hop->from], needed);
    }
  }
  return steps[0];
}

static int64_t search_allowed(const hs_path *path, int64_t firings) {
  int64_t low = 0;
  int64_t high = 1;
  for (; hs_path_needed(path, high) <= firings; high *= 2) {
    if (high >= HS_ENDLESS)
      return HS_ENDLESS;
    low = high;
  }
  while (high - low > 1) {
    int64_t middle = low + (high - low) / 2;
    *(hs_path_needed(path, middle) <= firings ? &low : &high) = middle;
  }
  return low;
}

int64_t hs_path_allowed(const hs_path *path, int64_t firings) {
  if (path->goes_back)
    return search_allowed(path, firings);
  int64_t *steps = path->steps;
  for (int i = 0; i < path->node_count; i++)
    steps[i] = i == 0 ? firings : HS_ENDLESS;
  for (const hs_hop *hop = path->hops; hop < path->hops + path->hop_count; hop++) {
    const hs_edge *edge = hop->edge;
    int64_t allowed = hs_meter_most(&edge->taken, hs_meter_items(&edge->made, steps[hop->from]));
    if (edge->consumer->round > 1 && allowed < HS_ENDLESS)
      allowed -= allowed % edge->consumer->round;
    steps[hop->to] = hs_smaller(steps[hop->to], allowed);
  }
  return steps[1];
}
