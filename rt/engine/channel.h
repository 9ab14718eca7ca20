// The items that wait in one channel. It holds references to buffers, never the data itself.
// Functions that return false or NULL have recorded why.
#ifndef RT_ENGINE_CHANNEL_H
#define RT_ENGINE_CHANNEL_H

#include "rt/engine/buffer.h"

// At most this much, in a queue that trickles, is copied on the spot.
enum { HS_TRICKLE_BYTES = 2048 };
// A queue may gain this many chunks before the small ones among them are merged.
enum { HS_UNTIDY_CHUNKS = 64 };
// A chunk of this size takes about as long to copy as a launch takes to start.
enum { HS_SMALL_CHUNK_BYTES = 32 * 1024 };

// A run of plain items within a buffer.
typedef struct hs_chunk {
  hs_buffer *buffer;
  int64_t offset, count;
} hs_chunk;

// A queue whose entries lie side by side: chunks if the items are plain, and otherwise parts.
// No chunk is empty, except that an empty queue that trickles may keep one for its buffer.
typedef struct hs_fifo {
  int64_t item_bytes;
  int part_count;
  int64_t length, added; // in items: now, and since the stream began
  bool trickles;         // it may get a few items at a time, which then share a buffer
  void *entries;
  int64_t first, count, capacity; // in entries
  int64_t untidy;                 // entries added since hs_fifo_tidy() last had work
} hs_fifo;

void hs_fifo_create(hs_fifo *fifo, const hs_channel *channel);
void hs_fifo_destroy(hs_context *context, hs_fifo *fifo);

// Adds to `to` new references to the first `items` of `from`.
bool hs_fifo_share(hs_context *context, hs_fifo *to, const hs_fifo *from, int64_t items);
// The same, except that it copies a trickle of plain items.
bool hs_fifo_pass(hs_context *context, hs_fifo *to, const hs_fifo *from, int64_t items);

// The bytes of an item in host memory: a plain one's own, or those of its parts.
static inline int64_t hs_fifo_host_bytes(const hs_fifo *fifo) {
  return fifo->part_count ? fifo->part_count * (int64_t)sizeof(hs_part) : fifo->item_bytes;
}

// Adds copies of items in host memory.
bool hs_fifo_put(hs_context *context, hs_fifo *fifo, const void *items, int64_t count);
// Copies items from the front to host memory, waiting for them. Parts get new references.
bool hs_fifo_get(hs_context *context, const hs_fifo *fifo, void *items, int64_t count);

// ---- Items with parts ----

static inline hs_part *hs_fifo_parts(const hs_fifo *fifo) {
  return fifo->first > 0 ? (hs_part *)fifo->entries + fifo->first : fifo->entries;
}

// Adds items whose parts are all empty, and returns the first part. `items` may be 0.
hs_part *hs_fifo_extend(hs_context *context, hs_fifo *fifo, int64_t items);
// Removes items from the back.
void hs_fifo_retract(hs_context *context, hs_fifo *fifo, int64_t items);

// ---- Plain items ----

static inline hs_chunk *hs_fifo_chunks(const hs_fifo *fifo) {
  return (hs_chunk *)fifo->entries + fifo->first;
}

// Whether the host may add to a buffer with no more ado.
static inline bool hs_fifo_may_add_to(const hs_buffer *buffer) {
  return buffer && buffer->writable && buffer->references == 1;
}

// The slow part of hs_fifo_reserve().
hs_chunk *hs_fifo_add_room(hs_context *context, hs_fifo *fifo, int64_t items);

// Gives the last chunk, whose buffer is not shared and has room for `items` after it. If the caller
// then adds none with hs_fifo_grow(), it must call hs_fifo_trim().
static inline hs_chunk *hs_fifo_reserve(hs_context *context, hs_fifo *fifo, int64_t items) {
  if (fifo->trickles && fifo->count > 0) {
    hs_chunk *last = &hs_fifo_chunks(fifo)[fifo->count - 1];
    if (hs_fifo_may_add_to(last->buffer) &&
        (last->offset + last->count + items) * fifo->item_bytes <= last->buffer->bytes)
      return last;
  }
  return hs_fifo_add_room(context, fifo, items);
}

static inline void hs_fifo_grow(hs_fifo *fifo, hs_chunk *last, int64_t items) {
  last->count += items;
  fifo->length += items;
  fifo->added += items;
}

// Removes the last chunk if it is empty.
void hs_fifo_trim(hs_context *context, hs_fifo *fifo);

// Takes over the chunk's reference, even on failure.
bool hs_fifo_append(hs_context *context, hs_fifo *fifo, hs_chunk chunk);

// Copies the first `items` into a new chunk, by commands if the host would have to wait for them.
bool hs_fifo_gather(hs_context *context, const hs_fifo *fifo, int64_t items, hs_chunk *copy);

// How a consumer goes through items: in windows that are `stride` apart, best `grain` at a time.
typedef struct hs_gait {
  int64_t window, stride, grain;
} hs_gait;

// Gives a new reference to the items at the front as one chunk: a window of them at least, and if
// that is cheap, `wanted`. The queue holds that many. Where a window straddles two large chunks,
// the result is a seam: a copy of the windows that start in the first, and of a few more.
bool hs_fifo_view(hs_context *context, hs_fifo *fifo, hs_gait gait, int64_t wanted, hs_chunk *view);

// The slow part of hs_fifo_tidy().
bool hs_fifo_merge_newest(hs_context *context, hs_fifo *fifo);

// Where small chunks back up, copies them together, since each holds far more memory than its items
// take. Nobody may hold a pointer to a chunk.
static inline bool hs_fifo_tidy(hs_context *context, hs_fifo *fifo) {
  return fifo->count < HS_UNTIDY_CHUNKS || fifo->untidy < HS_UNTIDY_CHUNKS || fifo->part_count ||
         hs_fifo_merge_newest(context, fifo);
}

// ---- Either kind ----

// The memory that is kept from other uses. Those that share a buffer each count a part of it.
int64_t hs_fifo_held_bytes(const hs_fifo *fifo);
int64_t hs_parts_held_bytes(const hs_part *parts, int64_t count);

// The slow part of hs_fifo_drop().
void hs_fifo_drop_entries(hs_context *context, hs_fifo *fifo, int64_t items);

// Removes items from the front.
static inline void hs_fifo_drop(hs_context *context, hs_fifo *fifo, int64_t items) {
  hs_chunk *first = fifo->trickles && !fifo->part_count && items > 0 ? hs_fifo_chunks(fifo) : NULL;
  if (first && items < first->count) {
    first->offset += items;
  } else if (first && fifo->count == 1 && hs_fifo_may_add_to(first->buffer) &&
             first->buffer->bytes <= HS_SMALL_CHUNK_BYTES) {
    first->offset = 0;
  } else {
    hs_fifo_drop_entries(context, fifo, items);
    return;
  }
  first->count -= items;
  fifo->length -= items;
}

#endif
