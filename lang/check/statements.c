#include "lang/check/statements.h"

#include "lang/check/additions.h"
#include "lang/check/calls.h"
#include "lang/check/complex.h"
#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/expressions.h"
#include "lang/check/messages.h"
#include "lang/check/operators.h"
#include "lang/check/scopes.h"
#include "lang/check/streamit.h"
#include "lang/check/variables.h"

// A function here that returns a statement returns NULL where there is none, as after an error.

static void check_statement(Context *context, const AstStmt *ast, StmtList *out);

static Stmt *make_block(Context *context, StmtList list, Location location) {
  return make_stmt(context, (Stmt){STMT_BLOCK, location, .block = list});
}

// Checks the body of a branch or a loop, which is a scope of its own. It never returns NULL.
static Stmt *check_nested(Context *context, const AstStmt *ast) {
  const Symbol *outer = context->scope;
  StmtList list = {0};
  check_statement(context, ast, &list);
  context->scope = outer;
  return list.count == 1 && ast->kind != AST_DECLARE ? list.items[0]
                                                     : make_block(context, list, ast->location);
}

void check_block(Context *context, const AstStmt *block, StmtList *out) {
  const Symbol *outer = context->scope;
  FOR_EACH(ast, block->block)
    check_statement(context, ast, out);
  context->scope = outer;
}

// ---- Assignments ----

// Whether evaluating it again is cheap and changes nothing.
static bool is_repeatable(const Expr *expr) {
  FOR_EACH(operand, expr->operands) {
    if (!is_repeatable(operand))
      return false;
  }
  return expr->kind == EXPR_NUMBER || expr->kind == EXPR_VARIABLE || expr->kind == EXPR_INDEX ||
         expr->kind == EXPR_MEMBER || expr->kind == EXPR_SIZE || expr->kind == EXPR_OPERATOR;
}

static Stmt *check_update(Context *context, Expr *target, AstOperator operation,
                          const AstExpr *ast) {
  bool is_sum = operation.op == OP_ADD || operation.op == OP_SUBTRACT;
  if (context->forall_depth > 0 && is_sum && type_is_complex(target->type) && is_repeatable(target))
    return update_complex_parts(context, target, operation.op,
                                convert(context, check_value(context, ast), target->type));
  return make_assignment(context, target, check_compound(context, target, operation, ast));
}

static Stmt *check_assignment(Context *context, const AstStmt *ast) {
  Expr *target = check_target(context, ast->assign.target);
  if (ast->assign.is_compound)
    return check_update(context, target, ast->assign.operation, ast->assign.value);
  Expr *value = convert(context, check_value(context, ast->assign.value), target->type);
  Edge edge = type_edge(target->type);
  if (edge != EDGE_FAULT && !is_poison(value) && type_edge(value->type) != edge)
    fail(context, value->location, "a view can only be assigned another view of the same kind");
  Stmt *partial = assign_to_longer(context, target, value);
  return partial ? partial : make_assignment(context, target, value);
}

// `x++;` is `x += 1;`.
static Stmt *check_step(Context *context, const AstExpr *ast) {
  bool rises = ast->increment.step > 0;
  AstOperator operation = {rises ? OP_ADD : OP_SUBTRACT, rises ? "++" : "--", ast->location};
  AstExpr one = {AST_INTEGER, ast->location, .integer = 1};
  Expr *target = check_target(context, ast->increment.target);
  return check_update(context, target, operation, &one);
}

static Stmt *check_evaluation(Context *context, const AstExpr *ast) {
  if (ast->kind == AST_CALL)
    return check_call_statement(context, ast);
  if (is_block_call(context, ast))
    return make_stmt(context,
                     (Stmt){STMT_EVALUATE, ast->location, .value = check_block_call(context, ast)});
  if (ast->kind == AST_METHOD)
    return check_send(context, ast, NULL);
  if (ast->kind == AST_INCREMENT)
    return check_step(context, ast);
  if (is_poison(check_expr(context, ast)))
    return NULL;
  fail(context, ast->location, "this value is not used");
  if (ast->kind == AST_BINARY && ast->binary.operation.op == OP_EQUAL)
    report_hint(context->diagnostics, "'=' assigns, and '==' compares");
  return NULL;
}

// ---- Control ----

static Stmt *check_if(Context *context, const AstStmt *ast) {
  bool is_decided;
  Expr *condition =
      to_condition(context, check_branch_condition(context, ast->branch.condition, &is_decided));
  if (is_decided) {
    const AstStmt *taken = condition->number.integer ? ast->branch.then : ast->branch.otherwise;
    return taken ? check_nested(context, taken) : NULL;
  }
  Stmt *then = check_nested(context, ast->branch.then);
  Stmt *otherwise = ast->branch.otherwise ? check_nested(context, ast->branch.otherwise) : NULL;
  return make_stmt(context, (Stmt){STMT_IF, ast->location, .branch = {condition, then, otherwise}});
}

static Stmt *check_loop_body(Context *context, const AstStmt *ast) {
  context->loop_depth++;
  Stmt *body = check_nested(context, ast);
  context->loop_depth--;
  return body;
}

static Stmt *check_loop(Context *context, const AstStmt *ast) {
  const Symbol *outer = context->scope;
  Stmt *stmt =
      make_stmt(context, (Stmt){STMT_LOOP, ast->location, .loop.tests_last = ast->loop.tests_last});
  StmtList start = {0};
  if (ast->loop.start)
    check_statement(context, ast->loop.start, &start);
  if (ast->loop.condition)
    stmt->loop.condition = to_condition(context, check_value(context, ast->loop.condition));
  if (ast->loop.step)
    stmt->loop.step = check_nested(context, ast->loop.step);
  stmt->loop.body = check_loop_body(context, ast->loop.body);
  context->scope = outer;

  if (start.count <= 1) {
    stmt->loop.start = start.count ? start.items[0] : NULL;
    return stmt;
  }
  APPEND(context->arena, start, stmt); // so that its variables are in the loop's scope
  return make_block(context, start, ast->location);
}

static Stmt *check_jump(Context *context, const AstStmt *ast) {
  bool is_break = ast->kind == AST_BREAK;
  if (context->loop_depth == 0)
    fail(context, ast->location, "'%s' is not inside a loop", is_break ? "break" : "continue");
  return make_stmt(
      context, (Stmt){.kind = is_break ? STMT_BREAK : STMT_CONTINUE, .location = ast->location});
}

static Stmt *check_return(Context *context, const AstStmt *ast) {
  const Function *function = &context->routine->function;
  TypeKind result = function->result->kind;
  Expr *value = NULL;
  if (context->role == ROLE_STATIC)
    fail(context, ast->location, "a static block cannot return");
  else if (ast->value && result == TYPE_VOID)
    fail(context, ast->value->location, "'%s' returns no value", function->name);
  else if (ast->value)
    value = convert(context, check_value(context, ast->value), function->result);
  else if (result != TYPE_VOID && result != TYPE_ERROR)
    fail(context, ast->location, "'%s' must return a value of type %s", function->name,
         type_name(context->arena, function->result));
  return make_stmt(context, (Stmt){STMT_RETURN, ast->location, .value = value});
}

// ---- forall ----

static Expr *keep_in_local(Context *context, Expr *value, StmtList *out) {
  Name name = {"forall_range", value->location};
  Variable *local =
      make_variable(context, STORAGE_LOCAL, name, type_portable(context->arena, value->type));
  APPEND(context->arena, *out, make_declaration(context, local, value));
  return make_reference(context, local, value->location);
}

// Adds an extent for each index of a range to `extents`.
static void check_range(Context *context, AstRange range, ExprList *extents, StmtList *out) {
  Expr *value = check_value(context, range.extent);
  int count = range.indices.count;
  int rank = type_rank(value->type);
  if (!is_poison(value) && count > 1 && count > rank) {
    value =
        fail(context, value->location, "%d indices need an array of that many dimensions, not %s",
             count, type_name(context->arena, value->type));
    if (rank == 0)
      report_hint(context->diagnostics, "or give each index its own extent, as in (y : h, x : w)");
  }
  if (value->type->kind != TYPE_ARRAY) {
    APPEND(context->arena, *extents, to_int(context, value, "a forall's extent"));
    return;
  }
  if (!is_repeatable(value)) {
    // Earlier extents must still be evaluated earlier.
    for (int i = 0; i < extents->count; i++)
      extents->items[i] = keep_in_local(context, extents->items[i], out);
    value = keep_in_local(context, value, out);
  }
  for (int dimension = 0; dimension < count; dimension++)
    APPEND(context->arena, *extents, make_size(context, value, dimension, value->location));
}

static Stmt *check_forall(Context *context, const AstStmt *ast, StmtList *out) {
  Forall forall = {0};
  FOR_EACH(range, ast->forall.ranges)
    check_range(context, range, &forall.extents, out);

  const Symbol *outer = context->scope;
  FOR_EACH(range, ast->forall.ranges) {
    FOR_EACH(name, range.indices) {
      check_variable_name(context, name, STORAGE_LOCAL, false);
      Variable *index = make_variable(context, STORAGE_LOCAL, name, type_number(SCALAR_INT, 1));
      bind_variable(context, index)->is_forall_index = true;
      APPEND(context->arena, forall.indices, index);
    }
  }
  if (forall.indices.count > MAX_RANK)
    fail(context, ast->location, "a forall has at most %d indices", MAX_RANK);
  context->forall_depth++;
  forall.body = check_loop_body(context, ast->forall.body);
  context->forall_depth--;
  context->scope = outer;
  return make_stmt(context, (Stmt){STMT_FORALL, ast->location, .forall = forall});
}

// ---- Any statement ----

static Stmt *check_fan(Context *context, const AstStmt *ast) {
  bool is_split = ast->kind == AST_SPLIT;
  if (context->role != ROLE_COMPOSITE || context->stream->stream.kind == STREAM_PIPELINE)
    fail(context, ast->location, "'%s' can only be used in a splitjoin or a feedbackloop",
         is_split ? "split" : "join");
  Stmt *stmt = make_stmt(context, (Stmt){is_split ? STMT_SPLIT : STMT_JOIN, ast->location,
                                         .fan.is_duplicate = ast->fan.is_duplicate});
  FOR_EACH(weight, ast->fan.weights)
    APPEND(context->arena, stmt->fan.weights,
           to_int(context, check_value(context, weight), "a weight"));
  return stmt;
}

static Stmt *check_enqueue(Context *context, const AstStmt *ast) {
  if (context->role != ROLE_COMPOSITE || context->stream->stream.kind != STREAM_FEEDBACKLOOP) {
    fail(context, ast->location, "'enqueue' can only be used in a feedbackloop");
    return NULL;
  }
  Expr *value = check_value(context, ast->value);
  const Type *input = context->stream->stream.input;
  if (input && input->kind != TYPE_VOID)
    value = convert(context, value, input);
  return make_stmt(context, (Stmt){STMT_ENQUEUE, ast->location, .value = value});
}

// Statements that it needs before the one returned are added to `out`.
static Stmt *check_kind(Context *context, const AstStmt *ast, StmtList *out) {
  switch (ast->kind) {
  case AST_BLOCK: {
    StmtList list = {0};
    check_block(context, ast, &list);
    return make_block(context, list, ast->location);
  }
  case AST_DECLARE:
    FOR_EACH(variable, ast->variables)
      check_variable(context, variable, STORAGE_LOCAL, out);
    break;
  case AST_ASSIGN:
    return check_assignment(context, ast);
  case AST_EVALUATE:
    return check_evaluation(context, ast->value);
  case AST_IF:
    return check_if(context, ast);
  case AST_LOOP:
    return check_loop(context, ast);
  case AST_FORALL:
    return check_forall(context, ast, out);
  case AST_BREAK:
  case AST_CONTINUE:
    return check_jump(context, ast);
  case AST_RETURN:
    return check_return(context, ast);
  case AST_ADD:
  case AST_BODY:
  case AST_BACK_EDGE:
    return check_add_statement(context, ast);
  case AST_SPLIT:
  case AST_JOIN:
    return check_fan(context, ast);
  case AST_ENQUEUE:
    return check_enqueue(context, ast);
  case AST_SEND:
    return check_send(context, ast->send.message, ast);
  }
  return NULL;
}

static void check_statement(Context *context, const AstStmt *ast, StmtList *out) {
  Stmt *stmt = check_kind(context, ast, out);
  if (stmt)
    APPEND(context->arena, *out, stmt);
}
