// Runs rows of a task on one CPU thread. A segment of several stages goes in strips of a few rows,
// and its internal arrays exist only as line buffers, small enough to stay in the cache.
#ifndef RT_DEVICE_STRIPS_H
#define RT_DEVICE_STRIPS_H

#include "rt/device/foresight.h"

// One thread's working memory, kept from task to task. It starts zeroed.
typedef struct hs_strips {
  const hs_task *task;
  int64_t height; // of a strip, in rows of the last stage
  int array_capacity, stage_capacity;
  hs_view *views;
  hs_footprint *footprints;
  hs_rows *wanted;            // for each stage: what it computes in this strip
  struct hs_scratch *scratch; // for each array: its line buffer, or its private reduction
  struct hs_window *windows;  // for each stage
  hs_foresight foresight;
} hs_strips;

enum { HS_STRIPS_OUT_OF_MEMORY = -1 };

// What each band of a task recomputes, in rows of the last stage, roughly. It uses `strips`, which
// must not be running another task, as working memory.
int64_t hs_strips_halo(hs_strips *strips, const hs_task *task);

// False if memory ran out.
bool hs_strips_begin(hs_strips *strips, const hs_task *task);
// Returns 0, a fault's site, or HS_STRIPS_OUT_OF_MEMORY.
int hs_strips_run(hs_strips *strips, hs_rows band);
// Combines this thread's reductions into the task's arrays. One thread at a time may do so.
void hs_strips_merge(hs_strips *strips);
void hs_strips_free(hs_strips *strips);

// Gives what `hs_strips_run` returned, if not 0, to the monitor.
void hs_strips_report(hs_monitor *monitor, int64_t launch, int64_t row, int outcome);

#endif
