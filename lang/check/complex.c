#include "lang/check/complex.h"

#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/library.h"
#include "lang/check/scopes.h"

Expr *complex_argument(Context *context, Expr *value) {
  if (!type_is_complex(value->type) || value->kind == EXPR_CALL)
    return value;
  return call_library(context, "copy_complex_", OPERANDS(context, value), value->location);
}

static bool may_write(const Expr *expr) {
  bool is_call = expr->kind == EXPR_CALL;
  FOR_EACH(operand, expr->operands) {
    bool is_value = operand->type->kind == TYPE_NUMBER || type_is_complex(operand->type);
    if (may_write(operand) || (is_call && !is_value))
      return true;
  }
  return expr->kind == EXPR_INCREMENT ||
         (is_call && !expr->call.function->location.source->is_library);
}

// The library never writes to an operand, so one is copied only if the next could change it.
static Expr *call_operator(Context *context, const char *name, Expr *left, Expr *right,
                           Location location) {
  if (may_write(right))
    left = complex_argument(context, left);
  return call_library(context, name, OPERANDS(context, left, right), location);
}

Expr *make_complex(Context *context, Expr *real, Expr *imaginary, Location location) {
  return call_library(context, "make_complex_", OPERANDS(context, real, imaginary), location);
}

Expr *real_to_complex(Context *context, Expr *real) {
  return make_complex(context, real, make_integer(context, SCALAR_FLOAT, 0, real->location),
                      real->location);
}

Expr *complex_unary(Context *context, char symbol, Expr *operand, Location location) {
  if (symbol == '+')
    return operand;
  if (symbol == '-')
    return call_library(context, "negate_complex_", OPERANDS(context, operand), location);
  return fail(context, location, "'%c' does not work on complex", symbol);
}

Expr *complex_binary(Context *context, AstOperator operation, Expr *left, Expr *right) {
  static const char *const functions[OP_COUNT] = {
      [OP_ADD] = "add_complex_",           [OP_SUBTRACT] = "subtract_complex_",
      [OP_MULTIPLY] = "multiply_complex_", [OP_DIVIDE] = "divide_complex_",
      [OP_EQUAL] = "equal_complex_",       [OP_NOT_EQUAL] = "unequal_complex_"};
  Operator op = operation.op;
  const char *name = functions[op];
  if (!name)
    return fail(context, operation.location, "'%s' does not work on complex", operation.spelling);

  const Type *left_type = type_complex();
  const Type *right_type = type_complex();
  if (op == OP_MULTIPLY && left->type->kind == TYPE_NUMBER) {
    name = "real_times_complex_";
    left_type = type_number(SCALAR_FLOAT, 1);
  } else if ((op == OP_MULTIPLY || op == OP_DIVIDE) && right->type->kind == TYPE_NUMBER) {
    name = op == OP_MULTIPLY ? "complex_times_real_" : "complex_over_real_";
    right_type = type_number(SCALAR_FLOAT, 1);
  }
  left = convert(context, left, left_type);
  right = convert(context, right, right_type);
  return call_operator(context, name, left, right, operation.location);
}

Expr *complex_fused(Context *context, AstOperator operation, Expr *addend, ExprList factors,
                    bool addend_first) {
  Location location = operation.location;
  int real = type_is_complex(factors.items[0]->type);
  factors.items[real] = convert(context, factors.items[real], type_number(SCALAR_FLOAT, 1));
  if (operation.op == OP_SUBTRACT && addend_first)
    factors.items[real] =
        make_operator(context, OP_NEGATE, location, OPERANDS(context, factors.items[real]));
  else if (operation.op == OP_SUBTRACT)
    addend = complex_unary(context, '-', addend, location);

  ExprList operands = addend_first ? OPERANDS(context, addend, factors.items[0], factors.items[1])
                                   : OPERANDS(context, factors.items[0], factors.items[1], addend);
  if (may_write(operands.items[1]) || may_write(operands.items[2]))
    operands.items[0] = complex_argument(context, operands.items[0]);
  if (may_write(operands.items[2]))
    operands.items[1] = complex_argument(context, operands.items[1]);
  static const char *const names[2][2] = {{"fused_xwz_", "fused_wxz_"},
                                          {"fused_zxw_", "fused_zwx_"}};
  return call_library(context, names[addend_first][real], operands, location);
}

Expr *complex_function(Context *context, const char *name, ExprList arguments, Location location) {
  if (arguments.count != 1 || !type_is_complex(arguments.items[0]->type))
    return NULL;
  name = arena_format(context->arena, "%s_complex_", name);
  bool exists = find_in(context->checker->library->entities, ENTITY_FUNCTION, name) != NULL;
  return exists ? call_library(context, name, arguments, location) : NULL;
}

Stmt *update_complex_parts(Context *context, Expr *target, Operator op, Expr *value) {
  Location location = target->location;
  Variable *term = make_variable(context, STORAGE_LOCAL, (Name){"term", location}, type_complex());
  StmtList block = {0};
  APPEND(context->arena, block, make_declaration(context, term, value));
  for (int part = 0; part < 2; part++) {
    Expr *change = make_member(context, make_reference(context, term, location), part, location);
    Expr *before = make_leaf(context, EXPR_TARGET, change->type, location);
    Expr *after = make_operator(context, op, location, OPERANDS(context, before, change));
    APPEND(context->arena, block,
           make_assignment(context, make_member(context, target, part, location), after));
  }
  return make_stmt(context, (Stmt){STMT_BLOCK, location, .block = block});
}
