// Loads and stores of vectors: dense ones directly, interleaved ones through shuffles, and the
// rest by gathering or lane by lane.
//
// A load under a mask reads all its lanes. Some lane runs, so the others are within HS_SLACK of
// the array.
#include "codegen/analysis/linear.h"
#include "codegen/analysis/range.h"
#include "codegen/emit/vectors.h"
#include "rt/program.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 16, ZERO_BYTE = 128, MAX_SHUFFLED_BLOCKS = 8, MAX_GATHERED_BYTES = 1 << 24 };

static int memory_width(const Vectors *vectors, Scalar type) {
  return width_for(vectors, type, range_of_type(type));
}

static int lanes_per_part(const Vectors *vectors, int width) {
  return vectors->lanes / part_count(vectors, width);
}

// The bytes from one lane's scalar to the next one's, or 0 if they are not evenly spaced.
static int64_t stride_of(Vectors *vectors, const Access *access, Scalar type) {
  Spread spread = address_spread(vectors->divergence, access);
  if (is_lane_array(vectors->divergence, access->array))
    return spread.variation == UNIFORM ? scalar_info[type].bytes : 0;
  bool is_ring = is_line_buffer(vectors->emitter, access->array);
  return is_ring && !is_uniform(vectors, access->indices[0]) ? 0 : spread.stride;
}

// An array of the forall's own has each of its scalars for all lanes side by side.
static Address first_lane(Vectors *vectors, const Access *access, bool splits_sums) {
  Emitter *emitter = vectors->emitter;
  Address address = offset_of(emitter, access, splits_sums);
  const char *base = emitter->array_base(emitter, access->array, true);
  const Tile *tile = tile_of(vectors->divergence->tiling, access->array);
  if (tile) {
    const char *position = tile_position(vectors, tile);
    if (address.variable)
      position = text(emitter, "%s + (%s) * %d", position, address.variable, strip_count(vectors));
    return (Address){position, address.constant * strip_count(vectors)};
  }
  if (is_lane_array(vectors->divergence, access->array))
    return (Address){
        text(emitter, "%s + (%s) * %d", base, address_text(emitter, address), vectors->lanes), 0};
  address.variable = address.variable ? text(emitter, "%s + %s", base, address.variable) : base;
  return address;
}

static const char *moved(Vectors *vectors, Address address, int64_t bytes) {
  address.constant += bytes;
  return address_text(vectors->emitter, address);
}

// The bytes from a dense access's first part to part `number`. In a tile, the registers that run
// side by side are successive firings of the same strips.
static int64_t part_offset(const Vectors *vectors, const Access *access, Scalar type, int number) {
  int lane = number * lanes_per_part(vectors, memory_width(vectors, type));
  int bytes = scalar_info[type].bytes;
  const Tile *tile = tile_of(vectors->divergence->tiling, access->array);
  if (!tile)
    return lane * bytes;
  int strips = strip_count(vectors);
  return lane / strips * tile_pitch(vectors, tile) + lane % strips * bytes;
}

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

static Vector load_dense(Vectors *vectors, const Access *access, Scalar type) {
  Address address = first_lane(vectors, access, true);
  int bytes = scalar_info[type].bytes;
  Vector vector = new_vector(vectors, memory_width(vectors, type), is_float(type));
  char kind = scalar_info[type].is_signed ? 'i' : 'u';
  const char *function = vector.width == bytes
                             ? vector_type(vectors, vector)
                             : text(vectors->emitter, "%s_as_%s", lane_type(vectors, bytes, kind),
                                    lane_type(vectors, vector.width, kind));
  for (int number = 0; number < part_count(vectors, vector.width); number++)
    define_part(vectors, vector, number, "%shs_load_%s(%s)", type == SCALAR_BOOLEAN ? "-" : "",
                function, moved(vectors, address, part_offset(vectors, access, type, number)));
  return vector;
}

// Returns `so_far`, which may be empty, with the bytes that the indices pick from `source`.
static const char *with_shuffle(Vectors *vectors, const char *so_far, const char *source,
                                const int64_t indices[BLOCK_BYTES]) {
  Emitter *emitter = vectors->emitter;
  const char *list = "";
  unsigned picks = 0;
  for (int byte = 0; byte < BLOCK_BYTES; byte++) {
    bool is_here = indices[byte] >= 0 && indices[byte] < BLOCK_BYTES;
    picks |= (unsigned)is_here << byte;
    list = with_item(emitter->arena, list,
                     text(emitter, "%d", is_here ? (int)indices[byte] : ZERO_BYTE));
  }
  if (!picks)
    return so_far;
  if (!so_far[0])
    return text(emitter, "hs_shuffle(%s, HS_EACH_BLOCK(%s))", source, list);
  return text(emitter, "hs_shuffle_into(%s, %s, HS_EACH_BLOCK(%s), 0x%x)", so_far, source, list,
              picks);
}

static bool can_shuffle(const Vectors *vectors, int64_t stride, Scalar type) {
  int64_t distance = llabs(stride);
  return distance >= scalar_info[type].bytes && distance * (vectors->lanes + 1) <= HS_SLACK - 64 &&
         distance <= MAX_SHUFFLED_BLOCKS * memory_width(vectors, type);
}

// The channels of a pixel load the same blocks, which the C compiler then loads once.
static Vector load_strided(Vectors *vectors, Address address, int64_t stride, Scalar type) {
  int bytes = scalar_info[type].bytes;
  Vector vector = new_vector(vectors, memory_width(vectors, type), is_float(type));
  int per_block = BLOCK_BYTES / vector.width;
  int64_t distance = llabs(stride);
  int64_t skipped = (address.constant % distance + distance) % distance;
  int64_t lowest = stride < 0 ? (per_block - 1) * stride : 0;
  for (int number = 0; number < part_count(vectors, vector.width); number++) {
    int64_t start = number * lanes_per_part(vectors, vector.width) * stride + lowest - skipped;
    const char *picked = "";
    for (int64_t from = 0; from < per_block * distance + bytes; from += BLOCK_BYTES) {
      int64_t indices[BLOCK_BYTES];
      for (int byte = 0; byte < BLOCK_BYTES; byte++)
        indices[byte] = byte % vector.width >= bytes ? -1
                                                     : byte / vector.width * stride - lowest +
                                                           skipped + byte % vector.width - from;
      picked = with_shuffle(vectors, picked,
                            text(vectors->emitter, "hs_load_blocks(%s, %" PRId64 ")",
                                 moved(vectors, address, start + from), per_block * stride),
                            indices);
    }
    if (type == SCALAR_BOOLEAN)
      picked = text(vectors->emitter, "-(hs_%s)(%s)", vector_type(vectors, vector), picked);
    define_part(vectors, vector, number, "%s", picked);
  }
  return scalar_info[type].is_signed ? wrap_to_type(vectors, vector, type) : vector;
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

void load_vector(Vectors *vectors, const Access *access, Value *result) {
  if (vectors->waiting.count && vectors->waiting.items[0].access.array == access->array)
    flush_stores(vectors);
  int64_t stride = stride_of(vectors, access, result->type);
  if (stride == scalar_info[result->type].bytes) {
    name_vector(vectors, result, load_dense(vectors, access, result->type));
  } else if (can_shuffle(vectors, stride, result->type)) {
    name_vector(vectors, result,
                load_strided(vectors, first_lane(vectors, access, true), stride, result->type));
  } else if (word_of(vectors, access, result->type)) {
    name_vector(vectors, result,
                gather(vectors, access, word_of(vectors, access, result->type), result->type));
  } else if (can_gather_element(vectors, access, result->type)) {
    name_vector(vectors, result, gather_elements(vectors, access, result->type));
  } else {
    LaneLoop loop = begin_access(vectors, access, NULL, result);
    end_lanes(vectors, loop, lane_element(vectors, access, result->type));
  }
}

static Value *as_stored(Vectors *vectors, Value *value) {
  return value->type == SCALAR_BOOLEAN ? value_cast(vectors->values, SCALAR_UCHAR, value) : value;
}

static void store_dense(Vectors *vectors, const Access *access, Value *value) {
  int bytes = scalar_info[value->type].bytes;
  Vector vector = vector_of(vectors, as_stored(vectors, value), memory_width(vectors, value->type));
  Address address = first_lane(vectors, access, true);
  const char *function = vector_type(vectors, vector);
  if (vector.width != bytes)
    function = text(vectors->emitter, "%s_as_%s", function, lane_type(vectors, bytes, 'u'));
  for (int number = 0; number < part_count(vectors, vector.width); number++)
    LINE(vectors->emitter, "hs_store_%s(%s, %s);", function,
         moved(vectors, address, part_offset(vectors, access, value->type, number)),
         part(vectors, vector, number));
}

static void store_by_lanes(Vectors *vectors, const Access *access, Value *value) {
  LaneLoop loop = begin_access(vectors, access, value, NULL);
  LINE(vectors->emitter, "%s = %s;", lane_element(vectors, access, value->type),
       scalar_of(vectors->emitter, value));
  end_lanes(vectors, loop, NULL);
}

void flush_stores(Vectors *vectors) {
  FOR_EACH(store, vectors->waiting)
    store_by_lanes(vectors, &store.access, store.value);
  vectors->waiting.count = 0;
}

// Writes the waiting stores, which fill the `stride` bytes from `first`'s on.
static void store_interleaved(Vectors *vectors, const WaitingStore *first, int64_t stride) {
  int bytes = scalar_info[first->value->type].bytes;
  int width = memory_width(vectors, first->value->type);
  int64_t block_output = BLOCK_BYTES / width * stride;
  Address address = first_lane(vectors, &first->access, true);
  for (int number = 0; number < part_count(vectors, width); number++) {
    for (int64_t from = 0; from < block_output; from += BLOCK_BYTES) {
      const char *woven = "";
      FOR_EACH(store, vectors->waiting) {
        int64_t indices[BLOCK_BYTES];
        for (int byte = 0; byte < BLOCK_BYTES; byte++) {
          int64_t within = (from + byte) % stride - (store.position - first->position);
          indices[byte] =
              within >= 0 && within < bytes ? (from + byte) / stride * width + within : -1;
        }
        Vector source = vector_of(vectors, as_stored(vectors, store.value), width);
        woven = with_shuffle(vectors, woven, part(vectors, source, number), indices);
      }
      LINE(vectors->emitter, "hs_store_blocks(%s, %" PRId64 ", %s, %" PRId64 ");",
           moved(vectors, address, number * lanes_per_part(vectors, width) * stride + from),
           block_output, woven,
           block_output - from < BLOCK_BYTES ? block_output - from : BLOCK_BYTES);
    }
  }
  vectors->waiting.count = 0;
}

static bool distance_between(const Access *left, const Access *right, int64_t *bytes) {
  if (left->array != right->array || !constant_difference(left->offset, right->offset, bytes))
    return false;
  for (int i = 0; i < left->index_count; i++) {
    int64_t difference;
    int64_t pitch = constant_bytes(left, i + 1);
    if (!constant_difference(left->indices[i], right->indices[i], &difference) ||
        (difference && pitch < 0))
      return false;
    *bytes += difference * pitch;
  }
  return true;
}

static void store_strided(Vectors *vectors, const Access *access, Value *value, int64_t stride) {
  int bytes = scalar_info[value->type].bytes;
  WaitingStore store = {*access, value, 0};
  bool joins = !vectors->waiting.count ||
               distance_between(access, &vectors->waiting.items[0].access, &store.position);
  FOR_EACH(other, vectors->waiting) {
    int64_t apart = llabs(other.position - store.position);
    joins &=
        scalar_info[other.value->type].bytes == bytes && apart >= bytes && apart <= stride - bytes;
  }
  if (!joins) {
    flush_stores(vectors);
    store.position = 0;
  }
  APPEND(vectors->emitter->arena, vectors->waiting, store);
  if (vectors->waiting.count * bytes < stride)
    return;
  const WaitingStore *first = vectors->waiting.items;
  for (int i = 1; i < vectors->waiting.count; i++)
    if (vectors->waiting.items[i].position < first->position)
      first = &vectors->waiting.items[i];
  store_interleaved(vectors, first, stride);
}

// Whether the lanes that do not run can write their elements back as they were. A condition may be
// what keeps iterations apart, so no other thread must have a claim to them even without it.
static bool can_blend(Vectors *vectors, const Access *access) {
  if (is_lane_array(vectors->divergence, access->array))
    return true;
  const Value *split_index = vectors->emitter->stage->result;
  int row = 0;
  while (row < access->index_count && access->indices[row] != split_index)
    row++;
  if (row == access->index_count || !is_uniform(vectors, access->offset))
    return false;
  for (int i = 0; i < access->index_count; i++)
    if (!is_uniform(vectors, access->indices[i]) &&
        access->indices[i] != vectors->divergence->forall->result)
      return false;
  FOR_EACH(mention, usage_of(&vectors->emitter->usages, access->array)->mentions) {
    const Instruction *other = mention.instruction;
    if (other->kind == DO_LOAD)
      continue;
    const Value *index = other->access->indices[row];
    if ((index->kind == VALUE_EDGE ? index->operands[0] : index) != split_index)
      return false;
  }
  return true;
}

static Value *load_anew(Vectors *vectors, const Access *access, Scalar type) {
  Value *old = divergent_value(vectors->divergence, type, range_of_type(type));
  load_vector(vectors, access, old);
  return old;
}

void store_vector(Vectors *vectors, const Access *access, Value *value) {
  int64_t stride = stride_of(vectors, access, value->type);
  bool is_dense = stride == scalar_info[value->type].bytes;
  if (!is_dense && !vectors->mask && stride > 0 && can_shuffle(vectors, stride, value->type)) {
    store_strided(vectors, access, value, stride);
    return;
  }
  if (vectors->waiting.count && vectors->waiting.items[0].access.array == access->array)
    flush_stores(vectors);
  if (!is_dense || (vectors->mask && !can_blend(vectors, access))) {
    store_by_lanes(vectors, access, value);
    return;
  }
  if (vectors->mask)
    value = value_select(vectors->values, vectors->mask, value,
                         load_anew(vectors, access, value->type));
  store_dense(vectors, access, value);
}

void reduce_vector(Vectors *vectors, const Access *access, Operator op, Value *value) {
  Emitter *emitter = vectors->emitter;
  if (stride_of(vectors, access, value->type) != 0) {
    store_vector(vectors, access,
                 value_binary(vectors->values, op, load_anew(vectors, access, value->type), value));
    return;
  }
  flush_stores(vectors);
  LaneLoop loop = begin_access(vectors, access, value, NULL);
  const char *element = lane_element(vectors, access, value->type);
  LINE(emitter, "%s = %s;", element, combination(emitter, op, element, value));
  end_lanes(vectors, loop, NULL);
}
