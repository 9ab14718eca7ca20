// A routine for each cluster: its actors' firings one after another, in a loop over its own
// firings where its items are plain. With no state, that loop is a forall.
#include "codegen/lower/region.h"

enum {
  // Firings this large that have foralls are parallel inside, and few of them make a batch.
  LARGE_FIRING_BYTES = 64 * 1024,
  HUGE_FIRING_BYTES = 1 << 20 // no others are run side by side
};

// Where a channel's items are, and how far the firings so far have come.
struct ClusterQueue {
  const Place *items;
  Value *start;
  int read, written;
};

typedef struct Firings {
  Lowering *lowering;
  ClusterQueue *queues; // of each channel
  Value *firing;        // the index of a forall over firings, or NULL
} Firings;

void fire_work(Lowering *lowering, const Function *function, Tape *input, Tape *output) {
  lowering->input = input;
  lowering->output = output;
  lower_body(lowering, function, NULL);
  if (input)
    tape_close(lowering, input, "pops");
  if (output)
    tape_close(lowering, output, "pushes");
}

Scope *copy_scope(Lowering *lowering, const Scope *scope) {
  const Stream *stream = scope->node->stream;
  Scope *copy = arena_copy(lowering->arena, scope, sizeof *scope);
  copy->parameters = arena_copy(lowering->arena, scope->parameters,
                                sizeof(const Place *) * stream->parameters.count);
  copy->fields =
      arena_copy(lowering->arena, scope->fields, sizeof(const Place *) * stream->fields.count);
  return copy;
}

static Value *position_in(Lowering *lowering, const ClusterQueue *queue, int *moved, int count) {
  Value *offset = value_int(lowering->values, *moved);
  *moved += count;
  return value_binary(lowering->values, OP_ADD, queue->start, offset);
}

static ClusterQueue *queue_at(const Firings *firings, const Port *ports, int count) {
  return count && ports[0].channel != NO_CHANNEL ? &firings->queues[ports[0].channel] : NULL;
}

static Tape *open_side(Lowering *lowering, ClusterQueue *queue, const Type *type, bool is_output,
                       int window, int rate) {
  if (type->kind == TYPE_VOID)
    return NULL;
  if (!queue) // a branch of weight zero, which never fires
    return tape_open(lowering, tape_items(lowering, type, window, NULL),
                     value_int(lowering->values, 0), window, rate);
  Value *start = position_in(lowering, queue, is_output ? &queue->written : &queue->read, rate);
  return tape_open(lowering, queue->items, start, window, rate);
}

static void fire_filter(Firings *firings, int index, bool is_prework) {
  Lowering *lowering = firings->lowering;
  const Actor *actor = &lowering->module->graph->actors.items[index];
  const Node *node = actor->node;
  const Function *function = (is_prework ? node->stream->prework : node->stream->work).function;
  Rates rates = is_prework ? node->prework : node->work;
  lowering->scope = lowering->scopes[index];
  if (!is_prework && node->temporaries.count)
    lowering->scope = scope_with_temporaries(lowering, lowering->scope);
  if (firings->firing && node->counters.count)
    lowering->scope = scope_at_firing(lowering, lowering->scope, firings->firing);
  lowering->builder.location = function->location;
  lowering->builder.filter = node->label;
  Tape *input = open_side(lowering, queue_at(firings, actor->inputs.items, actor->inputs.count),
                          node->input, false, rates.peek, rates.pop);
  fire_work(lowering, function, input,
            open_side(lowering, queue_at(firings, actor->outputs.items, actor->outputs.count),
                      node->output, true, rates.push, rates.push));
}

static const Place *next_item(Lowering *lowering, const ClusterQueue *queue, int *moved) {
  return place_index(lowering, queue->items, position_in(lowering, queue, moved, 1), (Location){0});
}

static void fire_fan(Firings *firings, const Actor *actor) {
  Lowering *lowering = firings->lowering;
  bool joins = actor->kind == ACTOR_JOIN;
  ClusterQueue *trunk = &firings->queues[(joins ? actor->outputs : actor->inputs).items[0].channel];
  FOR_EACH(port, *(joins ? &actor->inputs : &actor->outputs)) {
    ClusterQueue *from = joins ? &firings->queues[port.channel] : trunk;
    ClusterQueue *to = joins ? trunk : &firings->queues[port.channel];
    if (actor->kind == ACTOR_DUPLICATE && port_at > 0)
      from->read--;
    for (int i = 0; i < port.weight; i++)
      place_assign(lowering, next_item(lowering, to, &to->written),
                   next_item(lowering, from, &from->read));
  }
}

static void fire_cluster(Firings *firings, const Cluster *cluster, bool is_prework) {
  Lowering *lowering = firings->lowering;
  const Graph *graph = lowering->module->graph;
  for (int index = cluster->first; index <= cluster->last; index++) {
    const Actor *actor = &graph->actors.items[index];
    int count = cluster->firings.items[index - cluster->first];
    for (int i = 0; index < cluster->last && i < actor->outputs.count; i++) {
      Port port = actor->outputs.items[i];
      const Type *type = graph->channels.items[port.channel].type;
      firings->queues[port.channel] =
          (ClusterQueue){.items = tape_items(lowering, type, count * port.weight, NULL),
                         .start = value_int(lowering->values, 0)};
    }
    for (int i = 0; i < count; i++) {
      if (actor->kind == ACTOR_FILTER)
        fire_filter(firings, index, is_prework);
      else
        fire_fan(firings, actor);
    }
  }
}

// Opens the caller's tape, and returns whether a call may cover many firings.
static bool open_outside(Firings *firings, ClusterQueue *queue, const char *side, int window) {
  Lowering *lowering = firings->lowering;
  if (!queue)
    return true;
  const Type *type = lowering->module->graph->channels.items[queue - firings->queues].type;
  *queue = (ClusterQueue){.items = tape_items(lowering, type, window, side)};
  queue->start = type_is_plain(type) ? tape_offset(lowering, side) : value_int(lowering->values, 0);
  return type_is_plain(type);
}

static int64_t firing_bytes(const Firings *firings, const ClusterQueue *queue, int rate) {
  return queue ? firings->lowering->module->layouts.items[queue - firings->queues].bytes * rate : 0;
}

static void step_queue(Firings *firings, ClusterQueue *queue, Value *firing, int rate, int window) {
  Values *values = firings->lowering->values;
  if (!queue)
    return;
  queue->start = value_binary(values, OP_ADD, queue->start,
                              value_binary(values, OP_MULTIPLY, firing, value_int(values, rate)));
  if (firings->firing) {
    queue->items->holder->array->firing_items = rate;
    queue->items->holder->array->window_items = window;
  }
}

static bool is_parallel(Lowering *lowering, const Cluster *cluster, int64_t bytes) {
  const Graph *graph = lowering->module->graph;
  bool may_count = cluster->first == cluster->last && lowering->module->options.optimise;
  for (int index = cluster->first; index <= cluster->last; index++) {
    const Actor *actor = &graph->actors.items[index];
    if (has_state(actor) && changes_fields(lowering, actor->node->stream->work.function) &&
        !(may_count && only_counts(actor)))
      return false;
    if (bytes >= LARGE_FIRING_BYTES && actor->kind == ACTOR_FILTER &&
        stream_traits(lowering, actor->node->stream) & TRAIT_FORALL)
      return false;
    FOR_EACH(port, actor->outputs) {
      if (port.channel != NO_CHANNEL && !type_is_plain(graph->channels.items[port.channel].type))
        return false;
    }
  }
  return !cluster->prints && bytes <= HUGE_FIRING_BYTES;
}

static void fire_repeatedly(Firings *firings, const Cluster *cluster, ClusterQueue *input,
                            ClusterQueue *output) {
  Lowering *lowering = firings->lowering;
  Rates rates = cluster->rates;
  lowering->is_in_firings = is_parallel(lowering, cluster,
                                        firing_bytes(firings, input, rates.pop) +
                                            firing_bytes(firings, output, rates.push));
  Cell *cell = new_cell(lowering->module, "count", HOME_EXTERNAL, SCALAR_INT);
  cell->range.low = 0;
  Value *count = build_get(&lowering->builder, cell);
  Value *firing;
  Builder outside =
      enter_loop(&lowering->builder, lowering->is_in_firings ? DO_FORALL : DO_LOOP, count, &firing);
  if (lowering->is_in_firings) {
    firings->firing = firing;
    last_instruction(outside.block)->array = output ? output->items->holder->array : NULL;
  }
  step_queue(firings, input, firing, rates.pop, rates.peek);
  step_queue(firings, output, firing, rates.push, rates.push);
  if (cluster->region && input && output)
    fire_region(lowering, cluster->region, (Tape){.items = input->items, .start = input->start},
                (Tape){.items = output->items, .start = output->start});
  else
    fire_cluster(firings, cluster, false);
  lowering->builder = outside;
  if (firings->firing && cluster->first == cluster->last)
    advance_counters(lowering, lowering->scopes[cluster->first], count);
  lowering->is_in_firings = false;
}

static Routine *lower_cluster(Lowering *lowering, const Cluster *cluster, bool is_prework) {
  Firings firings = {.lowering = lowering, .queues = lowering->queues};
  const Actor *first = &lowering->module->graph->actors.items[cluster->first];
  const Actor *last = &lowering->module->graph->actors.items[cluster->last];
  Rates rates = is_prework ? first->node->prework : cluster->rates;
  Routine *routine =
      begin_routine(lowering, ROUTINE_FIRE, is_prework ? "prework" : "work", cluster->name);
  lowering->builder.location = first->node->stream->location;
  lowering->builder.filter = cluster->name;
  ClusterQueue *input = queue_at(&firings, first->inputs.items, first->inputs.count);
  ClusterQueue *output = queue_at(&firings, last->outputs.items, last->outputs.count);
  bool repeats = open_outside(&firings, input, "input", rates.peek);
  repeats &= open_outside(&firings, output, "output", rates.push);
  lowering->is_in_firings = false;
  if (repeats && !is_prework)
    fire_repeatedly(&firings, cluster, input, output);
  else
    fire_cluster(&firings, cluster, is_prework);
  return routine;
}

static Rates cluster_rates(const Graph *graph, const Cluster *cluster) {
  const Actor *first = &graph->actors.items[cluster->first];
  const Actor *last = &graph->actors.items[cluster->last];
  Rates rates = first->kind == ACTOR_FILTER ? first->node->work : (Rates){1, 1, 0};
  if (first != last)
    rates.push = last->outputs.count ? last->outputs.items[0].weight *
                                           cluster->firings.items[cluster->last - cluster->first]
                                     : 0;
  return rates;
}

void lower_static_cluster(Lowering *lowering, Cluster *cluster) {
  const Graph *graph = lowering->module->graph;
  const Actor *first = &graph->actors.items[cluster->first];
  if (!lowering->queues)
    lowering->queues = NEW_ARRAY(lowering->arena, ClusterQueue, graph->channels.count);
  cluster->rates = cluster->region ? cluster->region->rates : cluster_rates(graph, cluster);
  cluster->work = lower_cluster(lowering, cluster, false);
  if (first->kind == ACTOR_FILTER && first->node->stream->prework.function)
    cluster->prework = lower_cluster(lowering, cluster, true);
}
