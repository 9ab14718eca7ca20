#include "lang/eval/value.h"

#include "lang/check/types.h"
#include "lang/eval/machine.h"

#include <stdlib.h>
#include <string.h>

static size_t number_bytes(const Type *type) {
  return (size_t)scalar_info[type->number.scalar].bytes * type->number.lanes;
}

static size_t size_of_object(size_t count, size_t packed_bytes) {
  return sizeof(Object) + count * (packed_bytes ? packed_bytes : sizeof(Value));
}

static Object *allocate(Machine *machine, Location location, size_t count, size_t packed_bytes) {
  Object *object = calloc(1, size_of_object(count, packed_bytes));
  if (!object)
    machine_fault(machine, location, "an array of %zu elements is too large for the memory", count);
  machine->object_bytes += size_of_object(count, packed_bytes);
  object->references = 1;
  object->count = count;
  object->packed_bytes = packed_bytes;
  object->next = machine->objects;
  if (object->next)
    object->next->previous = object;
  machine->objects = object;
  return object;
}

Object *object_array(Machine *machine, Location location, const Type *element, int rank,
                     const int32_t *sizes) {
  const size_t too_many = (size_t)INT32_MAX + 1;
  size_t count = 1;
  for (int dimension = 0; dimension < rank; dimension++) {
    if (sizes[dimension] < 0)
      machine_fault(machine, location, "an array has the negative size %d", sizes[dimension]);
    count *= (size_t)sizes[dimension];
    if (count > too_many)
      count = too_many;
  }
  if (count == too_many)
    machine_fault(machine, location, "the array is too large: it has more than %d elements",
                  INT32_MAX);
  size_t packed_bytes = element->kind == TYPE_NUMBER ? number_bytes(element) : 0;
  machine_afford(machine, &location, count * (packed_bytes ? packed_bytes : sizeof(Value)));
  Object *array = allocate(machine, location, count, packed_bytes);
  array->rank = rank;
  memcpy(array->sizes, sizes, sizeof(int32_t) * rank);
  return array;
}

Object *object_struct(Machine *machine, int member_count) {
  return allocate(machine, (Location){0}, member_count, 0);
}

void object_copy_items(Machine *machine, Object *to, size_t to_first, Object *from,
                       size_t from_first, size_t count) {
  size_t bytes = to->packed_bytes;
  machine_spend(machine, count * (bytes ? bytes : sizeof(Value)));
  if (bytes) {
    memmove(object_bytes(to) + to_first * bytes, object_bytes(from) + from_first * bytes,
            count * bytes);
    return;
  }
  for (size_t index = 0; index < count; index++)
    value_replace(machine, &to->items[to_first + index],
                  value_share(&from->items[from_first + index]));
}

void objects_destroy(Machine *machine) {
  while (machine->objects) {
    Object *next = machine->objects->next;
    free(machine->objects);
    machine->objects = next;
  }
}

static void release(Machine *machine, Object *object) {
  if (--object->references > 0)
    return;
  if (!object->packed_bytes)
    for (size_t index = 0; index < object->count; index++)
      value_release(machine, &object->items[index]);
  *(object->previous ? &object->previous->next : &machine->objects) = object->next;
  if (object->next)
    object->next->previous = object->previous;
  machine->object_bytes -= size_of_object(object->count, object->packed_bytes);
  free(object);
}

Value value_share(const Value *value) {
  if (value->object)
    value->object->references++;
  if (value->padding)
    value->padding->references++;
  return *value;
}

void value_release(Machine *machine, Value *value) {
  if (value->object)
    release(machine, value->object);
  if (value->padding)
    release(machine, value->padding);
  value->object = value->padding = NULL;
}

void value_replace(Machine *machine, Value *to, Value from) {
  value_release(machine, to);
  *to = from;
}

Object *value_own(Machine *machine, Value *value) {
  Object *shared = value->object;
  if (shared->references > 1) {
    Object *copy = allocate(machine, (Location){0}, shared->count, shared->packed_bytes);
    copy->rank = shared->rank;
    memcpy(copy->sizes, shared->sizes, sizeof copy->sizes);
    object_copy_items(machine, copy, 0, shared, 0, shared->count);
    shared->references--;
    value->object = copy;
  }
  value->object->memo = NULL;
  return value->object;
}

void lanes_load(const Type *type, const unsigned char *memory, Number *lanes) {
  Scalar scalar = type->number.scalar;
  for (int lane = 0; lane < type->number.lanes; lane++)
    lanes[lane] = number_load(scalar, memory + lane * scalar_info[scalar].bytes);
}

void lanes_store(const Type *type, unsigned char *memory, const Number *lanes) {
  Scalar scalar = type->number.scalar;
  for (int lane = 0; lane < type->number.lanes; lane++)
    number_store(scalar, memory + lane * scalar_info[scalar].bytes, lanes[lane]);
}

static const Type *item_type(const Type *type, size_t index) {
  return type->kind == TYPE_STRUCT ? type->structure.members.items[index].type : type_element(type);
}

size_t value_packed_bytes(const Type *type, const Value *value) {
  if (type->kind == TYPE_NUMBER)
    return number_bytes(type);
  const Object *object = value->object;
  size_t bytes = object->count * object->packed_bytes;
  // The elements of an array often share one object, and its own elements another.
  for (size_t index = 0, each = 0; !object->packed_bytes && index < object->count; index++) {
    const Value *item = &object->items[index];
    if (index == 0 || !item->object || item->object != item[-1].object)
      each = value_packed_bytes(item_type(type, index), item);
    bytes += each;
  }
  return bytes;
}

unsigned char *value_pack(const Type *type, const Value *value, unsigned char *memory) {
  if (type->kind == TYPE_NUMBER) {
    lanes_store(type, memory, value->lanes);
    return memory + number_bytes(type);
  }
  Object *object = value->object;
  if (object->packed_bytes)
    return mempcpy(memory, object_bytes(object), object->count * object->packed_bytes);
  for (size_t index = 0; index < object->count; index++)
    memory = value_pack(item_type(type, index), &object->items[index], memory);
  return memory;
}

const unsigned char *value_unpack(Machine *machine, const Type *type, Value *value,
                                  const unsigned char *memory) {
  if (type->kind == TYPE_NUMBER) {
    lanes_load(type, memory, value->lanes);
    return memory + number_bytes(type);
  }
  Object *object = value_own(machine, value);
  if (object->packed_bytes) {
    memcpy(object_bytes(object), memory, object->count * object->packed_bytes);
    return memory + object->count * object->packed_bytes;
  }
  for (size_t index = 0; index < object->count; index++)
    memory = value_unpack(machine, item_type(type, index), &object->items[index], memory);
  return memory;
}

static size_t bytes_within(const Value *value) {
  const Object *object = value->object;
  size_t bytes = object ? size_of_object(object->count, object->packed_bytes) : 0;
  for (size_t index = 0; object && !object->packed_bytes && index < object->count; index++)
    bytes += bytes_within(&object->items[index]);
  return bytes;
}

// The items are taken to be like the newest. A full ring is about to get a copy twice as large.
static void limit_queue(Machine *machine, size_t length, bool is_full, const Value *newest) {
  enum { FEW_ITEMS = 64 };
  size_t limit = machine->queue_limit;
  size_t new_ring = is_full ? 2 * length * sizeof(Value) : 0;
  if (limit == 0 || length <= FEW_ITEMS || machine->object_bytes + new_ring <= limit)
    return;
  size_t bytes = new_ring + length * (sizeof(Value) + bytes_within(newest));
  bool is_one_of_several = bytes > limit / 64 && machine->object_bytes + new_ring > limit / 2 * 3;
  if (bytes > limit || is_one_of_several)
    machine_fault(machine, (Location){0},
                  "a queue has grown to %zu items, which is too many for the memory; the branches "
                  "of a splitjoin must keep in step, and a filter cannot wait for so much",
                  length);
}

void queue_push(Machine *machine, Queue *queue, Value item) {
  size_t length = queue->pushed - queue->popped;
  bool is_full = !queue->ring || length == queue->ring->count;
  limit_queue(machine, length, is_full, &item);
  if (is_full) {
    Queue larger = *queue;
    larger.ring = allocate(machine, (Location){0}, length ? 2 * length : 1, 0);
    if (queue->ring) {
      for (size_t index = 0; index < length; index++)
        *queue_at(&larger, (int64_t)index) = value_share(queue_at(queue, (int64_t)index));
      release(machine, queue->ring);
    }
    *queue = larger;
  }
  value_replace(machine, queue_at(queue, (int64_t)length), item);
  queue->pushed++;
}

Value queue_pop(Queue *queue) {
  Value item = *queue_at(queue, 0);
  *queue_at(queue, 0) = (Value){0};
  queue->popped++;
  return item;
}
