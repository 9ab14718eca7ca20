#include "codegen/ir/fixed.h"

#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"
#include "codegen/ir/reals.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum {
  MAX_EXPONENT = 60, // far from overflow and from subnormals
  MAX_SHIFT = 24,
  MAX_FACTOR = INT16_MAX // a constant with more bits is a rounded one, and no sum of them is exact
};

static Range exact_integers(Scalar type) {
  Wide most = type == SCALAR_FLOAT ? 1 << 24 : 1 << 30;
  return (Range){-most, most};
}

static bool holds_zero(const Value *whole) {
  return whole->range.low <= 0 && whole->range.high >= 0;
}

static bool constant_as_fixed(Values *values, double real, Fixed *fixed) {
  int exponent = 0;
  if (!isfinite(real))
    return false;
  int64_t whole = (int64_t)ldexp(frexp(real, &exponent), 53);
  int zeros = whole ? __builtin_ctzll((uint64_t)whole) : 53;
  whole /= (int64_t)1 << zeros;
  exponent += zeros - 53;
  if (llabs(whole) > MAX_FACTOR || abs(exponent) > MAX_EXPONENT)
    return false;
  *fixed = (Fixed){value_int(values, whole), exponent, real == 0 && signbit(real)};
  return true;
}

bool as_fixed(Values *values, Value *value, Fixed *fixed) {
  if (!is_float(value->type))
    return false;
  if (is_constant(value))
    return constant_as_fixed(values, real_of(value), fixed);
  *fixed = value->fixed;
  if (is_operation(value, OP_CAST) && !is_float(value->operands[0]->type) &&
      range_contains(exact_integers(value->type), value->operands[0]->range))
    *fixed = (Fixed){.whole = value_cast(values, SCALAR_INT, value->operands[0])};
  return fixed->whole != NULL;
}

// Gives the same number a lower exponent.
static bool lower_to(Values *values, Fixed *fixed, int exponent) {
  int shift = fixed->exponent - exponent;
  fixed->exponent = exponent;
  if (shift == 0 || is_integer_constant(fixed->whole, 0))
    return true;
  Wide most = shift > MAX_SHIFT ? 0 : (Wide)1 << (30 - shift);
  if (!range_contains((Range){-most, most - 1}, fixed->whole->range))
    return false;
  fixed->whole = value_binary(values, OP_MULTIPLY, fixed->whole, value_int(values, 1 << shift));
  return true;
}

static bool align(Values *values, Fixed *a, Fixed *b) {
  bool follows_a = is_integer_constant(b->whole, 0) ||
                   (a->exponent < b->exponent && !is_integer_constant(a->whole, 0));
  return follows_a ? lower_to(values, b, a->exponent) : lower_to(values, a, b->exponent);
}

static bool is_exact(Scalar type, Fixed fixed) {
  return fixed.whole && range_contains(exact_integers(type), fixed.whole->range) &&
         abs(fixed.exponent) <= MAX_EXPONENT;
}

// The float of this type that `fixed` describes, or NULL if the type may not hold it exactly.
static Value *value_of_fixed(Values *values, Scalar type, Fixed fixed) {
  if (!is_exact(type, fixed) || fixed.may_be_negative_zero)
    return NULL;
  Fixed plain = fixed;
  if (fixed.exponent > 0 && lower_to(values, &plain, 0) && is_exact(type, plain))
    fixed = plain;
  if (is_constant(fixed.whole))
    return value_real(values, type, ldexp((double)fixed.whole->range.low, fixed.exponent));
  Value *real = value_cast(values, type, fixed.whole);
  if (fixed.exponent == 0)
    return real;
  Value *unit = value_real(values, type, ldexp(1, fixed.exponent));
  real = value_unsimplified(values, OP_MULTIPLY, type, (Value *[]){real, unit});
  real->fixed = fixed;
  return real;
}

// ---- Operations on fixed numbers. Each gives no `whole` if it cannot be done. ----

static Fixed combine(Values *values, Operator op, Fixed a, Fixed b) {
  if (!align(values, &a, &b))
    return (Fixed){0};
  bool is_negative_zero = op == OP_ADD        ? a.may_be_negative_zero && b.may_be_negative_zero
                          : op == OP_SUBTRACT ? a.may_be_negative_zero
                                              : a.may_be_negative_zero || b.may_be_negative_zero;
  return (Fixed){value_binary(values, op, a.whole, b.whole), a.exponent, is_negative_zero};
}

static Fixed product(Values *values, Fixed a, Fixed b) {
  Value *whole = value_binary(values, OP_MULTIPLY, a.whole, b.whole);
  bool signs_differ = a.whole != b.whole && ((holds_zero(a.whole) && b.whole->range.low < 0) ||
                                             (holds_zero(b.whole) && a.whole->range.low < 0));
  if (!range_contains(exact_integers(SCALAR_DOUBLE), whole->range) || whole->wraps)
    return (Fixed){0};
  return (Fixed){whole, a.exponent + b.exponent,
                 signs_differ || a.may_be_negative_zero || b.may_be_negative_zero};
}

static Fixed rounded(Values *values, Operator op, Fixed a) {
  if (a.exponent >= 0)
    return a;
  if (a.exponent < -MAX_SHIFT)
    return (Fixed){0};
  Value *shift = value_int(values, -a.exponent);
  int unit = 1 << -a.exponent;
  Value *whole = a.whole;
  if (op == OP_RINT) {
    // In lanes as wide as a float's, converting is the shorter way.
    Range raised = {whole->range.low, whole->range.high + unit / 2};
    if (scalar_info[range_narrowest_type(raised)].bytes > 2)
      return (Fixed){0};
    Value *is_odd = value_binary(values, OP_AND, value_binary(values, OP_SHIFT_RIGHT, whole, shift),
                                 value_int(values, 1));
    whole = value_binary(values, OP_ADD, whole, is_odd);
  }
  int bias = op == OP_FLOOR ? 0 : op == OP_CEIL ? unit - 1 : unit / 2 - 1;
  whole = value_binary(values, OP_ADD, whole, value_int(values, bias));
  return (Fixed){value_binary(values, OP_SHIFT_RIGHT, whole, shift), 0,
                 a.may_be_negative_zero || (op != OP_FLOOR && a.whole->range.low < 0)};
}

static Fixed chosen(Values *values, Value *condition, Fixed a, Fixed b) {
  if (!align(values, &a, &b))
    return (Fixed){0};
  return (Fixed){value_select(values, condition, a.whole, b.whole), a.exponent,
                 a.may_be_negative_zero || b.may_be_negative_zero};
}

static Fixed apply_fixed(Values *values, Operator op, const Fixed *operands) {
  Fixed a = operands[0];
  switch (op) {
  case OP_ADD:
  case OP_SUBTRACT:
  case OP_MIN:
  case OP_MAX:
    return combine(values, op, a, operands[1]);
  case OP_MULTIPLY:
    return product(values, a, operands[1]);
  case OP_FMA:
    a = product(values, a, operands[1]);
    return a.whole ? combine(values, OP_ADD, operands[2], a) : a;
  case OP_NEGATE:
  case OP_ABS:
    return (Fixed){value_unary(values, op, a.whole), a.exponent,
                   op == OP_NEGATE && holds_zero(a.whole)};
  case OP_FLOOR:
  case OP_CEIL:
  case OP_RINT:
    return rounded(values, op, a);
  case OP_CAST:
    return a;
  default:
    return (Fixed){0};
  }
}

// ---- Results that are not floats ----

static Value *truncated(Values *values, Scalar type, Fixed a) {
  if (a.exponent < -MAX_SHIFT || (a.exponent > 0 && !lower_to(values, &a, 0)))
    return NULL;
  // An unsigned type clamps whatever is negative, so it need not round towards zero.
  Value *whole =
      scalar_info[type].is_signed
          ? value_binary(values, OP_DIVIDE, a.whole, value_int(values, 1 << -a.exponent))
          : value_binary(values, OP_SHIFT_RIGHT, a.whole, value_int(values, -a.exponent));
  return value_apply(values, OP_SATURATE, type, &whole);
}

// An order between a fixed number and any constant is one between ints.
static Value *compared_with_constant(Values *values, Operator op, Value *const *operands) {
  bool is_left = is_constant(operands[0]);
  Fixed other;
  if ((op != OP_LESS && op != OP_LESS_EQUAL) || !is_constant(operands[!is_left]) ||
      !as_fixed(values, operands[is_left], &other))
    return NULL;
  double real = real_of(operands[!is_left]);
  double limit = ldexp(real, -other.exponent);
  if (!(fabs(limit) <= 1 << 30) || fabs(real) < 0x1p-200)
    return NULL;
  Value *whole =
      value_int(values, (int64_t)((op == OP_LESS) == is_left ? floor(limit) : ceil(limit)));
  return value_binary(values, op, is_left ? whole : other.whole, is_left ? other.whole : whole);
}

static bool may_be_fixed(const Value *value) {
  return is_float(value->type) &&
         (is_constant(value) || value->fixed.whole || is_operation(value, OP_CAST));
}

Value *fold_fixed(Values *values, Operator op, Scalar type, Value *const *operands) {
  int first = op == OP_SELECT;
  int count = operations[op].operand_count;
  bool compares = operations[op].traits & COMPARES;
  for (int i = first; i < count; i++)
    if (!may_be_fixed(operands[i]))
      return NULL;
  // A choice between constants is cheapest as it stands.
  if (op == OP_SELECT && is_constant(operands[1]) && is_constant(operands[2]))
    return NULL;
  Fixed fixed[3] = {0};
  for (int i = first; i < count; i++)
    if (!as_fixed(values, operands[i], &fixed[i]))
      return compares ? compared_with_constant(values, op, operands) : NULL;
  assert(fixed[first].whole && (fixed[1].whole || (!compares && !first)));
  if (compares)
    return align(values, &fixed[0], &fixed[1])
               ? value_binary(values, op, fixed[0].whole, fixed[1].whole)
               : NULL;
  if (!is_float(type))
    return op == OP_CAST ? truncated(values, type, fixed[0]) : NULL;
  Fixed result = op == OP_SELECT ? chosen(values, operands[0], fixed[1], fixed[2])
                                 : apply_fixed(values, op, fixed);
  if (!is_exact(type, result) || result.whole->wraps)
    return NULL;
  if (!result.may_be_negative_zero)
    return value_of_fixed(values, type, result);
  // No int gives -0, so this stays a float. A sum that it joins may still become an int.
  Value *real = value_unsimplified(values, op, type, operands);
  real->fixed = result;
  return real;
}
