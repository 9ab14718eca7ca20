// The fallback of vector code: operands go to memory, and scalar code runs once for each lane.
#include "codegen/emit/vector_gather.h"

#include <inttypes.h>

enum { MAX_UNROLLED_LANES = 8 };

// The text of a lane of `value` where an image holds it, or NULL. That saves the way through a
// register, and a store that must be forwarded.
static const char *lane_in_place(Vectors *vectors, Value *value) {
  Emitter *emitter = vectors->emitter;
  if (is_operation(value, OP_CAST) && !is_float(value->type) &&
      !is_float(value->operands[0]->type)) {
    const char *inner = lane_in_place(vectors, value->operands[0]);
    return inner ? text(emitter, "((%s)%s)", c_type(value->type), inner) : NULL;
  }
  const Block *block;
  const Instruction *load = value->kind == VALUE_RESULT ? find_load(vectors, value, &block) : NULL;
  if (!load || vectors->divergence->tiling || !is_only_read(vectors, load->access->array))
    return NULL;
  Access access = access_in_interior(vectors->divergence, load->access);
  Spread spread = address_spread(vectors->divergence, &access);
  if (spread.variation != AFFINE ||
      (is_line_buffer(emitter, access.array) && !is_uniform(vectors, access.indices[0])))
    return NULL;
  return text(emitter, "(*(const %s *)(%s + lane * %" PRId64 "))",
              stored_type(emitter, &access, value->type),
              address_text(emitter, first_lane(vectors, &access, true)), spread.stride);
}

// Returns the text of the value's lane.
static const char *spill(Vectors *vectors, Value *value) {
  Emitter *emitter = vectors->emitter;
  Spread spread = spread_of(vectors->divergence, value);
  if (spread.variation == UNIFORM)
    return scalar_of(emitter, value);
  if (spread.variation == AFFINE)
    return text(emitter, "(%s + lane * %" PRId64 ")", scalar_of(emitter, value), spread.stride);
  const char *in_place = lane_in_place(vectors, value);
  if (in_place)
    return in_place;
  Vector vector = vector_of(vectors, value, natural_width(vectors, value));
  const char *parts = "";
  for (int number = 0; number < part_count(vectors, vector.width); number++)
    parts = with_item(emitter->arena, parts, part(vectors, vector, number));
  const char *name = fresh_name(emitter, "lanes");
  LINE(emitter, "hs_%s %s[] = {%s};", vector_type(vectors, vector), name, parts);
  LINE(emitter, "hs_keep_in_memory(%s);", name);
  char kind = vector.is_float ? 'f' : value->range.low < 0 ? 'i' : 'u';
  const char *lane =
      text(emitter, "((const hs_lane_%s *)%s)[lane]", lane_type(vectors, vector.width, kind), name);
  return value->type == SCALAR_BOOLEAN ? text(emitter, "(%s != 0)", lane)
                                       : text(emitter, "((%s)%s)", c_type(value->type), lane);
}

LaneLoop begin_lanes(Vectors *vectors, const ValueList *operands, Value *result) {
  Emitter *emitter = vectors->emitter;
  const char **lanes = NEW_ARRAY(emitter->arena, const char *, operands->count);
  FOR_EACH(operand, *operands)
    lanes[operand_at] = spill(vectors, operand);
  // An operation is safe in any lane, and the mask itself may be waiting for its result.
  bool is_masked = vectors->mask && (!result || is_pinned(result));
  const char *runs = is_masked ? spill(vectors, vectors->mask) : NULL;
  LaneLoop loop = {.result = result};
  meter_lanes(vectors->meter, vectors->lanes);
  if (result) {
    loop.vector = new_vector(vectors, width_for(vectors, result->type, result->range),
                             is_float(result->type));
    LINE(emitter, "hs_%s %s[%d]%s;", vector_type(vectors, loop.vector), loop.vector.name,
         part_count(vectors, loop.vector.width), runs ? " = {0}" : "");
  }
  // In the inner loop, which is unrolled, a lane's turn among a histogram's copies is constant.
  int turns = vectors->lanes % MAX_UNROLLED_LANES ? 2 : MAX_UNROLLED_LANES;
  LINE(emitter, "for (long lanes = 0; lanes < %d; lanes += %d)", vectors->lanes, turns);
  LINE(emitter, "#pragma GCC unroll %d", result ? 4 : turns);
  LINE(emitter, "for (int turn = 0; turn < %d; turn++) {", turns);
  LINE(emitter, "const long lane = lanes + turn;");
  if (runs)
    LINE(emitter, "if (!%s) continue;", runs);
  loop.scope = begin_scope(emitter);
  FOR_EACH(operand, *operands)
    give_name(emitter, operand, FORM_SCALAR, lanes[operand_at]);
  return loop;
}

Vector end_lanes(Vectors *vectors, LaneLoop loop, const char *expression) {
  Emitter *emitter = vectors->emitter;
  if (loop.result)
    LINE(emitter, "((hs_lane_%s *)%s)[lane] = %s(%s)(%s);", vector_type(vectors, loop.vector),
         loop.vector.name, loop.result->type == SCALAR_BOOLEAN ? "-" : "",
         c_type(loop.result->type), expression);
  end_scope(emitter, loop.scope);
  LINE(emitter, "}");
  if (loop.result) {
    for (int number = 0; number < part_count(vectors, loop.vector.width); number++)
      define_part(vectors, loop.vector, number, "%s[%d]", loop.vector.name, number);
    name_vector(vectors, loop.result, loop.vector);
  }
  return loop.vector;
}
