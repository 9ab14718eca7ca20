// Values as vectors.
#include "codegen/analysis/range.h"
#include "codegen/emit/vectors.h"
#include "codegen/ir/operations.h"

#include <inttypes.h>

static const char splat_prefix[] = "all";

int part_count(const Vectors *vectors, int width) {
  return vectors->lanes * width / vectors->emitter->module->options.vector_bytes;
}

const char *part(const Vectors *vectors, Vector vector, int number) {
  if (vector.name[0] == splat_prefix[0])
    return vector.name;
  return text(vectors->emitter, "%s_%d", vector.name, number);
}

const char *lane_type(const Vectors *vectors, int width, char kind) {
  return text(vectors->emitter, "%c%d", kind, 8 * width);
}

const char *vector_type(const Vectors *vectors, Vector vector) {
  return lane_type(vectors, vector.width, vector.is_float ? 'f' : 'u');
}

Vector new_vector(Vectors *vectors, int width, bool is_float) {
  return (Vector){fresh_name(vectors->emitter, "v"), width, is_float};
}

void define_part(Vectors *vectors, Vector vector, int number, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *expression = arena_format_list(vectors->emitter->arena, format, arguments);
  va_end(arguments);
  const char *type = vector_type(vectors, vector);
  LINE(vectors->emitter, "const hs_%s %s = (hs_%s)(%s);", type, part(vectors, vector, number), type,
       expression);
}

bool is_uniform(Vectors *vectors, Value *value) {
  return spread_of(vectors->divergence, value).variation == UNIFORM;
}

static int wider(int left, int right) {
  return left > right ? left : right;
}

int width_for(const Vectors *vectors, Scalar type, Range range) {
  Scalar held = is_float(type) ? type : range_narrowest_type(range);
  return wider(vectors->narrowest, held == SCALAR_COUNT ? 8 : scalar_info[held].bytes);
}

static bool is_modular(const Value *value) {
  return value->kind == VALUE_OPERATION && (operations[value->op].traits & MODULAR) &&
         !is_float(value->type) && !(value->op == OP_CAST && is_float(value->operands[0]->type));
}

// Logic on masks follows its first operand that varies, so that it seldom changes their width.
int natural_width(Vectors *vectors, Value *value) {
  while (value->type == SCALAR_BOOLEAN && is_modular(value))
    value = value->operands[value->operand_count > 1 && is_uniform(vectors, value->operands[0])];
  if (value->type == SCALAR_BOOLEAN && value->operand_count && !is_uniform(vectors, value))
    return working_width(vectors, value);
  return width_for(vectors, value->type, value->range);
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

int working_width(Vectors *vectors, Value *value) {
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

void name_vector(Vectors *vectors, const Value *value, Vector vector) {
  give_name(vectors->emitter, value, vector.width, vector.name);
}

static Vector splat(Vectors *vectors, Value *value, int width) {
  Emitter *emitter = vectors->emitter;
  const char *scalar = scalar_of(emitter, value);
  Vector vector = {fresh_name(emitter, splat_prefix), width, is_float(value->type)};
  define_part(vectors, vector, 0, "hs_splat_%s(%s%s)", vector_type(vectors, vector),
              value->type == SCALAR_BOOLEAN ? "-(long)" : "", scalar);
  return vector;
}

static Vector ramp(Vectors *vectors, Value *value, int width) {
  Emitter *emitter = vectors->emitter;
  const char *first = scalar_of(emitter, value);
  int64_t stride = spread_of(vectors->divergence, value).stride;
  Vector vector = new_vector(vectors, width, false);
  const char *type = vector_type(vectors, vector);
  int per_part = vectors->lanes / part_count(vectors, width);
  for (int number = 0; number < part_count(vectors, width); number++) {
    const char *steps = "";
    for (int lane = number * per_part; lane < (number + 1) * per_part; lane++)
      steps = with_item(emitter->arena, steps, text(emitter, "%" PRId64, lane * stride));
    define_part(vectors, vector, number, "hs_splat_%s(%s) + (hs_%s){%s}", type, first, type, steps);
  }
  return vector;
}

static Vector widen(Vectors *vectors, Vector narrow, bool is_signed) {
  Vector wide = new_vector(vectors, 2 * narrow.width, narrow.is_float);
  const char *type = lane_type(vectors, narrow.width,
                               narrow.is_float ? 'f'
                               : is_signed     ? 'i'
                                               : 'u');
  for (int number = 0; number < part_count(vectors, wide.width); number++)
    define_part(vectors, wide, number, "hs_widen_%s((hs_%s)%s, %d)", type, type,
                part(vectors, narrow, number / 2), number % 2);
  return wide;
}

static Vector narrow(Vectors *vectors, Vector wide) {
  Vector half = new_vector(vectors, wide.width / 2, wide.is_float);
  for (int number = 0; number < part_count(vectors, half.width); number++)
    define_part(vectors, half, number, "hs_narrow_%s(%s, %s)", vector_type(vectors, wide),
                part(vectors, wide, 2 * number), part(vectors, wide, 2 * number + 1));
  return half;
}

// Applies `pattern` part by part. In it, @0, @1 and @2 stand for the operands' parts.
static Vector each_part(Vectors *vectors, int width, bool is_float, const char *pattern,
                        const Vector *operands) {
  Vector result = new_vector(vectors, width, is_float);
  for (int number = 0; number < part_count(vectors, width); number++) {
    Writer expression = {.arena = vectors->emitter->arena};
    for (const char *at = pattern; *at; at++)
      write_text(&expression,
                 *at == '@' ? part(vectors, operands[*++at - '0'], number) : (char[]){*at, 0});
    define_part(vectors, result, number, "%s", writer_text(&expression));
  }
  return result;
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
  return end_lanes(vectors, loop, scalar_expression(vectors->emitter, value));
}

static Vector apply(Vectors *vectors, Value *value, int width, const char *pattern, int count) {
  Vector operands[3] = {0};
  for (int i = 0; i < count; i++)
    operands[i] = vector_of(vectors, value->operands[i], width);
  return each_part(vectors, width, is_float(value->type), pattern, operands);
}

static Vector to_float(Vectors *vectors, Value *value) {
  Value *operand = value->operands[0];
  int width = scalar_info[value->type].bytes;
  if (is_float(operand->type)) {
    Vector other = vector_of(vectors, operand, scalar_info[operand->type].bytes);
    return width == 8 ? widen(vectors, other, true) : narrow(vectors, other);
  }
  if (natural_width(vectors, operand) > width)
    return by_lanes(vectors, value);
  bool is_signed = range_contains(range_of_type(integer_type(width, true)), operand->range);
  return apply(vectors, value, width,
               text(vectors->emitter, "__builtin_convertvector((hs_%s)@0, hs_f%d)",
                    lane_type(vectors, width, is_signed ? 'i' : 'u'), 8 * width),
               1);
}

static Vector from_float(Vectors *vectors, Value *value) {
  int width = scalar_info[value->operands[0]->type].bytes;
  Range range = range_of_type(value->type);
  if (width == 4 && value->type == SCALAR_INT)
    return apply(vectors, value, width, "hs_truncate_f32_to_int(@0)", 1);
  if (scalar_info[value->type].bytes >= width)
    return by_lanes(vectors, value);
  return apply(vectors, value, width,
               text(vectors->emitter, "hs_truncate_f%d(@0, %.1f, %.1f)", 8 * width,
                    (double)range.low, (double)range.high),
               1);
}

// A float holds every integer below 2^24, and its quotient never rounds up to the next one.
static Value *divide_as_floats(Values *values, const Value *value) {
  Value *left = value->operands[0];
  Value *right = value->operands[1];
  Range both = range_union(left->range, right->range);
  Scalar real = range_contains((Range){-0xffffff, 0xffffff}, both) ? SCALAR_FLOAT : SCALAR_DOUBLE;
  if (scalar_info[value->type].bytes != 4)
    return NULL;
  Value *quotient = value_binary(values, OP_DIVIDE, value_cast(values, real, left),
                                 value_cast(values, real, right));
  quotient = value_cast(values, value->type, quotient);
  if (left->range.low == INT32_MIN) // the one quotient that wraps where a float's would clamp
    quotient = value_select(values, value_binary(values, OP_EQUAL, right, value_int(values, -1)),
                            value_unary(values, OP_NEGATE, left), quotient);
  if (value->op == OP_DIVIDE)
    return quotient;
  return value_binary(values, OP_SUBTRACT, left,
                      value_binary(values, OP_MULTIPLY, quotient, right));
}

static Vector divide(Vectors *vectors, Value *value, int width, const char *type) {
  const Value *right = value->operands[1];
  if (is_constant(right) && right->range.low > 0)
    return apply(vectors, value, width,
                 text(vectors->emitter, "(hs_%s)@0 %s (hs_lane_%s)%" PRIu64 "UL", type,
                      operations[value->op].symbol, type, (uint64_t)right->range.low),
                 1);
  Value *as_floats = divide_as_floats(vectors->values, value);
  return as_floats ? vector_of(vectors, as_floats, width) : by_lanes(vectors, value);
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
static Vector scale(Vectors *vectors, Value *value, int width) {
  int exponent = power_of_two(value->operands[1]);

  if (exponent >= 0 && exponent < 8 * width)
    return apply(vectors, value, width, text(vectors->emitter, "@0 << %d", exponent), 1);
  return apply(vectors, value, width, width == 2 ? "@0 * hs_opaque(@1)" : "@0 * @1", 2);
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

static Vector compute_operation(Vectors *vectors, Value *value, int width) {
  Value *first = value->operands[0];
  if (value->op == OP_SELECT)
    return apply(vectors, value, width, "hs_select(@0, @1, @2)", 3);
  if (value->op == OP_BITS)
    return apply(vectors, value, scalar_info[value->type].bytes, "@0", 1);
  if (value->op == OP_CAST && is_float(value->type))
    return to_float(vectors, value);
  if (value->op == OP_CAST)
    return is_float(first->type) ? from_float(vectors, value) : vector_of(vectors, first, width);
  if (is_float(first->type))
    return by_table(vectors, value, width, lane_type(vectors, width, 'f'));
  if (value->op == OP_SHIFT_LEFT || value->op == OP_SHIFT_RIGHT)
    return shift(vectors, value, width);
  if (value->op == OP_MULTIPLY && is_constant(value->operands[1]))
    return scale(vectors, value, width);
  Value *factored = factor_sum(&vectors->factoring, value);
  if (factored)
    return vector_of(vectors, factored, width);
  // Signed comparisons are the cheaper ones, so they are used wherever the values allow.
  Range signed_lanes = range_of_type(integer_type(width, true));
  bool is_signed = !is_modular(value) && range_contains(signed_lanes, working_range(value));
  if (value->op == OP_DIVIDE || value->op == OP_REMAINDER)
    return divide(vectors, value, width,
                  lane_type(vectors, width, working_range(value).low < 0 ? 'i' : 'u'));
  return by_table(vectors, value, width, lane_type(vectors, width, is_signed ? 'i' : 'u'));
}

// The result has `width` where the operation allows, and otherwise holds the whole value.
static Vector compute(Vectors *vectors, Value *value, int width) {
  Values *values = vectors->values;
  if (value->kind == VALUE_INSIDE)
    return apply(vectors, value, width, "@0 < @1", 2);
  if (value->kind == VALUE_EDGE && value->edge == EDGE_FAULT)
    return vector_of(vectors, value->operands[0], width);
  if (value->kind == VALUE_EDGE && value->edge == EDGE_CLAMPED) {
    Value *last = value_binary(values, OP_SUBTRACT, value->operands[1], value_int(values, 1));
    Value *below = value_binary(values, OP_MIN, value->operands[0], last);
    return vector_of(vectors, value_binary(values, OP_MAX, below, value_int(values, 0)), width);
  }
  if (value->kind == VALUE_EDGE)
    return by_lanes(vectors, value);
  Vector vector = compute_operation(vectors, value, width);
  return value->wraps ? wrap_to_type(vectors, vector, value->type) : vector;
}

static Vector named(const Vectors *vectors, const Value *value, int width) {
  return (Vector){known_name(vectors->emitter, value, width), width, is_float(value->type)};
}

static Vector resize(Vectors *vectors, Value *value, Vector vector, int width) {
  bool is_signed = value->type == SCALAR_BOOLEAN || value->range.low < 0;
  name_vector(vectors, value, vector);
  while (vector.width != width) {
    Vector next = named(vectors, value, vector.width < width ? 2 * vector.width : vector.width / 2);
    if (!next.name)
      next = vector.width < width ? widen(vectors, vector, is_signed) : narrow(vectors, vector);
    vector = next;
    name_vector(vectors, value, vector);
  }
  return vector;
}

static Vector find_vector(Vectors *vectors, Value *value, int width) {
  Variation variation = spread_of(vectors->divergence, value).variation;
  if (variation == UNIFORM)
    return splat(vectors, value, width);
  if (variation == AFFINE)
    return ramp(vectors, value, width < 4 ? width : 4);
  if (is_pinned(value)) {
    int held = 8;
    while (!known_name(vectors->emitter, value, held) && held > 1)
      held /= 2;
    return named(vectors, value, held);
  }
  int own = working_width(vectors, value);
  if (is_modular(value) && width < own)
    own = width;
  Vector known = named(vectors, value, own);
  return known.name ? known : compute(vectors, value, own);
}

Vector vector_of(Vectors *vectors, Value *value, int width) {
  if (is_float(value->type))
    width = scalar_info[value->type].bytes;
  Vector known = named(vectors, value, width);
  return known.name ? known : resize(vectors, value, find_vector(vectors, value, width), width);
}

const char *any_lane(Vectors *vectors, Value *condition) {
  Vector mask = vector_of(vectors, condition, natural_width(vectors, condition));
  const char *all = part(vectors, mask, 0);
  for (int number = 1; number < part_count(vectors, mask.width); number++)
    all = text(vectors->emitter, "%s | %s", all, part(vectors, mask, number));
  return text(vectors->emitter, "hs_any(%s)", all);
}
