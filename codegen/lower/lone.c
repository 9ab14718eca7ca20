// Filters that are actors of their own: those with dynamic rates, a finish or messages, and those
// that call native functions, or helpers that are not inlined.
#include "codegen/lower/lowering.h"

void enter_filter(Lowering *lowering, Scope *scope, const Function *function) {
  lowering->scope = scope;
  lowering->builder.location = function->location;
  lowering->builder.filter = scope->node->label;
  lowering->input = lowering->output = NULL;
  lowering->is_in_firings = false;
}

static bool calls_routines(Lowering *lowering) {
  return stream_traits(lowering, lowering->scope->node->stream) & TRAIT_CALLS;
}

// A variable that starts as 0 in each firing, and that a helper's routine can reach.
static Cell *firing_cell(Lowering *lowering, const char *name) {
  if (!calls_routines(lowering))
    return build_cell(&lowering->builder, name, SCALAR_INT);
  Cell *cell = new_cell(lowering->module, name, HOME_STATE, SCALAR_INT);
  build_set(&lowering->builder, cell, value_int(lowering->values, 0));
  return cell;
}

void fire_on_tapes(Lowering *lowering, const Function *function) {
  lower_body(lowering, function, NULL);
  if (lowering->input)
    tape_close(lowering, lowering->input, "pops");
  if (lowering->output && !lowering->is_in_finish) // whose rate is only a most
    tape_close(lowering, lowering->output, "pushes");
}

// ---- On the runtime's cursors ----

// `rate` is negative where it is dynamic.
static Tape *open_flow(Lowering *lowering, const Type *type, int window, int rate) {
  if (type->kind == TYPE_VOID)
    return NULL;
  Tape tape = {.flow_type = type, .window = window, .rate = rate};
  if (rate >= 0)
    tape.cursor = firing_cell(lowering, "cursor");
  return arena_copy(lowering->arena, &tape, sizeof tape);
}

static Routine *lower_flow(Lowering *lowering, Scope *scope, const Work *work, Rates rates,
                           const char *name) {
  Builder *builder = &lowering->builder;
  const Node *node = scope->node;
  const Stream *stream = node->stream;
  bool is_finish = work == &stream->finish;
  Routine *routine = begin_routine(lowering, ROUTINE_FIRE, name, stream->name);
  routine->convention = BY_FLOW;
  enter_filter(lowering, scope, work->function);
  if (is_finish)
    undo_abandoned_firing(lowering);
  if (is_finish && scope->call_depth)
    build_set(builder, scope->call_depth, value_int(lowering->values, 0));

  enter_loop(builder, DO_LOOP, NULL, NULL);
  Block *loop = builder->block;
  Block firing = {0};
  bool may_need_undoing = !is_finish && stream->finish.function && input_is_dynamic(work);
  if (may_need_undoing)
    builder->block = &firing;
  lowering->input = open_flow(lowering, node->input, rates.peek,
                              is_finish || input_is_dynamic(work) ? -1 : rates.pop);
  lowering->output =
      open_flow(lowering, node->output, rates.push, work->push_is_dynamic ? -1 : rates.push);
  lowering->is_in_flow = true;
  lowering->is_in_finish = is_finish;
  fire_on_tapes(lowering, work->function);
  lowering->is_in_flow = lowering->is_in_finish = false;
  builder->block = loop;
  if (may_need_undoing)
    guard_firing(lowering, &firing);
  Value *stops = foreign_result(lowering, SCALAR_BOOLEAN, "!hs_flow_commit(flow)");
  build(builder, (Instruction){.kind = DO_EXIT, .value = stops});
  return routine;
}

// ---- On tapes ----

typedef struct Side {
  const Place *items; // NULL if void
  Value *start;
} Side;

static Side open_side(Lowering *lowering, const Type *type, int window, const char *name) {
  if (type->kind == TYPE_VOID)
    return (Side){0};
  const Place *items = tape_items(lowering, type, window, name);
  if (!type_is_plain(type))
    return (Side){items, value_int(lowering->values, 0)};
  // A helper cannot see this routine's values, so each use reads the length anew.
  Holder *holder = arena_copy(lowering->arena, items->holder, sizeof *holder);
  holder->size_cells[0] =
      new_cell(lowering->module, arena_format(lowering->arena, "%s->length", name), HOME_EXTERNAL,
               SCALAR_INT);
  holder->sizes[0] = NULL;
  return (Side){place_of_holder(lowering, items->type, holder), tape_offset(lowering, name)};
}

static Tape *open_tape(Lowering *lowering, Side side, Value *firing, int window, int rate) {
  Values *values = lowering->values;
  if (!side.items)
    return NULL;
  Value *moved = value_binary(values, OP_MULTIPLY, firing, value_int(values, rate));
  Tape *tape = tape_open(lowering, side.items, value_binary(values, OP_ADD, side.start, moved),
                         window, rate);
  if (calls_routines(lowering)) {
    tape->cursor = firing_cell(lowering, "cursor");
    tape->start_cell = firing_cell(lowering, "start");
    build_set(&lowering->builder, tape->start_cell, tape->start);
  }
  return tape;
}

static Routine *lower_serial(Lowering *lowering, Scope *scope, const Work *work, Rates rates,
                             const char *name) {
  Builder *builder = &lowering->builder;
  const Node *node = scope->node;
  const Function *function = work->function;
  Routine *routine = begin_routine(lowering, ROUTINE_FIRE, name, node->stream->name);
  enter_filter(lowering, scope, function);
  Side input = open_side(lowering, node->input, rates.peek, "input");
  Side output = open_side(lowering, node->output, rates.push, "output");
  Value *firing = value_int(lowering->values, 0);
  if (has_plain_items(lowering->module->graph, scope->actor, scope->actor))
    firing = enter_firings(lowering);
  lowering->firing = firing_cell(lowering, "firing");
  build_set(builder, lowering->firing, firing);
  lowering->input = open_tape(lowering, input, firing, rates.peek, rates.pop);
  lowering->output = open_tape(lowering, output, firing, rates.push, rates.push);
  fire_on_tapes(lowering, function);
  lowering->firing = NULL;
  return routine;
}

Value *enter_firings(Lowering *lowering) {
  Cell *count = new_cell(lowering->module, "count", HOME_EXTERNAL, SCALAR_INT);
  count->range.low = 0;
  Value *firing;
  enter_loop(&lowering->builder, DO_LOOP, build_get(&lowering->builder, count), &firing);
  return firing;
}

void lower_lone_filter(Lowering *lowering, Cluster *cluster) {
  Scope *scope = lowering->scopes[cluster->first];
  const Node *node = scope->node;
  const Stream *stream = node->stream;
  unsigned traits = stream_traits(lowering, stream);
  lowering->outlines = traits & TRAIT_HUGE;
  bool flows = has_dynamic_rates(stream);
  if (flows || (traits & (TRAIT_SENDS | TRAIT_NATIVE | TRAIT_CALLS))) {
    cluster->rates = node->work;
    cluster->work =
        (flows ? lower_flow : lower_serial)(lowering, scope, &stream->work, node->work, "work");
    if (stream->prework.function)
      cluster->prework = (flows ? lower_flow : lower_serial)(lowering, scope, &stream->prework,
                                                             node->prework, "prework");
  } else {
    lower_static_cluster(lowering, cluster);
  }
  if (stream->finish.function)
    cluster->finish = lower_flow(lowering, scope, &stream->finish, node->finish, "finish");
  lowering->outlines = false;
  cluster->prints = traits & TRAIT_PRINTS;
}
