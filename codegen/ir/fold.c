// Algebraic simplification, applied whenever a value is made. No rule changes a float's rounding.
#include "codegen/ir/fixed.h"
#include "codegen/ir/linear.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"
#include "codegen/ir/reals.h"

#include <math.h>

static Value *fold_constants(Values *values, Operator op, Scalar type, Value *const *operands) {
  int count = operations[op].operand_count;
  Number numbers[3] = {0};
  for (int i = 0; i < count && i < 3; i++) {
    if (!is_constant(operands[i]))
      return NULL;
    numbers[i] = operands[i]->number;
  }
  Scalar from = operands[op == OP_SELECT]->type;
  bool converts = op == OP_CAST || op == OP_SATURATE || op == OP_BITS;
  return value_constant(values, type,
                        converts ? number_convert(op, from, type, numbers[0])
                                 : number_apply(op, from, numbers));
}

static Value *fold_saturate(Values *values, Scalar type, Value *value) {
  if (is_float(type))
    return value_cast(values, type, value);
  if (is_float(value->type))
    return value_cast(values, type, value_unary(values, OP_RINT, value));
  Range target = range_of_type(type);
  if (value->range.low < target.low)
    value = value_binary(values, OP_MAX, value, value_integer(values, value->type, target.low));
  if (value->range.high > target.high)
    value = value_binary(values, OP_MIN, value, value_integer(values, value->type, target.high));
  return value_cast(values, type, value);
}

static Value *fold_cast(Values *values, Scalar type, Value *value) {
  if (value->type == type)
    return value;
  if (type == SCALAR_BOOLEAN)
    return value_binary(values, OP_NOT_EQUAL, value, value_integer(values, value->type, 0));
  if (value->type == SCALAR_BOOLEAN)
    return value_select(values, value, value_integer(values, type, 1),
                        value_integer(values, type, 0));
  if (is_operation(value, OP_CAST) && !is_float(value->type) &&
      !is_float(value->operands[0]->type)) {
    bool drops_those_bits =
        !is_float(type) && scalar_info[type].bytes <= scalar_info[value->type].bytes;
    if (!value->wraps || drops_those_bits)
      return value_cast(values, type, value->operands[0]);
  }
  return NULL;
}

static bool adds_constant(const Value *value) {
  return is_operation(value, OP_ADD) && is_constant(value->operands[1]);
}

// Moves constants to the outside of a sum, where they meet.
static Value *fold_sum(Values *values, Operator op, Value *left, Value *right) {
  if (is_integer_constant(right, 0))
    return left;
  if (op == OP_SUBTRACT && left == right)
    return value_integer(values, left->type, 0);
  if (op == OP_SUBTRACT && is_constant(right))
    return value_binary(values, OP_ADD, left, value_unary(values, OP_NEGATE, right));
  if (adds_constant(left) && is_constant(right))
    return value_binary(values, OP_ADD, left->operands[0],
                        value_binary(values, OP_ADD, left->operands[1], right));
  if (adds_constant(left))
    return value_binary(values, OP_ADD, value_binary(values, op, left->operands[0], right),
                        left->operands[1]);
  if (adds_constant(right))
    return value_binary(values, op, value_binary(values, op, left, right->operands[0]),
                        right->operands[1]);
  if (is_operation(right, OP_NEGATE))
    return value_binary(values, op == OP_ADD ? OP_SUBTRACT : OP_ADD, left, right->operands[0]);
  return NULL;
}

static Value *fold_product(Values *values, Value *left, Value *right) {
  if (is_integer_constant(right, 1))
    return left;
  if (is_integer_constant(right, -1))
    return value_unary(values, OP_NEGATE, left);
  if (is_constant(right) && is_operation(left, OP_MULTIPLY) && is_constant(left->operands[1]))
    return value_binary(values, OP_MULTIPLY, left->operands[0],
                        value_binary(values, OP_MULTIPLY, left->operands[1], right));
  return NULL;
}

static Value *fold_division(Values *values, Operator op, Value *left, Value *right) {
  int shift = power_of_two(right);
  if (shift < 0 || (shift > 0 && left->range.low < 0))
    return NULL;
  if (op == OP_DIVIDE)
    return value_binary(values, OP_SHIFT_RIGHT, left, value_integer(values, left->type, shift));
  return value_binary(values, OP_AND, left,
                      value_integer(values, left->type, right->range.low - 1));
}

static Value *fold_shift(Values *values, Operator op, Value *left, Value *right) {
  if (!is_constant(right))
    return NULL;
  int count = (int)(right->range.low & (8 * scalar_info[left->type].bytes - 1));
  if (op == OP_SHIFT_LEFT || count == 0)
    return value_binary(values, OP_MULTIPLY, left,
                        value_integer(values, left->type, (Wide)1 << count));
  if (count != right->range.low)
    return value_binary(values, op, left, value_integer(values, left->type, count));
  return NULL;
}

static Value *fold_bitwise(Values *values, Operator op, Value *left, Value *right) {
  if (left == right)
    return op == OP_XOR ? value_integer(values, left->type, 0) : left;
  if (!is_constant(right))
    return NULL;
  Wide mask = right->range.low;
  if (mask == 0)
    return op == OP_AND ? right : left;
  bool covers_left = !(mask & (mask + 1)) && range_contains((Range){0, mask}, left->range);
  if (covers_left && op != OP_XOR)
    return op == OP_AND ? left : right;
  return NULL;
}

static Value *fold_integers(Values *values, Operator op, Value *left, Value *right) {
  switch (op) {
  case OP_ADD:
  case OP_SUBTRACT:
    return fold_sum(values, op, left, right);
  case OP_MULTIPLY:
    return fold_product(values, left, right);
  case OP_DIVIDE:
  case OP_REMAINDER:
    return fold_division(values, op, left, right);
  case OP_SHIFT_LEFT:
  case OP_SHIFT_RIGHT:
    return fold_shift(values, op, left, right);
  case OP_AND:
  case OP_OR:
  case OP_XOR:
    return fold_bitwise(values, op, left, right);
  case OP_MIN:
  case OP_MAX:
    if (left == right || left->range.high <= right->range.low)
      return op == OP_MIN ? left : right;
    if (right->range.high <= left->range.low)
      return op == OP_MIN ? right : left;
    return NULL;
  default:
    if (left == right)
      return value_boolean(values, op == OP_EQUAL || op == OP_LESS_EQUAL);
    if (left->type == SCALAR_BOOLEAN) {
      Value *differ = value_binary(values, OP_XOR, left, right);
      return op == OP_EQUAL ? value_unary(values, OP_NOT, differ) : differ;
    }
    return NULL;
  }
}

static bool is_below(const Value *low, const Value *high) {
  return low->reals.high < high->reals.low;
}

static Value *fold_floats(Values *values, Operator op, Value *left, Value *right) {
  if (op == OP_MIN || op == OP_MAX) {
    // A NaN on either side gives the right one.
    if (op == OP_MIN ? right->reals.high <= left->reals.low : left->reals.high <= right->reals.low)
      return right;
    bool left_wins = op == OP_MIN ? is_below(left, right) : is_below(right, left);
    return left_wins && !left->reals.may_be_nan && !right->reals.may_be_nan ? left : NULL;
  }
  if (op != OP_DIVIDE || !is_constant(right))
    return NULL;
  int exponent;
  double fraction = frexp(real_of(right), &exponent);
  if (fabs(fraction) != 0.5 || exponent < -100 || exponent > 100)
    return NULL;
  return value_binary(values, OP_MULTIPLY, left,
                      value_real(values, left->type, 1 / real_of(right)));
}

static Value *fold_float_comparison(Values *values, Operator op, Value *left, Value *right) {
  if (left == right && !left->reals.may_be_nan)
    return value_boolean(values, op == OP_EQUAL || op == OP_LESS_EQUAL);
  return NULL;
}

static Value *fold_not(Values *values, Value *value) {
  if (value->kind != VALUE_OPERATION)
    return NULL;
  Value *const *operands = value->operands;
  if (value->op == OP_NOT)
    return operands[0];
  if (value->op == OP_EQUAL || value->op == OP_NOT_EQUAL)
    return value_binary(values, value->op == OP_EQUAL ? OP_NOT_EQUAL : OP_EQUAL, operands[0],
                        operands[1]);
  if ((value->op == OP_LESS || value->op == OP_LESS_EQUAL) && !is_float(operands[0]->type))
    return value_binary(values, value->op == OP_LESS ? OP_LESS_EQUAL : OP_LESS, operands[1],
                        operands[0]);
  return NULL;
}

static Value *fold_select(Values *values, Value *condition, Value *then, Value *otherwise) {
  if (is_constant(condition) || then == otherwise)
    return is_integer_constant(condition, 0) ? otherwise : then;
  if (is_operation(condition, OP_NOT))
    return value_select(values, condition->operands[0], otherwise, then);
  if (then->type == SCALAR_BOOLEAN && (is_constant(then) || is_constant(otherwise))) {
    Value *fixed = is_constant(then) ? then : otherwise;
    Value *chooses_fixed = fixed == then ? condition : value_unary(values, OP_NOT, condition);
    Value *other = fixed == then ? otherwise : then;
    if (is_integer_constant(fixed, 1))
      return value_binary(values, OP_OR, chooses_fixed, other);
    return value_binary(values, OP_AND, value_unary(values, OP_NOT, chooses_fixed), other);
  }
  if (is_operation(condition, OP_LESS) ||
      (is_operation(condition, OP_LESS_EQUAL) && !is_float(then->type))) {
    if (condition->operands[0] == then && condition->operands[1] == otherwise)
      return value_binary(values, OP_MIN, then, otherwise);
    if (condition->operands[1] == then && condition->operands[0] == otherwise)
      return value_binary(values, OP_MAX, then, otherwise);
  }
  return NULL;
}

// Returns a simpler value, or NULL.
static Value *fold(Values *values, Operator op, Scalar type, Value *const *operands) {
  Value *first = operands[0];
  switch (op) {
  case OP_SATURATE:
    return fold_saturate(values, type, first);
  case OP_CAST:
    return fold_cast(values, type, first);
  case OP_BITS:
    if (is_float(type) == is_float(first->type))
      return value_cast(values, type, first);
    return NULL;
  case OP_SELECT:
    return fold_select(values, first, operands[1], operands[2]);
  case OP_NOT:
    return fold_not(values, first);
  case OP_NEGATE:
    return is_operation(first, OP_NEGATE) ? first->operands[0] : NULL;
  case OP_ABS:
    if (is_float(type))
      return first->reals.low > 0 && !first->reals.may_be_nan ? first : NULL;
    return first->range.low >= 0 ? first : NULL;
  case OP_GREATER:
  case OP_GREATER_EQUAL:
    return value_binary(values, op == OP_GREATER ? OP_LESS : OP_LESS_EQUAL, operands[1], first);
  default:
    if (operations[op].operand_count != 2)
      return NULL;
    if (is_float(type))
      return fold_floats(values, op, first, operands[1]);
    if (is_float(first->type))
      return fold_float_comparison(values, op, first, operands[1]);
    if ((operations[op].traits & COMMUTES) && is_constant(first))
      return value_binary(values, op, operands[1], first);
    return fold_integers(values, op, first, operands[1]);
  }
}

Value *value_apply(Values *values, Operator op, Scalar type, Value *const *operands) {
  Value *folded = fold_constants(values, op, type, operands);
  if (!folded)
    folded = fold(values, op, type, operands);
  if (!folded)
    folded = fold_fixed(values, op, type, operands);
  return folded ? folded : value_unsimplified(values, op, type, operands);
}

Value *value_unary(Values *values, Operator op, Value *operand) {
  return value_apply(values, op, operand->type, (Value *[3]){operand, operand, operand});
}

Value *value_binary(Values *values, Operator op, Value *left, Value *right) {
  Scalar type = operations[op].traits & COMPARES ? SCALAR_BOOLEAN : left->type;
  return value_apply(values, op, type, (Value *[3]){left, right, right});
}

Value *value_select(Values *values, Value *condition, Value *then, Value *otherwise) {
  return value_apply(values, OP_SELECT, then->type, (Value *[3]){condition, then, otherwise});
}

Value *value_cast(Values *values, Scalar type, Value *operand) {
  return value_apply(values, OP_CAST, type, (Value *[3]){operand, operand, operand});
}

Value *value_edge(Values *values, Edge edge, Value *index, Value *size) {
  if (prove_inside(index, size))
    return index;
  return value_intern(values, (Value){.kind = VALUE_EDGE,
                                      .type = SCALAR_INT,
                                      .edge = edge,
                                      .operand_count = 2,
                                      .operands = {index, size}});
}

Value *value_inside(Values *values, Value *index, Value *size) {
  if (prove_inside(index, size))
    return value_boolean(values, true);
  return value_intern(values, (Value){.kind = VALUE_INSIDE,
                                      .type = SCALAR_BOOLEAN,
                                      .operand_count = 2,
                                      .operands = {index, size}});
}

Value *value_rebuild(Values *values, const Value *value, Value *const *operands) {
  if (value->kind == VALUE_EDGE)
    return value_edge(values, value->edge, operands[0], operands[1]);
  if (value->kind == VALUE_INSIDE)
    return value_inside(values, operands[0], operands[1]);
  return value_apply(values, value->op, value->type, operands);
}
