// Statements. A break, continue or return becomes flags that guard the code it would skip, so
// that vector code can take the jump in some lanes and not in others.
#include "codegen/lower/lowering.h"

static bool lower_block(Lowering *lowering, const StmtList *block) {
  Builder outside = lowering->builder;
  const Frame *frame = lowering->frame;
  bool may_jump = false;
  FOR_EACH(statement, *block) {
    if (!lower_statement(lowering, statement))
      continue;
    may_jump = true;
    Value *skipped =
        build_get(&lowering->builder, frame->loop ? frame->loop->skipped : frame->returned);
    enter_if(&lowering->builder, value_unary(lowering->values, OP_NOT, skipped));
  }
  lowering->builder = outside;
  return may_jump;
}

static void lower_declaration(Lowering *lowering, const Variable *variable, const Expr *value) {
  const Place *source = value ? lower_place(lowering, value) : NULL;
  const Place *place;
  if (variable->storage != STORAGE_LOCAL) {
    if (variable->storage == STORAGE_STATIC)
      lowering->statics[variable->slot] =
          place_create(lowering, variable->type, variable->name, HOME_STATE);
    bool is_static = variable->storage == STORAGE_STATIC;
    place = (is_static ? lowering->statics : lowering->scope->fields)[variable->slot];
    if (source)
      place_assign(lowering, place, source);
  } else {
    place = source ? place_copy_for(lowering, source, lowering->frame->function, variable)
                   : place_create_variable(lowering, variable, HOME_LOCAL);
    lowering->frame->locals[variable->slot] = place;
  }
  if (!source)
    place_zero(lowering, place);
}

static void lower_assignment(Lowering *lowering, const Stmt *statement) {
  const Place *outer = lowering->target;
  const Place *target = lower_place(lowering, statement->assign.target);
  lowering->target = target;
  const Place *source = lower_place(lowering, statement->assign.value);
  lowering->target = outer;
  if (statement->kind == STMT_REDUCE)
    place_reduce(lowering, target, statement->assign.op, place_read(lowering, source));
  else
    place_assign(lowering, target, source);
}

static bool lower_if(Lowering *lowering, const Stmt *statement) {
  Value *condition = lower_scalar(lowering, statement->branch.condition);
  Builder outside = enter_if(&lowering->builder, condition);
  bool may_jump = false;
  if (!is_integer_constant(condition, 0))
    may_jump = lower_statement(lowering, statement->branch.then);
  enter_else(&lowering->builder, &outside);
  if (statement->branch.otherwise && !is_integer_constant(condition, 1))
    may_jump |= lower_statement(lowering, statement->branch.otherwise);
  lowering->builder = outside;
  return may_jump;
}

Cell *lower_iteration(Lowering *lowering, const Stmt *body) {
  Loop loop = {lowering->frame->loop, build_cell(&lowering->builder, "skipped", SCALAR_BOOLEAN),
               build_cell(&lowering->builder, "stopped", SCALAR_BOOLEAN)};
  lowering->frame->loop = &loop;
  lower_statement(lowering, body);
  lowering->frame->loop = loop.outer;
  return loop.stopped;
}

static void exit_unless(Lowering *lowering, const Expr *condition) {
  Value *fails = value_unary(lowering->values, OP_NOT, lower_scalar(lowering, condition));
  build(&lowering->builder, (Instruction){.kind = DO_EXIT, .value = fails});
}

static bool lower_loop(Lowering *lowering, const Stmt *statement) {
  const Expr *condition = statement->loop.condition;
  if (statement->loop.start)
    lower_statement(lowering, statement->loop.start);
  Builder outside = enter_loop(&lowering->builder, DO_LOOP, NULL, NULL);
  if (condition && !statement->loop.tests_last)
    exit_unless(lowering, condition);
  Value *stopped = build_get(&lowering->builder, lower_iteration(lowering, statement->loop.body));
  build(&lowering->builder, (Instruction){.kind = DO_EXIT, .value = stopped});
  if (statement->loop.step)
    lower_statement(lowering, statement->loop.step);
  if (condition && statement->loop.tests_last)
    exit_unless(lowering, condition);
  lowering->builder = outside;
  return uses_of_statement(lowering->uses, statement)->escapes & ESCAPE_RETURN;
}

static void lower_jump(Lowering *lowering, const Stmt *statement) {
  Builder *builder = &lowering->builder;
  const Frame *frame = lowering->frame;
  Value *yes = value_boolean(lowering->values, true);
  if (statement->kind == STMT_RETURN) {
    const Place *value = statement->value ? lower_place(lowering, statement->value) : NULL;
    if (value && frame->result)
      place_assign(lowering, frame->result, value);
    build_set(builder, frame->returned, yes);
  }
  for (const Loop *loop = frame->loop; loop; loop = loop->outer) {
    build_set(builder, loop->skipped, yes);
    if (statement->kind != STMT_CONTINUE)
      build_set(builder, loop->stopped, yes);
    if (statement->kind != STMT_RETURN)
      break;
  }
}

static void lower_assertion(Lowering *lowering, const Stmt *statement) {
  Value *condition = lower_scalar(lowering, statement->assertion.condition);
  const Scope *scope = lowering->scope;
  if (scope && scope->is_setup && scope->node->added_by)
    lowering->builder.location = scope->node->added_by->location;
  const char *message = statement->assertion.message;
  build_check(lowering, condition, message && *message ? message : "an assertion failed");
}

bool lower_statement(Lowering *lowering, const Stmt *statement) {
  if (statement->location.source)
    lowering->builder.location = statement->location;
  switch (statement->kind) {
  case STMT_BLOCK:
    return lower_block(lowering, &statement->block);
  case STMT_DECLARE:
    lower_declaration(lowering, statement->declare.variable, statement->declare.value);
    break;
  case STMT_ASSIGN:
  case STMT_REDUCE:
    lower_assignment(lowering, statement);
    break;
  case STMT_EVALUATE:
    lower_place(lowering, statement->value);
    break;
  case STMT_IF:
    return lower_if(lowering, statement);
  case STMT_LOOP:
    return lower_loop(lowering, statement);
  case STMT_FORALL:
    lower_forall(lowering, &statement->forall);
    break;
  case STMT_BREAK:
  case STMT_CONTINUE:
  case STMT_RETURN:
    lower_jump(lowering, statement);
    return true;
  case STMT_PUSH:
    tape_push(lowering, lower_place(lowering, statement->value));
    break;
  case STMT_PRINT:
    lower_print(lowering, statement);
    break;
  case STMT_ASSERT:
    lower_assertion(lowering, statement);
    break;
  case STMT_ADD:
    lower_add(lowering, statement);
    break;
  case STMT_SPLIT: // weights are fixed at compile time, but their side effects still count
  case STMT_JOIN:
    FOR_EACH(weight, statement->fan.weights)
      lower_place(lowering, weight);
    break;
  case STMT_ENQUEUE:
    lower_enqueue(lowering, statement);
    break;
  case STMT_SEND:
    lower_send(lowering, statement);
    break;
  }
  return false;
}
