#include "rt/engine/channel.h"

#include "rt/engine/context.h"
#include "rt/engine/residency.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
  LARGEST_MERGED_BYTES = 1 << 20,
  SEAM_UNIT = 256,
  POOLED_TRICKLE_BYTES = 64 * 1024,
  PROMPT_COPY_BYTES = 256 * 1024
};

void hs_fifo_create(hs_fifo *fifo, const hs_channel *channel) {
  *fifo = (hs_fifo){.item_bytes = (int64_t)channel->item_bytes, .part_count = channel->part_count};
}

void hs_fifo_destroy(hs_context *context, hs_fifo *fifo) {
  hs_fifo_drop_entries(context, fifo, fifo->length);
  hs_fifo_trim(context, fifo);
  free(fifo->entries);
}

// Returns the first of `count` new entries at the back.
static void *add_entries(hs_context *context, hs_fifo *fifo, int64_t count) {
  int64_t size = fifo->part_count ? sizeof(hs_part) : sizeof(hs_chunk);
  if (!fifo->entries || fifo->first + fifo->count + count > fifo->capacity) {
    int64_t capacity = hs_larger(2 * (fifo->count + count) + 4, fifo->capacity);
    char *entries = fifo->entries;
    if (!entries || capacity > fifo->capacity)
      entries = realloc(entries, (size_t)(capacity * size));
    if (!entries) {
      hs_context_out_of_memory(context);
      return NULL;
    }
    memmove(entries, entries + fifo->first * size, (size_t)(fifo->count * size));
    fifo->entries = entries;
    fifo->first = 0;
    fifo->capacity = capacity;
  }
  fifo->count += count;
  fifo->untidy += count;
  return (char *)fifo->entries + (fifo->first + fifo->count - count) * size;
}

hs_part *hs_fifo_extend(hs_context *context, hs_fifo *fifo, int64_t items) {
  hs_part *parts = add_entries(context, fifo, items * fifo->part_count);
  if (parts) {
    memset(parts, 0, (size_t)(items * fifo->part_count) * sizeof *parts);
    fifo->length += items;
    fifo->added += items;
  }
  return parts;
}

void hs_fifo_retract(hs_context *context, hs_fifo *fifo, int64_t items) {
  for (int64_t i = 0; i < items * fifo->part_count; i++)
    hs_buffer_release(context, hs_fifo_parts(fifo)[--fifo->count].buffer);
  fifo->length -= items;
  fifo->added -= items;
}

void hs_fifo_trim(hs_context *context, hs_fifo *fifo) {
  if (fifo->part_count == 0 && fifo->count > 0 && hs_fifo_chunks(fifo)[fifo->count - 1].count == 0)
    hs_buffer_release(context, hs_fifo_chunks(fifo)[--fifo->count].buffer);
}

bool hs_fifo_append(hs_context *context, hs_fifo *fifo, hs_chunk chunk) {
  hs_fifo_trim(context, fifo);
  hs_chunk *last = fifo->count > 0 ? &hs_fifo_chunks(fifo)[fifo->count - 1] : NULL;
  bool continues =
      last && last->buffer == chunk.buffer && last->offset + last->count == chunk.offset;
  if (continues || chunk.count == 0) {
    if (continues)
      last->count += chunk.count;
    hs_buffer_release(context, chunk.buffer);
  } else {
    hs_chunk *entry = add_entries(context, fifo, 1);
    if (!entry) {
      hs_buffer_release(context, chunk.buffer);
      return false;
    }
    *entry = chunk;
  }
  fifo->length += chunk.count;
  fifo->added += chunk.count;
  return true;
}

static void drop_entry(hs_context *context, hs_fifo *fifo, hs_buffer *buffer) {
  hs_buffer_release(context, buffer);
  fifo->first++;
  fifo->count--;
}

void hs_fifo_drop_entries(hs_context *context, hs_fifo *fifo, int64_t items) {
  fifo->length -= items;
  for (int64_t i = 0; i < items * fifo->part_count; i++)
    drop_entry(context, fifo, hs_fifo_parts(fifo)->buffer);
  while (fifo->part_count == 0 && items > 0) {
    hs_chunk *chunk = hs_fifo_chunks(fifo);
    int64_t taken = hs_smaller(items, chunk->count);
    chunk->offset += taken;
    chunk->count -= taken;
    items -= taken;
    if (chunk->count == 0)
      drop_entry(context, fifo, chunk->buffer);
  }
}

bool hs_fifo_share(hs_context *context, hs_fifo *to, const hs_fifo *from, int64_t items) {
  if (from->part_count > 0) {
    hs_part *parts = hs_fifo_extend(context, to, items);
    for (int64_t i = 0; parts && i < items * from->part_count; i++) {
      parts[i] = hs_fifo_parts(from)[i];
      hs_buffer_retain(parts[i].buffer);
    }
    return parts != NULL;
  }
  for (int64_t i = 0; items > 0; i++) {
    hs_chunk chunk = hs_fifo_chunks(from)[i];
    chunk.count = hs_smaller(chunk.count, items);
    items -= chunk.count;
    hs_buffer_retain(chunk.buffer);
    if (!hs_fifo_append(context, to, chunk))
      return false;
  }
  return true;
}

// ---- Copies on the host ----

bool hs_fifo_get(hs_context *context, const hs_fifo *fifo, void *items, int64_t count) {
  hs_part *parts = items;
  for (int64_t i = 0; i < count * fifo->part_count; i++) {
    parts[i] = hs_fifo_parts(fifo)[i];
    hs_buffer_retain(parts[i].buffer);
  }
  int64_t size = fifo->item_bytes;
  for (int64_t i = 0, done = 0; fifo->part_count == 0 && done < count; i++) {
    const hs_chunk *chunk = &hs_fifo_chunks(fifo)[i];
    const unsigned char *data = hs_buffer_read(context, chunk->buffer);
    if (!data)
      return false;
    int64_t taken = hs_smaller(chunk->count, count - done);
    memcpy((char *)items + done * size, data + chunk->offset * size, (size_t)(taken * size));
    done += taken;
  }
  return true;
}

// A new buffer for a trickle. What little is queued moves into it, or every window would soon
// straddle two.
static bool renew(hs_context *context, hs_fifo *fifo, int64_t items, hs_chunk *chunk) {
  int64_t size = fifo->item_bytes;
  int64_t moved = fifo->length * size <= POOLED_TRICKLE_BYTES / 2 ? fifo->length : 0;
  int64_t bytes = moved < fifo->length ? POOLED_TRICKLE_BYTES
                                       : hs_larger(2 * (moved + items) * size, HS_TRICKLE_BYTES);
  *chunk = (hs_chunk){hs_buffer_new(context, bytes), 0, moved};
  void *data = chunk->buffer ? hs_buffer_write(context, &chunk->buffer) : NULL;
  if (!data || !hs_fifo_get(context, fifo, data, moved))
    return false;
  hs_fifo_drop_entries(context, fifo, moved);
  return true;
}

hs_chunk *hs_fifo_add_room(hs_context *context, hs_fifo *fifo, int64_t items) {
  hs_fifo_trim(context, fifo);
  int64_t bytes = items * fifo->item_bytes;
  hs_chunk chunk = {0};
  bool is_made = true;
  if (bytes > 0 && fifo->trickles && bytes <= HS_TRICKLE_BYTES) {
    is_made = renew(context, fifo, items, &chunk);
  } else if (bytes > 0) {
    chunk.buffer = hs_buffer_new(context, bytes);
    is_made = chunk.buffer != NULL;
  }
  hs_chunk *last = is_made ? add_entries(context, fifo, 1) : NULL;
  if (!last) {
    hs_buffer_release(context, chunk.buffer);
    return NULL;
  }
  *last = chunk;
  fifo->length += chunk.count;
  return last;
}

// Adds plain items from host memory, or else from the front of `from`.
static inline bool add_copies(hs_context *context, hs_fifo *to, const void *items,
                              const hs_fifo *from, int64_t count) {
  assert(items || from);
  hs_chunk *last = hs_fifo_reserve(context, to, count);
  if (!last)
    return false;
  unsigned char *data = hs_fifo_may_add_to(last->buffer) ? last->buffer->writable
                                                         : hs_buffer_write(context, &last->buffer);
  int64_t size = to->item_bytes;
  const hs_chunk *first = from ? hs_fifo_chunks(from) : NULL;
  if (first && first->count >= count && first->buffer && first->buffer->readable)
    items = first->buffer->readable + first->offset * size;
  if (data)
    data += (last->offset + last->count) * size;
  if (data && items)
    memcpy(data, items, (size_t)(count * size));
  if (!data || (!items && !hs_fifo_get(context, from, data, count))) {
    hs_fifo_trim(context, to);
    return false;
  }
  hs_fifo_grow(to, last, count);
  return true;
}

bool hs_fifo_put(hs_context *context, hs_fifo *fifo, const void *items, int64_t count) {
  if (fifo->part_count == 0)
    return count == 0 || add_copies(context, fifo, items, NULL, count);
  hs_part *parts = hs_fifo_extend(context, fifo, count);
  for (int64_t i = 0; parts && i < count * fifo->part_count; i++) {
    parts[i] = ((const hs_part *)items)[i];
    hs_buffer_retain(parts[i].buffer);
  }
  return parts != NULL;
}

bool hs_fifo_pass(hs_context *context, hs_fifo *to, const hs_fifo *from, int64_t items) {
  if (to->trickles && to->part_count == 0 && items * to->item_bytes <= HS_TRICKLE_BYTES)
    return items == 0 || add_copies(context, to, NULL, from, items);
  return hs_fifo_share(context, to, from, items);
}

// ---- Views ----

static bool are_at_hand(const hs_context *context, const hs_fifo *fifo, int64_t items) {
  for (const hs_chunk *chunk = hs_fifo_chunks(fifo); items > 0; items -= chunk++->count)
    if (!hs_buffer_is_at_hand(context, chunk->buffer))
      return false;
  return true;
}

bool hs_fifo_gather(hs_context *context, const hs_fifo *fifo, int64_t items, hs_chunk *copy) {
  int64_t size = fifo->item_bytes;
  *copy = (hs_chunk){.count = items};
  if (size == 0)
    return true;
  copy->buffer = hs_buffer_new(context, items * size);
  bool is_copied = copy->buffer != NULL;
  int64_t done = 0;
  if (is_copied && items * size <= PROMPT_COPY_BYTES && are_at_hand(context, fifo, items)) {
    void *data = hs_buffer_write(context, &copy->buffer);
    is_copied = data && hs_fifo_get(context, fifo, data, items);
    done = items;
  }
  for (const hs_chunk *chunk = hs_fifo_chunks(fifo); done < items && is_copied; chunk++) {
    int64_t count = hs_smaller(chunk->count, items - done);
    is_copied = hs_buffer_copy(context, copy->buffer, done * size, chunk->buffer,
                               (hs_range){chunk->offset * size, (chunk->offset + count) * size},
                               1U << HS_HOST);
    done += count;
  }
  if (!is_copied)
    hs_buffer_release(context, copy->buffer);
  return is_copied;
}

// Merges the small chunks at the front, or a trickle of input would be copied over and over.
static bool merge_small_chunks(hs_context *context, hs_fifo *fifo, hs_gait gait, int64_t wanted) {
  const hs_chunk *chunks = hs_fifo_chunks(fifo);
  int64_t size = hs_larger(fifo->item_bytes, 1);
  int64_t small =
      hs_larger(gait.window + (gait.grain - 2) * gait.stride, HS_SMALL_CHUNK_BYTES / size);
  small = hs_larger(small, gait.window);
  int64_t enough = hs_smaller(wanted, hs_larger(small, LARGEST_MERGED_BYTES / size));
  int64_t items = 0;
  int64_t count = 0;
  while (count < fifo->count && items < enough && chunks[count].count <= small)
    items += chunks[count++].count;
  if (count < 2)
    return true;
  hs_chunk merged;
  if (!hs_fifo_gather(context, fifo, items, &merged))
    return false;
  hs_fifo_drop_entries(context, fifo, items);
  fifo->first--;
  fifo->count++;
  fifo->length += items;
  *hs_fifo_chunks(fifo) = merged;
  return true;
}

bool hs_fifo_view(hs_context *context, hs_fifo *fifo, hs_gait gait, int64_t wanted,
                  hs_chunk *view) {
  if (hs_fifo_chunks(fifo)->count < wanted && !merge_small_chunks(context, fifo, gait, wanted))
    return false;
  *view = *hs_fifo_chunks(fifo);
  if (view->count >= wanted ||
      view->count >= gait.window + hs_larger(gait.grain - 1, 0) * gait.stride) {
    hs_buffer_retain(view->buffer);
    return true;
  }
  int64_t windows = gait.stride > 0 ? hs_divide_up(view->count, gait.stride) : 1;
  // Whole vectors of firings leave no slow tail, in the seam or in the chunk after it.
  int64_t unit = hs_larger(gait.grain, 1);
  if (unit < SEAM_UNIT && SEAM_UNIT * gait.stride * fifo->item_bytes <= HS_SMALL_CHUNK_BYTES / 2)
    unit = SEAM_UNIT;
  windows = hs_divide_up(windows, unit) * unit;
  return hs_fifo_gather(context, fifo,
                        hs_smaller((windows - 1) * gait.stride + gait.window, wanted), view);
}

// ---- Memory ----

static int64_t bytes_behind(const hs_buffer *buffer) {
  return buffer ? buffer->bytes + HS_BUFFER_OVERHEAD : 0;
}

static int64_t share_of(const hs_buffer *buffer) {
  return buffer ? bytes_behind(buffer) / buffer->references : 0;
}

int64_t hs_parts_held_bytes(const hs_part *parts, int64_t count) {
  int64_t bytes = count * (int64_t)sizeof *parts;
  for (int64_t i = 0; i < count; i++)
    bytes += share_of(parts[i].buffer);
  return bytes;
}

int64_t hs_fifo_held_bytes(const hs_fifo *fifo) {
  if (fifo->part_count > 0)
    return hs_parts_held_bytes(hs_fifo_parts(fifo), fifo->count);
  int64_t bytes = fifo->count * (int64_t)sizeof(hs_chunk);
  for (int64_t i = 0; i < fifo->count; i++)
    bytes += share_of(hs_fifo_chunks(fifo)[i].buffer);
  return bytes;
}

// Where the run of wasteful chunks that starts at `begin` ends, and the items that it has.
static int64_t end_of_waste(const hs_fifo *fifo, int64_t begin, int64_t *items) {
  int64_t size = hs_larger(fifo->item_bytes, 1);
  int64_t end = begin;
  for (*items = 0; end < fifo->count && *items * size < LARGEST_MERGED_BYTES; end++) {
    hs_chunk chunk = hs_fifo_chunks(fifo)[end];
    int64_t bytes = chunk.count * size;
    if (bytes > HS_SMALL_CHUNK_BYTES || (chunk.buffer && 2 * bytes >= bytes_behind(chunk.buffer)))
      break;
    *items += chunk.count;
  }
  return end;
}

// It starts at the last result, which may still be small.
bool hs_fifo_merge_newest(hs_context *context, hs_fifo *fifo) {
  hs_chunk *chunks = hs_fifo_chunks(fifo);
  int64_t kept = hs_larger(fifo->count - fifo->untidy - 1, 0);
  bool is_sound = true;
  for (int64_t next = kept; next < fifo->count;) {
    int64_t items;
    int64_t end = is_sound ? end_of_waste(fifo, next, &items) : next;
    hs_fifo rest = *fifo;
    rest.first += next;
    hs_chunk merged;
    bool merges = end - next >= 2;
    if (merges)
      is_sound = hs_fifo_gather(context, &rest, items, &merged);
    if (merges && is_sound) {
      while (next < end)
        hs_buffer_release(context, chunks[next++].buffer);
      chunks[kept++] = merged;
    } else {
      chunks[kept++] = chunks[next++];
    }
  }
  fifo->count = kept;
  fifo->untidy = 0;
  return is_sound;
}
