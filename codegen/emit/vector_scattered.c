#include "codegen/emit/vector_scattered.h"

#include "codegen/emit/vector_gather.h"
#include "codegen/emit/vector_tallies.h"

#include <inttypes.h>

enum { MAX_GATHERED_BYTES = 1 << 24 };

static LaneLoop begin_access(Vectors *vectors, const Access *access, Value *value, Value *result) {
  Access copy = *access;
  ValueList operands =
      operands_of(vectors->emitter->arena, &(Instruction){.access = &copy, .value = value});
  return begin_lanes(vectors, &operands, result);
}

static const char *lane_element(Vectors *vectors, const Access *access, Scalar type) {
  Emitter *emitter = vectors->emitter;
  const char *first = address_text(emitter, first_lane(vectors, access, false));
  const Tile *tile = tile_of(vectors->divergence->tiling, access->array);
  if (tile)
    return text(emitter, "((%s *)(%s + lane / %d * %" PRId64 "))[lane %% %d]", c_type(type), first,
                strip_count(vectors), tile_pitch(vectors, tile), strip_count(vectors));
  return text(emitter, "((%s *)(%s))[%s]", stored_type(emitter, access, type), first,
              is_lane_array(vectors->divergence, access->array) ? "lane" : "0");
}

// Where the access lies in its array, in scalars of 4 bytes; NULL unless an int surely holds that.
static Value *word_of(Vectors *vectors, const Access *access, Scalar type) {
  Values *values = vectors->values;
  const Tile *tile = tile_of(vectors->divergence->tiling, access->array);
  int64_t bytes = tile ? tile->item_bytes * tile->tape->window_items : constant_bytes(access, 0);
  if (scalar_info[type].bytes != 4 || access->array->scalar != type || bytes < 0 ||
      bytes > MAX_GATHERED_BYTES || is_line_buffer(vectors->emitter, access->array))
    return NULL;
  Value *word = value_binary(values, OP_SHIFT_RIGHT, access->offset, value_int(values, 2));
  for (int i = 0; i < access->index_count; i++) {
    Value *pitch = value_int(values, constant_bytes(access, i + 1) / 4);
    word = value_binary(values, OP_ADD, word,
                        value_binary(values, OP_MULTIPLY, access->indices[i], pitch));
  }
  return word;
}

static Vector running_lanes(Vectors *vectors) {
  return vector_of(vectors, vectors->mask ? vectors->mask : value_boolean(vectors->values, true),
                   4);
}

static Vector gather(Vectors *vectors, const Access *access, Value *word, Scalar type) {
  Emitter *emitter = vectors->emitter;
  const Tile *tile = tile_of(vectors->divergence->tiling, access->array);
  bool has_lanes = is_lane_array(vectors->divergence, access->array);
  const char *base =
      tile ? tile_position(vectors, tile) : emitter->array_base(emitter, access->array, true);
  Vector words = vector_of(vectors, word, 4);
  Vector mask = running_lanes(vectors);
  Vector vector = new_vector(vectors, 4, is_float(type));
  for (int number = 0; number < part_count(vectors, 4); number++) {
    const char *indices = part(vectors, words, number);
    if (has_lanes)
      indices = text(emitter, "%s * %d + hs_lane_numbers()", indices,
                     tile ? strip_count(vectors) : vectors->lanes);
    define_part(vectors, vector, number, "hs_gather(%s + %" PRId64 ", %s, 4, %s)", base,
                has_lanes ? part_offset(vectors, access, type, number) : 0, indices,
                part(vectors, mask, number));
  }
  return vector;
}

void load_scattered(Vectors *vectors, const Access *access, Value *result) {
  if (load_from_table(vectors, access, result) || load_with_neighbours(vectors, access, result))
    return;
  Value *word = word_of(vectors, access, result->type);
  if (word) {
    name_vector(vectors, result, gather(vectors, access, word, result->type));
    return;
  }
  LaneLoop loop = begin_access(vectors, access, NULL, result);
  end_lanes(vectors, loop, lane_element(vectors, access, result->type));
}

void store_scattered(Vectors *vectors, const Access *access, Value *value) {
  LaneLoop loop = begin_access(vectors, access, value, NULL);
  LINE(vectors->emitter, "%s = %s;", lane_element(vectors, access, value->type),
       scalar_of(vectors->emitter, value));
  end_lanes(vectors, loop, NULL);
}

void reduce_scattered(Vectors *vectors, const Access *access, Operator op, Value *value) {
  Emitter *emitter = vectors->emitter;
  LaneLoop loop = begin_access(vectors, access, value, NULL);
  const char *tallies = tally_base(emitter, access->array, "turn");
  const char *element = tallies ? text(emitter, "*(%s *)(%s + %s)", c_type(value->type), tallies,
                                       address_text(emitter, offset_of(emitter, access, false)))
                                : lane_element(vectors, access, value->type);
  LINE(emitter, "%s = %s;", element, combination(emitter, op, element, value));
  end_lanes(vectors, loop, NULL);
}
