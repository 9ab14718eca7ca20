// Loads and stores of vectors: where they lie, dense ones, and the choice of a way for the others.
//
// A load under a mask reads all its lanes. Some lane runs, so the others are within HS_SLACK of
// the array.
#include "codegen/emit/vector_memory.h"

#include "codegen/emit/vector_scattered.h"
#include "codegen/emit/vector_strided.h"
#include "codegen/ir/linear.h"
#include "codegen/ir/range.h"

int memory_width(const Vectors *vectors, Scalar type) {
  return width_for(vectors, type, range_of_type(type));
}

int lanes_per_part(const Vectors *vectors, int width) {
  return vectors->lanes / part_count(vectors, width);
}

// The bytes from one lane's scalar to the next one's, or 0 if they are not evenly spaced.
static int64_t stride_of(Vectors *vectors, const Access *access, Scalar type) {
  Spread spread = address_spread(vectors->divergence, access);
  if (is_lane_array(vectors->divergence, access->array))
    return spread.variation == UNIFORM ? scalar_info[type].bytes : 0;
  if (vectors->channels > 1 && spread.variation == AFFINE)
    return scalar_info[type].bytes;
  bool is_ring = is_line_buffer(vectors->emitter, access->array);
  return is_ring && !is_uniform(vectors, access->indices[0]) ? 0 : spread.stride;
}

// The C compiler cannot step a pointer along where ints, which may wrap, are added to the column.
static Address offset_along_row(Vectors *vectors, const Access *access, bool splits_sums) {
  Emitter *emitter = vectors->emitter;
  Value *x = vectors->divergence->forall->result;
  Access start = *access;
  Value **column = &start.indices[start.index_count - 1];
  int64_t difference;
  if (!splits_sums || !start.index_count || vectors->channels > 1 ||
      spread_of(vectors->divergence, *column).stride != 1 ||
      constant_difference(*column, x, &difference))
    return offset_of(emitter, access, splits_sums);
  *column = at_index_zero(vectors->divergence, *column);
  Address address = offset_of(emitter, &start, true);
  const char *along = text(emitter, "%dL * %s", start.array->element_bytes, scalar_of(emitter, x));
  address.variable = address.variable ? text(emitter, "%s + %s", address.variable, along) : along;
  return address;
}

// An array of the forall's own has each of its scalars for all lanes side by side.
Address first_lane(Vectors *vectors, const Access *access, bool splits_sums) {
  Emitter *emitter = vectors->emitter;
  Address address = offset_along_row(vectors, access, splits_sums);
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
  if (vectors->channels > 1 && address_spread(vectors->divergence, access).variation == AFFINE)
    base = text(emitter, "%s + %d * sample", base, scalar_info[access->array->scalar].bytes);
  address.variable = address.variable ? text(emitter, "%s + %s", base, address.variable) : base;
  return address;
}

const char *moved(Vectors *vectors, Address address, int64_t bytes) {
  address.constant += bytes;
  return address_text(vectors->emitter, address);
}

// In a tile, the registers that run
// side by side are successive firings of the same strips.
int64_t part_offset(const Vectors *vectors, const Access *access, Scalar type, int number) {
  int lane = number * lanes_per_part(vectors, memory_width(vectors, type));
  int bytes = scalar_info[type].bytes;
  const Tile *tile = tile_of(vectors->divergence->tiling, access->array);
  if (!tile)
    return lane * bytes;
  int strips = strip_count(vectors);
  return lane / strips * tile_pitch(vectors, tile) + lane % strips * bytes;
}

const char *dense_load(Vectors *vectors, Address address, Scalar type, int width, bool is_masked) {
  int bytes = scalar_info[type].bytes;
  char kind = is_float(type) ? 'f' : scalar_info[type].is_signed && width != bytes ? 'i' : 'u';
  const char *function = lane_type(vectors, width, kind);
  if (width != bytes)
    function = text(vectors->emitter, "%s_as_%s", lane_type(vectors, bytes, kind), function);
  const char *load =
      text(vectors->emitter, "hs_load_%s(%s)", function, address_text(vectors->emitter, address));
  return is_masked ? text(vectors->emitter, "HS_OVERREAD(%s)", load) : load;
}

static Vector load_dense(Vectors *vectors, const Access *access, Scalar type) {
  Address address = first_lane(vectors, access, true);
  Vector vector = new_vector(vectors, memory_width(vectors, type), is_float(type));
  for (int number = 0; number < part_count(vectors, vector.width); number++) {
    Address at = {address.variable, address.constant + part_offset(vectors, access, type, number)};
    define_part(vectors, vector, number, "%s%s", type == SCALAR_BOOLEAN ? "-" : "",
                dense_load(vectors, at, type, vector.width, vectors->mask));
  }
  return vector;
}

void load_vector(Vectors *vectors, const Access *access, Value *result) {
  if (vectors->waiting.count && vectors->waiting.items[0].access.array == access->array)
    flush_stores(vectors);
  int64_t stride = stride_of(vectors, access, result->type);
  if (load_later(vectors, access, result, stride))
    return;
  if (stride == scalar_info[result->type].bytes) {
    name_vector(vectors, result, load_dense(vectors, access, result->type));
  } else if (can_shuffle(vectors, stride, result->type)) {
    name_vector(vectors, result,
                load_strided(vectors, first_lane(vectors, access, true), stride, result->type));
  } else {
    load_scattered(vectors, access, result);
  }
}

Value *as_stored(Vectors *vectors, Value *value) {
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

static void store_running_lanes(Vectors *vectors, const Access *access, Value *value) {
  Emitter *emitter = vectors->emitter;
  const char *first = address_text(emitter, first_lane(vectors, access, true));
  LaneLoop loop = begin_lanes(vectors, &(ValueList){&value, 1, 1}, NULL);
  LINE(emitter, "((%s *)(%s))[lane] = %s;", stored_type(emitter, access, value->type), first,
       scalar_of(emitter, value));
  end_lanes(vectors, loop, NULL);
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
    (is_dense ? store_running_lanes : store_scattered)(vectors, access, value);
    return;
  }
  // Lanes that are idle for the whole body have nothing to keep in an array of their own.
  if (vectors->mask && (vectors->region || !is_lane_array(vectors->divergence, access->array)))
    value = value_select(vectors->values, vectors->mask, value,
                         load_anew(vectors, access, value->type));
  store_dense(vectors, access, value);
}

void reduce_vector(Vectors *vectors, const Access *access, Operator op, Value *value) {
  if (stride_of(vectors, access, value->type) != 0) {
    store_vector(vectors, access,
                 value_binary(vectors->values, op, load_anew(vectors, access, value->type), value));
    return;
  }
  flush_stores(vectors);
  reduce_scattered(vectors, access, op, value);
}
