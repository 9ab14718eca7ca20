// Changing the width, the order and the type of a vector's lanes.
#include "codegen/emit/vector_selection.h"
#include "codegen/ir/range.h"

#include <inttypes.h>

// ---- Order ----

// Of `ratio` parts from `first` on, every `ratio`th block from block `number` on.
static const char *dealt(Vectors *vectors, Vector vector, int first, int ratio, int number) {
  int half = ratio / 2;
  if (!half)
    return part(vectors, vector, first);
  return text(vectors->emitter, "hs_deal_blocks(%s, %s, %d)",
              dealt(vectors, vector, first, half, number % half),
              dealt(vectors, vector, first + half, half, number % half), number / half);
}

// The inverse: part `number` of the blocks of `ratio` parts that lie `step` apart, taken in turn.
static const char *woven(Vectors *vectors, Vector vector, int first, int step, int ratio,
                         int number) {
  if (ratio == 1)
    return part(vectors, vector, first);
  return text(vectors->emitter, "hs_weave_blocks(%s, %s, %d)",
              woven(vectors, vector, first, 2 * step, ratio / 2, number / 2),
              woven(vectors, vector, first + step, 2 * step, ratio / 2, number / 2), number % 2);
}

static Vector move_blocks(Vectors *vectors, Vector vector, int ratio, bool deals) {
  if (ratio <= 1)
    return vector;
  Vector result = new_vector(vectors, vector.width, vector.is_float);
  for (int number = 0; number < part_count(vectors, vector.width); number++) {
    int first = number / ratio * ratio;
    define_part(vectors, result, number, "%s",
                deals ? dealt(vectors, vector, first, ratio, number % ratio)
                      : woven(vectors, vector, first, 1, ratio, number % ratio));
  }
  return result;
}

// An order with a lower base is that of a higher one, dealt once more for each halving.
Vector reorder(Vectors *vectors, Vector vector, int from_base, int to_base) {
  if (from_base == to_base)
    return vector;
  vector = move_blocks(vectors, vector, vector.width / from_base, false);
  return move_blocks(vectors, vector, vector.width / to_base, true);
}

static bool works_in_blocks(Vectors *vectors, int narrow_width) {
  return narrow_width >= selection_of(vectors)->base;
}

// ---- Widening ----

// `function` takes a register and which of its halves to widen.
static Vector widen_halves(Vectors *vectors, Vector narrow, bool is_float, const char *function,
                           const char *type) {
  Vector wide = new_vector(vectors, 2 * narrow.width, is_float);
  for (int number = 0; number < part_count(vectors, wide.width); number++)
    define_part(vectors, wide, number, "hs_%s_%s((hs_%s)%s, %d)", function, type, type,
                part(vectors, narrow, number / 2), number % 2);
  return wide;
}

static Vector widen_to_double(Vectors *vectors, Vector narrow) {
  Vector wide = narrow.is_float ? widen_halves(vectors, narrow, true, "widen", "f32")
                                : widen_halves(vectors, narrow, true, "double", "i32");
  return move_blocks(vectors, wide, works_in_blocks(vectors, 4) ? 2 : 1, true);
}

Vector widen(Vectors *vectors, Vector narrow, bool is_signed) {
  return widen_halves(vectors, narrow, false,
                      works_in_blocks(vectors, narrow.width) ? "unpack" : "widen",
                      lane_type(vectors, narrow.width, is_signed ? 'i' : 'u'));
}

// ---- Narrowing ----

static Vector join_pairs(Vectors *vectors, Vector wide, bool is_float, const char *function) {
  Vector half = new_vector(vectors, wide.width / 2, is_float);
  for (int number = 0; number < part_count(vectors, half.width); number++)
    define_part(vectors, half, number, "hs_%s(%s, %s)", function, part(vectors, wide, 2 * number),
                part(vectors, wide, 2 * number + 1));
  return half;
}

static Vector from_eight_bytes(Vectors *vectors, Vector wide, bool is_float, const char *function) {
  wide = move_blocks(vectors, wide, works_in_blocks(vectors, 4) ? 2 : 1, false);
  return join_pairs(vectors, wide, is_float, function);
}

// Clamps signed lanes to the integer type of `width` bytes.
static Vector pack(Vectors *vectors, Vector vector, int width, bool is_signed) {
  int ways = 1;
  while (vector.width > width) {
    char kind = is_signed || vector.width > 2 * width ? 'i' : 'u';
    vector =
        join_pairs(vectors, vector, false,
                   text(vectors->emitter, "pack_%s", lane_type(vectors, vector.width / 2, kind)));
    ways *= works_in_blocks(vectors, vector.width) ? 1 : 2;
  }
  if (ways == 1)
    return vector;
  return each_part(vectors, width, false, ways == 2 ? "hs_sort_halves(@0)" : "hs_sort_quarters(@0)",
                   &vector);
}

Vector narrow(Vectors *vectors, Vector wide, Range range, int width) {
  if (wide.width == 8)
    wide = from_eight_bytes(vectors, wide, false, "narrow_u64");
  if (wide.width == width)
    return wide;
  bool is_signed = fits(range, width, true);
  if (!is_signed && !fits(range, width, false))
    wide = wrap_to_type(vectors, wide, integer_type(width, false));
  return pack(vectors, wide, width, is_signed);
}

static Vector bound(Vectors *vectors, Vector vector, const char *function, char kind, Wide limit) {
  const char *type = lane_type(vectors, vector.width, kind);
  return each_part(vectors, vector.width, false,
                   text(vectors->emitter, "hs_%s_%s((hs_%s)@0, hs_splat_%s(%" PRId64 "))", function,
                        type, type, type, (int64_t)limit),
                   &vector);
}

Vector clamp_into(Vectors *vectors, Vector wide, Range range, Range bounds, int width) {
  bool is_signed = width == wide.width || bounds.low < 0;
  Range packed = range_of_type(integer_type(width, is_signed));
  Vector vector = pack(vectors, wide, width, is_signed);
  if (range.low < bounds.low && packed.low < bounds.low)
    vector = bound(vectors, vector, "max", is_signed ? 'i' : 'u', bounds.low);
  if (range.high > bounds.high && packed.high > bounds.high)
    vector = bound(vectors, vector, "min", is_signed ? 'i' : 'u', bounds.high);
  return vector;
}

// ---- Floats ----

Vector to_float(Vectors *vectors, Value *value) {
  Value *operand = value->operands[0];
  int width = scalar_info[value->type].bytes;
  if (operand->type == SCALAR_DOUBLE)
    return from_eight_bytes(vectors, operand_of(vectors, operand, 8), true, "narrow_f64");
  if (width == 8 && (is_float(operand->type) || fits(operand->range, 4, true)))
    return widen_to_double(vectors, operand_of(vectors, operand, 4));
  Vector whole = operand_of(vectors, operand, width);
  const char *type = lane_type(vectors, width, fits(operand->range, width, true) ? 'i' : 'u');
  return each_part(
      vectors, width, true,
      text(vectors->emitter, "__builtin_convertvector((hs_%s)@0, hs_f%d)", type, 8 * width),
      &whole);
}

// The conversions give the least int for a NaN and for all that is out of range, which is right
// for what is too low, and for a NaN if the bounds start at 0.
Vector from_float(Vectors *vectors, const Choice *choice, Range bounds, int width) {
  Emitter *emitter = vectors->emitter;
  Value *operand = choice->operands[0];
  Reals reals = operand->reals;
  Vector real = operand_of(vectors, operand, 0);
  const char *type = vector_type(vectors, real);
  Range range = {reals.may_be_nan || reals.low < bounds.low ? INT32_MIN : bounds.low,
                 reals.high > bounds.high ? INT32_MAX : bounds.high};
  if (reals.may_be_nan && bounds.low != 0)
    real = each_part(vectors, real.width, true, "hs_without_nan(@0)", &real);
  bool overflows = reals.high > INT32_MAX;
  if (overflows && (real.width == 8 || bounds.high <= 1 << 24)) {
    const char *pattern =
        text(emitter, "hs_min_%s(hs_splat_%s(%" PRId64 "), @0)", type, type, (int64_t)bounds.high);
    real = each_part(vectors, real.width, true, pattern, &real);
    range.high = bounds.high;
    overflows = false;
  }
  const char *function = text(emitter, "%s_%s", choice->pattern, type);
  const char *pattern =
      text(emitter, "hs_%s(@0)%s", function, overflows ? " ^ (@0 >= 0x1p31F)" : "");
  Vector whole = real.width == 8 ? from_eight_bytes(vectors, real, false, function)
                                 : each_part(vectors, 4, false, pattern, &real);
  return clamp_into(vectors, whole, range, bounds, width < 4 ? width : 4);
}
