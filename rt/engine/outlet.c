#include "rt/engine/outlet.h"

#include "rt/engine/hatch.h"
#include "rt/engine/inputs.h"
#include "rt/engine/residency.h"

#include <string.h>

// The queue holds as many departures as the context has frames in flight, and more of small ones.
enum { SMALL_BYTES = 1 << 20, WRITER_SPIN = 5 * HS_MICROSECOND };

static hs_departure *departure_of(hs_outlet *outlet, int64_t ticket) {
  return &outlet->ring[ticket % HS_OUTLET_DEPTH];
}

static bool write_one(hs_outlet *outlet, const hs_departure *departure) {
  hs_context *context = outlet->context;
  const hs_sink *sink = outlet->sink;
  hs_fence_wait(&departure->ready, WRITER_SPIN);
  if (context->monitor.failed_launch <= departure->launch)
    return false;
  int64_t begin = hs_now();
  hs_outcome outcome =
      departure->is_plain
          ? sink->write_plain(sink->self, departure->data[0], (size_t)departure->count,
                              &outlet->error)
          : sink->write(sink->self, &departure->shape, departure->data, &outlet->error);
  if (outcome != HS_DONE)
    return false;
  hs_trace_add(&context->monitor,
               &(hs_trace_event){HS_TRACK_WRITER, "write", "write", "cpu", outlet->items_written,
                                 begin, hs_now(), departure->bytes});
  outlet->items_written += departure->count;
  return true;
}

// A departure with no items ends it.
static void *write_all(void *argument) {
  hs_outlet *outlet = argument;
  for (int64_t ticket = 1;; ticket++) {
    hs_mark_wait((hs_mark){&outlet->sent, ticket}, WRITER_SPIN);
    const hs_departure *departure = departure_of(outlet, ticket);
    if (departure->count == 0)
      return NULL;
    if (!outlet->has_stopped && !write_one(outlet, departure)) {
      outlet->has_stopped = true;
      // The host may be waiting for input that has no use any more.
      hs_inputs_cancel(outlet->inputs);
    }
    hs_timeline_advance(&outlet->written, ticket);
  }
}

bool hs_outlet_open(hs_outlet *outlet, hs_context *context, const hs_sink *sink,
                    const hs_inputs *inputs) {
  *outlet = (hs_outlet){.context = context, .sink = sink, .inputs = inputs};
  if (!sink)
    return true;
  outlet->has_writer = pthread_create(&outlet->writer, NULL, write_all, outlet) == 0;
  return outlet->has_writer || hs_context_out_of_memory(context);
}

static bool has_oldest_left(hs_outlet *outlet) {
  if (outlet->has_writer)
    return outlet->written.done > outlet->released;
  return !hs_fence_pending(&departure_of(outlet, outlet->released + 1)->ready);
}

static void release_oldest(hs_outlet *outlet) {
  hs_departure *departure = departure_of(outlet, ++outlet->released);
  if (outlet->has_writer) {
    hs_context_wait_for(outlet->context, (hs_mark){&outlet->written, outlet->released});
  } else {
    hs_context_wait(outlet->context, &departure->ready);
    outlet->items_written += departure->count;
  }
  for (int i = 0; i < HS_MAX_FILE_PARTS; i++)
    hs_buffer_release(outlet->context, departure->buffers[i]);
  outlet->bytes -= departure->bytes;
}

// Leaves room for one more.
static void make_room(hs_outlet *outlet) {
  int64_t depth = hs_context_depth(outlet->context);
  for (int64_t count = outlet->sent.done - outlet->released; count > 0; count--) {
    bool is_full = count == HS_OUTLET_DEPTH || (count >= depth && outlet->bytes > SMALL_BYTES);
    if (!is_full && !has_oldest_left(outlet))
      return;
    release_oldest(outlet);
  }
}

// Starts to bring a range of a buffer to the host, and says where it will be.
static bool fetch_part(hs_context *context, hs_departure *departure, hs_buffer *buffer,
                       hs_range range, hs_parcel_part *part) {
  part->buffer = hs_buffer_retain(buffer);
  part->data = context->empty->data;
  if (!buffer)
    return true;
  if (!hs_buffer_fetch(context, buffer, HS_HOST, range))
    return false;
  hs_plan_note_host_read(buffer->datum, (double)(range.end - range.begin) / (double)buffer->bytes,
                         false);
  hs_buffer_await(buffer, HS_HOST, range, false, &departure->ready);
  part->data = buffer->blocks[HS_HOST]->data + range.begin;
  departure->bytes += range.end - range.begin;
  return true;
}

// Takes one item with parts, or a run of plain ones, out of `fifo`.
static bool fetch_next(hs_context *context, hs_departure *departure, hs_fifo *fifo, int64_t most,
                       hs_parcel_part *parts) {
  bool is_fetched = true;
  departure->count = 1;
  if (fifo->part_count == 0) {
    hs_chunk chunk = *hs_fifo_chunks(fifo);
    int64_t size = fifo->item_bytes;
    departure->is_plain = true;
    departure->count = chunk.count = hs_smaller(chunk.count, most);
    is_fetched =
        fetch_part(context, departure, chunk.buffer,
                   (hs_range){chunk.offset * size, (chunk.offset + chunk.count) * size}, parts);
  }
  for (int i = 0; i < fifo->part_count && is_fetched; i++) {
    const hs_part *part = &hs_fifo_parts(fifo)[i];
    memcpy(parts[i].sizes, part->sizes, sizeof part->sizes);
    is_fetched = fetch_part(context, departure, part->buffer,
                            (hs_range){0, part->buffer ? part->buffer->bytes : 0}, &parts[i]);
  }
  hs_fifo_drop(context, fifo, departure->count);
  return is_fetched;
}

static bool fetch_for_sink(hs_context *context, hs_departure *departure, hs_fifo *fifo,
                           int64_t most) {
  hs_parcel_part parts[HS_MAX_FILE_PARTS] = {0};
  bool is_fetched = fetch_next(context, departure, fifo, most, parts);
  for (int i = 0; i < HS_MAX_FILE_PARTS; i++) {
    departure->buffers[i] = parts[i].buffer;
    departure->data[i] = parts[i].data;
    memcpy(departure->shape.sizes[i], parts[i].sizes, sizeof parts[i].sizes);
  }
  return is_fetched;
}

// The parcel holds the buffers, and the departure only bounds what is in flight.
static bool fetch_for_hatch(hs_context *context, hs_departure *departure, hs_fifo *fifo,
                            int64_t most) {
  hs_hatch *hatch = context->job->hatch;
  hs_parcel *parcel = hs_hatch_parcel(hatch);
  if (!parcel)
    return hs_context_out_of_memory(context);
  if (!fetch_next(context, departure, fifo, most, parcel->parts)) {
    hs_hatch_return(hatch, parcel);
    return false;
  }
  parcel->count = departure->count;
  parcel->launch = departure->launch;
  hs_fence_merge(&parcel->ready, &departure->ready);
  hs_hatch_give(hatch, parcel);
  return true;
}

static bool send_one(hs_outlet *outlet, hs_fifo *fifo, int64_t most) {
  hs_context *context = outlet->context;
  int64_t ticket = outlet->sent.done + 1;
  hs_departure *departure = departure_of(outlet, ticket);
  memset(departure, 0, offsetof(hs_departure, ready.marks));
  departure->launch = context->serial;
  hs_fence_merge(&departure->ready, &context->risk);
  bool is_sent =
      (context->job->hatch ? fetch_for_hatch : fetch_for_sink)(context, departure, fifo, most);
  outlet->bytes += departure->bytes;
  hs_timeline_advance(&outlet->sent, ticket);
  return is_sent;
}

bool hs_outlet_send(hs_outlet *outlet, hs_fifo *fifo, int64_t count) {
  for (int64_t kept = fifo->length - count; fifo->length > kept;) {
    bool is_sent = send_one(outlet, fifo, fifo->length - kept);
    make_room(outlet);
    if (!is_sent)
      return false;
  }
  return true;
}

void hs_outlet_close(hs_outlet *outlet) {
  while (outlet->released < outlet->sent.done)
    release_oldest(outlet);
  if (!outlet->has_writer)
    return;
  departure_of(outlet, outlet->released + 1)->count = 0;
  hs_timeline_advance(&outlet->sent, outlet->released + 1);
  pthread_join(outlet->writer, NULL);
}
