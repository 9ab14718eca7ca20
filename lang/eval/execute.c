// Statements.
#include "lang/check/types.h"
#include "lang/eval/path.h"
#include "lang/eval/text.h"

#include <string.h>

// Keeps a case's large frame out of execute(), which every statement goes through.
#define APART __attribute__((noinline))

static bool holds(Machine *machine, const Expr *condition) {
  return evaluate_scalar(machine, condition).integer != 0;
}

APART static void declare(Machine *machine, const Variable *variable, const Expr *initial) {
  Value *value = &machine_slot(machine, variable)->value;
  if (!initial)
    value_replace(machine, value, evaluate_zero(machine, variable->type, variable->location));
  else if (type_is_scalar(variable->type))
    value->lanes[0] = evaluate_scalar(machine, initial);
  else
    value_replace(machine, value, evaluate(machine, initial));
}

APART static void assign(Machine *machine, const Stmt *statement) {
  const Type *type = statement->assign.target->type;
  const Path *outer = machine->target;
  Path path;
  path_trace(machine, statement->assign.target, &path, NULL);
  machine->target = &path;
  if (type_is_scalar(type))
    path_store_scalar(machine, &path, type, evaluate_scalar(machine, statement->assign.value));
  else
    path_store(machine, &path, type, evaluate(machine, statement->assign.value),
               &statement->location);
  machine->target = outer;
}

// total = op(total, next), lane by lane.
static void fold(Operator op, const Type *type, Value *total, const Value *next) {
  for (int lane = 0; lane < type->number.lanes; lane++)
    total->lanes[lane] =
        number_apply(op, type->number.scalar, (Number[]){total->lanes[lane], next->lanes[lane]});
}

APART static void reduce(Machine *machine, const Stmt *statement) {
  const Type *type = statement->assign.target->type;
  Path path;
  path_trace(machine, statement->assign.target, &path, NULL);
  Value next = evaluate(machine, statement->assign.value);
  Value total = path_load(machine, &path, type);
  fold(statement->assign.op, type, &total, &next);
  path_store(machine, &path, type, total, &statement->location);
}

APART static Flow loop(Machine *machine, const Stmt *statement) {
  const Expr *condition = statement->loop.condition;
  if (statement->loop.start)
    execute(machine, statement->loop.start);
  for (bool tests = !statement->loop.tests_last; !tests || !condition || holds(machine, condition);
       tests = true) {
    machine_step(machine, &statement->location);
    Flow flow = execute(machine, statement->loop.body);
    if (flow == FLOW_RETURN)
      return flow;
    if (flow == FLOW_BREAK)
      break;
    if (statement->loop.step)
      execute(machine, statement->loop.step);
  }
  return FLOW_NEXT;
}

// A float number that an outermost forall reduces into, in the order that tree.h lays down.
typedef struct Ordered {
  const Reduction *reduction;
  Path path;
  Value identity, total, strands[REDUCTION_STRANDS];
} Ordered;

typedef struct Sweep {
  const Stmt *statement;
  const int32_t *extents;
  Ordered *ordered;
  int ordered_count;
} Sweep;

static bool is_ordered(const Reduction *reduction) {
  return type_is_float(reduction->place->type);
}

static void ordered_begin(Machine *machine, Ordered *ordered, const Reduction *reduction) {
  const Type *type = reduction->place->type;
  *ordered = (Ordered){.reduction = reduction};
  path_trace(machine, reduction->place, &ordered->path, NULL);
  ordered->total = path_load(machine, &ordered->path, type);
  for (int lane = 0; lane < type->number.lanes; lane++)
    ordered->identity.lanes[lane] = number_identity(reduction->op, type->number.scalar);
  for (int strand = 0; strand < REDUCTION_STRANDS; strand++)
    ordered->strands[strand] = ordered->identity;
}

static void ordered_set(Machine *machine, const Ordered *ordered, Value value) {
  const Expr *place = ordered->reduction->place;
  path_store(machine, &ordered->path, place->type, value, &place->location);
}

// Takes in what an iteration left in the number.
static void ordered_collect(Machine *machine, Ordered *ordered, int position, bool ends_line) {
  const Type *type = ordered->reduction->place->type;
  Operator op = ordered->reduction->op;
  Value contribution = path_load(machine, &ordered->path, type);
  fold(op, type, &ordered->strands[position % REDUCTION_STRANDS], &contribution);
  if (!ends_line)
    return;
  Value line = ordered->identity;
  for (int strand = 0; strand < REDUCTION_STRANDS; strand++) {
    fold(op, type, &line, &ordered->strands[strand]);
    ordered->strands[strand] = ordered->identity;
  }
  fold(op, type, &ordered->total, &line);
}

// Runs through the values of index number `depth`, and of those inside it.
static void sweep_index(Machine *machine, const Sweep *sweep, int depth) {
  const Forall *forall = &sweep->statement->forall;
  Number *index = &machine_slot(machine, forall->indices.items[depth])->value.lanes[0];
  int32_t extent = sweep->extents[depth];
  int32_t line_length = forall->indices.count == 1 ? REDUCTION_BLOCK : extent;
  for (int32_t at = 0; at < extent; at++) {
    index->integer = at;
    if (depth + 1 < forall->indices.count) {
      sweep_index(machine, sweep, depth + 1);
      continue;
    }
    machine_step(machine, &sweep->statement->location);
    for (int which = 0; which < sweep->ordered_count; which++)
      ordered_set(machine, &sweep->ordered[which], sweep->ordered[which].identity);
    execute(machine, forall->body);
    for (int which = 0; which < sweep->ordered_count; which++)
      ordered_collect(machine, &sweep->ordered[which], at % line_length,
                      at + 1 == extent || (at + 1) % line_length == 0);
  }
}

APART static void run_forall(Machine *machine, const Stmt *statement) {
  const Forall *forall = &statement->forall;
  int32_t extents[forall->indices.count];
  memset(extents, 0, sizeof extents);
  bool is_empty = false;
  for (int depth = 0; depth < forall->indices.count; depth++) {
    extents[depth] = (int32_t)evaluate_scalar(machine, forall->extents.items[depth]).integer;
    is_empty |= extents[depth] < 1;
  }
  if (is_empty)
    return;

  bool is_nested = machine->is_in_forall;
  Ordered ordered[forall->reductions.count + 1];
  Sweep sweep = {statement, extents, ordered, 0};
  for (int which = 0; !is_nested && which < forall->reductions.count; which++)
    if (is_ordered(&forall->reductions.items[which]))
      ordered_begin(machine, &ordered[sweep.ordered_count++], &forall->reductions.items[which]);
  machine->is_in_forall = true;
  sweep_index(machine, &sweep, 0);
  machine->is_in_forall = is_nested;
  for (int which = 0; which < sweep.ordered_count; which++)
    ordered_set(machine, &ordered[which], ordered[which].total);
}

APART static void push(Machine *machine, const Stmt *statement) {
  Value item = evaluate(machine, statement->value);
  Firing *firing = &machine->firing;
  if (!firing->output_is_dynamic && firing->pushed == firing->push)
    machine_fault(machine, statement->location, "the filter pushes more than the %d it declares",
                  firing->push);
  const Type *type = firing->output_type;
  for (int depth = 0; type->kind == TYPE_ARRAY; depth++, type = type->array.element)
    if (type->array.size)
      check_same_size(machine, &statement->location, (int32_t)type->array.size->number.integer,
                      item.object->sizes[depth]);
  queue_push(machine, firing->output, item);
  firing->pushed += !firing->output_is_dynamic;
}

APART static void print(Machine *machine, const Stmt *statement) {
  const Expr *expr = statement->print.value;
  Value text = expr ? text_evaluate(machine, expr) : text_join(machine, "", "");
  machine_print(machine, text_of(&text));
  if (statement->print.ends_line)
    machine_print(machine, "\n");
  value_release(machine, &text);
}

APART static void check_assertion(Machine *machine, const Stmt *statement) {
  if (holds(machine, statement->assertion.condition))
    return;
  const Location *blame = machine->scope.blame;
  const char *message = statement->assertion.message;
  if (blame)
    machine->fault.assertion = statement->location;
  machine_fault(machine, blame ? *blame : statement->location, "%s",
                message && *message ? message : "an assertion failed");
}

APART static void send_message(Machine *machine, const Stmt *statement) {
  ExprList arguments = statement->message.arguments;
  Object *copies = object_struct(machine, arguments.count);
  for (int index = 0; index < arguments.count; index++)
    copies->items[index] = evaluate(machine, arguments.items[index]);
  machine->surroundings.send(machine->surroundings.self, statement->message.send,
                             (Value){.object = copies});
}

APART static void discard(Machine *machine, const Expr *expr) {
  if (type_is_scalar(expr->type)) {
    evaluate_scalar(machine, expr);
    return;
  }
  Value value = evaluate(machine, expr);
  value_release(machine, &value);
}

APART static void set_result(Machine *machine, const Expr *expr) {
  machine->result = expr ? evaluate(machine, expr) : (Value){0};
}

Flow execute(Machine *machine, const Stmt *statement) {
  switch (statement->kind) {
  case STMT_BLOCK:
    for (int index = 0; index < statement->block.count; index++) {
      Flow flow = execute(machine, statement->block.items[index]);
      if (flow != FLOW_NEXT)
        return flow;
    }
    break;
  case STMT_DECLARE:
    declare(machine, statement->declare.variable, statement->declare.value);
    break;
  case STMT_ASSIGN:
    assign(machine, statement);
    break;
  case STMT_REDUCE:
    reduce(machine, statement);
    break;
  case STMT_EVALUATE:
    discard(machine, statement->value);
    break;
  case STMT_IF:
    if (holds(machine, statement->branch.condition))
      return execute(machine, statement->branch.then);
    return statement->branch.otherwise ? execute(machine, statement->branch.otherwise) : FLOW_NEXT;
  case STMT_LOOP:
    return loop(machine, statement);
  case STMT_FORALL:
    run_forall(machine, statement);
    break;
  case STMT_BREAK:
    return FLOW_BREAK;
  case STMT_CONTINUE:
    return FLOW_CONTINUE;
  case STMT_RETURN:
    set_result(machine, statement->value);
    return FLOW_RETURN;
  case STMT_PUSH:
    push(machine, statement);
    break;
  case STMT_PRINT:
    print(machine, statement);
    break;
  case STMT_ASSERT:
    check_assertion(machine, statement);
    break;
  case STMT_ADD:
  case STMT_SPLIT:
  case STMT_JOIN:
  case STMT_ENQUEUE:
    machine->scope.build(machine->scope.builder, statement);
    break;
  case STMT_SEND:
    send_message(machine, statement);
    break;
  }
  return FLOW_NEXT;
}
