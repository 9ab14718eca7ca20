#include "lang/graph/overlap.h"

#include "lang/graph/head_start.h"
#include "lang/graph/meter.h"
#include "lang/graph/recall.h"
#include "lang/graph/wiring.h"

#include <string.h>

typedef struct Finder {
  Arena *arena;
  Diagnostics *diagnostics;
  const Graph *graph;
  UsesCache *uses;
  int *recalls;      // for each actor, in firings
  int input, output; // the channels from and to the outside
} Finder;

// ---- Refusals ----

// A library's filter is blamed where the program adds it, or adds what holds it.
static bool refuse(const Finder *finder, const Node *node, const char *cause) {
  const Node *added = node;
  while (added->parent && node_location(added).source && node_location(added).source->is_library)
    added = added->parent;
  const char *name = node_name(finder->arena, node);
  if (added != node)
    name = arena_format(finder->arena, "%s, a part of %s,", name, node_name(finder->arena, added));
  report_error(finder->diagnostics, node_location(added), "--mpi cannot share out %s because %s",
               name, cause);
  return false;
}

static bool refuse_with_hint(const Finder *finder, const Node *node, const char *cause,
                             const char *hint) {
  refuse(finder, node, cause);
  report_hint(finder->diagnostics, "%s", hint);
  return false;
}

static bool check_ends(const Finder *finder) {
  const Node *top = finder->graph->top;
  if (top->input->kind != TYPE_VOID && top->output->kind != TYPE_VOID)
    return true;
  return refuse_with_hint(
      finder, top, top->input->kind == TYPE_VOID ? "its input is void" : "its output is void",
      "ranks share the top level's input file, and join their items in its "
      "output file");
}

static bool refuse_state(const Finder *finder, const Node *node, const Variable *field) {
  if (strcmp(field->name, "random_state") == 0)
    return refuse_with_hint(finder, node, "random() gives it unbounded state",
                            "compute the noise from iter(), with a hash");
  refuse(finder, node,
         arena_format(finder->arena, "its field '%s' may hold unbounded state", field->name));
  report_note(finder->diagnostics, field->location,
              "what this holds after a firing may depend on what it held before");
  report_hint(
      finder->diagnostics,
      "read earlier items with peek, keep scratch values in locals, or build without --mpi");
  return false;
}

static bool check_code(const Finder *finder, const Node *node, const Work *work) {
  if (!work->function)
    return true;
  if (work != &node->stream->finish && (input_is_dynamic(work) || work->push_is_dynamic))
    return refuse_with_hint(finder, node, "it has a dynamic rate",
                            "only fixed rates tell a rank where its items lie in the stream");
  const Uses *uses = uses_of_statement(finder->uses, work->function->body);
  if (uses->prints)
    return refuse_with_hint(finder, node, "it prints as it fires",
                            "push the values instead, and write them as .txt or .csv");
  return !uses->native ||
         refuse_with_hint(finder, node,
                          arena_format(finder->arena,
                                       "it calls the native function '%s', which may keep state",
                                       uses->native->name),
                          "write the function in the language, or call it only in init");
}

static bool check_filter(const Finder *finder, int index) {
  const Node *node = finder->graph->actors.items[index].node;
  const Stream *stream = node->stream;
  if (stream->file)
    return refuse_with_hint(finder, node, "it has a file of its own",
                            "ranks share only the top level's input and output");
  if (stream->sends.count || node->portals.count)
    return refuse_with_hint(finder, node,
                            stream->sends.count ? "it sends messages" : "it receives messages",
                            "a message may change a filter for the rest of the stream; pass the "
                            "values along with the items");
  if (!check_code(finder, node, &stream->work) || !check_code(finder, node, &stream->prework) ||
      !check_code(finder, node, &stream->finish))
    return false;
  bool has_head_start = head_start_is_possible(finder->uses, node);
  Recall recall = find_recall(finder->arena, finder->uses, node, has_head_start);
  finder->recalls[index] = has_head_start ? 2 * recall.firings : recall.firings;
  return !recall.lasting || refuse_state(finder, node, recall.lasting);
}

static bool check_actors(const Finder *finder) {
  bool is_clear = true;
  FOR_EACH(actor, finder->graph->actors) {
    if (actor.kind == ACTOR_FILTER)
      is_clear &= check_filter(finder, actor_at);
    else if (actor.kind == ACTOR_JOIN && actor.node->stream->kind == STREAM_FEEDBACKLOOP)
      is_clear = refuse_with_hint(finder, actor.node, "a feedback loop has unbounded state",
                                  "read earlier items with peek, or build without --mpi");
  }
  return is_clear;
}

// Every actor must advance in step with the input, for a place in the input to tell its own.
static bool check_pace(const Finder *finder) {
  static const char HINT[] = "each filter's work must pop and push in step with the input";
  const Graph *graph = finder->graph;
  int part = graph->actors.items[graph->channels.items[finder->input].consumer].part;
  bool *is_fed = NEW_ARRAY(finder->arena, bool, graph->actors.count);
  FOR_EACH(actor, graph->actors) {
    FOR_EACH(port, actor.inputs) {
      if (port.channel == NO_CHANNEL)
        continue;
      if (port.weight == 0)
        return refuse_with_hint(finder, actor.node, "it pops nothing once it has started", HINT);
      int producer = graph->channels.items[port.channel].producer;
      is_fed[actor_at] |= producer == OUTSIDE || is_fed[producer];
    }
    FOR_EACH(port, actor.outputs)
      if (port.channel != NO_CHANNEL && port.weight == 0)
        return refuse_with_hint(finder, actor.node, "its work pushes nothing", HINT);
    if (!is_fed[actor_at] && actor.kind == ACTOR_FILTER && actor.node->stream->finish.function)
      return refuse_with_hint(finder, actor.node, "it has a finish that no input leads to", HINT);
  }
  FOR_EACH(actor, graph->actors)
    if (actor.part != part)
      return refuse_with_hint(finder, actor.node, "no rate ties it to the input", HINT);
  return true;
}

// ---- Counting ----

// The steps that take in any of the channel's first `items`.
static int64_t steps_reached(const Actor *actor, const Meter *meter, int64_t items) {
  if (actor->kind != ACTOR_FILTER)
    return meter_steps(meter, items, 0);
  int64_t rest = items > meter->first_rate ? items - meter->first_rate : 0;
  return meter->has_prework + (rest + meter->rate - 1) / meter->rate;
}

// Goes with the flow, and gives each actor's stale steps. Returns the stale items of the output.
static int64_t spread_staleness(const Finder *finder, const ChannelMeters *meters, int64_t *steps) {
  int64_t *items = NEW_ARRAY(finder->arena, int64_t, finder->graph->channels.count);
  FOR_EACH(actor, finder->graph->actors) {
    int64_t stale = actor.kind == ACTOR_FILTER && actor.node->stream->prework.function;
    FOR_EACH(port, actor.inputs) {
      if (port.channel == NO_CHANNEL)
        continue;
      int64_t reached = steps_reached(&actor, &meters[port.channel].consumer, items[port.channel]);
      stale = reached > stale ? reached : stale;
    }
    steps[actor_at] = count_up(stale, finder->recalls[actor_at], 1);
    FOR_EACH(port, actor.outputs)
      if (port.channel != NO_CHANNEL)
        items[port.channel] = meter_items(&meters[port.channel].producer, steps[actor_at]);
  }
  return items[finder->output];
}

// Goes against the flow: the input that gives `output` items, and takes each actor one step past
// its stale ones.
static int64_t input_needed(const Finder *finder, const ChannelMeters *meters,
                            const int64_t *stale_steps, int64_t output) {
  const Graph *graph = finder->graph;
  int64_t *items = NEW_ARRAY(finder->arena, int64_t, graph->channels.count);
  items[finder->output] = output;
  for (int index = graph->actors.count - 1; index >= 0; index--) {
    const Actor *actor = &graph->actors.items[index];
    int64_t steps = count_up(1, stale_steps[index], 1);
    FOR_EACH(port, actor->outputs)
      if (port.channel != NO_CHANNEL)
        steps = meter_steps(&meters[port.channel].producer, items[port.channel], steps);
    FOR_EACH(port, actor->inputs)
      if (port.channel != NO_CHANNEL)
        items[port.channel] = meter_items(&meters[port.channel].consumer, steps);
  }
  return items[finder->input];
}

static bool measure(const Finder *finder, Overlap *overlap) {
  const Graph *graph = finder->graph;
  const Actor *first = &graph->actors.items[graph->channels.items[finder->input].consumer];
  const Actor *last = &graph->actors.items[graph->channels.items[finder->output].producer];
  overlap->steady_input = first->steady_firings * first->inputs.items[0].weight;
  overlap->steady_output = last->steady_firings * last->outputs.items[0].weight;
  const ChannelMeters *meters = meters_create(finder->arena, graph);
  int64_t *steps = NEW_ARRAY(finder->arena, int64_t, graph->actors.count);
  int64_t stale = spread_staleness(finder, meters, steps);
  overlap->stale_states = (stale + overlap->steady_output - 1) / overlap->steady_output;
  overlap->least_input = input_needed(
      finder, meters, steps, count_up(0, overlap->stale_states + 1, overlap->steady_output));
  return overlap->least_input < ENDLESS ||
         refuse(finder, graph->top, "the overlap that it needs overflows 64 bits");
}

bool overlap_find(Arena *arena, Diagnostics *diagnostics, const Graph *graph, Overlap *overlap) {
  Finder finder = {.arena = arena,
                   .diagnostics = diagnostics,
                   .graph = graph,
                   .uses = uses_create(arena),
                   .recalls = NEW_ARRAY(arena, int, graph->actors.count),
                   .input = NO_CHANNEL,
                   .output = NO_CHANNEL};
  FOR_EACH(channel, graph->channels) {
    if (channel.producer == OUTSIDE)
      finder.input = channel_at;
    if (channel.consumer == OUTSIDE)
      finder.output = channel_at;
  }
  // A filter's own fault says more than that an end is void.
  if (!check_actors(&finder) || !check_ends(&finder))
    return false;
  if (finder.input == NO_CHANNEL || finder.output == NO_CHANNEL || finder.input == finder.output)
    return refuse(&finder, graph->top, "no items pass through it");
  return check_pace(&finder) && measure(&finder, overlap);
}
