// A loop's actors are swept in order, each going as far as the items counted so far allow. Once all
// have started, the counts repeat with each steady state, so one more of those settles the matter.
#include "lang/graph/liveness.h"

#include "lang/base/effort.h"
#include "lang/graph/wiring.h"

enum { MAX_VISITS = EFFORT(2000000) };

typedef struct Loop {
  const Graph *graph;
  const ChannelMeters *meters;
  int first, last; // actors
  int64_t *steps;  // for each actor of the graph
} Loop;

// Hopes for the best from outside, from dynamic rates, and from inner loops, which are known to go
// on.
static int64_t steps_possible(const Loop *loop, int index) {
  int64_t steps = ENDLESS;
  const Actor *actor = &loop->graph->actors.items[index];
  FOR_EACH(port, actor->inputs) {
    if (port.channel == NO_CHANNEL)
      continue;
    const Channel *channel = &loop->graph->channels.items[port.channel];
    const ChannelMeters *meters = &loop->meters[port.channel];
    const Stream *stream = actor->node->stream;
    if (channel->producer < loop->first || (channel->is_back_edge && index != loop->first) ||
        input_is_dynamic(&stream->work) || input_is_dynamic(&stream->prework) ||
        (channel->is_dynamic && loop->steps[channel->producer] > 0))
      continue;
    int64_t items = meter_items(&meters->producer, loop->steps[channel->producer]);
    int64_t within = meter_steps_within(&meters->consumer, items, loop->steps[index]);
    steps = within < steps ? within : steps;
  }
  return steps;
}

// Returns whether any actor went further. Sets `*all_started`.
static bool sweep(Loop *loop, bool *all_started) {
  bool has_moved = false;
  *all_started = true;
  for (int index = loop->first; index <= loop->last; index++) {
    int64_t steps = steps_possible(loop, index);
    has_moved |= steps > loop->steps[index];
    *all_started &= steps > 1;
    loop->steps[index] = steps;
  }
  return has_moved;
}

// The joiner's steps in the loop's own minimal steady state.
static int64_t own_period(const Loop *loop) {
  const Actor *actors = loop->graph->actors.items;
  int64_t divisor = actors[loop->first].steady_firings;
  for (int index = loop->first; index <= loop->last; index++)
    divisor = common_divisor(divisor, actors[index].steady_firings);
  return actors[loop->first].steady_firings / divisor * actor_steps(&actors[loop->first]);
}

static bool stalls(Loop *loop) {
  int count = loop->last - loop->first + 1;
  for (int index = loop->first; index <= loop->last; index++)
    loop->steps[index] = 0;
  int64_t enough = ENDLESS;
  for (int64_t visits = 0; visits < MAX_VISITS && loop->steps[loop->first] < enough;
       visits += count) {
    bool all_started;
    if (!sweep(loop, &all_started))
      return true;
    if (all_started && enough == ENDLESS)
      enough = count_up(loop->steps[loop->first], 2, own_period(loop));
  }
  return false;
}

bool loops_are_live(Arena *arena, Diagnostics *diagnostics, const Graph *graph,
                    const ChannelMeters *meters) {
  int64_t *steps = NEW_ARRAY(arena, int64_t, graph->actors.count);
  // Backwards, so that an inner loop gets the blame for its own stall.
  for (int index = graph->actors.count - 1; index >= 0; index--) {
    const Actor *joiner = &graph->actors.items[index];
    if (!joiner->last || !stalls(&(Loop){graph, meters, index, joiner->last, steps}))
      continue;
    const Node *node = joiner->node;
    report_error(diagnostics, node->stream->location,
                 "%s cannot start: with %d item%s enqueued, its joiner waits for one that never "
                 "comes back",
                 node_name(arena, node), node->enqueued.count,
                 node->enqueued.count == 1 ? "" : "s");
    report_hint(diagnostics, "enqueue more items");
    return false;
  }
  return true;
}

int loop_depth(Arena *arena, const Graph *graph) {
  int *changes = NEW_ARRAY(arena, int, graph->actors.count + 1);
  FOR_EACH(actor, graph->actors) {
    if (!actor.last)
      continue;
    changes[actor_at]++;
    changes[actor.last + 1]--;
  }
  int depth = 0;
  int deepest = 0;
  for (int index = 0; index < graph->actors.count; index++) {
    depth += changes[index];
    deepest = depth > deepest ? depth : deepest;
  }
  return deepest;
}
