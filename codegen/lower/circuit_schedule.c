// Finds a circuit's beats by running it on counts of items.
#include "codegen/ir/writer.h"
#include "codegen/lower/circuit.h"

#include <string.h>

enum {
  MAX_BEATS = 1 << 16, // before they repeat
  MAX_FED = 1 << 16,   // in one beat
  MAX_ITEMS = 1 << 24, // on one link
  MAX_MOVES = 160,     // in all phases
  MAX_CODE = 12000,    // the weight of the filters that those fire
  MAX_SEEN = 256,
  MAX_EFFORT = 1 << 22 // actors looked at
};

// A state is the items on each link, then for each actor whether it has fired its prework, or how
// many items of its round it has moved.
typedef struct Runner {
  Lowering *lowering;
  Arena *arena; // lasts for this attempt
  const Graph *graph;
  Circuit *circuit;
  size_t state_bytes;
  int *state;
  int ticks;    // with no input: the firings or items that the first actor may still do
  Moves *moves; // NULL unless they are recorded
  int effort;
  bool has_failed;
} Runner;

typedef struct Beat {
  Moves moves;
  const int *before, *after;
  Rates rates;
} Beat;

typedef LIST(Beat) Beats;

int link_of(const Circuit *circuit, int channel) {
  FOR_EACH(link, circuit->links) {
    if (link.channel == channel)
      return link_at;
  }
  return NO_CHANNEL;
}

bool is_ring(const Link *link) {
  return link->most_held > MAX_SHIFTED || link->most_seen > MAX_SEEN;
}

// ---- Counting ----

static int least(int left, int right) {
  return left < right ? left : right;
}

static void raise_to(int *most, int count) {
  *most = count > *most ? count : *most;
}

static int *items_on(Runner *runner, Port port) {
  return &runner->state[link_of(runner->circuit, port.channel)];
}

static int *own_state(Runner *runner, int actor) {
  return &runner->state[runner->circuit->links.count + actor - runner->circuit->first];
}

static void push_items(Runner *runner, Port port, int64_t count) {
  int *items = items_on(runner, port);
  runner->has_failed |= *items + count > MAX_ITEMS;
  if (runner->has_failed)
    return;
  *items += (int)count;
  if (runner->moves)
    raise_to(&runner->circuit->links.items[items - runner->state].most_items, *items);
}

// How far the actor may go, for all that the clock of a circuit with no input says.
static int allowance(const Runner *runner, int actor) {
  bool is_clocked = actor == runner->circuit->first && runner->circuit->input == NO_CHANNEL;
  return is_clocked ? runner->ticks : MAX_ITEMS;
}

static bool record(Runner *runner, Move move, int ticks) {
  if (move.actor == runner->circuit->first)
    runner->ticks -= ticks;
  if (runner->moves) {
    APPEND(runner->arena, *runner->moves, move);
    runner->has_failed |= runner->moves->count > MAX_MOVES;
  }
  return true;
}

static bool step_filter(Runner *runner, int index) {
  const Actor *actor = &runner->graph->actors.items[index];
  bool is_prework = actor->node->stream->prework.function && !*own_state(runner, index);
  Rates rates = is_prework ? actor->node->prework : actor->node->work;
  int count = least(allowance(runner, index), is_prework ? 1 : MAX_ITEMS);
  int *waiting = actor->inputs.count ? items_on(runner, actor->inputs.items[0]) : NULL;
  if (waiting && *waiting < rates.peek)
    return false;
  if (waiting && !is_prework)
    count = (*waiting - rates.peek) / rates.pop + 1;
  if (count == 0)
    return false;
  if (waiting)
    *waiting -= count * rates.pop;
  push_items(runner, actor->outputs.items[0], (int64_t)count * rates.push);
  *own_state(runner, index) |= is_prework;
  return record(runner, (Move){index, is_prework ? PREWORK : WHOLE_FIRINGS, count}, count);
}

static bool step_duplicate(Runner *runner, int index) {
  const Actor *actor = &runner->graph->actors.items[index];
  int *waiting = items_on(runner, actor->inputs.items[0]);
  int count = *waiting;
  if (count == 0)
    return false;
  *waiting = 0;
  FOR_EACH(port, actor->outputs) {
    if (port.channel != NO_CHANNEL)
      push_items(runner, port, count);
  }
  return record(runner, (Move){index, WHOLE_FIRINGS, count}, count);
}

static void pass_items(Runner *runner, const Actor *actor, Port branch, int count) {
  bool joins = actor->kind == ACTOR_JOIN;
  *items_on(runner, joins ? branch : actor->inputs.items[0]) -= count;
  push_items(runner, joins ? actor->outputs.items[0] : branch, count);
}

static bool step_round_robin(Runner *runner, int index) {
  const Actor *actor = &runner->graph->actors.items[index];
  bool joins = actor->kind == ACTOR_JOIN;
  const Port *branches = joins ? actor->inputs.items : actor->outputs.items;
  int branch_count = joins ? actor->inputs.count : actor->outputs.count;
  int total = (joins ? actor->outputs.items : actor->inputs.items)[0].weight;
  int *moved = own_state(runner, index);
  int most = joins ? allowance(runner, index) : *items_on(runner, actor->inputs.items[0]);
  int rounds = *moved ? 0 : most / total;
  for (int i = 0; joins && i < branch_count; i++)
    if (branches[i].weight)
      rounds = least(rounds, *items_on(runner, branches[i]) / branches[i].weight);
  if (rounds > 0) {
    for (int i = 0; i < branch_count; i++)
      if (branches[i].weight)
        pass_items(runner, actor, branches[i], rounds * branches[i].weight);
    return record(runner, (Move){index, WHOLE_FIRINGS, rounds}, rounds * total);
  }
  int turn = 0;
  int turn_end = branches[0].weight;
  while (turn_end <= *moved)
    turn_end += branches[++turn].weight;
  int count = least(turn_end - *moved, most);
  if (joins)
    count = least(count, *items_on(runner, branches[turn]));
  if (count == 0)
    return false;
  pass_items(runner, actor, branches[turn], count);
  *moved = (*moved + count) % total;
  return record(runner, (Move){index, turn, count}, count);
}

static bool step(Runner *runner, int index) {
  ActorKind kind = runner->graph->actors.items[index].kind;
  runner->has_failed |= ++runner->effort > MAX_EFFORT;
  if (runner->has_failed)
    return false;
  return kind == ACTOR_FILTER      ? step_filter(runner, index)
         : kind == ACTOR_DUPLICATE ? step_duplicate(runner, index)
                                   : step_round_robin(runner, index);
}

// Gives the circuit more input, and runs it until nothing moves.
static void feed(Runner *runner, int count) {
  const Circuit *circuit = runner->circuit;
  runner->ticks = count;
  if (circuit->input != NO_CHANNEL)
    runner->state[circuit->input] += count;
  for (bool has_moved = true; has_moved;) {
    has_moved = false;
    for (int index = circuit->first; index <= circuit->last; index++)
      while (step(runner, index))
        has_moved = true;
  }
}

// ---- Beats ----

static Beat run_beat(Runner *runner) {
  const Circuit *circuit = runner->circuit;
  Beat beat = {.before = runner->state};
  runner->state = arena_copy(runner->arena, beat.before, runner->state_bytes);
  int fed = 0;
  for (feed(runner, 0); !runner->state[circuit->output] && !runner->has_failed; fed++) {
    runner->has_failed |= fed == MAX_FED;
    feed(runner, 1);
  }
  // Taken all at once, those items lead to the same state in fewer moves.
  memcpy(runner->state, beat.before, runner->state_bytes);
  runner->moves = &beat.moves;
  feed(runner, fed);
  runner->moves = NULL;
  if (circuit->input != NO_CHANNEL) {
    beat.rates.peek = beat.before[circuit->input] + fed;
    beat.rates.pop = beat.rates.peek - runner->state[circuit->input];
  }
  beat.rates.push = runner->state[circuit->output];
  runner->state[circuit->output] = 0;
  beat.after = runner->state;
  return beat;
}

static bool same_rates(Rates left, Rates right) {
  return left.peek == right.peek && left.pop == right.pop && left.push == right.push;
}

// Runs until a state comes again. Fails if a beat after the first is unlike the second.
static bool run_beats(Runner *runner, Beats *beats) {
  TextTable seen = {.arena = runner->arena};
  while (!runner->has_failed && beats->count < MAX_BEATS) {
    int **number = (int **)text_slot(&seen, runner->state, (int64_t)runner->state_bytes);
    if (*number) {
      runner->circuit->repeat_from = **number;
      return **number > 0 || beats->count < 2 ||
             same_rates(beats->items[0].rates, beats->items[beats->count - 1].rates);
    }
    *number = arena_copy(runner->arena, &beats->count, sizeof beats->count);
    APPEND(runner->arena, *beats, run_beat(runner));
    if (beats->count > 2 &&
        !same_rates(beats->items[1].rates, beats->items[beats->count - 1].rates))
      return false;
  }
  return false;
}

static int pushed_by(const Graph *graph, Move move, int channel) {
  const Actor *actor = &graph->actors.items[move.actor];
  FOR_EACH(port, actor->outputs) {
    if (port.channel != channel)
      continue;
    if (move.port == PREWORK)
      return actor->node->prework.push;
    if (move.port == WHOLE_FIRINGS)
      return move.count * port.weight;
    return actor->kind == ACTOR_JOIN || move.port == port_at ? move.count : 0;
  }
  return 0;
}

static void measure_links(const Runner *runner, const Beats *beats) {
  for (int i = 0; i < runner->circuit->links.count; i++) {
    Link *link = &runner->circuit->links.items[i];
    FOR_EACH(beat, *beats) {
      int64_t seen = beat.before[i];
      FOR_EACH(move, beat.moves)
        seen += pushed_by(runner->graph, move, link->channel);
      raise_to(&link->most_held, beat.before[i]);
      raise_to(&link->most_items, beat.before[i]);
      raise_to(&link->most_seen, seen < MAX_ITEMS ? (int)seen : MAX_ITEMS);
    }
  }
}

static bool has_same_code(const Circuit *circuit, const Phase *phase, const Beat *beat) {
  if (phase->moves.count != beat->moves.count ||
      memcmp(phase->moves.items, beat->moves.items, sizeof(Move) * (size_t)beat->moves.count) != 0)
    return false;
  FOR_EACH(link, circuit->links) {
    if (link_at != circuit->input && !is_ring(&link) &&
        phase->before[link_at] != beat->before[link_at])
      return false;
  }
  return true;
}

static bool form_phases(const Runner *runner, const Beats *beats) {
  Circuit *circuit = runner->circuit;
  Arena *arena = runner->lowering->arena;
  int moves = 0;
  int64_t code = 0;
  FOR_EACH(beat, *beats) {
    Phase *latest = beat_at ? &circuit->phases.items[circuit->phases.count - 1] : NULL;
    bool follows_prework = beat_at == 1 && circuit->repeat_from > 0;
    if (latest && !follows_prework && has_same_code(circuit, latest, &beat)) {
      latest->end++;
      continue;
    }
    Phase phase = {.end = beat_at + 1,
                   .before = arena_copy(arena, beat.before, runner->state_bytes),
                   .after = arena_copy(arena, beat.after, runner->state_bytes),
                   .rates = beat.rates};
    FOR_EACH(move, beat.moves) {
      const Actor *actor = &runner->graph->actors.items[move.actor];
      code += actor->kind == ACTOR_FILTER ? stream_size(runner->lowering, actor->node->stream) : 0;
      APPEND(arena, phase.moves, move);
    }
    APPEND(arena, circuit->phases, phase);
    moves += beat.moves.count;
    if (moves > MAX_MOVES || code > MAX_CODE)
      return false;
  }
  return true;
}

// Under `-i N` the circuit must give as many items as the actor that makes its output would.
static bool count_firings(const Graph *graph, Circuit *circuit) {
  int channel = circuit->links.items[circuit->output].channel;
  int producer = graph->channels.items[channel].producer;
  const Actor *actor = &graph->actors.items[producer];
  int64_t weight = pushed_by(graph, (Move){producer, WHOLE_FIRINGS, 1}, channel);
  int64_t initial = actor->initial_firings * weight;
  if (actor->kind == ACTOR_FILTER && actor->node->stream->prework.function)
    initial += actor->node->prework.push - weight;
  int64_t steady = actor->steady_firings * weight;
  int push = circuit->phases.items[circuit->phases.count - 1].rates.push;
  int first_push = circuit->phases.items[0].rates.push;
  if (first_push != push && initial < first_push)
    return false;
  initial += push - first_push;
  circuit->initial_firings = initial / push;
  circuit->steady_firings = steady / push;
  return initial % push == 0 && steady % push == 0 && steady > 0;
}

// ---- The circuit's outline ----

static bool is_inside(const Circuit *circuit, int actor) {
  return circuit->first <= actor && actor <= circuit->last;
}

// Returns false if a second channel crosses on that side.
static bool add_link(Lowering *lowering, Circuit *circuit, Port port, bool is_input) {
  if (port.channel == NO_CHANNEL)
    return true;
  const Channel *channel = &lowering->module->graph->channels.items[port.channel];
  bool crosses = !is_inside(circuit, is_input ? channel->producer : channel->consumer);
  int *side = is_input ? &circuit->input : &circuit->output;
  if (crosses && (*side != NO_CHANNEL || channel->is_back_edge))
    return false;
  if (crosses)
    *side = circuit->links.count;
  if (crosses || is_input)
    APPEND(lowering->arena, circuit->links, (Link){.channel = port.channel});
  return true;
}

static bool find_links(Lowering *lowering, Circuit *circuit) {
  bool fits = true;
  for (int index = circuit->first; index <= circuit->last; index++) {
    const Actor *actor = &lowering->module->graph->actors.items[index];
    fits &= actor->inputs.count > 0 || index == circuit->first;
    FOR_EACH(port, actor->inputs)
      fits &= add_link(lowering, circuit, port, true);
    FOR_EACH(port, actor->outputs)
      fits &= add_link(lowering, circuit, port, false);
  }
  const Actor *first = &lowering->module->graph->actors.items[circuit->first];
  if (circuit->input != NO_CHANNEL) // else nothing would hold back a source that comes first
    fits &= first->inputs.count > 0 &&
            first->inputs.items[0].channel == circuit->links.items[circuit->input].channel;
  return fits && circuit->output != NO_CHANNEL;
}

const Circuit *schedule_circuit(Lowering *lowering, int first, int last) {
  const Graph *graph = lowering->module->graph;
  Circuit *circuit = NEW(lowering->arena, Circuit);
  *circuit = (Circuit){.first = first, .last = last, .input = NO_CHANNEL, .output = NO_CHANNEL};
  if (!find_links(lowering, circuit))
    return NULL;
  Runner runner = {
      .lowering = lowering, .arena = arena_create(), .graph = graph, .circuit = circuit};
  runner.state_bytes = sizeof(int) * (size_t)(circuit->links.count + last - first + 1);
  runner.state = arena_allocate(runner.arena, runner.state_bytes);
  FOR_EACH(link, circuit->links)
    runner.state[link_at] = graph->channels.items[link.channel].initial_items;
  Beats beats = {0};
  bool is_found = run_beats(&runner, &beats);
  if (is_found)
    measure_links(&runner, &beats);
  is_found = is_found && form_phases(&runner, &beats) && count_firings(graph, circuit);
  arena_destroy(runner.arena);
  return is_found ? circuit : NULL;
}
