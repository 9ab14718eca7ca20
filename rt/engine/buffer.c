#include "rt/engine/buffer.h"

#include "rt/engine/context.h"
#include "rt/engine/crew.h"
#include "rt/engine/residency.h"

#include <stdlib.h>
#include <string.h>

// ---- Lifetime ----

static bool is_in_use(const hs_buffer *buffer) {
  for (int i = 0; i < buffer->use_count; i++)
    if (!hs_mark_is_reached(buffer->uses[i].mark))
      return true;
  return false;
}

// False if it must wait. A journal lets go of the host's block only after the devices' are free.
static bool recycle(hs_context *context, hs_buffer *buffer) {
  if (is_in_use(buffer))
    return false;
  if (buffer->is_borrowed)
    buffer->blocks[HS_HOST] = NULL;
  for (int i = context->platform.count - 1; i >= HS_HOST; i--) {
    if (buffer->blocks[i] && buffer->blocks[i]->holds > 0)
      return false;
    hs_pool_give(buffer->blocks[i]);
    buffer->blocks[i] = NULL;
  }
  buffer->next = context->spare_buffers;
  context->spare_buffers = buffer;
  return true;
}

void hs_buffer_collect(hs_context *context) {
  hs_buffer **link = &context->retiring_buffers;
  while (*link) {
    hs_buffer *buffer = *link;
    hs_buffer *next = buffer->next;
    if (recycle(context, buffer))
      *link = next;
    else
      link = &buffer->next;
  }
}

void hs_buffer_release(hs_context *context, hs_buffer *buffer) {
  if (!buffer || --buffer->references > 0 || recycle(context, buffer))
    return;
  buffer->next = context->retiring_buffers;
  context->retiring_buffers = buffer;
}

void hs_buffer_free_all(hs_context *context) {
  hs_buffer_collect(context);
  while (context->spare_buffers) {
    hs_buffer *buffer = context->spare_buffers;
    context->spare_buffers = buffer->next;
    free(buffer->valid.items);
    free(buffer->uses);
    free(buffer);
  }
}

static hs_buffer *obtain(hs_context *context, int64_t bytes, unsigned places) {
  hs_buffer *buffer = context->spare_buffers;
  if (buffer)
    context->spare_buffers = buffer->next;
  else
    buffer = calloc(1, sizeof *buffer);
  if (!buffer || !hs_spans_reset(&buffer->valid, bytes, places)) {
    free(buffer);
    hs_context_out_of_memory(context);
    return NULL;
  }
  buffer->readable = buffer->writable = NULL;
  buffer->references = 1;
  buffer->is_borrowed = false;
  buffer->bytes = bytes;
  buffer->use_count = 0;
  buffer->item = buffer->writer = 0;
  buffer->written_by = buffer->used_by = NULL;
  buffer->datum = NULL;
  return buffer;
}

hs_buffer *hs_buffer_new(hs_context *context, int64_t bytes) {
  return obtain(context, bytes, 0);
}

hs_buffer *hs_buffer_wrap(hs_context *context, hs_block *block, int64_t bytes, bool is_borrowed) {
  hs_buffer *buffer = obtain(context, bytes, 1U << HS_HOST);
  if (buffer) {
    buffer->blocks[HS_HOST] = block;
    buffer->readable = block->data;
    buffer->is_borrowed = is_borrowed;
  } else if (!is_borrowed) {
    hs_pool_give(block);
  }
  return buffer;
}

bool hs_buffer_is_at_hand(const hs_context *context, const hs_buffer *buffer) {
  return !buffer || buffer->readable || (context->platform.count == 1 && !is_in_use(buffer));
}

hs_block *hs_buffer_block(hs_context *context, hs_buffer *buffer, int location) {
  if (buffer->blocks[location])
    return buffer->blocks[location];
  hs_buffer_collect(context);
  if (location != HS_HOST) {
    buffer->blocks[location] = hs_pool_take(&context->pools[location], buffer->bytes);
    context->full_devices |= (unsigned)!buffer->blocks[location] << location;
  } else {
    bool is_on_device = false;
    for (int i = HS_HOST + 1; i < context->platform.count; i++)
      is_on_device |= buffer->blocks[i] != NULL;
    buffer->blocks[location] = hs_context_host_block(context, buffer->bytes, is_on_device);
  }
  return buffer->blocks[location];
}

void hs_buffer_keep_home(hs_context *context, hs_buffer *buffer) {
  if (buffer->blocks[HS_HOST])
    return;
  hs_buffer_collect(context);
  buffer->blocks[HS_HOST] = hs_pool_take(&context->pools[HS_HOST], buffer->bytes);
}

static bool is_free_after(const hs_buffer *buffer, hs_mark passed) {
  for (int i = 0; i < buffer->use_count; i++) {
    hs_mark mark = buffer->uses[i].mark;
    if (!hs_mark_is_reached(mark) &&
        (mark.timeline != passed.timeline || mark.ticket > passed.ticket))
      return false;
  }
  return true;
}

void hs_buffer_inherit(hs_context *context, hs_buffer *buffer, hs_mark passed) {
  for (hs_buffer *old = context->retiring_buffers; old && !buffer->blocks[HS_HOST];
       old = old->next) {
    if (old->bytes == buffer->bytes && old->blocks[HS_HOST] && !old->is_borrowed &&
        old->blocks[HS_HOST]->holds == 0 && is_free_after(old, passed) &&
        hs_buffer_note(context, buffer, (hs_use){passed, {0, buffer->bytes}, HS_HOST, false})) {
      buffer->blocks[HS_HOST] = old->blocks[HS_HOST];
      old->blocks[HS_HOST] = NULL;
    }
  }
}

// ---- Uses ----

void hs_buffer_await(const hs_buffer *buffer, int location, hs_range range, bool is_write,
                     hs_fence *fence) {
  if (is_write && location == HS_HOST && buffer->blocks[HS_HOST])
    hs_block_note_change(buffer->blocks[HS_HOST], range.begin, range.end - range.begin);
  for (int i = 0; i < buffer->use_count; i++) {
    const hs_use *use = &buffer->uses[i];
    if (use->location == location && (is_write || use->is_write) && use->range.begin < range.end &&
        range.begin < use->range.end)
      hs_fence_add(fence, use->mark);
  }
}

bool hs_buffer_note(hs_context *context, hs_buffer *buffer, hs_use use) {
  buffer->writable = NULL;
  if (use.is_write && use.location == HS_HOST)
    buffer->readable = NULL;
  if (use.mark.ticket == 0)
    return true;
  for (int i = 0; i < buffer->use_count; i++) {
    hs_use *old = &buffer->uses[i];
    if (old->mark.timeline != use.mark.timeline || old->location != use.location ||
        old->is_write != use.is_write)
      continue;
    if (!hs_mark_is_reached(old->mark))
      use.range = (hs_range){hs_smaller(use.range.begin, old->range.begin),
                             hs_larger(use.range.end, old->range.end)};
    *old = use;
    return true;
  }
  if (buffer->use_count == buffer->use_capacity) {
    hs_use *uses = realloc(buffer->uses, (buffer->use_capacity + 8) * sizeof *uses);
    if (!uses) {
      hs_mark_wait(use.mark, 0);
      return hs_context_out_of_memory(context);
    }
    buffer->uses = uses;
    buffer->use_capacity += 8;
  }
  buffer->uses[buffer->use_count++] = use;
  return true;
}

bool hs_buffer_overwrite(hs_context *context, hs_buffer *buffer, int location, hs_range range) {
  buffer->readable = buffer->writable = NULL;
  return hs_spans_change(&buffer->valid, range, 0, 1U << location) ||
         hs_context_out_of_memory(context);
}

bool hs_buffer_is_blank(const hs_buffer *buffer) {
  for (int i = 0; i < buffer->valid.count; i++)
    if (buffer->valid.items[i].places & ~HS_ZEROS)
      return false;
  return true;
}

void hs_buffer_evict(const hs_buffer *buffer) {
  const hs_block *block = buffer ? buffer->blocks[HS_HOST] : NULL;
  for (int64_t offset = 0; block && offset < buffer->bytes; offset += 64) {
#ifdef __x86_64__
    __builtin_ia32_clflush(block->data + offset);
#endif
  }
}

// ---- What programs call ----

bool hs_buffer_create(hs_context *context, hs_buffer **buffer, int64_t bytes) {
  hs_buffer_release(context, *buffer);
  *buffer = bytes > 0 ? obtain(context, bytes, HS_ZEROS) : NULL;
  return bytes == 0 || *buffer || hs_context_out_of_memory(context);
}

void hs_buffer_assign(hs_context *context, hs_buffer **buffer, hs_buffer *source) {
  hs_buffer_retain(source);
  hs_buffer_release(context, *buffer);
  *buffer = source;
}

// Brings all of a buffer to the host, and waits until the host may read it, or write it.
static unsigned char *open_on_host(hs_context *context, hs_buffer *buffer, bool is_write) {
  hs_range all = {0, buffer->bytes};
  if (!hs_buffer_fetch(context, buffer, HS_HOST, all))
    return NULL;
  hs_fence fence;
  fence.count = 0;
  hs_buffer_await(buffer, HS_HOST, all, is_write, &fence);
  hs_plan_note_host_read(buffer->datum, 1, true);
  if (context->firing)
    hs_firing_await(context->firing, &fence);
  else if (fence.count > 0 && buffer->written_by)
    hs_plan_note_wait(buffer->written_by);
  return hs_context_wait(context, &fence) ? buffer->blocks[HS_HOST]->data : NULL;
}

const void *hs_buffer_read(hs_context *context, hs_buffer *buffer) {
  if (!buffer)
    return context->empty->data;
  if (!buffer->readable)
    buffer->readable = open_on_host(context, buffer, false);
  return buffer->readable;
}

void *hs_buffer_write(hs_context *context, hs_buffer **buffer) {
  if (!*buffer)
    return context->empty->data;
  if ((*buffer)->writable && (*buffer)->references == 1)
    return (*buffer)->writable;
  if (!hs_buffer_unshare(context, buffer, 1U << HS_HOST, NULL, 0))
    return NULL;
  hs_buffer *own = *buffer;
  unsigned char *data = open_on_host(context, own, true);
  if (!data || !hs_buffer_overwrite(context, own, HS_HOST, (hs_range){0, own->bytes}))
    return NULL;
  own->written_by = own->used_by = NULL;
  own->datum = NULL;
  own->readable = own->writable = data;
  return data;
}
