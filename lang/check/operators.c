#include "lang/check/operators.h"

#include "lang/check/complex.h"
#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/expressions.h"
#include "lang/check/streamit.h"

// ---- Unary operators ----

Expr *integer_literal(Context *context, uint64_t magnitude, bool is_negative, Location location) {
  Scalar scalar = magnitude <= (uint64_t)INT32_MAX + is_negative   ? SCALAR_INT
                  : magnitude <= (uint64_t)INT64_MAX + is_negative ? SCALAR_LONG
                                                                   : SCALAR_ULONG;
  Number number = {.integer = (int64_t)(is_negative ? 0 - magnitude : magnitude)};
  Expr *literal = make_number(context, scalar, number, location);
  literal->literal.is_flexible = true;
  return literal;
}

// A literal with a minus before it is still a literal.
static Expr *negate(Context *context, Expr *value, Location location) {
  if (value->literal.is_flexible && !type_is_float(value->type)) {
    uint64_t bits = value->number.integer;
    bool was_negative =
        scalar_info[value->type->number.scalar].is_signed && value->number.integer < 0;
    return integer_literal(context, was_negative ? 0 - bits : bits, !was_negative, location);
  }
  Expr *negated = make_operator(context, OP_NEGATE, location, OPERANDS(context, value));
  negated->literal.is_flexible = value->literal.is_flexible;
  negated->literal.exact = -value->literal.exact;
  return negated;
}

Expr *check_unary(Context *context, const AstExpr *ast) {
  char symbol = ast->unary.symbol;
  Expr *operand = check_value(context, ast->unary.operand);
  if (type_is_complex(operand->type))
    return complex_unary(context, symbol, operand, ast->location);
  int lanes = common_lanes(context, OPERANDS(context, operand), (char[]){symbol, 0}, ast->location);
  if (!lanes)
    return poison(context);
  if (symbol == '~' && type_is_float(operand->type))
    return fail(context, ast->location, "'~' works on integers, not on %s",
                type_name(context->arena, operand->type));
  operand = coerce(context, operand,
                   symbol == '!' ? SCALAR_BOOLEAN : promoted(operand->type->number.scalar), lanes);
  if (symbol == '+')
    return operand;
  if (symbol == '-')
    return negate(context, operand, ast->location);
  return make_operator(context, OP_NOT, ast->location, OPERANDS(context, operand));
}

// ---- Binary operators ----

static bool is_shift(Operator op) {
  return op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
}

static bool is_bitwise(Operator op) {
  return op == OP_AND || op == OP_OR || op == OP_XOR;
}

// Converts both operands to the type that the operator works in. Returns false after an error.
static bool balance(Context *context, AstOperator operation, ExprList *operands) {
  Operator op = operation.op;
  int lanes = common_lanes(context, *operands, operation.spelling, operation.location);
  if (!lanes)
    return false;
  FOR_EACH(operand, *operands) {
    if (type_is_float(operand->type) && (is_shift(op) || is_bitwise(op) || op == OP_REMAINDER)) {
      fail(context, operation.location, "'%s' works on integers, not on %s", operation.spelling,
           type_name(context->arena, operand->type));
      return false;
    }
  }
  Scalar scalar = is_shift(op) ? operands->items[0]->type->number.scalar : common_scalar(*operands);
  if (scalar != SCALAR_BOOLEAN || !(is_bitwise(op) || op == OP_EQUAL || op == OP_NOT_EQUAL))
    scalar = promoted(scalar);
  *operands = coerce_all(context, *operands, scalar, lanes);
  return true;
}

static Expr *join_strings(Context *context, ExprList operands, Location location) {
  ExprList parts = {0};
  FOR_EACH(operand, operands) {
    const Type *type = operand->type;
    if (type->kind != TYPE_STRING && (type->kind != TYPE_NUMBER || type->number.lanes > 1))
      return fail(context, location,
                  "a string can be joined with a scalar or a string, not with %s",
                  type_name(context->arena, type));
    ExprList pieces = operand->kind == EXPR_JOIN ? operand->operands : OPERANDS(context, operand);
    FOR_EACH(piece, pieces)
      APPEND(context->arena, parts, piece);
  }
  return make_expr(context, EXPR_JOIN, type_string(), location, parts);
}

static bool has_complex(const Expr *left, const Expr *right) {
  return type_is_complex(left->type) || type_is_complex(right->type);
}

static Expr *apply(Context *context, AstOperator operation, Expr *left, Expr *right) {
  ExprList operands = OPERANDS(context, left, right);
  bool has_string = left->type->kind == TYPE_STRING || right->type->kind == TYPE_STRING;
  if (has_string && operation.op == OP_ADD && !any_poison(operands))
    return join_strings(context, operands, operation.location);
  if (has_complex(left, right))
    return complex_binary(context, operation, left, right);
  if (!balance(context, operation, &operands))
    return poison(context);
  Expr *value = make_operator(context, operation.op, operation.location, operands);
  if (!is_streamit(operation.location) || !is_boolean(value->type) ||
      value->type->number.lanes == 1)
    return value;
  // In StreamIt vectors are equal if all their lanes are, and any other comparison needs one lane.
  return make_expr(context, operation.op == OP_EQUAL ? EXPR_ALL : EXPR_ANY,
                   type_number(SCALAR_BOOLEAN, 1), operation.location, OPERANDS(context, value));
}

// An operand of a binary operator. A bare product keeps its factors, in case it fuses.
typedef struct Term {
  Expr *value;
  ExprList factors;
} Term;

static Term check_term(Context *context, const AstExpr *ast) {
  if (ast->kind != AST_BINARY || ast->binary.operation.op != OP_MULTIPLY || ast->is_parenthesised)
    return (Term){.value = check_value(context, ast)};
  Expr *left = check_value(context, ast->binary.left);
  Expr *right = check_value(context, ast->binary.right);
  ExprList factors = OPERANDS(context, left, right);
  if (has_complex(left, right)) {
    Expr *product = complex_binary(context, ast->binary.operation, left, right);
    bool is_scaling = left->type->kind == TYPE_NUMBER || right->type->kind == TYPE_NUMBER;
    return (Term){product, is_scaling && !is_poison(product) ? factors : (ExprList){0}};
  }
  if (!balance(context, ast->binary.operation, &factors))
    return (Term){.value = poison(context)};
  return (Term){make_operator(context, OP_MULTIPLY, ast->location, factors), factors};
}

// Makes a sum or difference, whose operands are `balanced`, into a fused multiply-add.
static Expr *fuse(Context *context, AstOperator operation, ExprList balanced, ExprList factors,
                  bool addend_first) {
  int lanes = balanced.items[0]->type->number.lanes;
  Expr *addend = balanced.items[addend_first ? 0 : 1];
  Expr *first = broadcast(context, factors.items[0], lanes);
  Expr *second = broadcast(context, factors.items[1], lanes);
  if (operation.op == OP_SUBTRACT && addend_first)
    first = negate(context, first, first->location);
  else if (operation.op == OP_SUBTRACT)
    addend = negate(context, addend, addend->location);

  Expr *sum =
      make_operator(context, OP_FMA, operation.location, OPERANDS(context, first, second, addend));
  if (sum->kind == EXPR_OPERATOR && addend_first) {
    sum->operands = OPERANDS(context, addend, first, second);
    sum->operation.addend_first = true;
  }
  return sum;
}

static Expr *apply_to_terms(Context *context, AstOperator operation, Term left, Term right) {
  bool is_sum = operation.op == OP_ADD || operation.op == OP_SUBTRACT;
  bool has_numbers =
      left.value->type->kind == TYPE_NUMBER && right.value->type->kind == TYPE_NUMBER;
  bool has_one_product = is_sum && left.factors.count != right.factors.count;
  Term product = left.factors.count ? left : right;
  if (has_one_product && type_is_complex(left.value->type) && type_is_complex(right.value->type))
    return complex_fused(context, operation, left.factors.count ? right.value : left.value,
                         product.factors, right.factors.count > 0);
  if (!has_one_product || !has_numbers)
    return apply(context, operation, left.value, right.value);

  ExprList operands = OPERANDS(context, left.value, right.value);
  if (!balance(context, operation, &operands))
    return poison(context);
  const Type *type = operands.items[0]->type;
  if (type_is_float(type) && type->number.scalar == product.value->type->number.scalar)
    return fuse(context, operation, operands, product.factors, right.factors.count > 0);
  return make_operator(context, operation.op, operation.location, operands);
}

Expr *check_binary(Context *context, const AstExpr *ast) {
  Term left = check_term(context, ast->binary.left);
  Term right = check_term(context, ast->binary.right);
  return apply_to_terms(context, ast->binary.operation, left, right);
}

Expr *check_compound(Context *context, const Expr *target, AstOperator operation,
                     const AstExpr *right) {
  const Type *type = target->type;
  Term before = {.value = make_leaf(context, EXPR_TARGET, type, target->location)};
  Expr *value = apply_to_terms(context, operation, before, check_term(context, right));
  if (value->type->kind == TYPE_NUMBER && type->kind == TYPE_NUMBER && !is_boolean(type) &&
      (!type_is_float(value->type) || hides_float_in_call(right)))
    value = make_conversion(context, OP_CAST, value, type->number.scalar);
  return convert(context, value, type);
}

// ---- Operators that choose ----

Expr *check_branch_condition(Context *context, const AstExpr *ast, bool *is_decided) {
  int before = context->type_constants;
  Expr *condition = check_value(context, ast);
  *is_decided = condition->kind == EXPR_NUMBER && context->type_constants > before;
  return *is_decided ? to_condition(context, condition) : condition;
}

static Expr *choose(Context *context, Expr *condition, Expr *then, Expr *otherwise,
                    Location location) {
  if (condition->kind == EXPR_NUMBER && then->type->kind == TYPE_NUMBER) {
    Expr *taken = condition->number.integer ? then : otherwise;
    // A literal has already met the other side, and must not change its type again.
    return convert_explicitly(context, OP_CAST, taken, taken->type, location);
  }
  const Type *type = then->type;
  if (type->kind == TYPE_ARRAY) { // the two sides may differ in size
    Edge edge = type->array.edge;
    type = type_element(type);
    for (int rank = type_rank(then->type); rank > 0; rank--)
      type = type_array(context->arena, type, NULL, edge);
  }
  return make_expr(context, EXPR_CONDITIONAL, type, location,
                   OPERANDS(context, condition, then, otherwise));
}

Expr *check_logical(Context *context, const AstExpr *ast) {
  AstOperator operation = ast->binary.operation;
  bool is_or = operation.op == OP_OR;
  bool is_decided;
  Expr *left = check_branch_condition(context, ast->binary.left, &is_decided);
  if (is_decided && left->number.integer == is_or)
    return left;

  Expr *right = check_value(context, ast->binary.right);
  ExprList operands = OPERANDS(context, left, right);
  int lanes = common_lanes(context, operands, operation.spelling, ast->location);
  if (!lanes)
    return poison(context);
  operands = coerce_all(context, operands, SCALAR_BOOLEAN, lanes);
  if (lanes > 1)
    return make_operator(context, operation.op, ast->location, operands);
  Expr *early = make_integer(context, SCALAR_BOOLEAN, is_or, ast->location);
  right = operands.items[1];
  return choose(context, operands.items[0], is_or ? early : right, is_or ? right : early,
                ast->location);
}

// Both sides keep their common type, narrow or not: a choice between two uchars is a uchar.
static Expr *choose_numbers(Context *context, ExprList operands, Location location) {
  int lanes = common_lanes(context, operands, "?:", location);
  if (!lanes)
    return poison(context);
  ExprList sides = OPERANDS(context, operands.items[1], operands.items[2]);
  sides = coerce_all(context, sides, common_scalar(sides), lanes);
  Expr *condition = make_conversion(context, OP_CAST, operands.items[0], SCALAR_BOOLEAN);
  if (condition->type->number.lanes == 1)
    return choose(context, condition, sides.items[0], sides.items[1], location);
  return make_operator(context, OP_SELECT, location,
                       OPERANDS(context, condition, sides.items[0], sides.items[1]));
}

Expr *check_conditional(Context *context, const AstExpr *ast) {
  bool is_decided;
  Expr *condition = check_branch_condition(context, ast->conditional.condition, &is_decided);
  if (is_decided)
    return check_value(context, condition->number.integer ? ast->conditional.then
                                                          : ast->conditional.otherwise);

  Expr *then = check_value(context, ast->conditional.then);
  Expr *otherwise = check_value(context, ast->conditional.otherwise);
  if (has_complex(then, otherwise)) {
    then = convert(context, then, type_complex());
    otherwise = convert(context, otherwise, type_complex());
  }
  bool has_numbers = then->type->kind == TYPE_NUMBER && otherwise->type->kind == TYPE_NUMBER;
  if (!has_numbers || condition->type->kind != TYPE_NUMBER)
    condition = to_condition(context, condition);
  ExprList operands = OPERANDS(context, condition, then, otherwise);
  if (any_poison(operands))
    return poison(context);
  if (has_numbers)
    return choose_numbers(context, operands, ast->location);
  if (!type_equal(then->type, otherwise->type))
    return fail(context, ast->location, "the two sides of '?:' are %s and %s, which do not match",
                type_name(context->arena, then->type), type_name(context->arena, otherwise->type));
  if (type_edge(then->type) != type_edge(otherwise->type))
    return fail(context, ast->location,
                "the two sides of '?:' must be views of one kind, or neither a view");
  return choose(context, condition, then, otherwise, ast->location);
}
