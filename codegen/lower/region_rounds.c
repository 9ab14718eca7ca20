// Whether a region may fire as one. Its actors would pass on whatever they can compute from a part
// of a firing's window, at the end of the input or from a live pipe. So that part must yield
// nothing, or nothing that can be used, or never occur.
#include "codegen/lower/region.h"

#define ENDLESS_ITEMS (INT64_MAX / 4)

static int64_t least(int64_t left, int64_t right) {
  return left < right ? left : right;
}

static int64_t round_items(const Port *ports, int count) {
  int64_t total = 0;
  for (int i = 0; i < count; i++)
    total += ports[i].channel == NO_CHANNEL ? 0 : ports[i].weight;
  return total;
}

static int64_t product(int64_t count, int64_t factor) {
  return factor && count >= ENDLESS_ITEMS / factor ? ENDLESS_ITEMS : count * factor;
}

// The firings of a filter, or the single items of any other actor, that the supply allows.
static int64_t steps_allowed(const Actor *actor, const int64_t *supply) {
  int64_t steps = ENDLESS_ITEMS;
  int64_t total = round_items(actor->inputs.items, actor->inputs.count);
  int64_t start = 0;
  FOR_EACH(port, actor->inputs) {
    if (port.channel == NO_CHANNEL)
      continue;
    int64_t items = supply[port.channel];
    if (actor->kind == ACTOR_FILTER)
      items = items < lookahead(actor) ? 0 : (items - lookahead(actor)) / port.weight;
    else if (actor->kind == ACTOR_JOIN)
      items = product(items / port.weight, total) + start + items % port.weight;
    steps = least(steps, items);
    start += port.weight;
  }
  return steps;
}

static void pass_on(const Actor *actor, int64_t steps, int64_t *supply) {
  int64_t total = round_items(actor->outputs.items, actor->outputs.count);
  int64_t start = 0;
  FOR_EACH(port, actor->outputs) {
    if (port.channel == NO_CHANNEL)
      continue;
    int64_t items = actor->kind == ACTOR_FILTER ? product(steps, port.weight) : steps;
    if (actor->kind == ACTOR_SPLIT && total > 0)
      items = steps / total * port.weight +
              least(steps % total > start ? steps % total - start : 0, port.weight);
    supply[port.channel] = items;
    start += port.weight;
  }
}

// The filter at the channel's end, if all its firings have the same rates.
static const Node *steady_filter(Lowering *lowering, int index) {
  if (index == OUTSIDE)
    return NULL;
  const Actor *actor = &lowering->module->graph->actors.items[index];
  const Stream *stream = actor->node->stream;
  bool is_steady = actor->kind == ACTOR_FILTER && !stream->prework.function &&
                   !stream->finish.function && !input_is_dynamic(&stream->work) &&
                   !stream->work.push_is_dynamic;
  return is_steady ? actor->node : NULL;
}

static bool has_finish(const Graph *graph) {
  FOR_EACH(actor, graph->actors) {
    if (actor.kind == ACTOR_FILTER && actor.node->stream->finish.function)
      return true;
  }
  return false;
}

// Whether the program runs only in whole steady states, and each of those in whole firings.
static bool has_only_whole_rounds(const Graph *graph, const Region *region) {
  if (has_finish(graph))
    return false;
  FOR_EACH(channel, graph->channels) {
    if (channel.producer == OUTSIDE || channel.is_back_edge || channel.is_dynamic)
      return false;
  }
  FOR_EACH(file, graph->files) {
    if (!graph->actors.items[file].inputs.count)
      return false;
  }
  for (int index = region->first; index <= region->last; index++) {
    const Actor *actor = &graph->actors.items[index];
    if (actor->initial_firings !=
        actor->steady_firings / region->steady_firings * region->initial_firings)
      return false;
  }
  return true;
}

// Under `-i N` the region stops after whole firings, so it may give a few more items than its last
// actor would. A consumer that is under the same limit leaves them, unless a finish lifts that
// limit or looks at what remains.
static bool may_give_too_much(const Graph *graph, const Region *region) {
  const Actor *last = &graph->actors.items[region->last];
  if (last->initial_firings % (last->steady_firings / region->steady_firings) == 0)
    return false;
  int consumer = graph->channels.items[last->outputs.items[0].channel].consumer;
  return has_finish(graph) || consumer == OUTSIDE ||
         graph->actors.items[consumer].part != last->part;
}

// The items that the region's actors give for so many.
static int64_t yield_of(const Actor *actors, const Region *region, int items, int64_t *supply) {
  supply[actors[region->first].inputs.items[0].channel] = items;
  for (int index = region->first; index <= region->last; index++)
    pass_on(&actors[index], steps_allowed(&actors[index], supply), supply);
  return supply[actors[region->last].outputs.items[0].channel];
}

bool fires_whole(Lowering *lowering, const Region *region, int64_t *supply) {
  const Graph *graph = lowering->module->graph;
  if (may_give_too_much(graph, region))
    return false;
  const Actor *actors = graph->actors.items;
  int entry = actors[region->first].inputs.items[0].channel;
  int exit = actors[region->last].outputs.items[0].channel;
  Rates rates = region->rates;
  int64_t early = yield_of(actors, region, rates.peek - 1, supply);
  if (early == 0)
    return true;
  if (early >= rates.push) // whole firings come out before their windows are full
    return false;
  const Node *consumer = steady_filter(lowering, graph->channels.items[exit].consumer);
  if (consumer && consumer->work.pop % rates.push == 0 && consumer->work.peek % rates.push == 0)
    return true;
  const Node *producer = steady_filter(lowering, graph->channels.items[entry].producer);
  // A source inside may give items even where none of the next window comes.
  bool is_fed_whole =
      producer && producer->work.push % rates.pop == 0 && yield_of(actors, region, 0, supply) == 0;
  return rates.peek == rates.pop && graph->routes.count == 0 &&
         (is_fed_whole || has_only_whole_rounds(graph, region));
}
