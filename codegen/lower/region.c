// Finding regions.
#include "codegen/lower/region.h"

#include "lang/graph/meter.h"

enum {
  MAX_FIRING_BYTES = 512 * 1024, // of its window, of its output, and of its stores
  MAX_STREAMS = 48,              // different filters, whose code goes into one function
  CAREFUL_ATTEMPTS = 6           // after this many ends have failed, the length is halved
};

typedef struct Finder {
  Lowering *lowering;
  const Graph *graph;
  Arena *arena; // lasts for the search
  int first, entry;
  LIST(int) ends; // actors after which one channel carries everything
  LIST(const Stream *) streams;
} Finder;

static bool has_one_width(const Type *type, int *bytes) {
  type = type_element(type);
  if (type->kind == TYPE_STRUCT) {
    FOR_EACH(member, type->structure.members) {
      if (!has_one_width(member.type, bytes))
        return false;
    }
    return true;
  }
  if (*bytes == 0 && type->kind == TYPE_NUMBER)
    *bytes = scalar_info[type->number.scalar].bytes;
  return type->kind == TYPE_NUMBER && *bytes == scalar_info[type->number.scalar].bytes;
}

static bool fits_lanes(Lowering *lowering, const Channel *channel) {
  int bytes = 0;
  return type_is_plain(channel->type) && has_one_width(channel->type, &bytes) &&
         type_bytes(lowering, channel->type) > 0 && !channel->is_back_edge;
}

static bool ports_fit(const Finder *finder, const Port *ports, int count) {
  for (int i = 0; i < count; i++)
    if (ports[i].channel != NO_CHANNEL &&
        (ports[i].weight == 0 ||
         !fits_lanes(finder->lowering, &finder->graph->channels.items[ports[i].channel])))
      return false;
  return true;
}

static bool can_join(Finder *finder, const Actor *actor) {
  const Stream *stream = actor->node->stream;
  if (!is_ordinary(finder->lowering, actor) || actor->steady_firings == 0 ||
      actor->part != finder->graph->actors.items[finder->first].part ||
      !ports_fit(finder, actor->inputs.items, actor->inputs.count) ||
      !ports_fit(finder, actor->outputs.items, actor->outputs.count))
    return false;
  if (actor->kind != ACTOR_FILTER || actor->node->moves)
    return true;
  if (has_state(actor) || stream->prework.function ||
      stream_traits(finder->lowering, stream) & (TRAIT_PRINTS | TRAIT_FORALL))
    return false;
  FOR_EACH(known, finder->streams) {
    if (known == stream && !actor->node->needs_startup) // options keep instances from sharing code
      return true;
  }
  APPEND(finder->arena, finder->streams, stream);
  return finder->streams.count <= MAX_STREAMS;
}

// Whether the channel carries the region's input itself. Only there may a filter peek ahead.
static bool is_entry(const Finder *finder, int channel) {
  while (channel != finder->entry) {
    const Actor *producer =
        &finder->graph->actors.items[finder->graph->channels.items[channel].producer];
    if (producer->kind != ACTOR_DUPLICATE || !producer->inputs.count)
      return false;
    channel = producer->inputs.items[0].channel;
    if (channel == NO_CHANNEL)
      return false;
  }
  return true;
}

static void find_ends(Finder *finder) {
  const Graph *graph = finder->graph;
  int open_channels = 1;
  int open_splitjoins = 0;
  for (int index = finder->first; index < graph->actors.count; index++) {
    const Actor *actor = &graph->actors.items[index];
    if (!can_join(finder, actor) || (lookahead(actor) > 0 && actor->node->work.pop == 0))
      return;
    FOR_EACH(port, actor->inputs) {
      if (port.channel == NO_CHANNEL)
        continue;
      if (port.channel != finder->entry &&
          graph->channels.items[port.channel].producer < finder->first)
        return;
      if (lookahead(actor) > 0 && !is_entry(finder, port.channel))
        return;
      open_channels--;
    }
    FOR_EACH(port, actor->outputs)
      open_channels += port.channel != NO_CHANNEL;
    open_splitjoins += actor->kind == ACTOR_JOIN ? -1 : actor->kind != ACTOR_FILTER;
    if (open_splitjoins < 0 || (open_splitjoins == 0 && open_channels == 0))
      return;
    if (open_splitjoins == 0 && open_channels == 1 &&
        (index > finder->first || (actor->node->moves && has_state(actor))) &&
        actor->outputs.count == 1 && actor->outputs.items[0].channel != NO_CHANNEL)
      APPEND(finder->arena, finder->ends, index);
  }
}

// ---- Choosing the end ----

// Returns how often each actor fires, or NULL if that is too often.
static const int *find_rates(const Finder *finder, Region *region) {
  const Actor *actors = finder->graph->actors.items;
  int peeks = 0;
  for (int index = region->first; index <= region->last; index++) {
    region->steady_firings = common_divisor(actors[index].steady_firings, region->steady_firings);
    peeks = lookahead(&actors[index]) > peeks ? lookahead(&actors[index]) : peeks;
  }
  if (region->steady_firings < 1)
    return NULL;
  int *firings = NEW_ARRAY(finder->arena, int, region->last - region->first + 1);
  for (int index = region->first; index <= region->last; index++) {
    int64_t count = actors[index].steady_firings / region->steady_firings;
    if (count > MAX_FIRING_BYTES)
      return NULL;
    firings[index - region->first] = (int)count;
  }
  const Actor *last = &actors[region->last];
  int64_t last_firings = firings[region->last - region->first];
  int64_t pop = (int64_t)firings[0] * actors[region->first].inputs.items[0].weight;
  int64_t push = last_firings * last->outputs.items[0].weight;
  if (last_firings < 1 ||
      pop + peeks > MAX_FIRING_BYTES / type_bytes(finder->lowering, region->input) ||
      push > MAX_FIRING_BYTES / type_bytes(finder->lowering, region->output))
    return NULL;
  region->rates = (Rates){(int)pop + peeks, (int)pop, (int)push};
  region->initial_firings = (last->initial_firings + last_firings - 1) / last_firings;
  return firings;
}

static const Region *choose_end(const Finder *finder) {
  Lowering *lowering = finder->lowering;
  const Graph *graph = finder->graph;
  int64_t *supply = NEW_ARRAY(finder->arena, int64_t, graph->channels.count);
  int failures = 0;
  for (int at = finder->ends.count - 1; at >= 0; at--) {
    const Actor *last = &graph->actors.items[finder->ends.items[at]];
    Region region = {.first = finder->first,
                     .last = finder->ends.items[at],
                     .input = graph->channels.items[finder->entry].type,
                     .output = graph->channels.items[last->outputs.items[0].channel].type};
    const int *firings = find_rates(finder, &region);
    if (!firings || !fires_whole(lowering, &region, supply))
      continue;
    if (trace_items(lowering, lowering->arena, &region, firings) &&
        place_items(lowering, lowering->arena, &region) <= 2 * MAX_FIRING_BYTES)
      return arena_copy(lowering->arena, &region, sizeof region);
    if (++failures > CAREFUL_ATTEMPTS)
      at = (at + 1) / 2;
  }
  return NULL;
}

const Region *find_region(Lowering *lowering, int first) {
  const Graph *graph = lowering->module->graph;
  const Actor *actor = &graph->actors.items[first];
  if (actor->kind == ACTOR_JOIN || !actor->inputs.count ||
      actor->inputs.items[0].channel == NO_CHANNEL)
    return NULL;
  Finder finder = {.lowering = lowering,
                   .graph = graph,
                   .arena = arena_create(),
                   .first = first,
                   .entry = actor->inputs.items[0].channel};
  find_ends(&finder);
  const Region *region = finder.ends.count ? choose_end(&finder) : NULL;
  arena_destroy(finder.arena);
  return region;
}
