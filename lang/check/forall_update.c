#include "lang/check/forall_update.h"

#include "lang/check/types.h"

typedef struct Matcher {
  Arena *arena;
  const Expr *target;
  const Expr *own_read;
} Matcher;

static bool details_alike(const Expr *left, const Expr *right) {
  switch (left->kind) {
  case EXPR_NUMBER:
    return left->number.integer == right->number.integer;
  case EXPR_VARIABLE:
    return left->variable == right->variable;
  case EXPR_MEMBER:
    return left->member == right->member;
  case EXPR_SIZE:
    return left->dimension == right->dimension;
  case EXPR_OPERATOR:
    return left->operation.op == right->operation.op &&
           left->operation.addend_first == right->operation.addend_first;
  case EXPR_CALL:
    return left->call.function == right->call.function;
  case EXPR_VIEW:
    return left->type->array.edge == right->type->array.edge;
  case EXPR_STRING:
  case EXPR_INCREMENT:
  case EXPR_POP:
    return false;
  default:
    return true;
  }
}

bool expressions_alike(const Expr *left, const Expr *right) {
  if (left->kind != right->kind || left->operands.count != right->operands.count ||
      !type_equal(left->type, right->type) || !details_alike(left, right))
    return false;
  for (int at = 0; at < left->operands.count; at++)
    if (!expressions_alike(left->operands.items[at], right->operands.items[at]))
      return false;
  return true;
}

static Expr *make_operation(Arena *arena, Operator op, const Type *type, Expr *left, Expr *right) {
  Expr *expr = NEW(arena, Expr);
  *expr = (Expr){.kind = EXPR_OPERATOR, .type = type, .location = left->location};
  expr->operation.op = op;
  APPEND(arena, expr->operands, left);
  if (right)
    APPEND(arena, expr->operands, right);
  return expr;
}

// Whether `expr` is the target's old value, perhaps converted once.
static bool is_old_value(Matcher *matcher, const Expr *expr) {
  if (is_operator(expr, OP_CAST))
    expr = expr->operands.items[0];
  if (expr->kind == EXPR_TARGET)
    return true;
  if (!expressions_alike(expr, matcher->target))
    return false;
  matcher->own_read = expr;
  return true;
}

// The reduction that an operator can be a step of, or OP_COUNT.
static Operator reducing_operator(const Expr *expr) {
  if (expr->kind != EXPR_OPERATOR)
    return OP_COUNT;
  switch (expr->operation.op) {
  case OP_SUBTRACT:
  case OP_FMA:
    return OP_ADD;
  case OP_ADD:
  case OP_MULTIPLY:
  case OP_AND:
  case OP_OR:
  case OP_XOR:
  case OP_MIN:
  case OP_MAX:
    return expr->operation.op;
  default:
    return OP_COUNT;
  }
}

// Returns the `e` for which `expr` is `op(old value, e)`, or NULL. Integers may be regrouped to
// find it, as in `v + a + b`.
static Expr *split_off_operand(Matcher *matcher, const Expr *expr, Operator op) {
  Arena *arena = matcher->arena;
  if (reducing_operator(expr) != op)
    return NULL;
  Expr **operands = expr->operands.items;
  if (is_operator(expr, OP_FMA)) {
    bool addend_first = expr->operation.addend_first;
    Expr **factors = addend_first ? operands + 1 : operands;
    if (!is_old_value(matcher, operands[addend_first ? 0 : 2]))
      return NULL;
    return make_operation(arena, OP_MULTIPLY, expr->type, factors[0], factors[1]);
  }
  bool subtracts = is_operator(expr, OP_SUBTRACT);
  if (is_old_value(matcher, operands[0]))
    return subtracts ? make_operation(arena, OP_NEGATE, expr->type, operands[1], NULL)
                     : operands[1];
  if (!subtracts && is_old_value(matcher, operands[1]))
    return operands[0];
  if (type_is_float(expr->type))
    return NULL;
  Expr *inner = split_off_operand(matcher, operands[0], op);
  if (inner)
    return make_operation(arena, expr->operation.op, expr->type, inner, operands[1]);
  inner = subtracts ? NULL : split_off_operand(matcher, operands[1], op);
  return inner ? make_operation(arena, op, expr->type, operands[0], inner) : NULL;
}

// Whether doing `op` in the operand's type and converting back equals doing it in `type`.
static bool narrows_exactly(Operator op, const Expr *operand, const Type *type) {
  Scalar wide = operand->type->number.scalar, narrow = type->number.scalar;
  if (type_is_float(operand->type) || type_is_float(type) ||
      scalar_info[wide].bytes < scalar_info[narrow].bytes || wide == SCALAR_BOOLEAN)
    return false;
  bool is_widened =
      is_operator(operand, OP_CAST) && type_equal(operand->operands.items[0]->type, type);
  if (narrow == SCALAR_BOOLEAN)
    return is_widened && (op == OP_AND || op == OP_OR || op == OP_XOR);
  if (op != OP_MIN && op != OP_MAX)
    return true;
  return is_widened && scalar_info[wide].is_signed &&
         scalar_info[wide].bytes > scalar_info[narrow].bytes;
}

static bool mentions_target(Matcher *matcher, const Expr *expr) {
  FOR_EACH(operand, expr->operands)
    if (mentions_target(matcher, operand))
      return true;
  return is_old_value(matcher, expr);
}

Update match_update(Arena *arena, const Stmt *assignment) {
  Expr *value = assignment->assign.value;
  if (assignment->kind == STMT_REDUCE)
    return (Update){.op = assignment->assign.op, .operand = value};
  const Type *type = assignment->assign.target->type;
  if (type_is_complex(type) &&
      mentions_target(&(Matcher){arena, assignment->assign.target, NULL}, value))
    return (Update){.obstacle = "a complex is reduced by += or -=, written in the forall itself"};
  if (type->kind != TYPE_NUMBER)
    return (Update){0};

  Matcher matcher = {.arena = arena, .target = assignment->assign.target};
  if (is_operator(value, OP_CAST))
    value = value->operands.items[0];
  Operator op = reducing_operator(value);
  Expr *operand = op == OP_COUNT ? NULL : split_off_operand(&matcher, value, op);
  if (!operand && mentions_target(&matcher, value))
    return (Update){.obstacle = "a reduction is one of += -= *= &= |= ^=, v = min(v, e) and "
                                "v = max(v, e)"};
  if (!operand)
    return (Update){0};
  if (!type_equal(operand->type, type)) {
    if (!narrows_exactly(op, operand, type))
      return (Update){.obstacle = arena_format(
                          arena, "this works in %s; to reduce, convert the other operand to %s",
                          type_name(arena, operand->type), type_name(arena, type))};
    operand = make_operation(arena, OP_CAST, type, operand, NULL);
  }
  return (Update){.op = op, .operand = operand, .own_read = matcher.own_read};
}
