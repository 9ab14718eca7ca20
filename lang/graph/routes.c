#include "lang/graph/routes.h"

#include "lang/graph/wiring.h"

#include <string.h>

typedef LIST(int) ActorList;

enum { BELOW_START = 1, ABOVE_END = 2, BETWEEN = BELOW_START | ABOVE_END };

// Marks the actors that items reach from `from`, or with ABOVE_END those that they reach it from.
static void spread(Arena *arena, const Graph *graph, unsigned char *marks, int from, int mark,
                   bool takes_back_edges) {
  ActorList found = {0};
  APPEND(arena, found, from);
  marks[from] |= mark;
  FOR_EACH(index, found) {
    const Actor *actor = &graph->actors.items[index];
    const Port *ports = mark == BELOW_START ? actor->outputs.items : actor->inputs.items;
    int count = mark == BELOW_START ? actor->outputs.count : actor->inputs.count;
    for (int port = 0; port < count; port++) {
      if (ports[port].channel == NO_CHANNEL)
        continue;
      const Channel *channel = &graph->channels.items[ports[port].channel];
      int next = mark == BELOW_START ? channel->consumer : channel->producer;
      if (next == OUTSIDE || (marks[next] & mark) || (channel->is_back_edge && !takes_back_edges))
        continue;
      marks[next] |= mark;
      APPEND(arena, found, next);
    }
  }
}

// The actors on the ways from one actor to another. Back edges count only if there is no other way.
typedef struct Ways {
  unsigned char *marks; // BETWEEN for those actors; NULL if there is no way
  bool takes_back_edges;
} Ways;

static Ways find_ways(Arena *arena, const Graph *graph, int start, int end) {
  for (int takes_back_edges = 0; takes_back_edges < 2; takes_back_edges++) {
    unsigned char *marks = NEW_ARRAY(arena, unsigned char, graph->actors.count);
    spread(arena, graph, marks, start, BELOW_START, takes_back_edges);
    if (!marks[end])
      continue;
    spread(arena, graph, marks, end, ABOVE_END, takes_back_edges);
    return (Ways){marks, takes_back_edges};
  }
  return (Ways){0};
}

static bool is_on_way(Ways ways, const Channel *channel) {
  return channel->producer != OUTSIDE && channel->consumer != OUTSIDE &&
         ways.marks[channel->producer] == BETWEEN && ways.marks[channel->consumer] == BETWEEN &&
         (ways.takes_back_edges || !channel->is_back_edge);
}

// Sets the route's direction. Returns why no message can take it, or NULL.
static const char *direct(Arena *scratch, const Graph *graph, Route *route) {
  if (route->sender == route->receiver)
    return "a filter cannot send to itself";
  Ways down = find_ways(scratch, graph, route->sender, route->receiver);
  Ways up = find_ways(scratch, graph, route->receiver, route->sender);
  if ((!down.marks && !up.marks) || (down.takes_back_edges && up.takes_back_edges))
    return "neither is upstream of the other";
  route->is_upstream = !down.marks || (up.marks && !up.takes_back_edges);
  if (route->is_upstream && route->latency < 0)
    return "the receiver is upstream, so the latency cannot be negative";
  FOR_EACH(channel, graph->channels)
    if (channel.is_dynamic && is_on_way(route->is_upstream ? up : down, &channel))
      return "a dynamic rate lies between them, so the time of delivery is not defined";
  return NULL;
}

static bool receives_from(const Node *node, int portal) {
  FOR_EACH(joined, node->portals)
    if (joined == portal)
      return true;
  return false;
}

static const Function *find_handler(const Stream *receiver, const Send *send) {
  FOR_EACH(handler, receiver->handlers)
    if (strcmp(handler->name, send->handler->name) == 0)
      return handler;
  return send->handler;
}

static bool add_route(Arena *arena, Diagnostics *diagnostics, Graph *graph, Route route) {
  const Node *sender = graph->actors.items[route.sender].node;
  const Node *receiver = graph->actors.items[route.receiver].node;
  route.handler = find_handler(receiver->stream, route.send);
  Arena *scratch = arena_create();
  const char *obstacle = direct(scratch, graph, &route);
  arena_destroy(scratch);
  APPEND(arena, graph->routes, route);
  if (!obstacle)
    return true;
  report_error(diagnostics, route.send->location, "%s cannot send this to %s: %s",
               node_name(arena, sender), node_name(arena, receiver), obstacle);
  report_note(diagnostics, node_location(receiver), "the receiver is added here");
  return false;
}

bool graph_route(Arena *arena, Diagnostics *diagnostics, Graph *graph) {
  ActorList receivers = {0};
  FOR_EACH(actor, graph->actors)
    if (actor.node->portals.count)
      APPEND(arena, receivers, actor_at);
  bool is_sound = true;
  FOR_EACH(actor, graph->actors) {
    FOR_EACH(send, actor.node->stream->sends) {
      Sending sending = actor.node->sendings[send->index];
      FOR_EACH(receiver, receivers)
        if (receives_from(graph->actors.items[receiver].node, sending.portal))
          is_sound &= add_route(arena, diagnostics, graph,
                                (Route){actor_at, receiver, send, .latency = sending.latency});
    }
  }
  return is_sound;
}

struct Need {
  const Graph *graph;
  const ChannelMeters *meters;
  int start, end;
  bool takes_back_edges;
  LIST(int) channels; // on the ways, with the last consumer's first
  int64_t *steps;     // for each actor
};

Need *need_create(Arena *arena, const Graph *graph, const ChannelMeters *meters,
                  const Route *route) {
  Need *need = NEW(arena, Need);
  *need = (Need){graph, meters, .start = route->is_upstream ? route->receiver : route->sender,
                 .end = route->is_upstream ? route->sender : route->receiver,
                 .steps = NEW_ARRAY(arena, int64_t, graph->actors.count)};
  Ways ways = find_ways(arena, graph, need->start, need->end);
  need->takes_back_edges = ways.takes_back_edges;
  for (int index = graph->actors.count - 1; ways.marks && index >= 0; index--)
    FOR_EACH(port, graph->actors.items[index].inputs)
      if (port.channel != NO_CHANNEL && is_on_way(ways, &graph->channels.items[port.channel]))
        APPEND(arena, need->channels, port.channel);
  return need;
}

int64_t need_for(Need *need, int64_t firings) {
  int64_t *steps = need->steps;
  bool has_grown = firings > steps[need->end];
  steps[need->end] = firings;
  // Whole rounds may never add up around a loop that holds few items.
  for (int pass = 0; has_grown && pass < need->channels.count; pass++) {
    has_grown = false;
    FOR_EACH(index, need->channels) {
      const Channel *channel = &need->graph->channels.items[index];
      const ChannelMeters *meters = &need->meters[index];
      int64_t items = meter_items(&meters->consumer, steps[channel->consumer]);
      int64_t least = meter_steps(&meters->producer, items, steps[channel->producer]);
      int round = actor_steps(&need->graph->actors.items[channel->producer]);
      least = count_up(0, (least + round - 1) / round, round);
      has_grown |= need->takes_back_edges && least > steps[channel->producer];
      steps[channel->producer] = least;
    }
  }
  return steps[need->start];
}
