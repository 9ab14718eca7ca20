// Operators on vectors, one at a time.
#include "codegen/emit/vector_selection.h"
#include "codegen/ir/range.h"

#include <inttypes.h>

static int wider(int left, int right) {
  return left > right ? left : right;
}

bool fits(Range range, int width, bool is_signed) {
  return range_contains(range_of_type(integer_type(width, is_signed)), range);
}

bool is_modular(const Value *value) {
  return value->kind == VALUE_OPERATION && (operations[value->op].traits & MODULAR) &&
         !is_float(value->type) && !(value->op == OP_CAST && is_float(value->operands[0]->type));
}

static bool shifts_by_constant(const Value *value) {
  return is_operation(value, OP_SHIFT_RIGHT) && is_constant(value->operands[1]);
}

// All that an integer operation reads, and what it gives unless that is an absolute value's bits.
static Range working_range(const Value *value) {
  Range range = value->operands[0]->range;
  if (value->operand_count > 1 && !shifts_by_constant(value))
    range = range_union(range, value->operands[1]->range);
  return value->op == OP_ABS ? range : range_union(range, value->range);
}

int operator_width(Vectors *vectors, Value *value) {
  if (is_modular(value) || is_float(value->type) || value->kind == VALUE_EDGE)
    return natural_width(vectors, value);
  Scalar type = value->operands[0]->type;
  int width = width_for(vectors, type, working_range(value));
  bool shifts = is_operation(value, OP_SHIFT_LEFT) || is_operation(value, OP_SHIFT_RIGHT);
  if (value->kind == VALUE_INSIDE || (shifts && !shifts_by_constant(value)))
    return wider(width, scalar_info[type].bytes);
  if (is_operation(value, OP_DIVIDE) || is_operation(value, OP_REMAINDER))
    return wider(width, 2);
  return is_float(type) ? wider(width, width_for(vectors, value->type, value->range)) : width;
}

Vector wrap_to_type(Vectors *vectors, Vector vector, Scalar type) {
  int spare = 8 * (vector.width - scalar_info[type].bytes);
  if (spare <= 0)
    return vector;
  const char *pattern =
      scalar_info[type].is_signed
          ? text(vectors->emitter, "(hs_i%d)(@0 << %d) >> %d", 8 * vector.width, spare, spare)
          : text(vectors->emitter, "@0 & %" PRIu64 "U", (uint64_t)range_of_type(type).high);
  return each_part(vectors, vector.width, false, pattern, &vector);
}

static Vector by_lanes(Vectors *vectors, Value *value) {
  ValueList operands = {value->operands, value->operand_count, value->operand_count};
  LaneLoop loop = begin_lanes(vectors, &operands, value);
  Vector vector = end_lanes(vectors, loop, scalar_expression(vectors->emitter, value));
  return reorder(vectors, vector, IN_ORDER, selection_of(vectors)->base);
}

static Vector apply(Vectors *vectors, Value *value, int width, const char *pattern, int count) {
  Vector operands[3] = {0};
  for (int i = 0; i < count; i++)
    operands[i] = operand_of(vectors, value->operands[i], width);
  return each_part(vectors, width, is_float(value->type), pattern, operands);
}

static Vector divide(Vectors *vectors, Value *value, int width) {
  const Value *right = value->operands[1];
  const char *type = lane_type(vectors, width, working_range(value).low < 0 ? 'i' : 'u');
  if (!is_constant(right) || right->range.low <= 0)
    return by_lanes(vectors, value);
  return apply(vectors, value, width,
               text(vectors->emitter, "(hs_%s)@0 %s (hs_lane_%s)%" PRIu64 "UL", type,
                    operations[value->op].symbol, type, (uint64_t)right->range.low),
               1);
}

static Vector shift(Vectors *vectors, Value *value, int width) {
  Emitter *emitter = vectors->emitter;
  Value *count = value->operands[1];
  bool is_signed = value->op == OP_SHIFT_RIGHT && value->operands[0]->range.low < 0;
  const char *type = lane_type(vectors, width, is_signed ? 'i' : 'u');
  const char *start = text(emitter, "(hs_%s)@0 %s", type, operations[value->op].symbol);
  int mask = 8 * scalar_info[value->type].bytes - 1;
  if (is_constant(count)) {
    int bits = count->range.low < 8 * width ? (int)count->range.low : 8 * width - 1;
    return apply(vectors, value, width, text(emitter, "%s %d", start, bits), 1);
  }
  if (is_uniform(vectors, count))
    return apply(vectors, value, width,
                 text(emitter, "%s (int)(%s & %d)", start, scalar_of(emitter, count), mask), 1);
  return apply(vectors, value, width, text(emitter, "%s (hs_%s)(@1 & %d)", start, type, mask), 2);
}

// One multiplication of shorts is cheaper than the shifts and additions that gcc prefers to it.
Vector times_constant(Vectors *vectors, Vector vector, Wide factor) {
  int width = vector.width;
  uint64_t bits = (uint64_t)(factor & range_of_type(integer_type(width, false)).high);
  const char *all =
      text(vectors->emitter, "hs_splat_%s(%" PRIu64 "UL)", vector_type(vectors, vector), bits);
  const char *pattern =
      text(vectors->emitter, width == 2 ? "hs_multiply_u16(@0, %s)" : "@0 * %s", all);
  if (bits && !(bits & (bits - 1)))
    pattern = text(vectors->emitter, "@0 << %d", __builtin_ctzll(bits));
  return bits == 1 ? vector : each_part(vectors, width, false, pattern, &vector);
}

// Multiplying ints is slow. Where both fit shorts, and the upper half of one is zero, the
// instruction for pairs of shorts gives the same.
static Vector multiply(Vectors *vectors, Value *value, int width) {
  Value *a = value->operands[0];
  Value *b = value->operands[1];
  if (width == 4 && fits(a->range, 2, true) && fits(b->range, 2, true) && power_of_two(b) < 0) {
    const char *pattern = a->range.low >= 0 || b->range.low >= 0 ? "hs_dot_i16(@0, @1)"
                          : is_uniform(vectors, a)               ? "hs_dot_i16(@0 & 65535, @1)"
                                                                 : "hs_dot_i16(@0, @1 & 65535)";
    return apply(vectors, value, width, pattern, 2);
  }
  if (is_constant(b))
    return times_constant(vectors, operand_of(vectors, a, width), b->range.low);
  return apply(vectors, value, width, "@0 * @1", 2);
}

// An operation that the table gives a symbol or a function, on operands read as `type`.
static Vector by_table(Vectors *vectors, Value *value, int width, const char *type) {
  Emitter *emitter = vectors->emitter;
  const Operation *operation = &operations[value->op];
  const char *cast = type[0] == 'i' ? text(emitter, "(hs_%s)", type) : "";
  const char *pattern = "";
  if (operation->symbol && value->operand_count == 1) {
    pattern = text(emitter, "%s%s@0", operation->symbol, cast);
  } else if (operation->symbol) {
    pattern = text(emitter, "%s@0 %s %s@1", cast, operation->symbol, cast);
  } else {
    for (int i = 0; i < value->operand_count; i++)
      pattern = with_item(emitter->arena, pattern, text(emitter, "%s@%d", cast, i));
    pattern = text(emitter, "hs_%s_%s(%s)", operation->name, type, pattern);
  }
  return apply(vectors, value, width, pattern, value->operand_count);
}

static Vector convert(Vectors *vectors, Value *value, int width) {
  Value *operand = value->operands[0];
  if (!is_float(value->type))
    return is_float(operand->type) ? by_lanes(vectors, value) : operand_of(vectors, operand, width);
  if (!is_float(operand->type) && natural_width(vectors, operand) > scalar_info[value->type].bytes)
    return by_lanes(vectors, value);
  return to_float(vectors, value);
}

// AVX-512 compares into a mask register, by which it can blend at once.
static Vector select_by_comparison(Vectors *vectors, Value *value, int width) {
  static const char *const predicates[OP_COUNT] = {[OP_EQUAL] = "EQUAL",
                                                   [OP_NOT_EQUAL] = "UNEQUAL",
                                                   [OP_LESS] = "LESS",
                                                   [OP_LESS_EQUAL] = "AT_MOST"};
  Value *condition = value->operands[0];
  if (vectors->emitter->module->options.vector_bytes != 64 || value->type == SCALAR_BOOLEAN ||
      condition->kind != VALUE_OPERATION || !predicates[condition->op] ||
      is_uniform(vectors, condition) || choice_for(vectors, condition)->way != BY_OPERATOR ||
      working_width(vectors, condition) != width)
    return (Vector){0};
  bool is_real = is_float(condition->operands[0]->type);
  if (is_real && scalar_info[condition->operands[0]->type].bytes != width)
    return (Vector){0};
  char kind = is_real ? 'f' : fits(working_range(condition), width, true) ? 'i' : 'u';
  Vector operands[4];
  for (int i = 0; i < 4; i++)
    operands[i] =
        operand_of(vectors, i < 2 ? condition->operands[i] : value->operands[i - 1], width);
  const char *pattern =
      text(vectors->emitter, "hs_choose(%d, hs_compare_%s(@0, @1, HS_%s), @2, @3)", 8 * width,
           lane_type(vectors, width, kind), predicates[condition->op]);
  return each_part(vectors, width, is_float(value->type), pattern, operands);
}

// A blend is one instruction, but hides from the C compiler that a side is all zeros or all ones.
static Vector select_lanes(Vectors *vectors, Value *value, int width) {
  Vector chosen = select_by_comparison(vectors, value, width);
  if (chosen.name)
    return chosen;
  bool is_logic = value->type == SCALAR_BOOLEAN;
  for (int side = 1; side <= 2; side++) {
    Number number = value->operands[side]->number;
    is_logic |= is_constant(value->operands[side]) &&
                (number.integer == 0 ||
                 (width < 8 && !(((uint64_t)number.integer + 1) << (64 - 8 * width))));
  }
  return apply(vectors, value, width, is_logic ? "hs_select(@0, @1, @2)" : "hs_blend(@0, @1, @2)",
               3);
}

static Vector apply_operator(Vectors *vectors, Value *value, int width) {
  if (value->op == OP_SELECT)
    return select_lanes(vectors, value, width);
  if (value->op == OP_BITS)
    return apply(vectors, value, scalar_info[value->type].bytes, "@0", 1);
  if (value->op == OP_CAST)
    return convert(vectors, value, width);
  if (is_float(value->operands[0]->type))
    return by_table(vectors, value, width, lane_type(vectors, width, 'f'));
  if (value->op == OP_SHIFT_LEFT || value->op == OP_SHIFT_RIGHT)
    return shift(vectors, value, width);
  if (value->op == OP_DIVIDE || value->op == OP_REMAINDER)
    return divide(vectors, value, width);
  Vector paired = paired_sum(vectors, value, width);
  if (paired.name)
    return paired;
  if (value->op == OP_MULTIPLY)
    return multiply(vectors, value, width);
  Value *factored = factor_sum(&vectors->factoring, value);
  if (factored)
    return operand_of(vectors, factored, width);
  // Signed comparisons are the cheaper ones, so they are used wherever the values allow.
  bool is_signed = !is_modular(value) && fits(working_range(value), width, true);
  return by_table(vectors, value, width, lane_type(vectors, width, is_signed ? 'i' : 'u'));
}

Vector by_operator(Vectors *vectors, Value *value, int width) {
  if (value->kind == VALUE_INSIDE)
    return apply(vectors, value, width, "@0 < @1", 2);
  if (value->kind == VALUE_EDGE && value->edge == EDGE_FAULT)
    return operand_of(vectors, value->operands[0], width);
  if (value->kind == VALUE_EDGE)
    return by_lanes(vectors, value);
  Vector vector = apply_operator(vectors, value, width);
  return value->wraps ? wrap_to_type(vectors, vector, value->type) : vector;
}
