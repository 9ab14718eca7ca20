// Chooses the circuits. A feedback loop gains from being one whatever its size, since the runtime
// would pass its items round a few at a time. Light filters with state gain because each waits for
// its own last result, and in one loop those waits overlap. Heavy ones are better left to threads.
#include "codegen/lower/circuit.h"

#include "codegen/lower/fusion.h"

// In the units of stream_weight().
enum { MAX_SERIAL_WEIGHT = 48, MAX_STATELESS_WEIGHT = 48, MAX_RUN_WEIGHT = 160 };
enum { MAX_RUN_ACTORS = 24, MAX_LOOP_ACTORS = 64, MAX_RUN_RATE = 32 };

static bool carries_plain_items(const Graph *graph, const Port *ports, int count, bool is_fan) {
  for (int i = 0; i < count; i++) {
    if (ports[i].channel == NO_CHANNEL ? !is_fan || count == 1 : ports[i].weight == 0)
      return false;
    if (ports[i].channel != NO_CHANNEL &&
        !type_is_plain(graph->channels.items[ports[i].channel].type))
      return false;
  }
  return true;
}

// Whether a message may be timed through the actor.
static bool is_on_route(const Graph *graph, int actor) {
  FOR_EACH(route, graph->routes) {
    if ((route.sender < actor) != (route.receiver < actor))
      return true;
    FOR_EACH(channel, graph->channels) {
      int last = channel.is_back_edge ? graph->actors.items[channel.consumer].last : -1;
      if (channel.consumer <= route.sender && route.sender <= last && channel.consumer <= actor &&
          actor <= last)
        return true;
    }
  }
  return false;
}

// A message is timed by whole rounds, which a circuit does not keep to.
static bool is_plain_round_robin(const Graph *graph, const Actor *actor) {
  FOR_EACH(port, *(actor->kind == ACTOR_JOIN ? &actor->inputs : &actor->outputs)) {
    if (port.channel == NO_CHANNEL && port.weight > 0)
      return false;
  }
  return !is_on_route(graph, (int)(actor - graph->actors.items));
}

static bool can_take_part(Lowering *lowering, const Actor *actor) {
  const Graph *graph = lowering->module->graph;
  bool is_fan = actor->kind != ACTOR_FILTER;
  if (!is_fan && (!is_ordinary(lowering, actor) ||
                  stream_traits(lowering, actor->node->stream) & (TRAIT_PRINTS | TRAIT_FORALL)))
    return false;
  if (is_fan && actor->kind != ACTOR_DUPLICATE && !is_plain_round_robin(graph, actor))
    return false;
  return actor->outputs.count > 0 && (!is_fan || actor->inputs.count > 0) &&
         carries_plain_items(graph, actor->inputs.items, actor->inputs.count, is_fan) &&
         carries_plain_items(graph, actor->outputs.items, actor->outputs.count, is_fan);
}

static bool starts_loop(const Actor *actor) {
  return actor->kind == ACTOR_JOIN && actor->node->stream->kind == STREAM_FEEDBACKLOOP;
}

static bool is_serial(const Actor *actor) {
  return has_state(actor) && !only_counts(actor);
}

static bool is_light(Lowering *lowering, const Actor *actor) {
  if (actor->kind != ACTOR_FILTER)
    return true;
  Rates rates = actor->node->work;
  return rates.peek - rates.pop <= MAX_SHIFTED && rates.pop <= MAX_RUN_RATE &&
         rates.push <= MAX_RUN_RATE &&
         stream_weight(lowering, actor->node->stream) <=
             (is_serial(actor) ? MAX_SERIAL_WEIGHT : MAX_STATELESS_WEIGHT);
}

static const Circuit *find_loop(Lowering *lowering, int first) {
  const Graph *graph = lowering->module->graph;
  int last = graph->actors.items[first].last;
  if (!starts_loop(&graph->actors.items[first]) || last - first >= MAX_LOOP_ACTORS)
    return NULL;
  for (int index = first; index <= last; index++)
    if (!can_take_part(lowering, &graph->actors.items[index]))
      return NULL;
  return schedule_circuit(lowering, first, last);
}

// A run begins and ends with a serial filter or a fan, so that stateless neighbours keep their
// lanes.
static const Circuit *find_run(Lowering *lowering, int first) {
  const Graph *graph = lowering->module->graph;
  const Actor *actors = graph->actors.items;
  if (actors[first].kind == ACTOR_FILTER && !is_serial(&actors[first]))
    return NULL;
  int serial_counts[MAX_RUN_ACTORS];
  int length = 0;
  for (int weight = 0, serial = 0; length < MAX_RUN_ACTORS && first + length < graph->actors.count;
       length++) {
    const Actor *actor = &actors[first + length];
    if (!can_take_part(lowering, actor) || !is_light(lowering, actor) ||
        actor->part != actors[first].part)
      break;
    weight += actor->kind == ACTOR_FILTER ? stream_weight(lowering, actor->node->stream) : 0;
    if (weight > MAX_RUN_WEIGHT)
      break;
    serial += is_serial(actor) || starts_loop(actor);
    serial_counts[length] = serial;
  }
  for (; length > 1 && serial_counts[length - 1] > 1; length--) {
    const Actor *last = &actors[first + length - 1];
    int output = last->outputs.items[0].channel;
    bool ends_well = is_serial(last) || last->kind == ACTOR_JOIN ||
                     (output != NO_CHANNEL && graph->channels.items[output].is_back_edge);
    const Circuit *run = ends_well ? schedule_circuit(lowering, first, first + length - 1) : NULL;
    if (run)
      return run;
  }
  return NULL;
}

void find_circuits(Lowering *lowering) {
  int count = lowering->module->graph->actors.count;
  for (int first = 0; first < count && lowering->module->options.optimise; first++) {
    const Circuit *circuit = find_run(lowering, first);
    if (!circuit)
      circuit = find_loop(lowering, first);
    if (!circuit)
      continue;
    for (int index = first; index <= circuit->last; index++)
      lowering->circuits[index] = circuit;
    first = circuit->last;
  }
}

void merge_circuits(Lowering *lowering) {
  Module *module = lowering->module;
  int kept = 0;
  FOR_EACH(cluster, module->clusters) {
    const Circuit *circuit = lowering->circuits[cluster.first];
    if (circuit && cluster.first != circuit->first)
      continue;
    if (circuit) {
      cluster.last = circuit->last;
      cluster.initial_firings = circuit->initial_firings;
      cluster.steady_firings = circuit->steady_firings;
      cluster.name = name_cluster(lowering, &cluster);
    }
    module->clusters.items[kept++] = cluster;
  }
  module->clusters.count = kept;
}
