// A variable or a function's result is tainted if it may ever hold part of an item. The code is
// walked until the taints stop spreading.
#include "lang/graph/copying.h"

#include "lang/check/types.h"

typedef struct Walk {
  Arena *arena;
  LIST(const void *) tainted;
  LIST(const Function *) functions; // work, and all that it calls
  const Function *function;
  const Expr *target; // what EXPR_TARGET stands for
  bool has_failed;
} Walk;

static bool is_tainted(const Walk *walk, const void *holder) {
  FOR_EACH(tainted, walk->tainted)
    if (tainted == holder)
      return true;
  return false;
}

static void taint(Walk *walk, const void *holder) {
  if (!is_tainted(walk, holder))
    APPEND(walk->arena, walk->tainted, holder);
}

static void taint_place(Walk *walk, const Expr *place) {
  while (place->kind == EXPR_INDEX || place->kind == EXPR_MEMBER)
    place = place->operands.items[0];
  if (place->kind == EXPR_VARIABLE)
    taint(walk, place->variable);
}

// Returns whether the value is tainted.
static bool visit(Walk *walk, const Expr *expr);

static void visit_clean(Walk *walk, const Expr *expr) {
  if (expr && visit(walk, expr))
    walk->has_failed = true;
}

static bool visit_call(Walk *walk, const Expr *call) {
  const Function *function = call->call.function;
  bool is_known = false;
  FOR_EACH(known, walk->functions)
    is_known |= known == function;
  if (!is_known)
    APPEND(walk->arena, walk->functions, function);
  walk->has_failed |= function->is_native;
  FOR_EACH(argument, call->operands) {
    const Variable *parameter = function->parameters.items[argument_at];
    if (visit(walk, argument))
      taint(walk, parameter);
    if (argument->type->kind != TYPE_NUMBER && is_tainted(walk, parameter))
      taint_place(walk, argument);
  }
  return is_tainted(walk, function);
}

static bool visit(Walk *walk, const Expr *expr) {
  bool has_taint = false;
  switch (expr->kind) {
  case EXPR_VARIABLE:
    return is_tainted(walk, expr->variable);
  case EXPR_TARGET:
    return visit(walk, walk->target);
  case EXPR_INDEX:
    visit_clean(walk, expr->operands.items[1]);
    return visit(walk, expr->operands.items[0]);
  case EXPR_CONDITIONAL:
    visit_clean(walk, expr->operands.items[0]);
    __attribute__((fallthrough));
  case EXPR_MEMBER:
  case EXPR_VECTOR:
  case EXPR_ARRAY:
  case EXPR_VIEW:
    FOR_EACH(operand, expr->operands)
      has_taint |= visit(walk, operand);
    return has_taint;
  case EXPR_SIZE:
    visit(walk, expr->operands.items[0]);
    return false;
  case EXPR_CALL:
    return visit_call(walk, expr);
  default:
    FOR_EACH(operand, expr->operands)
      visit_clean(walk, operand);
    walk->has_failed |= expr->kind == EXPR_INPUT_RATE;
    return expr->kind == EXPR_PEEK || expr->kind == EXPR_POP;
  }
}

static void visit_assignment(Walk *walk, const Stmt *statement) {
  const Expr *target = statement->assign.target;
  walk->target = target;
  bool target_has_taint = visit(walk, target);
  bool value_has_taint = visit(walk, statement->assign.value);
  if (value_has_taint)
    taint_place(walk, target);
  walk->has_failed |= statement->kind == STMT_REDUCE && (target_has_taint || value_has_taint);
}

static void visit_statement(Walk *walk, const Stmt *statement) {
  if (!statement)
    return;
  switch (statement->kind) {
  case STMT_BLOCK:
    FOR_EACH(inner, statement->block)
      visit_statement(walk, inner);
    break;
  case STMT_DECLARE:
    for (const Type *type = statement->declare.variable->type; type->kind == TYPE_ARRAY;
         type = type->array.element)
      visit_clean(walk, type->array.size);
    if (statement->declare.value && visit(walk, statement->declare.value))
      taint(walk, statement->declare.variable);
    break;
  case STMT_ASSIGN:
  case STMT_REDUCE:
    visit_assignment(walk, statement);
    break;
  case STMT_IF:
    visit_clean(walk, statement->branch.condition);
    visit_statement(walk, statement->branch.then);
    visit_statement(walk, statement->branch.otherwise);
    break;
  case STMT_LOOP:
    visit_statement(walk, statement->loop.start);
    visit_clean(walk, statement->loop.condition);
    visit_statement(walk, statement->loop.step);
    visit_statement(walk, statement->loop.body);
    break;
  case STMT_FORALL:
    FOR_EACH(extent, statement->forall.extents)
      visit_clean(walk, extent);
    visit_statement(walk, statement->forall.body);
    break;
  case STMT_RETURN:
    if (statement->value && visit(walk, statement->value))
      taint(walk, walk->function);
    break;
  case STMT_EVALUATE:
  case STMT_PUSH:
    visit(walk, statement->value);
    break;
  case STMT_ASSERT:
    visit_clean(walk, statement->assertion.condition);
    break;
  case STMT_BREAK:
  case STMT_CONTINUE:
    break;
  default:
    walk->has_failed = true;
  }
}

bool work_only_copies(Arena *arena, UsesCache *cache, const Stream *filter) {
  Walk walk = {.arena = arena};
  APPEND(arena, walk.functions, filter->work.function);
  FOR_EACH(use, uses_of_statement(cache, filter->work.function->body)->variables) {
    if (use.variable->storage != STORAGE_FIELD || !use.variable->is_mutated)
      continue;
    taint(&walk, use.variable);
    // Sizes count as untainted, so a firing must not leave the next any new ones.
    walk.has_failed |=
        use.variable->type->kind == TYPE_ARRAY
            ? use.kinds & USE_REPLACE || !type_is_plain(type_element(use.variable->type))
            : !type_is_plain(use.variable->type);
  }
  for (int before = -1; !walk.has_failed && before != walk.tainted.count;) {
    before = walk.tainted.count;
    FOR_EACH(function, walk.functions) {
      walk.function = function;
      visit_statement(&walk, function->body);
    }
  }
  return !walk.has_failed;
}
