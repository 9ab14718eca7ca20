// A rank's range of a stream: which items it reads and keeps, and a source and sink that see to it.
#ifndef RT_RANKS_RANGE_H
#define RT_RANKS_RANGE_H

#include "rt/job.h"
#include "rt/ranks/world.h"

#define HS_TO_THE_END INT64_MAX

typedef struct hs_stream_range {
  int busy_ranks;         // the first so many have a range, and the rest have nothing to do
  int64_t skipped, given; // input items: those before what it reads, and the most that it reads
  int64_t dropped;        // its first output items, which are stale or another rank's
  int64_t first, kept;    // the place in the whole output of those that follow, and how many
  int64_t iterations;     // for its job
} hs_stream_range;

// The input items that must be counted to place the ranges. `iterations` is -i's, or -1.
int64_t hs_range_items_to_count(const hs_overlap *overlap, int64_t iterations);
hs_stream_range hs_range_of_rank(const hs_overlap *overlap, int64_t items, int64_t iterations,
                                 int rank, int size);

typedef struct hs_window {
  hs_source source; // for the job
  hs_sink sink;
  const hs_source *inner_source;
  const hs_sink *inner_sink;
  size_t item_bytes; // of the output
  int64_t to_read, to_drop, to_keep;
} hs_window;

// `source` has passed the skipped items. The window must stay where it is.
void hs_window_open(hs_window *window, const hs_stream_range *range, const hs_item_type *output,
                    const hs_source *source, const hs_sink *sink);

#endif
