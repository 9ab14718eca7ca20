// The interpreter's values. Arrays, structs and strings are counted objects that are copied when
// a shared one is about to be written, so assignment copies in meaning only.
#ifndef LANG_EVAL_VALUE_H
#define LANG_EVAL_VALUE_H

#include "lang/check/tree.h"

typedef struct Machine Machine;
typedef struct Object Object;

// Owns a reference to each object that it names. All zeros is a number's zero.
typedef struct Value {
  Number lanes[MAX_LANES]; // a number
  Object *object;          // anything else
  Object *padding;         // of a padded view: one item, which lies beyond the edges
} Value;

// An array of any rank, a struct, or a string, which is an array of uchar with a terminator.
struct Object {
  Object *previous, *next; // all of a machine's objects, so that a fault leaks none
  int64_t references;
  int rank; // 0 for a struct
  int32_t sizes[MAX_RANK];
  size_t count;        // elements or members
  size_t packed_bytes; // of one element, if they are numbers; else 0, and the items are Values
  const void *memo;    // anything that a user has derived from the contents; a write clears it
  Value items[];
};

static inline unsigned char *object_bytes(Object *object) {
  return (unsigned char *)object->items;
}

// Each gives an object whose numbers are zero, and whose other items the caller must fill in.
// A negative or excessive size is a fault at `location`.
Object *object_array(Machine *machine, Location location, const Type *element, int rank,
                     const int32_t *sizes);
Object *object_struct(Machine *machine, int member_count);

// Copies `count` items between objects that hold the same kind of item.
void object_copy_items(Machine *machine, Object *to, size_t to_first, Object *from,
                       size_t from_first, size_t count);

// Frees every object, whatever refers to it.
void objects_destroy(Machine *machine);

// Returns another reference to the same value.
Value value_share(const Value *value);
// Drops the value's references, leaving it with none.
void value_release(Machine *machine, Value *value);
// Releases `*to` and moves `from` there.
void value_replace(Machine *machine, Value *to, Value from);
// Returns the value's object, first replacing it by a copy if it is shared.
Object *value_own(Machine *machine, Value *value);

// Move a number of this type between lanes and packed memory.
void lanes_load(const Type *type, const unsigned char *memory, Number *lanes);
void lanes_store(const Type *type, unsigned char *memory, const Number *lanes);

// The packed form of a value that holds no string. Packing and unpacking return the end of what
// they wrote or read. Unpacking keeps the sizes that `value` already has.
size_t value_packed_bytes(const Type *type, const Value *value);
unsigned char *value_pack(const Type *type, const Value *value, unsigned char *memory);
const unsigned char *value_unpack(Machine *machine, const Type *type, Value *value,
                                  const unsigned char *memory);

// The items on a channel. All zeros is the empty queue.
typedef struct Queue {
  Object *ring; // its count is a power of two
  int64_t popped, pushed;
} Queue;

// `index` counts from the head, and must be that of an item in the queue.
static inline Value *queue_at(const Queue *queue, int64_t index) {
  return &queue->ring->items[(size_t)(queue->popped + index) & (queue->ring->count - 1)];
}

// Both move the item. The queue must hold one to pop.
void queue_push(Machine *machine, Queue *queue, Value item);
Value queue_pop(Queue *queue);

#endif
