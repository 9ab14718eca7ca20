#include "rt/engine/network.h"

#include <stdlib.h>

// ---- Nodes and edges ----

static bool is_weighted(const hs_actor *actor, bool is_input) {
  return actor->kind == (is_input ? HS_JOIN : HS_SPLIT);
}

static int64_t total_weight(const hs_port *ports, int count) {
  int64_t total = 0;
  for (int i = 0; i < count; i++)
    total += hs_port_weight(&ports[i]);
  return total;
}

static int64_t steps_in_firing(const hs_actor *actor) {
  if (actor->kind == HS_DUPLICATE)
    return actor->input_count > 0 && actor->inputs->channel != HS_NO_CHANNEL;
  if (actor->kind == HS_SPLIT)
    return total_weight(actor->outputs, actor->output_count);
  return actor->kind == HS_JOIN ? total_weight(actor->inputs, actor->input_count) : 1;
}

static hs_meter meter_of(const hs_actor *actor, bool is_input, hs_turn turn) {
  if (is_weighted(actor, is_input))
    return (hs_meter){.turn = turn};
  if (actor->kind != HS_FILTER)
    return (hs_meter){.first = 1, .first_window = 1, .rate = 1, .window = 1};
  if (is_input ? actor->has_dynamic_input : actor->has_dynamic_output)
    return (hs_meter){0};
  const hs_work *work = &actor->work;
  const hs_work *first = hs_work_exists(&actor->prework) ? &actor->prework : work;
  if (!is_input)
    return (hs_meter){{0}, first->push, first->push, work->push, work->push};
  return (hs_meter){{0},
                    first->pop,
                    hs_larger(first->peek, first->pop),
                    work->pop,
                    hs_larger(work->peek, work->pop)};
}

// Lists one side's edges from `next` on.
static hs_edges connect(hs_network *network, hs_node *node, bool is_input, hs_edge **next) {
  const hs_actor *actor = node->actor;
  const hs_port *ports = is_input ? actor->inputs : actor->outputs;
  int count = is_input ? actor->input_count : actor->output_count;
  hs_edges edges = {next, next};
  hs_turn turn = {.total = total_weight(ports, count)};
  for (int i = 0; i < count; i++) {
    turn.start += turn.weight;
    turn.weight = hs_port_weight(&ports[i]);
    if (is_weighted(actor, is_input) ? turn.weight == 0 : ports[i].channel == HS_NO_CHANNEL)
      continue;
    hs_edge *edge = *edges.end++ = &network->edges[ports[i].channel];
    *(is_input ? &edge->taken : &edge->made) = meter_of(actor, is_input, turn);
  }
  return edges;
}

static hs_edge **add_node(hs_network *network, hs_node *node, const hs_actor *actor,
                          hs_edge **next) {
  int64_t steps = steps_in_firing(actor);
  *node = (hs_node){.actor = actor,
                    .round = steps,
                    .initial = hs_times(actor->initial_firings, steps),
                    .steady = hs_times(actor->steady_firings, steps),
                    .part = node,
                    .is_flow = actor->work.flow != NULL,
                    .limit = steps > 0 ? HS_ENDLESS : 0};
  node->ceiling = node->limit;
  network->has_flows |= node->is_flow;
  node->inputs = connect(network, node, true, next);
  node->outputs = connect(network, node, false, node->inputs.end);
  if (actor->kind == HS_FILE_READER && hs_only_edge(node->outputs))
    network->readers[network->reader_count++] = node;
  if (actor->kind == HS_FILE_WRITER && hs_only_edge(node->inputs))
    network->writers[network->writer_count++] = node;
  return node->outputs.end;
}

// `ports` are filled in for the top level's reader and writer.
static void add_edges(hs_network *network, hs_port ports[2]) {
  const hs_program *program = network->program;
  hs_node *last = &network->nodes[network->node_count - 1];
  for (int i = 0; i < network->edge_count; i++) {
    const hs_channel *channel = &program->channels[i];
    hs_edge *edge = &network->edges[i];
    hs_fifo_create(&edge->fifo, channel);
    edge->producer = hs_network_node(network, channel->producer);
    edge->consumer =
        channel->consumer == HS_OUTSIDE ? last : hs_network_node(network, channel->consumer);
    if (channel->producer == HS_OUTSIDE)
      ports[0].channel = i;
    if (channel->consumer == HS_OUTSIDE)
      ports[1].channel = i;
    if (hs_edge_goes_back(edge))
      *network->back_edges.end++ = edge;
  }
}

static void add_nodes(hs_network *network) {
  const hs_program *program = network->program;
  hs_port *ports = network->outside_ports;
  ports[0] = ports[1] = (hs_port){HS_NO_CHANNEL, 1};
  network->back_edges = (hs_edges){network->lists, network->lists};
  add_edges(network, ports);
  network->outside[0] = (hs_actor){.kind = HS_FILE_READER,
                                   .output_count = 1,
                                   .outputs = &ports[0],
                                   .steady_firings = hs_larger(program->interface->steady_input, 1),
                                   .never_faults = true,
                                   .file = HS_TOP_FILE};
  network->outside[1] =
      (hs_actor){.kind = HS_FILE_WRITER,
                 .input_count = 1,
                 .inputs = &ports[1],
                 .steady_firings = hs_larger(program->interface->steady_output, 1),
                 .file = HS_TOP_FILE};
  hs_edge **next = network->back_edges.end;
  for (int i = 0; i < network->node_count; i++) {
    bool is_outside = i == 0 || i == network->node_count - 1;
    const hs_actor *actor = is_outside ? &network->outside[i > 0] : &program->actors[i - 1];
    next = add_node(network, &network->nodes[i], actor, next);
    if (is_outside && network->nodes[i].inputs.begin == next)
      network->nodes[i].limit = network->nodes[i].ceiling = 0;
  }
}

// ---- Roles ----

// Whether the consumer's steps use the edge up, as opposed to only its prework or finish.
static bool is_drawn_on(const hs_edge *edge) {
  return edge->taken.turn.total || edge->taken.rate || edge->consumer->actor->has_dynamic_input;
}

static bool is_added_to(const hs_edge *edge) {
  return edge->made.turn.total || edge->made.rate || edge->producer->actor->has_dynamic_output;
}

static bool is_origin(const hs_node *node) {
  for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++)
    if (is_drawn_on(*edge) && !hs_edge_goes_back(*edge))
      return false;
  return node->limit > 0;
}

// Finds `is_fed`, `is_eager` and `is_unseen` from those of its producers. True if any changed.
static bool inherit(hs_node *node) {
  const hs_actor *actor = node->actor;
  bool is_fed = node->is_fed;
  bool is_eager = node->is_eager;
  bool is_unseen = node->is_unseen;
  for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++) {
    const hs_node *producer = (*edge)->producer;
    node->is_fed |= is_drawn_on(*edge) && producer->is_fed;
    node->is_eager &= !is_drawn_on(*edge) || producer->is_eager;
    node->is_unseen &= producer->is_unseen;
  }
  node->is_unseen &= actor->kind != HS_FILTER || (actor->never_faults && !actor->has_effects);
  return is_fed != node->is_fed || is_eager != node->is_eager || is_unseen != node->is_unseen;
}

static void find_feeding(hs_network *network) {
  bool has_input = network->reader_count > 0;
  for (hs_node *node = network->nodes; node < network->nodes + network->node_count; node++) {
    bool is_reader = node->actor->kind == HS_FILE_READER;
    node->is_origin = is_origin(node);
    node->is_fed = is_reader || !has_input;
    node->is_eager = has_input && (is_reader || !node->is_origin);
    node->is_paced = !has_input && node->is_origin;
    node->is_unseen = true;
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int i = 0; i < network->node_count; i++)
      has_changed |= inherit(&network->nodes[i]);
  }
  // A finish would see the extra items among those that remain.
  bool counts_leftovers = false;
  for (int i = 0; i < network->node_count; i++)
    counts_leftovers |= !network->nodes[i].is_fed && hs_node_will_finish(&network->nodes[i]);
  for (int i = 0; i < network->node_count && counts_leftovers; i++)
    network->nodes[i].is_unseen = false;
}

static bool is_sink(const hs_node *node) {
  for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
    if (is_added_to(*edge))
      return false;
  return true;
}

// A loop with no outside output is a sink as a whole.
static bool is_closed(const hs_edge *back_edge) {
  const hs_node *last = back_edge->producer;
  for (const hs_node *node = back_edge->consumer; node <= last; node++)
    for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++)
      last = (*edge)->producer > last ? (*edge)->producer : last;
  for (const hs_node *node = back_edge->consumer; node <= last; node++)
    for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
      if ((*edge)->consumer > last)
        return false;
  return true;
}

static void find_goals(hs_network *network) {
  for (hs_node *node = network->nodes; node < network->nodes + network->node_count; node++) {
    // Beside a finite input, a source that prints still fires only as far as its items are needed.
    bool is_seen = node->is_fed && (node->actor->has_effects || node->actor->finish.flow);
    node->is_goal = node->limit > 0 && (is_seen || is_sink(node));
  }
  const hs_edge *output = hs_only_edge(network->nodes[network->node_count - 1].inputs);
  if (output)
    output->producer->is_goal = true;
  for (hs_edge **edge = network->back_edges.begin; edge < network->back_edges.end; edge++)
    (*edge)->consumer->is_goal |= is_closed(*edge);
}

// ---- Parts ----

static hs_node *part_of(hs_node *node) {
  while (node->part != node)
    node = node->part = node->part->part;
  return node;
}

static bool ties_rates(const hs_edge *edge) {
  return is_drawn_on(edge) && is_added_to(edge) && !edge->producer->actor->has_dynamic_output &&
         !edge->consumer->actor->has_dynamic_input;
}

static void find_parts(hs_network *network) {
  for (const hs_edge *edge = network->edges; edge < network->edges + network->edge_count; edge++)
    if (ties_rates(edge))
      part_of(edge->consumer)->part = part_of(edge->producer);
  for (int i = 0; i < network->node_count; i++)
    network->nodes[i].part = part_of(&network->nodes[i]);
}

// ---- Knots ----

static void tie(hs_node *first, hs_node *last) {
  if (!last->knot || first < last->knot)
    last->knot = first;
  for (hs_node *node = first; node <= last; node++) {
    node->is_knotted = true;
    for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
      (*edge)->fifo.trickles = true;
  }
}

static void find_knots(hs_network *network) {
  for (hs_edge **edge = network->back_edges.begin; edge < network->back_edges.end; edge++)
    tie((*edge)->consumer, (*edge)->producer);
  const hs_program *program = network->program;
  for (const hs_route *route = program->routes; route < program->routes + program->route_count;
       route++)
    if (route->receiver < route->sender)
      tie(hs_network_node(network, route->receiver), hs_network_node(network, route->sender));
}

bool hs_network_create(hs_network *network, const hs_program *program) {
  size_t nodes = (size_t)program->actor_count + 2;
  size_t edges = (size_t)program->channel_count;
  *network = (hs_network){.program = program,
                          .nodes = calloc(nodes, sizeof(hs_node)),
                          .edges = calloc(edges + 1, sizeof(hs_edge)),
                          .readers = calloc(nodes, sizeof(hs_node *)),
                          .writers = calloc(nodes, sizeof(hs_node *)),
                          .lists = calloc(3 * edges + 1, sizeof(hs_edge *))};
  if (!network->nodes || !network->edges || !network->readers || !network->writers ||
      !network->lists)
    return false;
  network->node_count = (int)nodes;
  network->edge_count = (int)edges;
  add_nodes(network);
  find_feeding(network);
  find_goals(network);
  find_parts(network);
  find_knots(network);
  return true;
}

void hs_network_destroy(hs_context *context, hs_network *network) {
  for (int i = 0; i < network->edge_count; i++)
    hs_fifo_destroy(context, &network->edges[i].fifo);
  free(network->nodes);
  free(network->edges);
  free(network->readers);
  free(network->writers);
  free(network->lists);
}
