#include "rt/engine/residency.h"

#include "rt/engine/context.h"

#include <string.h>

enum { SMALL_BYTES = 64 * 1024 };

typedef struct place {
  hs_buffer *buffer;
  int location;
  int64_t offset;
} place;

// Issues one command. A fill has no `from.buffer`.
static bool transfer(hs_context *context, hs_command_kind kind, place to, place from, int64_t bytes,
                     const hs_array_use *reduction) {
  if (!hs_buffer_block(context, to.buffer, to.location))
    return hs_context_out_of_memory(context);
  int location = kind == HS_DOWNLOAD ? from.location : to.location;
  hs_queue_kind queue = kind == HS_UPLOAD ? HS_UP : kind == HS_DOWNLOAD ? HS_DOWN : HS_COMPUTE;
  hs_range written = {to.offset, to.offset + bytes};
  hs_range read = {from.offset, from.offset + bytes};

  hs_command *command = hs_context_command(context, location, queue, kind);
  command->transfer = (hs_transfer){.to = to.buffer->blocks[to.location],
                                    .from = from.buffer ? from.buffer->blocks[from.location] : NULL,
                                    .to_offset = to.offset,
                                    .from_offset = from.offset,
                                    .bytes = bytes,
                                    .reduction = reduction};
  hs_buffer_await(to.buffer, to.location, written, true, &command->after);
  if (from.buffer)
    hs_buffer_await(from.buffer, from.location, read, false, &command->after);
  if (kind == HS_DOWNLOAD && from.buffer->writer > 0)
    command->launch = from.buffer->writer;
  hs_mark mark = hs_context_issue(context, location, queue, command);

  bool is_noted = hs_buffer_note(context, to.buffer, (hs_use){mark, written, to.location, true});
  if (from.buffer)
    is_noted &= hs_buffer_note(context, from.buffer, (hs_use){mark, read, from.location, false});
  return is_noted;
}

static bool change(hs_context *context, hs_buffer *buffer, hs_range range, unsigned keep,
                   unsigned add) {
  return hs_spans_change(&buffer->valid, range, keep, add) || hs_context_out_of_memory(context);
}

// Brings a range whose bytes are all in the same `places` to a location that is not among them.
static bool bring(hs_context *context, hs_buffer *buffer, int location, hs_range range,
                  unsigned places) {
  int64_t bytes = range.end - range.begin;
  place to = {buffer, location, range.begin};
  place host = {buffer, HS_HOST, range.begin};
  bool is_issued = true;
  if ((places & HS_ZEROS) && location == HS_HOST && bytes <= SMALL_BYTES) {
    // No command has had a reason to touch these bytes here.
    memset(buffer->blocks[HS_HOST]->data + range.begin, 0, (size_t)bytes);
  } else if (places & HS_ZEROS) {
    is_issued = transfer(context, HS_FILL, to, (place){0}, bytes, NULL);
  } else {
    if (!(places & 1U << HS_HOST))
      is_issued = transfer(context, HS_DOWNLOAD, host,
                           (place){buffer, __builtin_ctz(places), range.begin}, bytes, NULL);
    if (is_issued && location != HS_HOST)
      is_issued = transfer(context, HS_UPLOAD, to, host, bytes, NULL);
    places |= 1U << HS_HOST;
  }
  return is_issued && change(context, buffer, range, 0, places | 1U << location);
}

bool hs_buffer_fetch(hs_context *context, hs_buffer *buffer, int location, hs_range range) {
  if (!hs_buffer_block(context, buffer, location))
    return hs_context_out_of_memory(context);
  while (range.begin < range.end) {
    hs_span span = hs_spans_first(&buffer->valid, range);
    if (span.places && !(span.places >> location & 1) &&
        !bring(context, buffer, location, (hs_range){range.begin, span.end}, span.places))
      return false;
    range.begin = span.end;
  }
  return true;
}

static unsigned without_broken(const hs_context *context, unsigned places) {
  unsigned sound = places;
  for (int i = HS_HOST + 1; i < context->platform.count; i++)
    if (context->devices[i] && context->devices[i]->is_broken)
      sound &= ~(1U << i);
  return sound ? sound : places;
}

// A copy that no device has room for is made on the host.
static bool keep_those_with_room(hs_context *context, hs_buffer *to, hs_buffer *from,
                                 hs_range range, unsigned *places) {
  unsigned wanted = *places;
  for (int i = HS_HOST + 1; i < context->platform.count; i++)
    if ((wanted >> i & 1) && !hs_buffer_block(context, to, i))
      *places &= ~(1U << i);
  if (*places || !wanted)
    return true;
  *places = 1U << HS_HOST;
  return hs_buffer_fetch(context, from, HS_HOST, range);
}

bool hs_buffer_copy(hs_context *context, hs_buffer *to, int64_t offset, hs_buffer *from,
                    hs_range range, unsigned preferred) {
  to->readable = to->writable = NULL;
  while (range.begin < range.end) {
    hs_span span = hs_spans_first(&from->valid, range);
    int64_t bytes = span.end - range.begin;
    unsigned places = without_broken(context, span.places);
    if (places & HS_ZEROS)
      places = HS_ZEROS;
    else if (places & preferred)
      places &= preferred;
    else
      places &= ~(places - 1);
    if (!keep_those_with_room(context, to, from, (hs_range){range.begin, span.end}, &places))
      return false;
    for (int i = 0; i < context->platform.count; i++)
      if ((places >> i & 1) && !transfer(context, HS_COPY, (place){to, i, offset},
                                         (place){from, i, range.begin}, bytes, NULL))
        return false;
    if (!change(context, to, (hs_range){offset, offset + bytes}, 0, places))
      return false;
    offset += bytes;
    range.begin = span.end;
  }
  return true;
}

bool hs_buffer_unshare(hs_context *context, hs_buffer **buffer, unsigned preferred,
                       const hs_range *doomed, int count) {
  hs_buffer *old = *buffer;
  if (!hs_buffer_is_shared(old))
    return true;
  hs_buffer *own = hs_buffer_new(context, old->bytes);
  if (!own)
    return false;
  own->used_by = old->used_by;
  own->datum = old->datum;
  bool is_copied = true;
  for (int i = 0; i <= count && is_copied; i++) {
    hs_range kept = {i > 0 ? doomed[i - 1].end : 0, i < count ? doomed[i].begin : old->bytes};
    is_copied = hs_buffer_copy(context, own, kept.begin, old, kept, preferred);
  }
  *buffer = own;
  hs_buffer_release(context, old);
  return is_copied;
}

bool hs_buffer_start_reduction(hs_context *context, hs_buffer *partial, int location,
                               const hs_array_use *use) {
  return transfer(context, HS_FILL, (place){partial, location, 0}, (place){0}, partial->bytes,
                  use) &&
         hs_buffer_overwrite(context, partial, location, (hs_range){0, partial->bytes});
}

bool hs_buffer_end_reduction(hs_context *context, hs_buffer *total, hs_buffer *partial,
                             const hs_array_use *use) {
  hs_range all = {0, partial->bytes};
  return hs_buffer_fetch(context, partial, HS_HOST, all) &&
         hs_buffer_fetch(context, total, HS_HOST, all) &&
         transfer(context, HS_COMBINE, (place){total, HS_HOST, 0}, (place){partial, HS_HOST, 0},
                  partial->bytes, use) &&
         hs_buffer_overwrite(context, total, HS_HOST, all);
}
