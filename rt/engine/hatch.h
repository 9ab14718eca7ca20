// The way in and out for a program that is embedded in another. The caller's threads and the host
// thread hand each other whole blocks, so nothing is copied, and no reader or writer stands
// between.
#ifndef RT_ENGINE_HATCH_H
#define RT_ENGINE_HATCH_H

#include "rt/engine/channel.h"
#include "rt/engine/context.h"

typedef struct hs_parcel_part {
  hs_block *block;   // of input, until the host takes it
  hs_buffer *buffer; // of output: a reference, which only the host may drop
  unsigned char *data;
  int64_t bytes;
  int32_t sizes[HS_MAX_RANK];
} hs_parcel_part;

// One item with parts, or a run of plain items in one part.
typedef struct hs_parcel {
  struct hs_parcel *next;
  int64_t count;  // of items
  uint64_t loan;  // its number, while the caller holds it
  int64_t launch; // of output: the latest that it may depend on
  hs_fence ready; // likewise: passed when its data is there
  hs_parcel_part parts[];
} hs_parcel;

typedef struct hs_parcels {
  hs_parcel *first, *last;
  int64_t length, bytes;
} hs_parcels;

typedef struct hs_hatch {
  hs_context *context;
  int part_room;      // in every parcel
  int64_t most_ahead; // finished parcels that may wait before the host does; 0 for any number
  hs_signal news;     // for the caller's threads, of any change below

  hs_latch latch; // guards the lists
  hs_parcels inbound, outbound, returned, spare;
  hs_timeline sent;     // parcels of input, and one more for its end
  hs_timeline consumed; // parcels that have left `outbound`
  int64_t taken, given; // the host's counts of the same

  _Atomic int64_t chunk_items; // the plain items that the host likes in a parcel; 0 until it starts
  _Atomic int64_t starved_at;  // `sent`, when the host last had nothing to do without more
  atomic_bool is_closed;       // no more input comes, and sources stop
  atomic_bool is_abandoned;    // no more output is wanted
  char warning[sizeof(hs_error)];
  atomic_bool has_warning;
} hs_hatch;

// ---- For any thread ----

// An empty parcel. NULL if memory ran out.
hs_parcel *hs_hatch_parcel(hs_hatch *hatch);
// Takes back a parcel of either kind, with whatever it holds.
void hs_hatch_return(hs_hatch *hatch, hs_parcel *parcel);

// Whether enough input waits to keep the host busy.
bool hs_hatch_is_full(hs_hatch *hatch);
// False, and the parcel stays the caller's, if the input is closed.
bool hs_hatch_put(hs_hatch *hatch, hs_parcel *parcel);
void hs_hatch_close(hs_hatch *hatch);

// The oldest parcel of output, which may not be ready yet; or NULL.
hs_parcel *hs_hatch_oldest(hs_hatch *hatch);
// Makes that one the caller's.
void hs_hatch_remove_oldest(hs_hatch *hatch);

// ---- For the host thread, or for anyone while no job runs ----

// Returns what is queued, and prepares for a job.
void hs_hatch_reset(hs_hatch *hatch);
// Every parcel that the caller held must have been returned.
void hs_hatch_destroy(hs_hatch *hatch);

void hs_hatch_note_start(hs_hatch *hatch, int64_t chunk_items);
// Keeps the first of a job's warnings.
void hs_hatch_warn(hs_hatch *hatch, const char *message);

bool hs_hatch_has_input(hs_hatch *hatch);
// Tells the caller that nothing can move without input, and waits for some.
void hs_hatch_starve(hs_hatch *hatch);
// Adds the next parcel's items to `fifo`, and gives their number, which is 0 at the input's end.
// False after recording a failure.
bool hs_hatch_take(hs_hatch *hatch, hs_fifo *fifo, int64_t *count);
// Queues a parcel of output, and waits while too many are queued.
void hs_hatch_give(hs_hatch *hatch, hs_parcel *parcel);

#endif
