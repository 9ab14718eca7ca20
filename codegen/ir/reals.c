// Rounding keeps order, so an operation's bounds are the operation itself on its operands' bounds.
#include "codegen/ir/reals.h"

#include "codegen/ir/range.h"

#include <math.h>

Reals any_reals(void) {
  return (Reals){-INFINITY, INFINITY, true};
}

bool reals_within(Reals reals, double low, double high) {
  return !reals.may_be_nan && reals.low >= low && reals.high <= high;
}

static double real_from(Scalar type, Number number) {
  return type == SCALAR_FLOAT ? number.single : number.real;
}

double real_of(const Value *constant) {
  return real_from(constant->type, constant->number);
}

static Reals between(double low, double high, bool may_be_nan) {
  return isnan(low) || isnan(high) ? any_reals() : (Reals){low, high, may_be_nan};
}

// For an operation that is monotonic in each operand while the others stay as they are.
static Reals from_corners(const Value *value) {
  Reals result = {INFINITY, -INFINITY, false};
  for (int corner = 0; corner < 1 << value->operand_count; corner++) {
    Number numbers[3] = {0};
    for (int i = 0; i < value->operand_count; i++) {
      Reals operand = value->operands[i]->reals;
      numbers[i] = number_from_double(value->type, corner >> i & 1 ? operand.high : operand.low);
      result.may_be_nan |= operand.may_be_nan;
    }
    double real = real_from(value->type, number_apply(value->op, value->type, numbers));
    if (isnan(real))
      return any_reals();
    result.low = fmin(result.low, real);
    result.high = fmax(result.high, real);
  }
  return result;
}

static bool holds_zero(Reals reals) {
  return reals.low <= 0 && reals.high >= 0;
}

static Reals product_reals(const Value *value) {
  Reals a = value->operands[0]->reals;
  Reals b = value->operands[1]->reals;
  Reals result = from_corners(value);
  // Zero times infinity need not be at a corner.
  result.may_be_nan |= isinf(a.low) || isinf(a.high) || isinf(b.low) || isinf(b.high);
  if (value->operands[0] == value->operands[1])
    result.low = fmax(result.low, value->op == OP_FMA ? value->operands[2]->reals.low : 0);
  return result;
}

// A NaN on the left gives the right operand, wherever that lies.
static Reals order_reals(Operator op, Reals a, Reals b) {
  if (op == OP_MIN)
    return (Reals){fmin(a.low, b.low), a.may_be_nan ? b.high : fmin(a.high, b.high), b.may_be_nan};
  return (Reals){a.may_be_nan ? b.low : fmax(a.low, b.low), fmax(a.high, b.high), b.may_be_nan};
}

static Reals converted_reals(const Value *value) {
  const Value *operand = value->operands[0];
  Scalar to = value->type;
  if (is_float(operand->type))
    return (Reals){real_from(to, number_from_double(to, operand->reals.low)),
                   real_from(to, number_from_double(to, operand->reals.high)),
                   operand->reals.may_be_nan};
  Number low = number_from_integer(operand->type, (int64_t)operand->range.low);
  Number high = number_from_integer(operand->type, (int64_t)operand->range.high);
  // The bits of floats from 0 to infinity are in their order.
  Range positive = {0, number_from_double(to, INFINITY).integer};
  if (value->op == OP_BITS && !range_contains(positive, operand->range))
    return any_reals();
  return (Reals){real_from(to, number_convert(value->op, operand->type, to, low)),
                 real_from(to, number_convert(value->op, operand->type, to, high)), false};
}

Reals infer_reals(const Value *value) {
  if (!is_float(value->type))
    return any_reals();
  if (is_constant(value))
    return between(real_of(value), real_of(value), false);
  Reals a = value->operands[value->op == OP_SELECT]->reals;
  Reals b = value->operands[value->operand_count - 1]->reals;
  switch (value->op) {
  case OP_ADD:
  case OP_SUBTRACT:
  case OP_NEGATE:
  case OP_FLOOR:
  case OP_CEIL:
  case OP_RINT:
  case OP_SQRT:
    return from_corners(value);
  case OP_MULTIPLY:
  case OP_FMA:
    return product_reals(value);
  case OP_DIVIDE:
    return holds_zero(b) ? any_reals() : from_corners(value);
  case OP_ABS:
    return (Reals){fmax(0, fmax(a.low, -a.high)), fmax(-a.low, a.high), a.may_be_nan};
  case OP_MIN:
  case OP_MAX:
    return order_reals(value->op, a, b);
  case OP_SELECT:
    return (Reals){fmin(a.low, b.low), fmax(a.high, b.high), a.may_be_nan || b.may_be_nan};
  case OP_CAST:
  case OP_BITS:
    return converted_reals(value);
  default:
    return any_reals();
  }
}

static Wide converted(const Value *value, double real) {
  Scalar from = value->operands[0]->type;
  int64_t bits =
      number_convert(value->op, from, value->type, number_from_double(from, real)).integer;
  return value->type == SCALAR_ULONG ? (Wide)(uint64_t)bits : (Wide)bits;
}

Range range_from_reals(const Value *value) {
  Reals a = value->operands[0]->reals;
  Reals b = value->operands[value->operand_count - 1]->reals;
  bool is_ordered = !a.may_be_nan && !b.may_be_nan;
  bool apart = a.high < b.low || b.high < a.low;
  Range ends = range_of_type(value->type);
  switch (value->op) {
  case OP_CAST:
    ends = (Range){converted(value, a.low), converted(value, a.high)};
    return a.may_be_nan ? range_union(ends, (Range){0, 0}) : ends;
  case OP_BITS:
    return is_ordered && a.low > 0 ? (Range){converted(value, a.low), converted(value, a.high)}
                                   : ends;
  case OP_EQUAL:
    return (Range){0, !apart};
  case OP_NOT_EQUAL:
    return (Range){apart, 1};
  case OP_LESS:
    return (Range){is_ordered && a.high < b.low, a.low < b.high};
  case OP_LESS_EQUAL:
    return (Range){is_ordered && a.high <= b.low, a.low <= b.high};
  default:
    return ends;
  }
}
