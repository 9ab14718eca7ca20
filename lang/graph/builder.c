#include "lang/graph/builder.h"

#include "lang/base/effort.h"
#include "lang/check/types.h"
#include "lang/graph/constants.h"
#include "lang/graph/counters.h"
#include "lang/graph/variants.h"
#include "lang/graph/wiring.h"

enum {
  MAX_NESTING = 1000,
  MAX_NODES = EFFORT(1000000),
  MAX_ENQUEUED = EFFORT(1 << 22),
  MAX_SETUP_STEPS = EFFORT(100000000)
};

// An item that waits for the back edge's type to be known.
typedef struct Enqueued {
  const Stmt *statement;
  Value value;
  bool is_known;
} Enqueued;

// A composite whose body is running.
typedef struct Composite {
  Builder *builder;
  Node *node;
  const Type *flowing; // into the next child, or NULL
  Fan split, join;
  LIST(Enqueued) enqueued;
} Composite;

// Runs a setup function as far as options allow. Returns whether it may print.
static bool run_setup(Builder *builder, const Function *setup) {
  if (!setup)
    return false;
  Machine *machine = builder->partial.machine;
  bool outer_has_printed = machine->has_printed;
  int64_t outer_steps_left = machine->steps_left;
  machine->has_printed = false;
  // Patience bounds the setups that have it. All others share the steps of the whole graph.
  bool is_patient = builder->partial.patience != NULL;
  if (is_patient)
    machine->steps_left = MAX_SETUP_STEPS;
  Slot *locals = NEW_ARRAY(builder->scratch, Slot, setup->local_count);
  machine->scope.slots[STORAGE_LOCAL] = locals;
  builder->partial.doubts[STORAGE_LOCAL] = NEW_ARRAY(builder->scratch, Doubt, setup->local_count);
  partial_execute(&builder->partial, setup->body);
  slots_release(machine, locals, setup->local_count);
  bool prints = machine->has_printed;
  machine->has_printed = outer_has_printed;
  if (is_patient)
    machine->steps_left = outer_steps_left;
  return prints;
}

static void create_variables(Builder *builder, Storage storage, VariableList variables) {
  Machine *machine = builder->partial.machine;
  machine->scope.slots[storage] = slots_create(machine, builder->scratch, variables);
  builder->partial.doubts[storage] = NEW_ARRAY(builder->scratch, Doubt, variables.count);
}

// Returns a constant for each variable that is known, by slot.
static const Constant **snapshot(Builder *builder, VariableList variables) {
  const Constant **constants = NEW_ARRAY(builder->arena, const Constant *, variables.count);
  FOR_EACH(variable, variables)
    if (!builder->partial.doubts[variable->storage][variable->slot].contents)
      constants[variable->slot] = constant_from_value(
          builder->arena, variable->type, &machine_slot(builder->partial.machine, variable)->value);
  return constants;
}

void build_statics(Builder *builder, Graph *graph) {
  VariableList statics = check_statics(builder->checker);
  builder->partial.machine->steps_left = MAX_SETUP_STEPS;
  create_variables(builder, STORAGE_STATIC, statics);
  graph->static_count = check_statics(builder->checker).count;
  graph->static_setup = check_static_setup(builder->checker);
  builder->partial.patience = builder->patience;
  graph->statics_print = run_setup(builder, graph->static_setup);
  graph->statics_need_startup = builder->partial.has_deferred;
  graph->statics = snapshot(builder, statics);
}

static const Expr *literal_size(Builder *builder, const Expr *size) {
  if (!size)
    return NULL;
  int value = partial_integer(&builder->partial, size);
  if (value < 0)
    machine_fault(builder->partial.machine, size->location, "an array has the negative size %d",
                  value);
  Expr *literal = NEW(builder->arena, Expr);
  *literal = (Expr){.kind = EXPR_NUMBER,
                    .type = type_number(SCALAR_INT, 1),
                    .location = size->location,
                    .number = {.integer = value}};
  return literal;
}

// Returns a stream's type, which may be NULL, with its sizes evaluated.
static const Type *literal_type(Builder *builder, const Type *type) {
  if (type && type->kind == TYPE_ARRAY) {
    const Expr *size = literal_size(builder, type->array.size);
    return type_array(builder->arena, literal_type(builder, type->array.element), size, EDGE_FAULT);
  }
  if (!type || type->kind != TYPE_STRUCT)
    return type;
  Type *copy = NEW(builder->arena, Type);
  *copy = (Type){.kind = TYPE_STRUCT, .structure.name = type->structure.name};
  FOR_EACH(member, type->structure.members)
    APPEND(builder->arena, copy->structure.members,
           (Member){member.name, literal_type(builder, member.type)});
  return copy;
}

static int evaluate_rate(Builder *builder, const Node *node, const Expr *expr, const char *name,
                         const Type *side) {
  int rate = expr ? partial_integer(&builder->partial, expr) : 0;
  if (rate == 0 || (rate > 0 && side->kind != TYPE_VOID))
    return rate;
  report_error(builder->diagnostics, expr->location, "the %s rate of %s is %d, but %s", name,
               node_name(builder->arena, node), rate,
               rate < 0 ? "a rate cannot be negative" : "that side is void");
  if (node->added_by)
    report_note(builder->diagnostics, node->added_by->location, "it was added here");
  return 0;
}

static Rates evaluate_rates(Builder *builder, const Node *node, const Work *work) {
  Rates rates = {0};
  rates.peek = evaluate_rate(builder, node, work->peek, "peek", node->input);
  rates.pop = evaluate_rate(builder, node, work->pop, "pop", node->input);
  rates.push = evaluate_rate(builder, node, work->push, "push", node->output);
  if (input_is_dynamic(work))
    rates.peek = rates.pop = 0;
  if (rates.peek < rates.pop)
    rates.peek = rates.pop;
  return rates;
}

static Sending evaluate_send(Builder *builder, const Send *send) {
  Sending sending = {.portal = partial_integer(&builder->partial, send->portal)};
  if (!send->latest)
    return sending;
  int earliest = partial_integer(&builder->partial, send->earliest);
  sending.latency = partial_integer(&builder->partial, send->latest);
  if (earliest > sending.latency)
    report_error(builder->diagnostics, send->location, "the latency's range, %d to %d, is empty",
                 earliest, sending.latency);
  return sending;
}

static void build_filter(Builder *builder, Node *node) {
  const Stream *stream = node->stream;
  // The setup goes first, so that its asserts can explain a bad size or rate.
  node->setup_prints = run_setup(builder, stream->setup);
  node->input = literal_type(builder, stream->input);
  node->output = literal_type(builder, stream->output);
  node->work = evaluate_rates(builder, node, &stream->work);
  node->prework = evaluate_rates(builder, node, &stream->prework);
  node->finish = evaluate_rates(builder, node, &stream->finish);
  Sending *sendings = NEW_ARRAY(builder->arena, Sending, stream->sends.count);
  FOR_EACH(send, stream->sends)
    sendings[send->index] = evaluate_send(builder, send);
  node->sendings = sendings;
}

Arguments arguments_create(Builder *builder, const Stream *stream) {
  return (Arguments){NEW_ARRAY(builder->scratch, Slot, stream->parameters.count),
                     NEW_ARRAY(builder->scratch, Doubt, stream->parameters.count)};
}

void arguments_take_default(Builder *builder, Arguments arguments, const Variable *parameter) {
  Partial *partial = &builder->partial;
  Slot *outer_slots = partial->machine->scope.slots[STORAGE_PARAMETER];
  Doubt *outer_doubts = partial->doubts[STORAGE_PARAMETER];
  partial->machine->scope.slots[STORAGE_PARAMETER] = arguments.slots;
  partial->doubts[STORAGE_PARAMETER] = arguments.doubts;
  arguments.doubts[parameter->slot] =
      partial_evaluate(partial, parameter->initial, &arguments.slots[parameter->slot].value);
  partial->machine->scope.slots[STORAGE_PARAMETER] = outer_slots;
  partial->doubts[STORAGE_PARAMETER] = outer_doubts;
}

static void check_add_allowed(const Composite *composite, const Stmt *add) {
  Builder *builder = composite->builder;
  Machine *machine = builder->partial.machine;
  if (composite->node->stream->kind == STREAM_SPLITJOIN &&
      (!composite->split.statement || composite->join.statement))
    machine_fault(machine, add->location,
                  "a branch must be added after the split and before the join");
  if (add->part != PART_ADD &&
      (add->part == PART_BODY ? composite->node->body : composite->node->loop))
    machine_fault(machine, add->location, "this feedback loop already has a %s",
                  add->part == PART_BODY ? "body" : "loop");
  if (builder->depth >= MAX_NESTING)
    machine_fault(machine, add->location, "streams are nested too deep: more than %d levels",
                  MAX_NESTING);
  if (builder->node_count >= MAX_NODES)
    machine_fault(machine, add->location, "the graph is too large: more than %d streams",
                  MAX_NODES);
}

static const Type *unless_void(const Type *type, const Type *otherwise) {
  return type && type->kind != TYPE_VOID ? type : otherwise;
}

// The type that flows into a child, or NULL. In a feedback loop it may have to be guessed from the
// far side; the wiring checks it later.
static const Type *type_into(const Composite *composite, Part part) {
  const Node *node = composite->node;
  if (part == PART_ADD)
    return composite->flowing;
  const Type *input = unless_void(composite->flowing, NULL);
  const Type *output = unless_void(node->output, NULL);
  if (part == PART_BODY)
    return unless_void(input, node->loop ? node->loop->output : output);
  return node->body ? node->body->output : unless_void(output, input);
}

static void run_add(Composite *composite, const Stmt *add) {
  Builder *builder = composite->builder;
  check_add_allowed(composite, add);
  const Type *flowing = type_into(composite, add->part);
  const Addition *addition = check_add(builder->checker, add, flowing);
  if (!addition)
    machine_stop(builder->partial.machine);
  Arguments arguments = arguments_create(builder, addition->stream);
  for (int index = 0; index < addition->arguments.count; index++)
    if (addition->arguments.items[index])
      arguments.doubts[index] = partial_evaluate(
          &builder->partial, addition->arguments.items[index], &arguments.slots[index].value);
  FOR_EACH(parameter, addition->stream->parameters)
    if (!addition->arguments.items[parameter->slot])
      arguments_take_default(builder, arguments, parameter);

  Node added = {addition->stream, composite->node, add, .addition = addition};
  FOR_EACH(portal, addition->portals)
    APPEND(builder->arena, added.portals, partial_integer(&builder->partial, portal));
  Node *child = build_implementation(builder, added, arguments, flowing);
  APPEND(builder->arena, composite->node->children, child);
  if (add->part != PART_ADD)
    *(add->part == PART_BODY ? &composite->node->body : &composite->node->loop) = child;
  else if (composite->node->stream->kind == STREAM_PIPELINE)
    composite->flowing = child->output;
  else if (!composite->flowing && child->input->kind != TYPE_VOID)
    composite->flowing = child->input;
}

static void run_structure(void *context, const Stmt *statement) {
  Composite *composite = context;
  Builder *builder = composite->builder;
  if (statement->kind == STMT_ADD) {
    run_add(composite, statement);
    return;
  }
  if (statement->kind == STMT_ENQUEUE) {
    if (composite->enqueued.count == MAX_ENQUEUED)
      machine_fault(builder->partial.machine, statement->location,
                    "this enqueues more than %d items", MAX_ENQUEUED);
    Enqueued item = {.statement = statement};
    item.is_known = !partial_evaluate(&builder->partial, statement->value, &item.value).contents;
    APPEND(builder->scratch, composite->enqueued, item);
    return;
  }
  Fan *fan = statement->kind == STMT_SPLIT ? &composite->split : &composite->join;
  if (fan->statement)
    machine_fault(builder->partial.machine, statement->location, "this %s already has a %s",
                  composite->node->stream->kind == STREAM_SPLITJOIN ? "splitjoin" : "feedback loop",
                  statement->kind == STMT_SPLIT ? "split" : "join");
  fan->statement = statement;
  FOR_EACH(weight, statement->fan.weights)
    APPEND(builder->scratch, fan->weights, partial_integer(&builder->partial, weight));
}

static void settle_enqueued(const Composite *composite) {
  Builder *builder = composite->builder;
  Machine *machine = builder->partial.machine;
  const Type *type = composite->node->loop->output;
  FOR_EACH(item, composite->enqueued) {
    const Expr *expr = item.statement->value;
    if (!enqueued_converts(expr->type, type))
      machine_fault(machine, expr->location, "this enqueues %s, but the back edge carries %s",
                    type_name(builder->arena, expr->type), type_name(builder->arena, type));
    const Constant *constant = NULL;
    if (item.is_known) {
      item.value = enqueued_convert(machine, expr->location, expr->type, type, item.value);
      constant = constant_from_value(builder->arena, type, &item.value);
    }
    APPEND(builder->arena, composite->node->enqueued, constant);
    value_release(machine, &item.value);
  }
}

static void require_part(Builder *builder, const Node *node, const void *part, const char *name) {
  if (!part)
    machine_fault(builder->partial.machine, node->stream->location, "%s has no %s",
                  node_name(builder->arena, node), name);
}

static void build_composite(Builder *builder, Node *node, const Type *flowing) {
  Machine *machine = builder->partial.machine;
  const Stream *stream = node->stream;
  node->input = literal_type(builder, stream->input);
  node->output = literal_type(builder, stream->output);
  Composite composite = {builder, node, .flowing = node->input ? node->input : flowing};
  machine->scope.build = run_structure;
  machine->scope.builder = &composite;
  node->setup_prints = run_setup(builder, stream->setup);
  machine->scope.builder = NULL;
  if (!node->children.count)
    machine_fault(machine, node_location(node), "%s adds no streams",
                  node_name(builder->arena, node));
  if (stream->kind == STREAM_PIPELINE) {
    wire_pipeline(builder->arena, builder->diagnostics, node);
    return;
  }
  require_part(builder, node, composite.join.statement, "join");
  require_part(builder, node, composite.split.statement, "split");
  if (stream->kind == STREAM_SPLITJOIN) {
    wire_splitjoin(builder->arena, builder->diagnostics, node, &composite.split, &composite.join);
    return;
  }
  require_part(builder, node, node->body, "body");
  require_part(builder, node, node->loop, "loop");
  if (!node->input && flowing && flowing->kind == TYPE_VOID)
    node->input = flowing;
  if (!wire_feedback(builder->arena, builder->diagnostics, node, &composite.split, &composite.join))
    machine_stop(machine);
  settle_enqueued(&composite);
}

void build_node(Builder *builder, Node *node, Arguments arguments, const Type *flowing) {
  Machine *machine = builder->partial.machine;
  const Stream *stream = node->stream;
  const Scope outer_scope = machine->scope;
  const Partial outer = builder->partial;
  builder->depth++;
  builder->node_count++;
  place_node(builder, node);
  builder->partial.has_deferred = builder->partial.has_deferred_assert = false;
  builder->partial.patience = stream->kind == STREAM_FILTER ? builder->patience : NULL;
  machine->scope.slots[STORAGE_PARAMETER] = arguments.slots;
  builder->partial.doubts[STORAGE_PARAMETER] = arguments.doubts;
  machine->scope.blame = node->added_by ? &node->added_by->location : NULL;
  create_variables(builder, STORAGE_FIELD, stream->fields);
  node->arguments = snapshot(builder, stream->parameters);
  FOR_EACH(parameter, stream->parameters)
    node->needs_startup |= !node->arguments[parameter->slot];

  if (stream->kind == STREAM_FILTER)
    build_filter(builder, node);
  else
    build_composite(builder, node, flowing);

  node->needs_startup |= builder->partial.has_deferred;
  node->has_open_assert = builder->partial.has_deferred_assert;
  node->fields = snapshot(builder, stream->fields);
  if (stream->kind == STREAM_FILTER) {
    node->moves = find_moves(builder->arena, builder->moves, &builder->partial, node);
    find_counters(builder->arena, &builder->partial, node);
  }
  slots_release(machine, machine->scope.slots[STORAGE_FIELD], stream->fields.count);
  slots_release(machine, arguments.slots, stream->parameters.count);
  builder->depth--;
  builder->partial = outer;
  machine->scope = outer_scope;
}
