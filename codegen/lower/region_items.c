// Following each item through one firing of a region.
#include "codegen/lower/region.h"

#include <string.h>

enum {
  MAX_MOVED_ITEMS = 4 << 20, // over all channels
  MAX_READ_ITEMS = 1 << 20,  // over all windows, whose positions may become tables
  // A filter that looks this far ahead is fastest by itself, where its own firings overlap.
  FAR_LOOKAHEAD = 12,
  MAX_OVERLAPPING_STEPS = 2
};

typedef struct Tracer {
  Arena *arena;
  const Graph *graph;
  Region *region;
  const int **items; // of each channel
  int64_t moved;
} Tracer;

// Returns room for the items that an actor puts on a port, or NULL if there are too many.
static int *open_port(Tracer *tracer, Port port, int firings) {
  tracer->moved += (int64_t)port.weight * firings;
  if (tracer->moved > MAX_MOVED_ITEMS)
    return NULL;
  int *items = NEW_ARRAY(tracer->arena, int, (size_t)port.weight *firings);
  tracer->items[port.channel] = items;
  return items;
}

static bool trace_filter(Tracer *tracer, int index, int firings) {
  Region *region = tracer->region;
  const Actor *actor = &tracer->graph->actors.items[index];
  const Node *node = actor->node;
  if (!actor->outputs.count || actor->outputs.items[0].channel == NO_CHANNEL)
    return true;
  bool has_input = actor->inputs.count && actor->inputs.items[0].channel != NO_CHANNEL;
  const int *window = has_input ? tracer->items[actor->inputs.items[0].channel] : NULL;
  int *pushed = open_port(tracer, actor->outputs.items[0], firings);
  if (!pushed || (!window && node->work.peek > 0))
    return false;
  for (int firing = 0; firing < firings; firing++) {
    bool moves = node->moves && window;
    if (!moves)
      APPEND(tracer->arena, region->steps,
             (Step){.actor = index, .window = window, .first_pushed = region->item_count});
    for (int i = 0; i < node->work.push; i++)
      *pushed++ = moves ? window[node->moves[i]] : region->item_count++;
    window = window ? window + node->work.pop : NULL;
  }
  return true;
}

static bool trace_round_robin(Tracer *tracer, const Actor *actor, int firings) {
  bool joins = actor->kind == ACTOR_JOIN;
  const Port *trunk = joins ? actor->outputs.items : actor->inputs.items;
  if (!(joins ? actor->outputs.count : actor->inputs.count) || trunk->channel == NO_CHANNEL)
    return true;
  int *joined = joins ? open_port(tracer, *trunk, firings) : NULL;
  size_t start = 0;
  FOR_EACH(port, *(joins ? &actor->inputs : &actor->outputs)) {
    if (port.channel == NO_CHANNEL)
      continue;
    int *target = joins ? joined : open_port(tracer, port, firings);
    if (!target)
      return false;
    const int *source = tracer->items[joins ? port.channel : trunk->channel];
    for (size_t firing = 0; firing < (size_t)firings; firing++) {
      size_t on_trunk = firing * trunk->weight + start;
      size_t on_branch = firing * port.weight;
      memcpy(target + (joins ? on_trunk : on_branch), source + (joins ? on_branch : on_trunk),
             sizeof *target * port.weight);
    }
    start += port.weight;
  }
  return true;
}

static bool trace_actor(Tracer *tracer, int index, int firings) {
  const Actor *actor = &tracer->graph->actors.items[index];
  if (actor->kind == ACTOR_FILTER)
    return trace_filter(tracer, index, firings);
  if (actor->kind != ACTOR_DUPLICATE)
    return trace_round_robin(tracer, actor, firings);
  FOR_EACH(port, actor->outputs) {
    if (port.channel != NO_CHANNEL)
      tracer->items[port.channel] = tracer->items[actor->inputs.items[0].channel];
  }
  return true;
}

static bool drop_unneeded_steps(Tracer *tracer) {
  Region *region = tracer->region;
  bool *is_needed = NEW_ARRAY(tracer->arena, bool, region->item_count);
  for (int i = 0; i < region->rates.push; i++)
    is_needed[region->results[i]] = true;
  int kept = region->steps.count;
  int64_t reads = 0;
  for (int at = kept - 1; at >= 0 && reads <= MAX_READ_ITEMS; at--) {
    Step step = region->steps.items[at];
    Rates rates = tracer->graph->actors.items[step.actor].node->work;
    if (!memchr(is_needed + step.first_pushed, true, (size_t)rates.push))
      continue;
    step.reads_input = true;
    for (int i = 0; i < rates.peek; i++) {
      is_needed[step.window[i]] = true;
      step.reads_input &= step.window[i] < region->rates.peek;
    }
    reads += rates.peek;
    region->steps.items[--kept] = step;
  }
  region->steps.items = kept ? region->steps.items + kept : region->steps.items;
  region->steps.count = region->steps.capacity = region->steps.count - kept;
  return reads <= MAX_READ_ITEMS;
}

static bool serialises_windows(const Tracer *tracer) {
  const Region *region = tracer->region;
  for (int at = MAX_OVERLAPPING_STEPS; at < region->steps.count; at++) {
    int actor = region->steps.items[at].actor;
    Rates rates = tracer->graph->actors.items[actor].node->work;
    if (rates.peek - rates.pop >= FAR_LOOKAHEAD &&
        region->steps.items[at - MAX_OVERLAPPING_STEPS].actor == actor)
      return true;
  }
  return false;
}

bool trace_items(Lowering *lowering, Arena *arena, Region *region, const int *firings) {
  const Graph *graph = lowering->module->graph;
  Tracer tracer = {arena, graph, region, NEW_ARRAY(arena, const int *, graph->channels.count), 0};
  Port entry = {graph->actors.items[region->first].inputs.items[0].channel, region->rates.peek};
  int *input = open_port(&tracer, entry, 1);
  for (; input && region->item_count < entry.weight; region->item_count++)
    input[region->item_count] = region->item_count;
  for (int index = region->first; index <= region->last; index++)
    if (!trace_actor(&tracer, index, firings[index - region->first]))
      return false;
  region->results = tracer.items[graph->actors.items[region->last].outputs.items[0].channel];
  return drop_unneeded_steps(&tracer) && !serialises_windows(&tracer);
}
