// One of the program's inputs. A reader thread decodes it, a little ahead of the host, straight
// into the memory that devices upload from. For a benchmark it is instead recorded once and
// replayed, and in an embedded program it comes through the hatch.
#ifndef RT_ENGINE_INTAKE_H
#define RT_ENGINE_INTAKE_H

#include "rt/engine/channel.h"
#include "rt/engine/context.h"

// One item with parts, or a run of plain items.
typedef struct hs_arrival {
  hs_block *blocks[HS_MAX_FILE_PARTS]; // NULL for a part that is empty
  int64_t bytes[HS_MAX_FILE_PARTS];
  hs_shape shape;
  int64_t count;     // of items; 0 at the end of the input
  int64_t remaining; // the source's estimate of the items after these, or -1
} hs_arrival;

enum { HS_INTAKE_DEPTH = 32 };

typedef struct hs_intake {
  hs_context *context;
  const hs_source *source;
  const hs_item_type *type;
  hs_signal *news;     // told of each arrival
  int64_t chunk_items; // the most plain items to read at once
  int64_t items_taken, items_left;
  bool has_ended;

  // The reader's own, until it has sent the end.
  hs_block *spare;
  int64_t items_read;
  hs_error error;

  pthread_t reader;
  bool has_reader;
  atomic_bool is_stopping;
  hs_timeline sent, taken;
  hs_arrival ring[HS_INTAKE_DEPTH];

  hs_arrival *recording;
  int64_t recorded, replayed, passes;
} hs_intake;

void hs_intake_create(hs_intake *intake, hs_context *context, const hs_source *source,
                      const hs_item_type *type, int64_t chunk_items);
// Stops the reader, without waiting for more input.
void hs_intake_destroy(hs_intake *intake);

// Each of these returns false after recording a failure.
bool hs_intake_start_reader(hs_intake *intake, hs_signal *news);
bool hs_intake_record(hs_intake *intake);
// Starts a stream that is the recording, `passes` times over.
void hs_intake_replay(hs_intake *intake, int64_t passes);

// Whether `hs_intake_take` would return at once.
bool hs_intake_is_ready(hs_intake *intake);
// Waits until it would.
void hs_intake_wait(hs_intake *intake);
// Waits for items and adds them to `fifo`, or sets `has_ended`. `error` then says if it broke.
bool hs_intake_take(hs_intake *intake, hs_fifo *fifo);

#endif
