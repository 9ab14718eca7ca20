#include "lang/graph/flatten.h"

#include "lang/check/types.h"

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
// Without `is_heard`, none may lead out.
static int flatten(Arena *arena, Graph *graph, const Node *node, int input, bool is_heard);

static int flatten_splitjoin(Arena *arena, Graph *graph, const Node *node, int input) {
  int splitter = OUTSIDE;
  if (input != NO_CHANNEL) {
    splitter = add_actor(arena, graph, node->is_duplicate ? ACTOR_DUPLICATE : ACTOR_SPLIT, node);
    add_input(arena, graph, splitter, (Port){input, node->is_duplicate ? 1 : sum(node->split)});
  }
  int *ends = NEW_ARRAY(arena, int, node->children.count);
  for (int index = 0; index < node->children.count; index++) {
    const Node *child = node->children.items[index];
    bool takes = child->input->kind != TYPE_VOID && node->split.items[index] > 0;
    bool gives = node->join.items[index] > 0;
    bool is_endless = child->input->kind == TYPE_VOID && child->output->kind == TYPE_VOID;
    bool is_off = !takes && !gives && !is_endless;
    Port start = {NO_CHANNEL, 0};
    if (takes)
      start = (Port){add_channel(arena, graph, node->input, splitter), node->split.items[index]};
    if (input != NO_CHANNEL)
      APPEND(arena, graph->actors.items[splitter].outputs, start);
    ends[index] = is_off ? NO_CHANNEL : flatten(arena, graph, child, start.channel, gives);
  }
  if (node->output->kind == TYPE_VOID)
    return NO_CHANNEL;
  int joiner = add_actor(arena, graph, ACTOR_JOIN, node);
  for (int index = 0; index < node->children.count; index++)
    add_input(arena, graph, joiner, (Port){ends[index], node->join.items[index]});
  return add_output(arena, graph, joiner, node->output, sum(node->join));
}

static int flatten_feedback(Arena *arena, Graph *graph, const Node *node, int input) {
  int joiner = add_actor(arena, graph, ACTOR_JOIN, node);
  add_input(arena, graph, joiner, (Port){input, node->join.items[0]});
  int forward = add_output(arena, graph, joiner, node->body->input, sum(node->join));
  forward = flatten(arena, graph, node->body, forward, true);

  int splitter = add_actor(arena, graph, node->is_duplicate ? ACTOR_DUPLICATE : ACTOR_SPLIT, node);
  add_input(arena, graph, splitter, (Port){forward, node->is_duplicate ? 1 : sum(node->split)});
  int output = add_output(arena, graph, splitter, node->output, node->split.items[0]);
  if (output == NO_CHANNEL)
    APPEND(arena, graph->actors.items[splitter].outputs, (Port){NO_CHANNEL, 0});
  int back = add_output(arena, graph, splitter, node->body->output, node->split.items[1]);
  back = flatten(arena, graph, node->loop, back, true);

  add_input(arena, graph, joiner, (Port){back, node->join.items[1]});
  graph->actors.items[joiner].last = graph->actors.count - 1;
  graph->channels.items[back].is_back_edge = true;
  graph->channels.items[back].initial_items = node->enqueued.count;
  return output;
}

static int flatten_filter(Arena *arena, Graph *graph, const Node *node, int input, bool is_heard) {
  const Stream *stream = node->stream;
  int filter = add_actor(arena, graph, ACTOR_FILTER, node);
  if (input != NO_CHANNEL) {
    add_input(arena, graph, filter, (Port){input, node->work.pop});
    graph->channels.items[input].is_dynamic |=
        input_is_dynamic(&stream->work) || input_is_dynamic(&stream->prework);
  }
  int output =
      add_output(arena, graph, filter, is_heard ? node->output : type_void(), node->work.push);
  bool only_finish_pushes =
      !node->work.push && (node->finish.push || stream->finish.push_is_dynamic);
  if (output != NO_CHANNEL)
    graph->channels.items[output].is_dynamic =
        stream->work.push_is_dynamic || stream->prework.push_is_dynamic || only_finish_pushes;
  return output;
}

static int flatten(Arena *arena, Graph *graph, const Node *node, int input, bool is_heard) {
  switch (node->stream->kind) {
  case STREAM_FILTER:
    return flatten_filter(arena, graph, node, input, is_heard);
  case STREAM_SPLITJOIN:
    return flatten_splitjoin(arena, graph, node, input);
  case STREAM_FEEDBACKLOOP:
    return flatten_feedback(arena, graph, node, input);
  case STREAM_PIPELINE:
    break;
  }
  FOR_EACH(child, node->children) {
    bool is_last = child_at + 1 == node->children.count;
    const Type *next = is_last ? node->output : node->children.items[child_at + 1]->input;
    input = flatten(arena, graph, child, input, next->kind != TYPE_VOID && (is_heard || !is_last));
  }
  return input;
}

void graph_flatten(Arena *arena, Graph *graph) {
  flatten(arena, graph, graph->top, add_channel(arena, graph, graph->top->input, OUTSIDE), true);
}
