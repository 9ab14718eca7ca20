#include "rt/engine/channel.h"

#include "rt/engine/context.h"
#include "rt/engine/residency.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_CHUNK_BYTES = 16 * 1024, LARGEST_MERGED_BYTES = 1 << 20, SEAM_UNIT = 256 };

void hs_fifo_create(hs_fifo *fifo, const hs_channel *channel) {
  *fifo = (hs_fifo){.item_bytes = (int64_t)channel->item_bytes, .part_count = channel->part_count};
}

void hs_fifo_destroy(hs_context *context, hs_fifo *fifo) {
  hs_fifo_drop(context, fifo, fifo->length);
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
  return (char *)fifo->entries + (fifo->first + fifo->count - count) * size;
}

hs_part *hs_fifo_extend(hs_context *context, hs_fifo *fifo, int64_t items) {
  hs_part *parts = add_entries(context, fifo, items * fifo->part_count);
  if (parts) {
    memset(parts, 0, (size_t)(items * fifo->part_count) * sizeof *parts);
    fifo->length += items;
  }
  return parts;
}

void hs_fifo_retract(hs_context *context, hs_fifo *fifo, int64_t items) {
  for (int64_t i = 0; i < items * fifo->part_count; i++)
    hs_buffer_release(context, hs_fifo_parts(fifo)[--fifo->count].buffer);
  fifo->length -= items;
}

bool hs_fifo_append(hs_context *context, hs_fifo *fifo, hs_chunk chunk) {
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
  return true;
}

static void drop_entry(hs_context *context, hs_fifo *fifo, hs_buffer *buffer) {
  hs_buffer_release(context, buffer);
  fifo->first++;
  fifo->count--;
}

void hs_fifo_drop(hs_context *context, hs_fifo *fifo, int64_t items) {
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

// Copies the first `items` into a new chunk. The copies are commands, so nothing is waited for.
static bool gather(hs_context *context, const hs_fifo *fifo, int64_t items, hs_chunk *copy) {
  int64_t size = fifo->item_bytes;
  *copy = (hs_chunk){.count = items};
  if (size == 0)
    return true;
  copy->buffer = hs_buffer_new(context, items * size);
  bool is_copied = copy->buffer != NULL;
  const hs_chunk *chunk = hs_fifo_chunks(fifo);
  for (int64_t done = 0; done < items && is_copied; chunk++) {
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
static bool merge_small_chunks(hs_context *context, hs_fifo *fifo, int64_t window, int64_t wanted) {
  const hs_chunk *chunks = hs_fifo_chunks(fifo);
  int64_t size = hs_larger(fifo->item_bytes, 1);
  int64_t small = hs_larger(window, SMALL_CHUNK_BYTES / size);
  int64_t enough = hs_larger(window, hs_smaller(wanted, LARGEST_MERGED_BYTES / size));
  int64_t items = 0;
  int64_t count = 0;
  while (count < fifo->count && items < enough && chunks[count].count <= small)
    items += chunks[count++].count;
  if (count < 2)
    return true;
  hs_chunk merged;
  if (!gather(context, fifo, items, &merged))
    return false;
  hs_fifo_drop(context, fifo, items);
  fifo->first--;
  fifo->count++;
  fifo->length += items;
  *hs_fifo_chunks(fifo) = merged;
  return true;
}

bool hs_fifo_view(hs_context *context, hs_fifo *fifo, int64_t window, int64_t stride,
                  int64_t wanted, hs_chunk *view) {
  if (!merge_small_chunks(context, fifo, window, wanted))
    return false;
  *view = *hs_fifo_chunks(fifo);
  if (view->count >= window) {
    hs_buffer_retain(view->buffer);
    return true;
  }
  int64_t windows = stride > 0 ? hs_divide_up(view->count, stride) : 1;
  // Whole vectors of firings leave no slow tail, in the seam or in the chunk after it.
  if (SEAM_UNIT * stride * fifo->item_bytes <= SMALL_CHUNK_BYTES)
    windows = hs_divide_up(windows, SEAM_UNIT) * SEAM_UNIT;
  return gather(context, fifo, hs_smaller((windows - 1) * stride + window, wanted), view);
}
