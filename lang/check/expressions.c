#include "lang/check/expressions.h"

#include "lang/check/builtins.h"
#include "lang/check/calls.h"
#include "lang/check/complex.h"
#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/effects.h"
#include "lang/check/messages.h"
#include "lang/check/operators.h"
#include "lang/check/resolve.h"
#include "lang/check/scopes.h"
#include "lang/check/variables.h"

#include <math.h>
#include <string.h>

// In StreamIt every integer literal is an int, so a hexadecimal one wraps.
static Expr *check_integer(Context *context, const AstExpr *ast) {
  if (!is_streamit(ast->location))
    return integer_literal(context, ast->integer, false, ast->location);
  int64_t value = (int32_t)ast->integer;
  return integer_literal(context, value < 0 ? -value : value, value < 0, ast->location);
}

// A literal is a float, unless only a double can come near it. In StreamIt it always is.
static Expr *check_real(Context *context, const AstExpr *ast) {
  AstReal real = ast->real;
  bool is_flexible = !real.has_suffix && !is_streamit(ast->location);
  bool needs_double = is_flexible && (isinf(real.single) || (real.single == 0 && real.exact != 0));
  Scalar scalar = needs_double ? SCALAR_DOUBLE : SCALAR_FLOAT;
  Number number = number_from_double(scalar, needs_double ? real.exact : real.single);
  Expr *literal = make_number(context, scalar, number, ast->location);
  literal->literal.is_flexible = is_flexible;
  literal->literal.exact = real.exact;
  return literal;
}

static Expr *check_imaginary(Context *context, const AstExpr *ast) {
  return make_complex(context, make_integer(context, SCALAR_FLOAT, 0, ast->location),
                      check_real(context, ast), ast->location);
}

static Expr *check_cast(Context *context, const AstExpr *ast) {
  const Type *type = resolve_type(context, ast->cast.type, USE_VALUE);
  Expr *operand = check_value(context, ast->cast.operand);
  // Generic code may cast a T to T, whatever T is.
  if (type->kind != TYPE_NUMBER && type_equal(type, operand->type))
    return operand;
  return convert_explicitly(context, OP_CAST, operand, type, ast->location);
}

static Expr *construct_complex(Context *context, ExprList values, Location location) {
  if (values.count != 2)
    return fail(context, location, "a complex has 2 parts, not %d", values.count);
  ExprList parts = {0};
  FOR_EACH(value, values)
    APPEND(
        context->arena, parts,
        convert_explicitly(context, OP_CAST, value, type_number(SCALAR_FLOAT, 1), value->location));
  return make_complex(context, parts.items[0], parts.items[1], location);
}

// A constructor casts each lane. With one argument it is a cast.
static Expr *check_constructor(Context *context, const AstExpr *ast) {
  const Type *type = resolve_type(context, ast->constructor.type, USE_VALUE);
  ExprList values = {0};
  FOR_EACH(lane, ast->constructor.lanes)
    APPEND(context->arena, values, check_value(context, lane));
  if (type->kind == TYPE_ERROR)
    return poison(context);
  if (values.count == 1)
    return convert_explicitly(context, OP_CAST, values.items[0], type, ast->location);
  const char *name = type_name(context->arena, type);
  if (type_is_complex(type))
    return construct_complex(context, values, ast->location);
  if (type->kind != TYPE_NUMBER || type->number.lanes == 1)
    return fail(context, ast->location, "only a vector can be built from lanes, and %s is not one",
                name);
  if (values.count != type->number.lanes)
    return fail(context, ast->location, "%s has %d lanes, not %d", name, type->number.lanes,
                values.count);

  ExprList lanes = {0};
  FOR_EACH(value, values)
    APPEND(context->arena, lanes,
           convert_explicitly(context, OP_CAST, value, type_number(type->number.scalar, 1),
                              value->location));
  return any_poison(lanes) ? poison(context)
                           : make_expr(context, EXPR_VECTOR, type, ast->location, lanes);
}

// ---- Subscripts and members ----

static bool is_vector(const Type *type) {
  return type->kind == TYPE_NUMBER && type->number.lanes > 1;
}

static bool is_certainly_outside(const Type *type, const Expr *index) {
  if (index->kind != EXPR_NUMBER || type_edge(type) != EDGE_FAULT)
    return false;
  int64_t at = index->number.integer;
  if (is_vector(type))
    return at < 0 || at >= type->number.lanes;
  const Expr *size = type->array.size;
  return at < 0 || (size && size->kind == EXPR_NUMBER && at >= size->number.integer);
}

static Expr *make_index(Context *context, Expr *object, Expr *index, Location location) {
  const Type *type = object->type;
  const Type *element = is_vector(type) ? type_number(type->number.scalar, 1) : type->array.element;
  return make_expr(context, EXPR_INDEX, element, location, OPERANDS(context, object, index));
}

static Expr *check_index(Context *context, const AstExpr *ast) {
  Expr *object = check_expr(context, ast->index.object);
  Expr *index = to_int(context, check_value(context, ast->index.subscript), "an index");
  if (is_poison(object) || is_poison(index))
    return poison(context);
  const Type *type = object->type;
  if (type->kind != TYPE_ARRAY && !is_vector(type))
    return fail(context, ast->location, "only an array or a vector has elements, and this is %s",
                type_name(context->arena, type));
  // In a .str file it is left to fault, if it is ever reached.
  if (is_certainly_outside(type, index) && !is_streamit(ast->location))
    return fail(context, ast->index.subscript->location, "index %lld is out of range for %s",
                (long long)index->number.integer, type_name(context->arena, type));
  return make_index(context, object, index, ast->location);
}

// Each of these three returns NULL if there is no such member, having offered those that there are.
static Expr *array_member(Context *context, Expr *array, Suggestion *name, Location location) {
  int rank = type_rank(array->type);
  const char *const names[] = {"length", "width", "height"};
  const int dimensions[] = {0, rank - 1, rank - 2};
  for (int i = 0; i < 3 && dimensions[i] >= 0; i++) {
    if (strcmp(name->unknown, names[i]) == 0)
      return make_size(context, array, dimensions[i], location);
    suggest(name, names[i]);
  }
  return NULL;
}

static Expr *vector_member(Context *context, Expr *vector, Suggestion *name, Location location) {
  for (int lane = 0; lane < vector->type->number.lanes && !name->unknown[1]; lane++) {
    if (name->unknown[0] == "xyzw"[lane] || name->unknown[0] == "rgba"[lane])
      return make_index(context, vector, make_integer(context, SCALAR_INT, lane, location),
                        location);
  }
  return NULL;
}

static Expr *struct_member(Context *context, Expr *object, Suggestion *name, Location location) {
  for (int i = 0; i < object->type->structure.members.count; i++) {
    Member member = object->type->structure.members.items[i];
    if (strcmp(name->unknown, member.name) == 0)
      return make_member(context, object, i, location);
    suggest(name, member.name);
  }
  return NULL;
}

static Expr *check_member(Context *context, const AstExpr *ast) {
  Expr *object = check_value(context, ast->member.object);
  if (is_poison(object))
    return object;
  const Type *type = object->type;
  Suggestion name = {.unknown = ast->member.name.text};
  Expr *member = type->kind == TYPE_ARRAY    ? array_member(context, object, &name, ast->location)
                 : type->kind == TYPE_STRUCT ? struct_member(context, object, &name, ast->location)
                 : is_vector(type)           ? vector_member(context, object, &name, ast->location)
                                             : NULL;
  if (member)
    return member;
  Expr *error = fail(context, ast->member.name.location, "%s has no member '%s'",
                     type_name(context->arena, type), name.unknown);
  hint_suggestion(context, &name);
  if (type->kind == TYPE_ARRAY && !name.best)
    report_hint(context->diagnostics,
                "an array has .length and .width, and from two dimensions .height");
  return error;
}

// ---- Writes ----

static bool is_written_as_place(const AstExpr *ast) {
  while (ast->kind == AST_INDEX || ast->kind == AST_MEMBER)
    ast = ast->kind == AST_INDEX ? ast->index.object : ast->member.object;
  return ast->kind == AST_NAME;
}

Expr *check_target(Context *context, const AstExpr *ast) {
  Expr *target = check_expr(context, ast);
  if (is_poison(target))
    return target;
  if (target->kind == EXPR_SIZE)
    return fail(context, ast->location, "an array's size cannot be assigned; assign a whole array");
  if (!is_written_as_place(ast))
    return fail(context, ast->location, "only a variable, or a part of one, can be changed");
  const char *reason = why_read_only(context, target, false);
  if (reason)
    return fail(context, ast->location, "cannot change %s", reason);
  if (target->type->kind == TYPE_STRING && !check_may_make_string(context, ast->location))
    return poison(context);
  record_write(context->arena, context->routine, target);
  return target;
}

static Expr *check_increment(Context *context, const AstExpr *ast) {
  Expr *target = check_target(context, ast->increment.target);
  if (is_poison(target))
    return target;
  const Type *type = target->type;
  if (type->kind != TYPE_NUMBER || is_vector(type) || is_boolean(type))
    return fail(context, ast->location,
                "inside an expression, '%s' works on a scalar number, not on %s",
                ast->increment.step > 0 ? "++" : "--", type_name(context->arena, type));
  Expr *expr = make_expr(context, EXPR_INCREMENT, type, ast->location, OPERANDS(context, target));
  expr->increment.step = ast->increment.step;
  expr->increment.gives_old_value = ast->increment.is_postfix;
  return expr;
}

// ---- Any expression ----

static Expr *check_method(Context *context, const AstExpr *ast) {
  if (is_block_call(context, ast))
    return check_block_call(context, ast);
  Expr *value = check_value(context, ast->method.object);
  if (is_poison(value))
    return value;
  if (portal_receiver(context->checker, value->type))
    return fail(context, ast->location, "a message gives no value");
  return fail(context, ast->method.call.name.location, "%s has no function '%s'",
              type_name(context->arena, value->type), ast->method.call.name.text);
}

Expr *check_expr(Context *context, const AstExpr *ast) {
  switch (ast->kind) {
  case AST_INTEGER:
    return check_integer(context, ast);
  case AST_REAL:
    return check_real(context, ast);
  case AST_IMAGINARY:
    return check_imaginary(context, ast);
  case AST_BOOLEAN:
    return make_integer(context, SCALAR_BOOLEAN, ast->boolean, ast->location);
  case AST_STRING:
    return make_string(context, ast->string, ast->location);
  case AST_NAME:
    return use_variable(context, (Name){ast->name, ast->location});
  case AST_TYPE_CONSTANT:
    return check_type_constant(context, ast);
  case AST_UNARY:
    return check_unary(context, ast);
  case AST_INCREMENT:
    return check_increment(context, ast);
  case AST_BINARY:
    return check_binary(context, ast);
  case AST_LOGICAL:
    return check_logical(context, ast);
  case AST_CONDITIONAL:
    return check_conditional(context, ast);
  case AST_CAST:
    return check_cast(context, ast);
  case AST_CONSTRUCTOR:
    return check_constructor(context, ast);
  case AST_CALL:
    return check_call(context, ast);
  case AST_METHOD:
    return check_method(context, ast);
  case AST_INDEX:
    return check_index(context, ast);
  case AST_MEMBER:
    return check_member(context, ast);
  case AST_BRACES:
    return fail(context, ast->location, "braces can only initialise an array");
  case AST_DYNAMIC_RATE: // the grammar has one only as a rate
    break;
  }
  return poison(context);
}

Expr *check_value(Context *context, const AstExpr *ast) {
  Expr *expr = check_expr(context, ast);
  if (expr->type->kind == TYPE_VOID)
    return fail(context, ast->location, "this call gives no value");
  if (expr->kind == EXPR_INDEX && type_edge(expr->type) != EDGE_FAULT)
    return fail(context, ast->location, "a view needs a subscript for each of its dimensions");
  return expr;
}
