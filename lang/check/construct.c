#include "lang/check/construct.h"

#include <string.h>

Expr *poison(Context *context) {
  context->routine->has_errors = true;
  return make_leaf(context, EXPR_POP, type_error(), (Location){0});
}

Expr *fail(Context *context, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_format_list(context->arena, format, arguments);
  va_end(arguments);
  report_error(context->diagnostics, location, "%s", message);
  return poison(context);
}

bool is_streamit(Location location) {
  return location.source && location.source->is_streamit;
}

bool is_poison(const Expr *expr) {
  return expr->type->kind == TYPE_ERROR;
}

bool any_poison(ExprList list) {
  FOR_EACH(expr, list) {
    if (expr && is_poison(expr))
      return true;
  }
  return false;
}

ExprList copy_operands(Context *context, Expr *const *operands, int count) {
  return (ExprList){arena_copy(context->arena, operands, count * sizeof(Expr *)), count, count};
}

Expr *make_expr(Context *context, ExprKind kind, const Type *type, Location location,
                ExprList operands) {
  Expr *expr = NEW(context->arena, Expr);
  expr->kind = kind;
  expr->type = type;
  expr->location = location;
  expr->operands = operands;
  return expr;
}

Expr *make_leaf(Context *context, ExprKind kind, const Type *type, Location location) {
  return make_expr(context, kind, type, location, (ExprList){0});
}

Expr *make_number(Context *context, Scalar scalar, Number number, Location location) {
  Expr *expr = make_leaf(context, EXPR_NUMBER, type_number(scalar, 1), location);
  expr->number = number;
  return expr;
}

Expr *make_integer(Context *context, Scalar scalar, int64_t value, Location location) {
  return make_number(context, scalar, number_from_integer(scalar, value), location);
}

Expr *make_string(Context *context, const char *text, Location location) {
  Expr *expr = make_leaf(context, EXPR_STRING, type_string(), location);
  expr->string = text;
  return expr;
}

Expr *make_reference(Context *context, Variable *variable, Location location) {
  if (variable->type->kind == TYPE_ERROR)
    return poison(context);
  Expr *expr = make_leaf(context, EXPR_VARIABLE, variable->type, location);
  expr->variable = variable;
  return expr;
}

Expr *make_member(Context *context, Expr *object, int member, Location location) {
  const Type *type = object->type->structure.members.items[member].type;
  Expr *expr = make_expr(context, EXPR_MEMBER, type, location, OPERANDS(context, object));
  expr->member = member;
  return expr;
}

Expr *make_size(Context *context, Expr *array, int dimension, Location location) {
  Expr *expr =
      make_expr(context, EXPR_SIZE, type_number(SCALAR_INT, 1), location, OPERANDS(context, array));
  expr->dimension = dimension;
  return expr;
}

Expr *broadcast(Context *context, Expr *scalar, int lanes) {
  if (scalar->type->number.lanes == lanes)
    return scalar;
  const Type *type = type_number(scalar->type->number.scalar, lanes);
  return make_expr(context, EXPR_VECTOR, type, scalar->location, OPERANDS(context, scalar));
}

static Expr *make_unfolded(Context *context, Operator op, Location location, ExprList operands) {
  const Type *last = operands.items[operands.count - 1]->type;
  bool compares = op >= OP_EQUAL && op <= OP_GREATER_EQUAL;
  const Type *type =
      type_number(compares ? SCALAR_BOOLEAN : last->number.scalar, last->number.lanes);
  Expr *expr = make_expr(context, EXPR_OPERATOR, type, location, operands);
  expr->operation.op = op;
  return expr;
}

Expr *make_operator(Context *context, Operator op, Location location, ExprList operands) {
  Expr *expr = make_unfolded(context, op, location, operands);
  Number numbers[3] = {{0}};
  for (int i = 0; i < operands.count; i++) {
    if (operands.items[i]->kind != EXPR_NUMBER)
      return expr;
    numbers[i] = operands.items[i]->number;
  }
  Scalar scalar = operands.items[operands.count - 1]->type->number.scalar;
  bool divides = (op == OP_DIVIDE || op == OP_REMAINDER) && !scalar_info[scalar].is_float;
  if (divides && numbers[1].integer == 0)
    return expr; // a fault, but only if it is reached
  return make_number(context, expr->type->number.scalar, number_apply(op, scalar, numbers),
                     location);
}

Expr *make_conversion(Context *context, Operator op, Expr *value, Scalar to) {
  Scalar from = value->type->number.scalar;
  if (from == to)
    return value;
  if (value->kind == EXPR_NUMBER)
    return make_number(context, to, number_convert(op, from, to, value->number), value->location);
  const Type *type = type_number(to, value->type->number.lanes);
  Expr *expr = make_expr(context, EXPR_OPERATOR, type, value->location, OPERANDS(context, value));
  expr->operation.op = op;
  return expr;
}

Stmt *make_stmt(Context *context, Stmt stmt) {
  return arena_copy(context->arena, &stmt, sizeof stmt);
}

Stmt *make_assignment(Context *context, Expr *target, Expr *value) {
  return make_stmt(
      context, (Stmt){STMT_ASSIGN, target->location, .assign = {.target = target, .value = value}});
}

Stmt *make_declaration(Context *context, Variable *variable, Expr *value) {
  return make_stmt(context, (Stmt){STMT_DECLARE, variable->location, .declare = {variable, value}});
}

void prepend(Context *context, const Function *function, Stmt *stmt) {
  StmtList *block = &function->body->block;
  APPEND(context->arena, *block, stmt);
  memmove(block->items + 1, block->items, (block->count - 1) * sizeof(Stmt *));
  block->items[0] = stmt;
}

Variable *make_variable(Context *context, Storage storage, Name name, const Type *type) {
  Variable *variable = NEW(context->arena, Variable);
  *variable =
      (Variable){.name = name.text, .type = type, .location = name.location, .storage = storage};
  if (storage == STORAGE_LOCAL) {
    variable->slot = context->routine->function.local_count++;
    return variable;
  }
  VariableList *list = storage == STORAGE_STATIC  ? &context->checker->statics
                       : storage == STORAGE_FIELD ? &context->stream->stream.fields
                                                  : &context->stream->stream.parameters;
  variable->slot = list->count;
  APPEND(context->arena, *list, variable);
  return variable;
}

Context routine_context(Checker *checker, Routine *routine, const Namespace *names) {
  return (Context){.checker = checker,
                   .arena = checker->arena,
                   .diagnostics = checker->diagnostics,
                   .names = names,
                   .role = routine->role,
                   .routine = routine,
                   .stream = routine->stream};
}

Context start_routine(Checker *checker, Role role, Name name, const Namespace *names,
                      StreamInstance *stream) {
  Routine *routine = NEW(checker->arena, Routine);
  *routine = (Routine){.role = role, .stream = stream};
  APPEND(checker->arena, checker->routines, routine);
  Context context = routine_context(checker, routine, names);
  Stmt *body = make_stmt(&context, (Stmt){.kind = STMT_BLOCK, .location = name.location});
  routine->function =
      (Function){.name = name.text, .location = name.location, .result = type_void(), .body = body};
  return context;
}
