#include "lang/check/forall_tree.h"

// Called with the address of each child of a statement, which may hold NULL.
typedef struct Visitor {
  void (*statement)(struct Visitor *visitor, Stmt **slot);
  void (*expression)(struct Visitor *visitor, Expr **slot);
  Arena *arena;
  LIST(const Function *) reached;
  bool found_forall;
  FunctionCopy *copy;
} Visitor;

static void visit_list(Visitor *visitor, ExprList *list) {
  for (int at = 0; at < list->count; at++)
    visitor->expression(visitor, &list->items[at]);
}

static void visit_children(Visitor *visitor, Stmt *stmt) {
  switch (stmt->kind) {
  case STMT_BLOCK:
    for (int at = 0; at < stmt->block.count; at++)
      visitor->statement(visitor, &stmt->block.items[at]);
    break;
  case STMT_DECLARE:
    visitor->expression(visitor, &stmt->declare.value);
    break;
  case STMT_ASSIGN:
  case STMT_REDUCE:
    visitor->expression(visitor, &stmt->assign.target);
    visitor->expression(visitor, &stmt->assign.value);
    break;
  case STMT_EVALUATE:
  case STMT_PUSH:
  case STMT_RETURN:
  case STMT_ENQUEUE:
    visitor->expression(visitor, &stmt->value);
    break;
  case STMT_IF:
    visitor->expression(visitor, &stmt->branch.condition);
    visitor->statement(visitor, &stmt->branch.then);
    visitor->statement(visitor, &stmt->branch.otherwise);
    break;
  case STMT_LOOP:
    visitor->statement(visitor, &stmt->loop.start);
    visitor->expression(visitor, &stmt->loop.condition);
    visitor->statement(visitor, &stmt->loop.body);
    visitor->statement(visitor, &stmt->loop.step);
    break;
  case STMT_FORALL:
    visit_list(visitor, &stmt->forall.extents);
    visitor->statement(visitor, &stmt->forall.body);
    break;
  case STMT_PRINT:
    visitor->expression(visitor, &stmt->print.value);
    break;
  case STMT_ASSERT:
    visitor->expression(visitor, &stmt->assertion.condition);
    break;
  case STMT_SPLIT:
  case STMT_JOIN:
    visit_list(visitor, &stmt->fan.weights);
    break;
  case STMT_SEND:
    visit_list(visitor, &stmt->message.arguments);
    break;
  case STMT_BREAK:
  case STMT_CONTINUE:
  case STMT_ADD:
    break;
  }
}

static void search_statement(Visitor *visitor, Stmt **slot) {
  if (!*slot || visitor->found_forall)
    return;
  visitor->found_forall = (*slot)->kind == STMT_FORALL;
  visit_children(visitor, *slot);
}

static void search_expression(Visitor *visitor, Expr **slot) {
  if (!*slot)
    return;
  visit_list(visitor, &(*slot)->operands);
  if ((*slot)->kind != EXPR_CALL)
    return;
  FOR_EACH(function, visitor->reached)
    if (function == (*slot)->call.function)
      return;
  APPEND(visitor->arena, visitor->reached, (*slot)->call.function);
}

bool function_reaches_forall(Arena *arena, const Function *function) {
  Visitor visitor = {
      .statement = search_statement, .expression = search_expression, .arena = arena};
  APPEND(arena, visitor.reached, function);
  FOR_EACH(reached, visitor.reached) {
    Stmt *body = reached->body;
    search_statement(&visitor, &body);
  }
  return visitor.found_forall;
}

// Gives a list items of its own.
#define UNSHARE(arena, list)                                                                       \
  do {                                                                                             \
    __typeof__(list) shared = (list);                                                              \
    (list) = (__typeof__(list)){0};                                                                \
    FOR_EACH(item, shared)                                                                         \
      APPEND(arena, list, item);                                                                   \
  } while (0)

static void copy_statement(Visitor *visitor, Stmt **slot) {
  if (!*slot)
    return;
  Stmt *stmt = arena_copy(visitor->arena, *slot, sizeof(Stmt));
  APPEND(visitor->arena, visitor->copy->nodes, (CopiedNode){*slot, stmt});
  *slot = stmt;
  if (stmt->kind == STMT_BLOCK)
    UNSHARE(visitor->arena, stmt->block);
  else if (stmt->kind == STMT_FORALL)
    UNSHARE(visitor->arena, stmt->forall.extents);
  visit_children(visitor, stmt);
}

static void copy_expression(Visitor *visitor, Expr **slot) {
  if (!*slot)
    return;
  Expr *expr = arena_copy(visitor->arena, *slot, sizeof(Expr));
  if (expr->kind == EXPR_CALL)
    APPEND(visitor->arena, visitor->copy->nodes, (CopiedNode){*slot, expr});
  *slot = expr;
  UNSHARE(visitor->arena, expr->operands);
  visit_list(visitor, &expr->operands);
}

FunctionCopy *function_copy(Arena *arena, const Function *function) {
  FunctionCopy *copy = NEW(arena, FunctionCopy);
  copy->function = arena_copy(arena, function, sizeof(Function));
  Visitor visitor = {
      .statement = copy_statement, .expression = copy_expression, .arena = arena, .copy = copy};
  copy_statement(&visitor, &copy->function->body);
  return copy;
}

void *function_copy_find(const FunctionCopy *copy, const void *original) {
  FOR_EACH(node, copy->nodes)
    if (node.original == original)
      return node.copy;
  return NULL;
}
