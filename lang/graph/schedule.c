// The balance equations are solved by merging actors into groups whose firings have known ratios.
// Actors come in depth-first order, so a cycle can only close at a joiner, after all inside its
// splitjoin has been found consistent. That splitjoin is then the one to blame. The same holds
// for a feedback loop, whose back edge is taken in after its producer.
#include "lang/graph/schedule.h"

#include "lang/graph/liveness.h"
#include "lang/graph/meter.h"
#include "lang/graph/wiring.h"

#include <inttypes.h>

// In lowest terms. ENDLESS in either part marks an overflow.
typedef struct Ratio {
  int64_t over, under;
} Ratio;

// An actor fires `ratio` times for each firing of its leader. A group's first actor leads itself.
typedef struct Link {
  int leader;
  Ratio ratio;
} Link;

typedef struct Solver {
  Arena *arena;
  Diagnostics *diagnostics;
  Graph *graph;
  const ChannelMeters *meters;
  int *pushed; // for each channel, by one firing of its producer
  Link *links;
  int64_t *leads; // for each actor, the firings that negative latencies keep it ahead by
  bool has_overflowed;
} Solver;

static int64_t multiply(Solver *solver, int64_t left, int64_t right) {
  int64_t product = count_up(0, left, right);
  solver->has_overflowed |= product == ENDLESS;
  return product;
}

static Ratio times(Solver *solver, Ratio left, Ratio right) {
  int64_t one = common_divisor(left.over, right.under);
  int64_t other = common_divisor(right.over, left.under);
  return (Ratio){multiply(solver, left.over / one, right.over / other),
                 multiply(solver, left.under / other, right.under / one)};
}

static Ratio inverse(Ratio ratio) {
  return (Ratio){ratio.under, ratio.over};
}

// Relates an actor to the first of its group.
static Link resolve(Solver *solver, int actor) {
  Link *link = &solver->links[actor];
  if (link->leader != actor) {
    Link above = resolve(solver, link->leader);
    *link = (Link){above.leader, times(solver, link->ratio, above.ratio)};
  }
  return *link;
}

// Whether the port ties its actor's firings to those of another actor.
static bool is_tie(const Solver *solver, Port input) {
  return input.channel != NO_CHANNEL && input.weight > 0 && solver->pushed[input.channel] > 0 &&
         !solver->graph->channels.items[input.channel].is_dynamic;
}

// What a tie says of its consumer's firings.
static Link implied_link(Solver *solver, Port input) {
  Link link = resolve(solver, solver->graph->channels.items[input.channel].producer);
  link.ratio = times(solver, link.ratio, (Ratio){solver->pushed[input.channel], 1});
  link.ratio = times(solver, link.ratio, (Ratio){1, input.weight});
  return link;
}

static bool report_overflow(const Solver *solver, const Node *node) {
  report_error(solver->diagnostics, node_location(node),
               "the steady state is too large: the rates around %s overflow 64 bits",
               node_name(solver->arena, node));
  return false;
}

// A channel cannot be still at one end and busy at the other.
static bool check_idle_ends(const Solver *solver, const Actor *consumer, Port input) {
  if (input.channel == NO_CHANNEL || solver->graph->channels.items[input.channel].is_dynamic)
    return true;
  int producer = solver->graph->channels.items[input.channel].producer;
  int pushed = solver->pushed[input.channel];
  if (producer == OUTSIDE || (pushed > 0) == (input.weight > 0))
    return true;
  report_error(solver->diagnostics, node_location(consumer->node),
               "unbalanced rates: %s pushes %d in each firing, and %s pops %d",
               node_name(solver->arena, solver->graph->actors.items[producer].node), pushed,
               node_name(solver->arena, consumer->node), input.weight);
  return false;
}

static void note_branch(Solver *solver, const Actor *joiner, int branch, Ratio splitter) {
  Port input = joiner->inputs.items[branch];
  Ratio rounds = times(solver, implied_link(solver, input).ratio, inverse(splitter));
  report_note(solver->diagnostics, node_location(joiner->node->children.items[branch]),
              "through branch %d, the splitter and the joiner make rounds in the ratio %" PRId64
              ":%" PRId64,
              branch + 1, rounds.under, rounds.over);
}

// The branches that come from the splitter must agree on how often the joiner fires.
static bool check_branches(Solver *solver, const Actor *joiner, int splitter) {
  Link origin = resolve(solver, splitter);
  int first = -1;
  Ratio expected = {0, 0};
  for (int branch = 0; branch < joiner->inputs.count; branch++) {
    if (!is_tie(solver, joiner->inputs.items[branch]))
      continue;
    Link link = implied_link(solver, joiner->inputs.items[branch]);
    if (link.leader != origin.leader || solver->has_overflowed)
      continue;
    if (first < 0) {
      first = branch;
      expected = link.ratio;
    } else if (link.ratio.over != expected.over || link.ratio.under != expected.under) {
      report_error(solver->diagnostics, joiner->node->stream->location,
                   "unbalanced rates in %s: items would pile up without end in one branch",
                   node_name(solver->arena, joiner->node));
      note_branch(solver, joiner, first, origin.ratio);
      note_branch(solver, joiner, branch, origin.ratio);
      report_hint(solver->diagnostics, "change the weights so that the ratios are equal");
      return false;
    }
  }
  return true;
}

static void merge(Solver *solver, int actor, Link implied) {
  Link own = resolve(solver, actor);
  Ratio ratio = times(solver, implied.ratio, inverse(own.ratio));
  if (implied.leader < own.leader)
    solver->links[own.leader] = (Link){implied.leader, ratio};
  else if (own.leader < implied.leader)
    solver->links[implied.leader] = (Link){own.leader, inverse(ratio)};
}

static bool is_back_edge(const Graph *graph, Port port) {
  return port.channel != NO_CHANNEL && graph->channels.items[port.channel].is_back_edge;
}

static bool close_loop(Solver *solver, int channel) {
  int index = solver->graph->channels.items[channel].consumer;
  const Actor *joiner = &solver->graph->actors.items[index];
  Port input = joiner->inputs.items[1];
  if (!is_tie(solver, input))
    return true;
  Link implied = implied_link(solver, input);
  Link own = resolve(solver, index);
  Ratio gain = times(solver, implied.ratio, inverse(own.ratio));
  if (implied.leader != own.leader || gain.over == gain.under || solver->has_overflowed) {
    merge(solver, index, implied);
    return true;
  }
  report_error(solver->diagnostics, joiner->node->stream->location,
               "unbalanced rates in %s: for every %" PRId64 " that the joiner takes from the back "
               "edge, the loop brings %" PRId64 " back",
               node_name(solver->arena, joiner->node), gain.under, gain.over);
  report_hint(solver->diagnostics, "change the weights so that the two are equal");
  return false;
}

static bool link_actors(Solver *solver) {
  const Graph *graph = solver->graph;
  LIST(int) splitters = {0}; // those that still await their joiner
  for (int index = 0; index < graph->actors.count; index++) {
    const Actor *actor = &graph->actors.items[index];
    bool has_both_fans = actor->node->stream->kind == STREAM_SPLITJOIN &&
                         actor->node->input->kind != TYPE_VOID &&
                         actor->node->output->kind != TYPE_VOID;
    solver->links[index] = (Link){index, {1, 1}};
    if (has_both_fans && actor->kind != ACTOR_JOIN)
      APPEND(solver->arena, splitters, index);
    else if (has_both_fans && splitters.count > 0 &&
             !check_branches(solver, actor, splitters.items[--splitters.count]))
      return false;
    FOR_EACH(input, actor->inputs) {
      if (!check_idle_ends(solver, actor, input))
        return false;
      if (is_tie(solver, input) && !is_back_edge(graph, input))
        merge(solver, index, implied_link(solver, input));
    }
    FOR_EACH(output, actor->outputs)
      if (is_back_edge(graph, output) && !close_loop(solver, output.channel))
        return false;
    if (solver->has_overflowed)
      return report_overflow(solver, actor->node);
  }
  return true;
}

// A leader fires the least number of times that makes its whole group's firings whole.
static bool set_steady_firings(Solver *solver) {
  Actor *actors = solver->graph->actors.items;
  for (int index = 0; index < solver->graph->actors.count; index++) {
    actors[index].steady_firings = 1;
    Link link = resolve(solver, index);
    int64_t *firings = &actors[link.leader].steady_firings;
    *firings =
        multiply(solver, *firings / common_divisor(*firings, link.ratio.under), link.ratio.under);
    if (solver->has_overflowed)
      return report_overflow(solver, actors[index].node);
  }
  for (int index = 0; index < solver->graph->actors.count; index++) {
    Link link = solver->links[index];
    int64_t firings =
        multiply(solver, actors[link.leader].steady_firings / link.ratio.under, link.ratio.over);
    actors[index].steady_firings = firings;
    actors[index].part = link.leader;
    FOR_EACH(port, actors[index].inputs)
      multiply(solver, firings, port.weight);
    FOR_EACH(port, actors[index].outputs)
      multiply(solver, firings, port.weight);
    if (solver->has_overflowed)
      return report_overflow(solver, actors[index].node);
  }
  return true;
}

// The items that a consumer's initial firings need, with its peek window left filled.
static int64_t initial_items(const Actor *consumer, const Meter *meter) {
  int64_t steps = count_up(0, consumer->initial_firings, actor_steps(consumer));
  int64_t items = meter_items(meter, steps);
  if (consumer->kind != ACTOR_FILTER || items == ENDLESS)
    return items;
  int64_t filled = meter_items(meter, steps + 1) - meter->rate;
  return filled > items ? filled : items;
}

// Goes once against the flow. Sets `*has_grown` if that asks more of any actor than before.
static bool raise_initial_firings(Solver *solver, bool *has_grown) {
  Graph *graph = solver->graph;
  for (int index = graph->actors.count - 1; index >= 0; index--) {
    Actor *actor = &graph->actors.items[index];
    int64_t steps = actor->kind == ACTOR_FILTER && actor->node->stream->prework.function;
    FOR_EACH(output, actor->outputs) {
      if (output.channel == NO_CHANNEL ||
          graph->channels.items[output.channel].consumer == OUTSIDE ||
          graph->channels.items[output.channel].is_dynamic)
        continue;
      const Actor *consumer = &graph->actors.items[graph->channels.items[output.channel].consumer];
      const ChannelMeters *meters = &solver->meters[output.channel];
      steps = meter_steps(&meters->producer, initial_items(consumer, &meters->consumer), steps);
      if (steps == ENDLESS) {
        report_error(solver->diagnostics, node_location(consumer->node),
                     "%s can never start: %s does not push enough",
                     node_name(solver->arena, consumer->node),
                     node_name(solver->arena, actor->node));
        return false;
      }
    }
    int64_t firings = (steps + actor_steps(actor) - 1) / actor_steps(actor) + solver->leads[index];
    *has_grown |= firings > actor->initial_firings;
    actor->initial_firings = firings;
  }
  return true;
}

// What a back edge needs is seen one pass later. A loop with few items may have no state in which
// every window is full and every round whole, and then each pass asks for more; it keeps the counts
// of the pass that reached all of its actors.
static bool set_initial_firings(Solver *solver) {
  enum { SPARE_PASSES = 64 };
  Graph *graph = solver->graph;
  int depth = loop_depth(solver->arena, graph);
  int64_t *early = NEW_ARRAY(solver->arena, int64_t, graph->actors.count);
  for (int pass = 0; pass < depth + SPARE_PASSES; pass++) {
    bool has_grown = false;
    if (!raise_initial_firings(solver, &has_grown))
      return false;
    if (!has_grown || !depth)
      return true;
    for (int index = 0; pass == depth && index < graph->actors.count; index++)
      early[index] = graph->actors.items[index].initial_firings;
  }
  for (int index = 0; index < graph->actors.count; index++)
    graph->actors.items[index].initial_firings = early[index];
  return true;
}

// A part is limited if one of its actors takes nothing from the actors before it.
static void find_unlimited(Solver *solver) {
  Graph *graph = solver->graph;
  bool *has_origin = NEW_ARRAY(solver->arena, bool, graph->actors.count);
  FOR_EACH(actor, graph->actors) {
    bool is_origin = true;
    FOR_EACH(input, actor.inputs) {
      if (input.channel == NO_CHANNEL || is_back_edge(graph, input))
        continue;
      const Channel *channel = &graph->channels.items[input.channel];
      is_origin &= channel->producer == OUTSIDE ||
                   (!input.weight && !input_is_dynamic(&actor.node->stream->work));
    }
    has_origin[actor.part] |= is_origin;
  }
  FOR_EACH(actor, graph->actors)
    graph->actors.items[actor_at].is_unlimited = !has_origin[actor.part];
}

bool graph_schedule(Arena *arena, Diagnostics *diagnostics, Graph *graph) {
  Solver solver = {.arena = arena,
                   .diagnostics = diagnostics,
                   .graph = graph,
                   .meters = meters_create(arena, graph),
                   .pushed = NEW_ARRAY(arena, int, graph->channels.count),
                   .leads = NEW_ARRAY(arena, int64_t, graph->actors.count),
                   .links = NEW_ARRAY(arena, Link, graph->actors.count)};
  FOR_EACH(actor, graph->actors)
    FOR_EACH(output, actor.outputs)
      if (output.channel != NO_CHANNEL)
        solver.pushed[output.channel] = output.weight;
  FOR_EACH(route, graph->routes)
    if (-(int64_t)route.latency > solver.leads[route.sender])
      solver.leads[route.sender] = -(int64_t)route.latency;
  if (!link_actors(&solver) || !set_steady_firings(&solver))
    return false;
  find_unlimited(&solver);
  return loops_are_live(arena, diagnostics, graph, solver.meters) && set_initial_firings(&solver);
}
