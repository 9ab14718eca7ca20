#include "codegen/emit/vector_strided.h"

#include "codegen/emit/vector_scattered.h"
#include "codegen/emit/vector_selection.h"
#include "codegen/ir/linear.h"
#include "rt/program.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 16, ZERO_BYTE = 128, MAX_SHUFFLED_BLOCKS = 8 };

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

bool can_shuffle(const Vectors *vectors, int64_t stride, Scalar type) {
  int64_t distance = llabs(stride);
  return distance >= scalar_info[type].bytes && distance * (vectors->lanes + 1) <= HS_SLACK - 64 &&
         distance <= MAX_SHUFFLED_BLOCKS * memory_width(vectors, type);
}

// The channels of a pixel load the same blocks. After a store the C compiler would load them again.
static Vector shuffle_blocks(Vectors *vectors, Address address, int64_t stride, Scalar type,
                             int width, bool is_unchanging) {
  int bytes = scalar_info[type].bytes;
  Vector vector = new_vector(vectors, width, is_float(type));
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
      const char *blocks = text(vectors->emitter, "hs_load_blocks(%s, %" PRId64 ")",
                                moved(vectors, address, start + from), per_block * stride);
      if (is_unchanging && from < per_block * distance)
        blocks = shared_name(vectors, "hs_u8", blocks);
      picked = with_shuffle(vectors, picked, blocks, indices);
    }
    if (type == SCALAR_BOOLEAN)
      picked = text(vectors->emitter, "-(hs_%s)(%s)", vector_type(vectors, vector), picked);
    define_part(vectors, vector, number, "%s", picked);
  }
  return scalar_info[type].is_signed ? wrap_to_type(vectors, vector, type) : vector;
}

Vector load_strided(Vectors *vectors, Address address, int64_t stride, Scalar type) {
  return shuffle_blocks(vectors, address, stride, type, memory_width(vectors, type), false);
}

bool load_later(Vectors *vectors, const Access *access, Value *result, int64_t stride) {
  Emitter *emitter = vectors->emitter;
  Scalar type = result->type;
  const Usage *usage = usage_of(&emitter->usages, access->array);
  if (type == SCALAR_BOOLEAN || is_lane_array(vectors->divergence, access->array) ||
      !only_loads(usage) ||
      (stride != scalar_info[type].bytes && !can_shuffle(vectors, stride, type)))
    return false;
  LateLoad load = {first_lane(vectors, access, true), stride, type,
                   value_stand_in(vectors->values, result), vectors->mask != NULL};
  give_name(emitter, load.witness, FORM_SCALAR, load.address.variable);
  table_set(&selection_of(vectors)->loads, result, arena_copy(emitter->arena, &load, sizeof load));
  return true;
}

const LateLoad *late_load(Vectors *vectors, const Value *value) {
  while (is_operation(value, OP_CAST) && !value->wraps && !is_float(value->type) &&
         !is_float(value->operands[0]->type))
    value = value->operands[0];
  const LateLoad *load = table_get(&selection_of(vectors)->loads, value);
  return load && known_name(vectors->emitter, load->witness, FORM_SCALAR) ? load : NULL;
}

Vector load_now(Vectors *vectors, const LateLoad *load, int width) {
  int bytes = scalar_info[load->type].bytes;
  if (load->stride != bytes)
    return shuffle_blocks(vectors, load->address, load->stride, load->type, width, true);
  Vector vector = new_vector(vectors, width, is_float(load->type));
  Address address = load->address;
  for (int number = 0; number < part_count(vectors, width); number++) {
    define_part(vectors, vector, number, "%s",
                dense_load(vectors, address, load->type, width, load->is_masked));
    address.constant += lanes_per_part(vectors, width) * bytes;
  }
  return vector;
}

void flush_stores(Vectors *vectors) {
  FOR_EACH(store, vectors->waiting)
    store_scattered(vectors, &store.access, store.value);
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

void store_strided(Vectors *vectors, const Access *access, Value *value, int64_t stride) {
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
