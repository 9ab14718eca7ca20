// Finding the instruction that does several operations at once, or in narrower lanes.
#include "codegen/emit/vector_selection.h"
#include "codegen/ir/range.h"
#include "codegen/ir/reals.h"
#include "codegen/opt/scaling.h"

static const Choice none = {.way = BY_OPERATOR};

static Choice equal_to(Vectors *vectors, Value *value, Value *other) {
  if (!other || other == value)
    return none;
  Value *measured = value->type == SCALAR_BOOLEAN ? other : value;
  return (Choice){BY_EQUAL, natural_width(vectors, measured), 1, {other}, NULL};
}

static Choice on_pair(Vectors *vectors, const char *function, int width, bool is_signed, Value *a,
                      Value *b) {
  const char *type = lane_type(vectors, width, is_signed ? 'i' : 'u');
  return (Choice){
      BY_PATTERN, width, 2, {a, b}, text(vectors->emitter, "hs_%s_%s(@0, @1)", function, type)};
}

static bool has_constant(const Value *value, Operator op) {
  return is_operation(value, op) && is_constant(value->operands[1]) && !value->wraps;
}

static bool both_fit(const Value *value, int width, bool is_signed) {
  return !value->wraps && fits(value->operands[0]->range, width, is_signed) &&
         fits(value->operands[1]->range, width, is_signed);
}

static Value *constant_like(Vectors *vectors, const Value *value, Wide integer) {
  return value_integer(vectors->values, value->type, integer);
}

// ---- Clamps and differences ----

static Choice saturating(Vectors *vectors, const Value *value, Value *inner, int width,
                         bool is_signed) {
  Range type = range_of_type(integer_type(width, is_signed));
  Range clamped = {inner->range.low > type.low ? inner->range.low : type.low,
                   inner->range.high < type.high ? inner->range.high : type.high};
  if (clamped.low != value->range.low || clamped.high != value->range.high ||
      !(is_operation(inner, OP_ADD) || is_operation(inner, OP_SUBTRACT)) || inner->wraps)
    return none;
  Value *a = inner->operands[0];
  Value *b = inner->operands[1];
  bool adds = inner->op == OP_ADD;
  if (is_constant(b) && b->range.low < 0 && !is_signed) {
    b = value_unary(vectors->values, OP_NEGATE, b);
    adds = !adds;
  }
  if (!fits(a->range, width, is_signed) || !fits(b->range, width, is_signed))
    return none;
  return on_pair(vectors, adds ? "saturated_sum" : "saturated_difference", width, is_signed, a, b);
}

static Choice choose_clamp(Vectors *vectors, Value *value) {
  Value *inner = value;
  while (has_constant(inner, OP_MIN) || has_constant(inner, OP_MAX))
    inner = inner->operands[0];
  int whole = natural_width(vectors, value);
  int width = natural_width(vectors, inner);
  if (inner == value || width <= whole || width > 4)
    return none;
  for (int is_signed = 0; is_signed < 2; is_signed++) {
    Choice choice = saturating(vectors, value, inner, whole, is_signed);
    if (choice.way != BY_OPERATOR)
      return choice;
  }
  return fits(inner->range, width, true) ? (Choice){BY_CLAMPING, width, 1, {inner}, NULL} : none;
}

static Choice choose_distance(Vectors *vectors, Value *value) {
  Values *values = vectors->values;
  Value *difference = value->operands[0];
  int width = natural_width(vectors, value);
  if (!is_operation(difference, OP_SUBTRACT) || natural_width(vectors, difference) <= width ||
      !(both_fit(difference, width, false) || both_fit(difference, width, true)))
    return none;
  Value *a = difference->operands[0];
  Value *b = difference->operands[1];
  return equal_to(vectors, value,
                  value_binary(values, OP_SUBTRACT, value_binary(values, OP_MAX, a, b),
                               value_binary(values, OP_MIN, a, b)));
}

// A limit that the lanes cannot hold is clamped, and the outcome beyond them is known.
static Choice choose_comparison(Vectors *vectors, Value *value) {
  Values *values = vectors->values;
  int side = is_uniform(vectors, value->operands[1]);
  Value *limit = value->operands[side];
  Value *operands[2] = {value->operands[0], value->operands[1]};
  Range range = operands[!side]->range;
  if (!is_uniform(vectors, limit) ||
      operator_width(vectors, value) <= natural_width(vectors, operands[!side]))
    return none;
  Value *low = constant_like(vectors, limit, range.low);
  Value *high = constant_like(vectors, limit, range.high);
  operands[side] = value_binary(values, OP_MIN, value_binary(values, OP_MAX, limit, low), high);
  Value *inside = value_binary(values, value->op, operands[0], operands[1]);
  Value *is_beyond = value_binary(values, OP_NOT_EQUAL, limit, operands[side]);
  if (value->op == OP_LESS || value->op == OP_LESS_EQUAL)
    is_beyond = side == (value->op == OP_LESS) ? value_binary(values, OP_LESS, high, limit)
                                               : value_binary(values, OP_LESS, limit, low);
  if (value->op == OP_LESS || value->op == OP_NOT_EQUAL)
    return equal_to(vectors, value, value_binary(values, OP_OR, inside, is_beyond));
  return equal_to(vectors, value,
                  value_binary(values, OP_AND, inside, value_unary(values, OP_NOT, is_beyond)));
}

// ---- Right shifts of sums and products ----

static Choice choose_mean(Vectors *vectors, Value *value, Value *sum, Wide bias) {
  int width = natural_width(vectors, value);
  if (!is_operation(sum, OP_ADD) || width > 2 || bias < 0 || bias > 1 ||
      !both_fit(sum, width, false))
    return none;
  return on_pair(vectors, bias ? "mean_up" : "mean_down", width, false, sum->operands[0],
                 sum->operands[1]);
}

// Makes the product `shift` bits larger, while both factors still fit shorts.
static bool raise_factors(Vectors *vectors, Value *factors[2], int shift, bool is_signed) {
  for (int side = 1; side >= 0; side--) {
    Range range = factors[side]->range;
    int bits = shift;
    while (bits > 0 &&
           !fits((Range){range.low * (1 << bits), range.high * (1 << bits)}, 2, is_signed))
      bits--;
    factors[side] = value_binary(vectors->values, OP_MULTIPLY, factors[side],
                                 constant_like(vectors, factors[side], 1 << bits));
    shift -= bits;
  }
  return shift == 0;
}

// Constants that were folded into one may fit shorts only apart.
static void even_out(Vectors *vectors, Value *factors[2], bool is_signed) {
  Range range = factors[0]->range;
  Wide constant = factors[1]->range.low;
  if (!is_constant(factors[1]) || range.low == range.high)
    return;
  for (Wide part = 1; fits((Range){range.low * part, range.high * part}, 2, is_signed); part++) {
    if (constant % part == 0 && fits((Range){constant / part, constant / part}, 2, is_signed)) {
      factors[0] = value_binary(vectors->values, OP_MULTIPLY, factors[0],
                                constant_like(vectors, factors[0], part));
      factors[1] = constant_like(vectors, factors[1], constant / part);
      return;
    }
  }
}

static Choice choose_high_product(Vectors *vectors, Value *product, Wide bias, int shift) {
  if (!is_operation(product, OP_MULTIPLY) || vectors->narrowest > 2 || shift > 31 ||
      scalar_info[product->type].bytes < 4)
    return none;
  Value *factors[2] = {product->operands[0], product->operands[1]};
  bool is_signed = bias || factors[0]->range.low < 0 || factors[1]->range.low < 0;
  int native = bias ? 15 : 16;
  even_out(vectors, factors, is_signed);
  if (product->wraps || !fits(factors[0]->range, 2, is_signed) ||
      !fits(factors[1]->range, 2, is_signed) ||
      (bias && (shift > 15 || bias != 1 << (shift - 1))) ||
      (shift < native && !raise_factors(vectors, factors, native - shift, is_signed)))
    return none;
  Choice choice = on_pair(vectors, bias ? "rounded_product" : "high_product", 2, is_signed,
                          factors[0], factors[1]);
  if (shift > 16)
    choice.pattern = text(vectors->emitter, "%s >> %d", choice.pattern, shift - 16);
  return choice;
}

static Choice choose_shift(Vectors *vectors, Value *value) {
  Value *inner = value->operands[0];
  if (!is_constant(value->operands[1]) || natural_width(vectors, value) > 2 ||
      natural_width(vectors, inner) <= natural_width(vectors, value))
    return none;
  int shift = (int)value->operands[1]->range.low;
  bool is_wide = natural_width(vectors, inner) > 2;
  Wide bias = has_constant(inner, OP_ADD) ? inner->operands[1]->range.low : 0;
  inner = bias ? inner->operands[0] : inner;
  if (shift == 1 && is_operation(inner, OP_ADD))
    return choose_mean(vectors, value, inner, bias);
  return is_wide ? choose_high_product(vectors, inner, bias, shift) : none;
}

// Only -32768 squared leaves the shorts, and the instruction wraps it as the cast does.
static Choice choose_wrapping_cast(Vectors *vectors, Value *value) {
  Value *shifted = value->operands[0];
  if (value->type != SCALAR_SHORT || !has_constant(shifted, OP_SHIFT_RIGHT) ||
      shifted->operands[1]->range.low != 15 || !has_constant(shifted->operands[0], OP_ADD))
    return none;
  Value *const *terms = shifted->operands[0]->operands;
  return terms[1]->range.low == 16384 ? choose_high_product(vectors, terms[0], 16384, 15) : none;
}

// ---- Division ----

// Multiplying by a number that is a little over 2^shift / divisor, and shifting, divides all that
// is too small for the excess to add up to 1.
static Value *divide_by_product(Vectors *vectors, Value *left, Wide divisor) {
  Values *values = vectors->values;
  Wide most = left->range.high;
  bool takes_shorts = most <= UINT16_MAX && vectors->narrowest <= 2;
  for (int shift = takes_shorts ? 16 : 1; shift < 32; shift++) {
    Wide factor = (((Wide)1 << shift) + divisor - 1) / divisor;
    if (most * factor > UINT32_MAX || (takes_shorts && factor > UINT16_MAX))
      break;
    if ((factor * divisor - ((Wide)1 << shift)) * most >= (Wide)1 << shift)
      continue;
    Value *product = value_binary(values, OP_MULTIPLY, value_cast(values, SCALAR_UINT, left),
                                  value_integer(values, SCALAR_UINT, factor));
    return value_binary(values, OP_SHIFT_RIGHT, product, value_integer(values, SCALAR_UINT, shift));
  }
  return NULL;
}

// A reciprocal that is `excess` too large, which is more than two roundings take away. A product
// with it reaches each whole quotient, and not the next while the dividend is below 1 / (2 excess).
static Value *reciprocal(Values *values, Scalar type, Value *divisor, double excess) {
  Value *one = value_real(values, type, 1 + excess);
  Value *real = value_binary(values, OP_DIVIDE, one, value_cast(values, type, divisor));
  real = value_binary(values, OP_MAX, real, value_unary(values, OP_NEGATE, one));
  return value_binary(values, OP_MIN, real, one);
}

static Choice choose_quotient(Vectors *vectors, Value *value) {
  Values *values = vectors->values;
  Value *left = value->operands[0];
  Value *right = value->operands[1];
  bool is_fixed = is_constant(right) && right->range.low > 0;
  Value *quotient =
      is_fixed && left->range.low >= 0 ? divide_by_product(vectors, left, right->range.low) : NULL;
  if (quotient || power_of_two(right) >= 0 || (is_fixed && operator_width(vectors, value) == 2))
    return equal_to(vectors, value, quotient);
  Range both = range_union(left->range, right->range);
  bool is_steady = is_uniform(vectors, right);
  Value *real = value_cast(values, SCALAR_FLOAT, left);
  bool is_small = range_contains((Range){-(1 << 20), 1 << 20}, left->range);
  if (is_fixed && !is_small)
    return none;
  if (is_steady && is_small) {
    real =
        value_binary(values, OP_MULTIPLY, real, reciprocal(values, SCALAR_FLOAT, right, 0x1p-22));
  } else if (range_contains((Range){-0xffffff, 0xffffff}, both)) {
    // A float holds these integers, and their quotient never rounds up to the next one.
    real = value_binary(values, OP_DIVIDE, real, value_cast(values, SCALAR_FLOAT, right));
  } else if (fits(both, 4, true) && natural_width(vectors, value) <= 4) {
    if (is_steady)
      right = reciprocal(values, SCALAR_DOUBLE, right, 0x1p-40);
    return (Choice){BY_PATTERN,
                    4,
                    2,
                    {left, right},
                    is_steady ? "hs_scale_i32(@0, @1)" : "hs_quotient_i32(@0, @1)"};
  } else if (value->type == SCALAR_UINT) {
    real = value_binary(values, OP_DIVIDE, value_cast(values, SCALAR_DOUBLE, left),
                        value_cast(values, SCALAR_DOUBLE, right));
  } else {
    return none;
  }
  Scalar type = real->type == SCALAR_FLOAT ? SCALAR_INT : SCALAR_UINT;
  return equal_to(vectors, value, value_cast(values, type, real));
}

static Choice choose_remainder(Vectors *vectors, Value *value) {
  Values *values = vectors->values;
  Value *quotient = value_binary(values, OP_DIVIDE, value->operands[0], value->operands[1]);
  if (is_operation(quotient, OP_DIVIDE) && choice_for(vectors, quotient)->way == BY_OPERATOR)
    return none;
  Value *taken = value_binary(values, OP_MULTIPLY, quotient, value->operands[1]);
  return equal_to(vectors, value, value_binary(values, OP_SUBTRACT, value->operands[0], taken));
}

// ---- From floats ----

// Clamps and rounding keep order, so the value's range does the work of those that meet no NaN.
static Choice choose_rounding(Vectors *vectors, Value *value) {
  Value *scaled = as_scaling(vectors->values, value);
  if (scaled)
    return equal_to(vectors, value, scaled);
  if (!fits(value->range, 4, true))
    return none;
  Choice choice = {BY_ROUNDING, 0, 1, {value->operands[0]}, "chop"};
  for (bool is_rounded = false;;) {
    Value *real = choice.operands[0];
    bool clamps = (is_operation(real, OP_MIN) || is_operation(real, OP_MAX)) &&
                  is_constant(real->operands[1]) && !real->reals.may_be_nan &&
                  reals_within(real->operands[0]->reals, -0x1p30, 0x1p30);
    bool rounds = !is_rounded && (is_operation(real, OP_RINT) ||
                                  (is_operation(real, OP_FLOOR) && value->range.low >= 0));
    if (!clamps && !rounds)
      break;
    is_rounded |= rounds;
    choice.pattern = real->op == OP_RINT ? "round" : choice.pattern;
    choice.operands[0] = real->operands[0];
  }
  choice.width = scalar_info[choice.operands[0]->type].bytes;
  return choice;
}

static Choice find_choice(Vectors *vectors, Value *value) {
  Values *values = vectors->values;
  if (value->kind == VALUE_EDGE && value->edge == EDGE_CLAMPED) {
    Value *last = value_binary(values, OP_SUBTRACT, value->operands[1], value_int(values, 1));
    Value *below = value_binary(values, OP_MIN, value->operands[0], last);
    return equal_to(vectors, value, value_binary(values, OP_MAX, below, value_int(values, 0)));
  }
  if (value->kind != VALUE_OPERATION)
    return none;
  // Without an instruction for it, an fma is slower than a division.
  if (is_float(value->type))
    return value->op == OP_DIVIDE && vectors->emitter->module->options.vector_bytes > 16
               ? equal_to(vectors, value, without_division(values, value))
               : none;
  if (is_float(value->operands[0]->type))
    return value->op == OP_CAST ? choose_rounding(vectors, value) : none;
  if (operations[value->op].traits & COMPARES)
    return choose_comparison(vectors, value);
  switch (value->op) {
  case OP_CAST:
    return value->wraps ? choose_wrapping_cast(vectors, value)
                        : equal_to(vectors, value, value->operands[0]);
  case OP_MIN:
  case OP_MAX:
    return choose_clamp(vectors, value);
  case OP_ABS:
    return choose_distance(vectors, value);
  case OP_SHIFT_RIGHT:
    return choose_shift(vectors, value);
  case OP_DIVIDE:
    return value->wraps && scalar_info[value->type].bytes < 4 ? none
                                                              : choose_quotient(vectors, value);
  case OP_REMAINDER:
    return choose_remainder(vectors, value);
  default:
    return none;
  }
}

const Choice *choice_for(Vectors *vectors, Value *value) {
  ValueTable *choices = &selection_of(vectors)->choices[vectors->narrowest];
  if (table_get(choices, value))
    return table_get(choices, value);
  Choice choice = find_choice(vectors, value);
  if (choice.way == BY_OPERATOR) {
    choice.width = operator_width(vectors, value);
    choice.operand_count = value->operand_count;
    for (int i = 0; i < value->operand_count; i++)
      choice.operands[i] = value->operands[i];
  }
  table_set(choices, value, arena_copy(vectors->emitter->arena, &choice, sizeof choice));
  return table_get(choices, value);
}
