// Filter fusion. Neighbouring actors become one when each firing of the first sets off whole
// firings of the others and leaves nothing between them. The fused actor then delivers the same
// items from any finite input, and its foralls meet in one routine, where they can fuse too.
// Stateless filters on numbers fuse further, as a region.
#include "codegen/lower/region.h"

#include <string.h>

// Each firing in a cluster is a copy of the filter's code.
enum { MAX_FIRINGS = 48, MAX_REPEATS = 4, MAX_ITEMS = 64 };
enum { MAX_NAME_LENGTH = 120 };

static bool prints(Lowering *lowering, const Actor *actor) {
  if (actor->kind != ACTOR_FILTER)
    return false;
  const Stream *stream = actor->node->stream;
  const Function *prework = stream->prework.function;
  return uses_of_statement(lowering->uses, stream->work.function->body)->prints ||
         (prework && uses_of_statement(lowering->uses, prework->body)->prints);
}

static bool can_fuse(Lowering *lowering, const Actor *actor) {
  FOR_EACH(port, actor->inputs) {
    if (port.channel == NO_CHANNEL || port.weight == 0)
      return false;
  }
  FOR_EACH(port, actor->outputs) {
    if (port.channel == NO_CHANNEL || port.weight == 0)
      return false;
  }
  if (actor->kind == ACTOR_FILTER && actor->node->stream->prework.function)
    return false;
  return is_ordinary(lowering, actor) && !prints(lowering, actor);
}

// How often `actor` fires on exactly the waiting items, or 0 if it cannot.
static int firings_on(const Graph *graph, const Actor *actor, const int *waiting) {
  int firings = 0;
  if (actor->kind == ACTOR_FILTER && actor->node->work.peek != actor->node->work.pop)
    return 0;
  FOR_EACH(port, actor->inputs) {
    int items = waiting[port.channel];
    if (items == 0 || items > MAX_ITEMS || items % port.weight ||
        (firings && firings != items / port.weight))
      return 0;
    // Plain items are parallel across firings, which a serial neighbour would put an end to.
    const Channel *channel = &graph->channels.items[port.channel];
    if (type_is_plain(channel->type) &&
        (has_state(actor) || has_state(&graph->actors.items[channel->producer])))
      return 0;
    firings = items / port.weight;
  }
  return actor->kind == ACTOR_FILTER && firings > MAX_REPEATS ? 0 : firings;
}

// One stage cannot keep both an `on cpu` and an `on gpu`.
static bool mixes_devices(const Graph *graph, int first, int last) {
  unsigned devices = 0;
  for (int i = first; i <= last; i++)
    devices |= 1U << graph->actors.items[i].node->device;
  return devices >> DEVICE_CPU & devices >> DEVICE_GPU & 1;
}

static void grow(Lowering *lowering, Cluster *cluster, int *waiting) {
  const Graph *graph = lowering->module->graph;
  const Actor *entry = &graph->actors.items[cluster->first];
  int open_channels = 0;
  int total = 0;
  int reached = cluster->first;
  for (; reached < graph->actors.count; reached++) {
    const Actor *actor = &graph->actors.items[reached];
    if (!can_fuse(lowering, actor) || mixes_devices(graph, cluster->first, reached))
      break;
    int firings = actor == entry ? 1 : firings_on(graph, actor, waiting);
    total += firings;
    if (!firings || total > MAX_FIRINGS ||
        actor->initial_firings != firings * entry->initial_firings)
      break;
    if (actor != entry) {
      APPEND(lowering->arena, cluster->firings, firings);
      open_channels -= actor->inputs.count;
    }
    FOR_EACH(port, actor->outputs)
      waiting[port.channel] = port.weight > MAX_ITEMS ? port.weight : firings * port.weight;
    open_channels += actor->outputs.count;
    if (open_channels == actor->outputs.count && open_channels <= 1)
      cluster->last = reached;
  }
  for (int i = cluster->first; i < reached; i++)
    FOR_EACH(port, graph->actors.items[i].outputs)
      waiting[port.channel] = 0;
}

const char *name_cluster(Lowering *lowering, const Cluster *cluster) {
  const Actor *actors = lowering->module->graph->actors.items;
  const char *name = NULL;
  for (int i = cluster->first; i <= cluster->last; i++) {
    const char *own = actors[i].node->stream->name;
    if (actors[i].kind != ACTOR_FILTER)
      continue;
    if (name && strlen(name) > MAX_NAME_LENGTH)
      return arena_format(lowering->arena, "%s+...", name);
    name = arena_format(lowering->arena, "%s%s%s", name ? name : "", name ? "+" : "", own);
  }
  return name ? name : actors[cluster->first].node->stream->name;
}

static void fuse(Lowering *lowering, Cluster *cluster, int *waiting) {
  const Region *region = find_region(lowering, cluster->first);
  if (region && mixes_devices(lowering->module->graph, cluster->first, region->last))
    region = NULL;
  cluster->region = region;
  ActorKind kind = lowering->module->graph->actors.items[cluster->first].kind;
  if (region) {
    cluster->last = region->last;
    cluster->initial_firings = region->initial_firings;
    cluster->steady_firings = region->steady_firings;
  } else if (kind == ACTOR_FILTER || kind == ACTOR_DUPLICATE) {
    // A round-robin splitter passes on part of a round when the input ends, so it cannot lead.
    grow(lowering, cluster, waiting);
  }
}

void find_clusters(Lowering *lowering) {
  Module *module = lowering->module;
  const Graph *graph = module->graph;
  int *waiting = NEW_ARRAY(lowering->arena, int, graph->channels.count);
  for (int first = 0; first < graph->actors.count;) {
    const Actor *entry = &graph->actors.items[first];
    Cluster cluster = {.first = first, .last = first, .prints = prints(lowering, entry)};
    APPEND(lowering->arena, cluster.firings, 1);
    cluster.initial_firings = entry->initial_firings;
    cluster.steady_firings = entry->steady_firings;
    if (module->options.optimise)
      fuse(lowering, &cluster, waiting);
    cluster.name = name_cluster(lowering, &cluster);
    APPEND(lowering->arena, module->clusters, cluster);
    first = cluster.last + 1;
  }
}
