#include "lang/graph/flatten.h"

static int add_actor(Arena *arena, Graph *graph, ActorKind kind, const Node *node) {
  APPEND(arena, graph->actors, (Actor){.kind = kind, .node = node});
  if (node->stream->file)
    APPEND(arena, graph->files, graph->actors.count - 1);
  return graph->actors.count - 1;
}

// A new channel leads outside until it is given a consumer.
static int add_channel(Arena *arena, Graph *graph, const Type *type, int producer) {
  if (type->kind == TYPE_VOID)
    return NO_CHANNEL;
  APPEND(arena, graph->channels,
         (Channel){.type = type, .producer = producer, .consumer = OUTSIDE});
  return graph->channels.count - 1;
}

static void add_input(Arena *arena, Graph *graph, int actor, Port port) {
  APPEND(arena, graph->actors.items[actor].inputs, port);
  if (port.channel != NO_CHANNEL)
    graph->channels.items[port.channel].consumer = actor;
}

static int add_output(Arena *arena, Graph *graph, int actor, const Type *type, int weight) {
  int channel = add_channel(arena, graph, type, actor);
  if (channel != NO_CHANNEL)
    APPEND(arena, graph->actors.items[actor].outputs, (Port){channel, weight});
  return channel;
}

static int sum(Weights weights) {
  int total = 0;
  FOR_EACH(weight, weights)
    total += weight;
  return total;
}

// Each takes the channel that leads in, and returns the one that leads out, or NO_CHANNEL.
static int flatten(Arena *arena, Graph *graph, const Node *node, int input);

static int flatten_splitjoin(Arena *arena, Graph *graph, const Node *node, int input) {
  int splitter = OUTSIDE;
  if (input != NO_CHANNEL) {
    splitter = add_actor(arena, graph, node->is_duplicate ? ACTOR_DUPLICATE : ACTOR_SPLIT, node);
    add_input(arena, graph, splitter, (Port){input, node->is_duplicate ? 1 : sum(node->split)});
  }
  int *ends = NEW_ARRAY(arena, int, node->children.count);
  for (int index = 0; index < node->children.count; index++) {
    const Node *child = node->children.items[index];
    bool takes = child->input->kind != TYPE_VOID;
    bool gives = child->output->kind != TYPE_VOID;
    bool is_off = (takes && !node->split.items[index]) || (gives && !node->join.items[index]);
    Port start = {NO_CHANNEL, 0};
    if (takes && !is_off)
      start = (Port){add_channel(arena, graph, node->input, splitter), node->split.items[index]};
    if (input != NO_CHANNEL)
      APPEND(arena, graph->actors.items[splitter].outputs, start);
    ends[index] = is_off ? NO_CHANNEL : flatten(arena, graph, child, start.channel);
  }
  if (node->output->kind == TYPE_VOID)
    return NO_CHANNEL;
  int joiner = add_actor(arena, graph, ACTOR_JOIN, node);
  for (int index = 0; index < node->children.count; index++)
    add_input(arena, graph, joiner, (Port){ends[index], node->join.items[index]});
  return add_output(arena, graph, joiner, node->output, sum(node->join));
}

static int flatten(Arena *arena, Graph *graph, const Node *node, int input) {
  if (node->stream->kind == STREAM_SPLITJOIN)
    return flatten_splitjoin(arena, graph, node, input);
  if (node->stream->kind == STREAM_PIPELINE) {
    FOR_EACH(child, node->children)
      input = flatten(arena, graph, child, input);
    return input;
  }
  int filter = add_actor(arena, graph, ACTOR_FILTER, node);
  if (input != NO_CHANNEL)
    add_input(arena, graph, filter, (Port){input, node->work.pop});
  return add_output(arena, graph, filter, node->output, node->work.push);
}

void graph_flatten(Arena *arena, Graph *graph) {
  flatten(arena, graph, graph->top, add_channel(arena, graph, graph->top->input, OUTSIDE));
}
