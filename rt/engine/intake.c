#include "rt/engine/intake.h"

#include "rt/engine/hatch.h"

#include <stdlib.h>
#include <string.h>

// The reader stays at least this many arrivals ahead, and more if they are small.
enum { LEAST_LEAD = 2, LEAD_BYTES = 2 << 20 };

static int64_t bytes_of(const hs_arrival *arrival) {
  return arrival->bytes[0] + arrival->bytes[1] + arrival->bytes[2];
}

static void discard(hs_arrival *arrival) {
  for (int i = 0; i < HS_MAX_FILE_PARTS; i++)
    hs_pool_give(arrival->blocks[i]);
  *arrival = (hs_arrival){0};
}

static hs_block *take_block(hs_intake *intake, int64_t bytes) {
  hs_block *block = hs_context_host_block(intake->context, bytes, false);
  if (!block)
    hs_fail(&intake->error, HS_FAILED, "out of memory for an item of input");
  return block;
}

static void read_parts(hs_intake *intake, hs_arrival *arrival) {
  const hs_source *source = intake->source;
  const hs_item_type *type = intake->type;
  bool is_yuv = type->kind == HS_ITEM_YUV;
  if (source->next(source->self, &arrival->shape, &intake->error) != HS_DONE)
    return;
  void *parts[HS_MAX_FILE_PARTS] = {0};
  for (int i = 0; i < (is_yuv ? HS_MAX_FILE_PARTS : 1); i++) {
    int64_t bytes = (int64_t)type->bytes;
    for (int axis = 0; axis < (is_yuv ? 2 : type->rank); axis++)
      if (__builtin_mul_overflow(bytes, arrival->shape.sizes[i][axis], &bytes))
        bytes = INT64_MAX;
    arrival->bytes[i] = bytes;
    arrival->blocks[i] = bytes > 0 ? take_block(intake, bytes) : NULL;
    if (bytes > 0 && !arrival->blocks[i])
      return;
    parts[i] = (bytes > 0 ? arrival->blocks[i] : intake->context->empty)->data;
  }
  arrival->count = source->read(source->self, parts, &intake->error) == HS_DONE;
}

static void read_plain(hs_intake *intake, hs_arrival *arrival) {
  const hs_source *source = intake->source;
  int64_t size = (int64_t)intake->type->bytes;
  if (!intake->spare)
    intake->spare = take_block(intake, intake->chunk_items * size);
  size_t count = 0;
  hs_outcome outcome = intake->spare ? HS_DONE : HS_BROKE;
  while (outcome == HS_DONE && count == 0)
    outcome = source->read_plain(source->self, intake->spare->data, (size_t)intake->chunk_items,
                                 &count, &intake->error);
  if (count == 0)
    return;
  arrival->bytes[0] = (int64_t)count * size;
  if (4 * (int64_t)count >= intake->chunk_items) {
    arrival->blocks[0] = intake->spare;
    intake->spare = NULL;
  } else {
    // A trickle must not tie up a large block for each few items.
    arrival->blocks[0] = take_block(intake, arrival->bytes[0]);
    if (!arrival->blocks[0])
      return;
    memcpy(arrival->blocks[0]->data, intake->spare->data, (size_t)arrival->bytes[0]);
  }
  arrival->count = (int64_t)count;
}

static hs_arrival read_next(hs_intake *intake) {
  hs_context *context = intake->context;
  const hs_source *source = intake->source;
  hs_arrival arrival = {0};
  int64_t begin = hs_now();
  if (intake->error.status != HS_OK)
    return arrival;
  if (intake->type->kind == HS_ITEM_PLAIN)
    read_plain(intake, &arrival);
  else
    read_parts(intake, &arrival);
  if (arrival.count == 0) {
    discard(&arrival);
    return arrival;
  }
  arrival.remaining = source->remaining ? source->remaining(source->self) : -1;
  hs_trace_add(&context->monitor,
               &(hs_trace_event){HS_TRACK_READER, "read", "read", "cpu", intake->items_read, begin,
                                 hs_now(), bytes_of(&arrival)});
  intake->items_read += arrival.count;
  return arrival;
}

static void *read_all(void *argument) {
  hs_intake *intake = argument;
  int64_t lead = LEAST_LEAD;
  for (int64_t ticket = 1;; ticket++) {
    hs_mark_wait((hs_mark){&intake->taken, hs_larger(ticket - lead, 0)}, 0);
    if (intake->is_stopping)
      return NULL;
    hs_arrival arrival = intake->ring[ticket % HS_INTAKE_DEPTH] = read_next(intake);
    hs_timeline_advance(&intake->sent, ticket);
    hs_signal_notify(intake->news, HS_EVERYONE);
    if (arrival.count == 0)
      return NULL;
    lead = hs_smaller(LEAST_LEAD + LEAD_BYTES / (bytes_of(&arrival) + 1), HS_INTAKE_DEPTH);
  }
}

void hs_intake_create(hs_intake *intake, hs_context *context, const hs_source *source,
                      const hs_item_type *type, int64_t chunk_items) {
  *intake = (hs_intake){.context = context,
                        .source = source,
                        .type = type,
                        .chunk_items = chunk_items,
                        .items_left = -1};
}

bool hs_intake_start_reader(hs_intake *intake, hs_signal *news) {
  intake->news = news;
  intake->has_reader = pthread_create(&intake->reader, NULL, read_all, intake) == 0;
  return intake->has_reader || hs_context_out_of_memory(intake->context);
}

bool hs_intake_record(hs_intake *intake) {
  int64_t capacity = 0;
  for (hs_arrival next = read_next(intake); next.count > 0; next = read_next(intake)) {
    if (intake->recorded == capacity) {
      capacity = 2 * capacity + 16;
      hs_arrival *larger = realloc(intake->recording, (size_t)capacity * sizeof *larger);
      if (!larger) {
        discard(&next);
        return hs_context_out_of_memory(intake->context);
      }
      intake->recording = larger;
    }
    intake->recording[intake->recorded++] = next;
  }
  return intake->error.status == HS_OK || hs_context_fail(intake->context, &intake->error);
}

void hs_intake_replay(hs_intake *intake, int64_t passes) {
  intake->passes = passes;
  intake->replayed = intake->items_taken = 0;
  intake->has_ended = false;
}

void hs_intake_destroy(hs_intake *intake) {
  if (intake->has_reader) {
    const hs_source *source = intake->source;
    int64_t taken = intake->taken.done;
    intake->is_stopping = true;
    hs_timeline_advance(&intake->taken, INT64_MAX);
    if (!intake->has_ended)
      source->cancel(source->self);
    pthread_join(intake->reader, NULL);
    while (taken < intake->sent.done)
      discard(&intake->ring[++taken % HS_INTAKE_DEPTH]);
  }
  for (int64_t i = 0; i < intake->recorded; i++)
    discard(&intake->recording[i]);
  free(intake->recording);
  hs_pool_give(intake->spare);
}

bool hs_intake_is_ready(hs_intake *intake) {
  if (intake->context->job->hatch)
    return hs_hatch_has_input(intake->context->job->hatch);
  return !intake->has_reader || intake->sent.done > intake->taken.done;
}

void hs_intake_wait(hs_intake *intake) {
  if (intake->context->job->hatch)
    hs_hatch_starve(intake->context->job->hatch);
  else if (intake->has_reader)
    hs_context_wait_for(intake->context, (hs_mark){&intake->sent, intake->taken.done + 1});
}

static hs_arrival next_arrival(hs_intake *intake) {
  if (!intake->has_reader) {
    if (intake->recorded == 0 || intake->replayed / intake->recorded >= intake->passes)
      return (hs_arrival){0};
    return intake->recording[intake->replayed++ % intake->recorded];
  }
  int64_t ticket = intake->taken.done + 1;
  hs_intake_wait(intake);
  hs_arrival arrival = intake->ring[ticket % HS_INTAKE_DEPTH];
  hs_timeline_advance(&intake->taken, ticket);
  return arrival;
}

static bool take_from_hatch(hs_intake *intake, hs_fifo *fifo) {
  int64_t count = 0;
  bool is_taken = hs_hatch_take(intake->context->job->hatch, fifo, &count);
  intake->has_ended = count == 0;
  intake->items_taken += count;
  return is_taken;
}

bool hs_intake_take(hs_intake *intake, hs_fifo *fifo) {
  hs_context *context = intake->context;
  if (context->job->hatch)
    return take_from_hatch(intake, fifo);
  hs_arrival arrival = next_arrival(intake);
  intake->has_ended = arrival.count == 0;
  if (intake->has_ended)
    return true;
  intake->items_taken += arrival.count;
  intake->items_left = arrival.remaining;
  // Each pass over a recording gets new buffers, so nothing of it stays valid on a device.
  hs_buffer *buffers[HS_MAX_FILE_PARTS] = {0};
  bool is_taken = true;
  for (int i = 0; i < HS_MAX_FILE_PARTS && (i == 0 || i < fifo->part_count); i++) {
    if (arrival.blocks[i])
      buffers[i] =
          hs_buffer_wrap(context, arrival.blocks[i], arrival.bytes[i], !intake->has_reader);
    is_taken &= buffers[i] || !arrival.blocks[i];
  }
  if (fifo->part_count == 0)
    return is_taken && hs_fifo_append(context, fifo, (hs_chunk){buffers[0], 0, arrival.count});
  hs_part *parts = is_taken ? hs_fifo_extend(context, fifo, 1) : NULL;
  for (int i = 0; i < HS_MAX_FILE_PARTS && i < fifo->part_count; i++) {
    if (parts) {
      parts[i].buffer = buffers[i];
      memcpy(parts[i].sizes, arrival.shape.sizes[i], sizeof parts[i].sizes);
    } else {
      hs_buffer_release(context, buffers[i]);
    }
  }
  return parts != NULL;
}
