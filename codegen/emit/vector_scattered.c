#include "codegen/emit/vector_scattered.h"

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
  return text(emitter, "((%s *)(%s))[%s]", c_type(type), first,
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

// Whether the access's scalar can be cut out of a word that is gathered from its element.
static bool can_gather_element(Vectors *vectors, const Access *access, Scalar type) {
  int bytes = scalar_info[type].bytes;
  for (int i = 0; i < access->index_count; i++)
    if (!is_uniform(vectors, access->sizes[i]))
      return false;
  return bytes <= 4 && type != SCALAR_BOOLEAN && is_constant(access->offset) &&
         access->offset->range.low % bytes == 0 &&
         !is_lane_array(vectors->divergence, access->array) &&
         !is_line_buffer(vectors->emitter, access->array);
}

static Value *element_number(Vectors *vectors, const Access *access) {
  Values *values = vectors->values;
  Value *number = access->indices[0];
  for (int i = 1; i < access->index_count; i++) {
    // A kernel has a size only as a whole, so no simplification may take it apart.
    Value *size = value_result(values, SCALAR_INT, access->sizes[i]->range, 0);
    give_name(vectors->emitter, size, FORM_SCALAR, scalar_of(vectors->emitter, access->sizes[i]));
    number = value_binary(values, OP_ADD, value_binary(values, OP_MULTIPLY, number, size),
                          access->indices[i]);
  }
  return number;
}

// The lanes of a pixel gather the same words, which the C compiler then gathers once.
static Vector gather_elements(Vectors *vectors, const Access *access, Scalar type) {
  Emitter *emitter = vectors->emitter;
  int64_t offset = (int64_t)access->offset->range.low;
  const char *bytes = bytes_of(emitter, access, 0);
  Vector numbers = vector_of(vectors, element_number(vectors, access), 4);
  Vector mask = running_lanes(vectors);
  Vector vector = new_vector(vectors, 4, is_float(type));
  for (int i = 0; i < part_count(vectors, 4); i++)
    define_part(vectors, vector, i, "hs_gather_elements(%s + %" PRId64 ", %s, %d, %s, %s) >> %d",
                emitter->array_base(emitter, access->array, true), offset / 4 * 4, bytes,
                access->array->element_bytes, part(vectors, numbers, i), part(vectors, mask, i),
                (int)(offset % 4 * 8));
  return wrap_to_type(vectors, vector, type);
}

void load_scattered(Vectors *vectors, const Access *access, Value *result) {
  if (word_of(vectors, access, result->type)) {
    name_vector(vectors, result,
                gather(vectors, access, word_of(vectors, access, result->type), result->type));
  } else if (can_gather_element(vectors, access, result->type)) {
    name_vector(vectors, result, gather_elements(vectors, access, result->type));
  } else {
    LaneLoop loop = begin_access(vectors, access, NULL, result);
    end_lanes(vectors, loop, lane_element(vectors, access, result->type));
  }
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
  const char *element = lane_element(vectors, access, value->type);
  LINE(emitter, "%s = %s;", element, combination(emitter, op, element, value));
  end_lanes(vectors, loop, NULL);
}
