#include "rt/engine/hatch.h"

#include <stdlib.h>
#include <string.h>

// The caller may be this many parcels ahead of the host, and more if they are small.
enum { LEAST_LEAD = 2, MOST_LEAD = 32, LEAD_BYTES = 2 << 20 };

// ---- Lists ----

static int64_t bytes_of(const hs_hatch *hatch, const hs_parcel *parcel) {
  int64_t bytes = 0;
  for (int i = 0; i < hatch->part_room; i++)
    bytes += parcel->parts[i].bytes;
  return bytes;
}

static void append(const hs_hatch *hatch, hs_parcels *list, hs_parcel *parcel) {
  parcel->next = NULL;
  *(list->first ? &list->last->next : &list->first) = parcel;
  list->last = parcel;
  list->length++;
  list->bytes += bytes_of(hatch, parcel);
}

static void add(hs_hatch *hatch, hs_parcels *list, hs_parcel *parcel) {
  hs_latch_take(&hatch->latch);
  append(hatch, list, parcel);
  hs_latch_release(&hatch->latch);
}

static hs_parcel *remove_first(hs_hatch *hatch, hs_parcels *list) {
  hs_latch_take(&hatch->latch);
  hs_parcel *parcel = list->first;
  if (parcel) {
    list->first = parcel->next;
    list->length--;
    list->bytes -= bytes_of(hatch, parcel);
  }
  hs_latch_release(&hatch->latch);
  return parcel;
}

// ---- Parcels ----

hs_parcel *hs_hatch_parcel(hs_hatch *hatch) {
  size_t part_bytes = (size_t)hatch->part_room * sizeof(hs_parcel_part);
  hs_parcel *parcel = remove_first(hatch, &hatch->spare);
  parcel = parcel ? parcel : malloc(sizeof *parcel + part_bytes);
  if (parcel) {
    memset(parcel, 0, offsetof(hs_parcel, ready.marks));
    memset(parcel->parts, 0, part_bytes);
  }
  return parcel;
}

void hs_hatch_return(hs_hatch *hatch, hs_parcel *parcel) {
  bool has_references = false;
  for (hs_parcel_part *part = parcel->parts; part < parcel->parts + hatch->part_room; part++) {
    hs_pool_give(part->block);
    has_references |= part->buffer != NULL;
  }
  add(hatch, has_references ? &hatch->returned : &hatch->spare, parcel);
}

// Drops the references of the parcels that were returned.
static void collect(hs_hatch *hatch) {
  for (hs_parcel *parcel; (parcel = remove_first(hatch, &hatch->returned));) {
    for (int i = 0; i < hatch->part_room; i++)
      hs_buffer_release(hatch->context, parcel->parts[i].buffer);
    add(hatch, &hatch->spare, parcel);
  }
}

void hs_hatch_reset(hs_hatch *hatch) {
  for (hs_parcel *parcel; (parcel = remove_first(hatch, &hatch->inbound));)
    hs_hatch_return(hatch, parcel);
  for (hs_parcel *parcel; (parcel = remove_first(hatch, &hatch->outbound));)
    hs_hatch_return(hatch, parcel);
  collect(hatch);
  hatch->sent.done = 0;
  hatch->consumed.done = 0;
  hatch->taken = 0;
  hatch->given = 0;
  hatch->chunk_items = 0;
  hatch->starved_at = -1;
  hatch->is_closed = false;
  hatch->is_abandoned = false;
  hatch->has_warning = false;
}

void hs_hatch_destroy(hs_hatch *hatch) {
  hs_hatch_reset(hatch);
  for (hs_parcel *parcel; (parcel = remove_first(hatch, &hatch->spare));)
    free(parcel);
}

void hs_hatch_note_start(hs_hatch *hatch, int64_t chunk_items) {
  hatch->chunk_items = chunk_items;
  hs_signal_notify(&hatch->news, HS_EVERYONE);
}

void hs_hatch_warn(hs_hatch *hatch, const char *message) {
  if (!hatch->has_warning)
    snprintf(hatch->warning, sizeof hatch->warning, "%s", message);
  hatch->has_warning = true;
}

// ---- Input ----

bool hs_hatch_is_full(hs_hatch *hatch) {
  hs_latch_take(&hatch->latch);
  hs_parcels waiting = hatch->inbound;
  hs_latch_release(&hatch->latch);
  return waiting.length >= (waiting.bytes > LEAD_BYTES ? LEAST_LEAD : MOST_LEAD);
}

// No parcel stands for the end.
static bool send_input(hs_hatch *hatch, hs_parcel *parcel) {
  hs_latch_take(&hatch->latch);
  bool is_open = !hatch->is_closed;
  if (is_open && parcel)
    append(hatch, &hatch->inbound, parcel);
  if (!parcel)
    hatch->is_closed = true;
  hatch->sent.done += is_open;
  hs_latch_release(&hatch->latch);
  hs_signal_notify(&hatch->sent.signal, HS_EVERYONE);
  return is_open;
}

bool hs_hatch_put(hs_hatch *hatch, hs_parcel *parcel) {
  return send_input(hatch, parcel);
}

// What is still to come is bounded, so the host need no longer wait for the caller.
void hs_hatch_close(hs_hatch *hatch) {
  send_input(hatch, NULL);
  hatch->consumed.done = INT64_MAX / 2;
  hs_signal_notify(&hatch->consumed.signal, HS_EVERYONE);
}

bool hs_hatch_has_input(hs_hatch *hatch) {
  return hatch->sent.done > hatch->taken;
}

void hs_hatch_starve(hs_hatch *hatch) {
  collect(hatch);
  hatch->starved_at = hatch->taken;
  hs_signal_notify(&hatch->news, HS_EVERYONE);
  hs_context_wait_for(hatch->context, (hs_mark){&hatch->sent, hatch->taken + 1});
}

static bool unpack(hs_context *context, hs_parcel *parcel, hs_fifo *fifo) {
  hs_part *parts = fifo->part_count > 0 ? hs_fifo_extend(context, fifo, 1) : NULL;
  if (fifo->part_count > 0 && !parts)
    return false;
  for (int i = 0; i == 0 || i < fifo->part_count; i++) {
    hs_parcel_part *part = &parcel->parts[i];
    hs_buffer *buffer =
        part->block ? hs_buffer_wrap(context, part->block, part->bytes, false) : NULL;
    bool is_lost = part->block && !buffer;
    part->block = NULL;
    if (is_lost)
      return false;
    if (!parts)
      return hs_fifo_append(context, fifo, (hs_chunk){buffer, 0, parcel->count});
    parts[i].buffer = buffer;
    memcpy(parts[i].sizes, part->sizes, sizeof part->sizes);
  }
  return true;
}

bool hs_hatch_take(hs_hatch *hatch, hs_fifo *fifo, int64_t *count) {
  collect(hatch);
  hs_parcel *parcel = remove_first(hatch, &hatch->inbound);
  hatch->taken++;
  *count = parcel ? parcel->count : 0;
  if (!parcel)
    return true;
  hs_signal_notify(&hatch->news, HS_EVERYONE);
  bool is_unpacked = unpack(hatch->context, parcel, fifo);
  hs_hatch_return(hatch, parcel);
  return is_unpacked;
}

// ---- Output ----

void hs_hatch_give(hs_hatch *hatch, hs_parcel *parcel) {
  add(hatch, &hatch->outbound, parcel);
  hs_signal_notify(&hatch->news, HS_EVERYONE);
  int64_t due = ++hatch->given - hs_context_depth(hatch->context);
  if (hatch->most_ahead > 0 && due > hatch->most_ahead)
    hs_context_wait_for(hatch->context, (hs_mark){&hatch->consumed, due - hatch->most_ahead});
  collect(hatch);
}

hs_parcel *hs_hatch_oldest(hs_hatch *hatch) {
  hs_latch_take(&hatch->latch);
  hs_parcel *parcel = hatch->outbound.first;
  hs_latch_release(&hatch->latch);
  return parcel;
}

void hs_hatch_remove_oldest(hs_hatch *hatch) {
  remove_first(hatch, &hatch->outbound);
  hatch->consumed.done++;
  hs_signal_notify(&hatch->consumed.signal, HS_EVERYONE);
}
