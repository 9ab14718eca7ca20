// A circuit's routines. A link that holds few items is a local array in each beat, whose subscripts
// are constants, so it ends up in registers. Any other is a ring in the state.
#include "codegen/lower/circuit.h"

typedef struct Queue {
  const Place *kept; // between beats; NULL if nothing is
  Cell *head, *tail; // of a ring
  int mask;

  // During a beat.
  const Place *items;
  Value *read, *written;
} Queue;

typedef struct Coder {
  Lowering *lowering;
  const Circuit *circuit;
  Queue *queues; // of each link
  Cell *beat;    // or NULL; the number of the next one
} Coder;

static const Type *type_of(const Coder *coder, int link) {
  int channel = coder->circuit->links.items[link].channel;
  return coder->lowering->module->graph->channels.items[channel].type;
}

static Value *plus(Lowering *lowering, Value *start, Value *index, int step) {
  Values *values = lowering->values;
  return value_binary(values, OP_ADD, start,
                      value_binary(values, OP_MULTIPLY, index, value_int(values, step)));
}

static Value *wrapped(Lowering *lowering, Value *position, int mask) {
  Values *values = lowering->values;
  return mask ? value_binary(values, OP_AND, position, value_int(values, mask)) : position;
}

// ---- Moves ----

// An end of a queue, as a tape would have it.
typedef struct End {
  const Place *items;
  Value *start;
  int mask;
} End;

static void copy_items(Lowering *lowering, End to, End from, int count) {
  Value *index;
  Builder outside =
      enter_loop(&lowering->builder, DO_LOOP, value_int(lowering->values, count), &index);
  Value *source = wrapped(lowering, plus(lowering, from.start, index, 1), from.mask);
  Value *target = wrapped(lowering, plus(lowering, to.start, index, 1), to.mask);
  place_assign(lowering, place_index(lowering, to.items, target, (Location){0}),
               place_index(lowering, from.items, source, (Location){0}));
  lowering->builder = outside;
}

// Moves one end of a port's queue past `count` turns of `rate` items. Returns where `turn` starts.
static End take_turns(Coder *coder, Port port, bool writes, Value *turn, int count, int rate) {
  Lowering *lowering = coder->lowering;
  Queue *queue = &coder->queues[link_of(coder->circuit, port.channel)];
  Value **position = writes ? &queue->written : &queue->read;
  End end = {queue->items, plus(lowering, *position, turn, rate), queue->mask};
  *position = plus(lowering, *position, value_int(lowering->values, count), rate);
  return end;
}

static Tape *open_end(Lowering *lowering, End end, int window, int rate) {
  Tape *tape = tape_open(lowering, end.items, end.start, window, rate);
  tape->mask = end.mask;
  return tape;
}

static void move_filter(Coder *coder, const Actor *actor, Move move, Value *turn) {
  Lowering *lowering = coder->lowering;
  const Node *node = actor->node;
  bool is_prework = move.port == PREWORK;
  const Function *function = (is_prework ? node->stream->prework : node->stream->work).function;
  Rates rates = is_prework ? node->prework : node->work;
  enter_filter(lowering, lowering->scopes[move.actor], function);
  if (actor->inputs.count) {
    End input = take_turns(coder, actor->inputs.items[0], false, turn, move.count, rates.pop);
    lowering->input = open_end(lowering, input, rates.peek, rates.pop);
  } else if (node->input->kind != TYPE_VOID) {
    End nothing = {tape_items(lowering, node->input, 0, NULL), value_int(lowering->values, 0), 0};
    lowering->input = open_end(lowering, nothing, 0, 0);
  }
  End output = take_turns(coder, actor->outputs.items[0], true, turn, move.count, rates.push);
  lowering->output = open_end(lowering, output, rates.push, rates.push);
  fire_on_tapes(lowering, function);
}

static void move_fan(Coder *coder, const Actor *actor, Move move, Value *turn) {
  Lowering *lowering = coder->lowering;
  bool joins = actor->kind == ACTOR_JOIN;
  bool is_whole = move.port == WHOLE_FIRINGS;
  Port trunk = (joins ? actor->outputs.items : actor->inputs.items)[0];
  const Port *branches = joins ? actor->inputs.items : actor->outputs.items;
  End all = take_turns(coder, trunk, joins, turn, move.count, is_whole ? trunk.weight : 1);
  for (int i = 0; i < (joins ? actor->inputs.count : actor->outputs.count); i++) {
    if (branches[i].channel == NO_CHANNEL || (!is_whole && i != move.port))
      continue;
    int weight = is_whole ? branches[i].weight : 1;
    End branch = take_turns(coder, branches[i], !joins, turn, move.count, weight);
    copy_items(lowering, joins ? all : branch, joins ? branch : all, weight);
    if (actor->kind != ACTOR_DUPLICATE)
      all.start = plus(lowering, all.start, value_int(lowering->values, weight), 1);
  }
}

static void make_move(Coder *coder, Move move) {
  Lowering *lowering = coder->lowering;
  const Actor *actor = &lowering->module->graph->actors.items[move.actor];
  Value *turn;
  Builder outside =
      enter_loop(&lowering->builder, DO_LOOP, value_int(lowering->values, move.count), &turn);
  (actor->kind == ACTOR_FILTER ? move_filter : move_fan)(coder, actor, move, turn);
  lowering->builder = outside;
}

// ---- Beats ----

static bool is_inner(const Circuit *circuit, int link) {
  return link != circuit->input && link != circuit->output;
}

static void open_queue(Coder *coder, int link, int held) {
  Lowering *lowering = coder->lowering;
  Queue *queue = &coder->queues[link];
  if (queue->head) {
    queue->items = queue->kept;
    queue->read = build_get(&lowering->builder, queue->head);
    queue->written = build_get(&lowering->builder, queue->tail);
    return;
  }
  Value *zero = value_int(lowering->values, 0);
  int length = coder->circuit->links.items[link].most_seen;
  queue->items = tape_items(lowering, type_of(coder, link), length, NULL);
  queue->read = zero;
  queue->written = value_int(lowering->values, held);
  if (held)
    copy_items(lowering, (End){queue->items, zero, 0}, (End){queue->kept, zero, 0}, held);
}

static void close_queue(Lowering *lowering, const Queue *queue, int held) {
  if (queue->head) {
    build_set(&lowering->builder, queue->head, wrapped(lowering, queue->read, queue->mask));
    build_set(&lowering->builder, queue->tail, wrapped(lowering, queue->written, queue->mask));
  } else if (held) {
    copy_items(lowering, (End){queue->kept, value_int(lowering->values, 0), 0},
               (End){queue->items, queue->read, 0}, held);
  }
}

static void play_beat(Coder *coder, const Phase *phase, Value *input, Value *output) {
  const Circuit *circuit = coder->circuit;
  if (input)
    coder->queues[circuit->input].read = input;
  coder->queues[circuit->output].written = output;
  for (int link = 0; link < circuit->links.count; link++)
    if (is_inner(circuit, link))
      open_queue(coder, link, phase->before[link]);
  FOR_EACH(move, phase->moves)
    make_move(coder, move);
  for (int link = 0; link < circuit->links.count; link++)
    if (is_inner(circuit, link))
      close_queue(coder->lowering, &coder->queues[link], phase->after[link]);
}

// Returns the number of this beat.
static Value *count_beat(Coder *coder) {
  Lowering *lowering = coder->lowering;
  Values *values = lowering->values;
  const Circuit *circuit = coder->circuit;
  Value *beat = build_get(&lowering->builder, coder->beat);
  Value *last = value_int(values, circuit->phases.items[circuit->phases.count - 1].end - 1);
  build_set(&lowering->builder, coder->beat,
            value_select(values, value_binary(values, OP_LESS, beat, last),
                         value_binary(values, OP_ADD, beat, value_int(values, 1)),
                         value_int(values, circuit->repeat_from)));
  return beat;
}

static Value *open_outside(Coder *coder, int link, int window, const char *side) {
  if (link == NO_CHANNEL)
    return NULL;
  coder->queues[link].items = tape_items(coder->lowering, type_of(coder, link), window, side);
  return tape_offset(coder->lowering, side);
}

// A routine that plays the phases from `first` up to `end`.
static Routine *lower_phases(Coder *coder, const char *name, const char *title, int first,
                             int end) {
  Lowering *lowering = coder->lowering;
  Builder *builder = &lowering->builder;
  const Circuit *circuit = coder->circuit;
  Rates rates = circuit->phases.items[first].rates;
  Routine *routine = begin_routine(lowering, ROUTINE_FIRE, name, title);
  Value *input = open_outside(coder, circuit->input, rates.peek, "input");
  Value *output = open_outside(coder, circuit->output, rates.push, "output");
  Value *firing = enter_firings(lowering);
  input = input ? plus(lowering, input, firing, rates.pop) : NULL;
  output = plus(lowering, output, firing, rates.push);
  Value *beat = coder->beat ? count_beat(coder) : NULL;
  for (int i = first; i < end - 1; i++) {
    Value *bound = value_int(lowering->values, circuit->phases.items[i].end);
    Builder outside = enter_if(builder, value_binary(lowering->values, OP_LESS, beat, bound));
    play_beat(coder, &circuit->phases.items[i], input, output);
    enter_else(builder, &outside);
  }
  play_beat(coder, &circuit->phases.items[end - 1], input, output);
  return routine;
}

// ---- The whole ----

static void create_queue(Coder *coder, int number) {
  Lowering *lowering = coder->lowering;
  const Link *link = &coder->circuit->links.items[number];
  const Channel *channel = &lowering->module->graph->channels.items[link->channel];
  Queue *queue = &coder->queues[number];
  int length = link->most_held;
  if (is_ring(link)) {
    for (length = 2; length < link->most_items;)
      length *= 2;
    queue->mask = length - 1;
    queue->head = new_cell(lowering->module, "head", HOME_STATE, SCALAR_INT);
    queue->tail = new_cell(lowering->module, "tail", HOME_STATE, SCALAR_INT);
    build_set(&lowering->builder, queue->tail,
              value_int(lowering->values, channel->initial_items & queue->mask));
  }
  if (length)
    queue->kept = state_items(lowering, channel->type, length, "queue");
  Value *zero = value_int(lowering->values, 0);
  if (channel->initial_items)
    copy_items(lowering, (End){queue->kept, zero, 0},
               (End){lowering->scopes[channel->consumer]->enqueued, zero, 0},
               channel->initial_items);
}

void lower_circuit(Lowering *lowering, Cluster *cluster) {
  const Circuit *circuit = lowering->circuits[cluster->first];
  Coder coder = {lowering, circuit, NEW_ARRAY(lowering->arena, Queue, circuit->links.count), NULL};
  begin_routine(lowering, ROUTINE_START, "start", cluster->name);
  lowering->builder.location = lowering->scopes[cluster->first]->node->stream->location;
  lowering->is_in_firings = false;
  for (int link = 0; link < circuit->links.count; link++)
    if (is_inner(circuit, link))
      create_queue(&coder, link);
  int first_of_work = circuit->repeat_from > 0;
  if (circuit->phases.count > first_of_work + 1)
    coder.beat = new_cell(lowering->module, "beat", HOME_STATE, SCALAR_INT);
  cluster->rates = circuit->phases.items[first_of_work].rates;
  cluster->work = lower_phases(&coder, "work", cluster->name, first_of_work, circuit->phases.count);
  if (first_of_work) {
    cluster->prework_rates = circuit->phases.items[0].rates;
    cluster->prework = lower_phases(&coder, "prework", cluster->name, 0, 1);
  }
}
