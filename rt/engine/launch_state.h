// The launch in hand, which launch.c issues and launch_notes.c describes to the planner.
#ifndef RT_ENGINE_LAUNCH_STATE_H
#define RT_ENGINE_LAUNCH_STATE_H

#include "rt/engine/context.h"

// One device's part of the launch in hand.
typedef struct share {
  int location;
  hs_rows *rows;            // of each stage
  hs_footprint *footprints; // of each array
  hs_buffer **buffers;      // that its command uses for each array; NULL if there is none
  // A device's internal arrays, kept from launch to launch. Its one compute queue orders them.
  hs_buffer **internals;
} share;

typedef struct launch {
  hs_context *context;
  const hs_segment *segment;
  const hs_array_argument *arrays;
  const hs_scalar *scalars;
  int repeats;
  int64_t extent;
  share *all; // the whole extent, as if it were one share
  hs_workload workload;
  hs_plan_entry *entry;
  hs_flight *flight;
  int carried; // an array that an earlier item left, if the workload has one
  int share_count;
  share *shares[HS_MAX_DEVICES];
} launch;

static inline hs_access access_of(const launch *self, int array) {
  return self->segment->arrays[array].access;
}

static inline int64_t bytes_of(const launch *self, int array) {
  return self->arrays[array].rows * self->arrays[array].row_bytes;
}

// NULL for an array that is internal or empty.
static inline hs_buffer *buffer_of(const launch *self, int array) {
  return access_of(self, array) == HS_INTERNAL || bytes_of(self, array) == 0
             ? NULL
             : *self->arrays[array].buffer;
}

static inline hs_range range_of(const launch *self, const share *part, int array, int index) {
  hs_rows rows = part->footprints[array].ranges[index];
  int64_t row_bytes = self->arrays[array].row_bytes;
  return (hs_range){rows.begin * row_bytes, rows.end * row_bytes};
}

// Fills in the workload, once `all` is covered.
void hs_launch_weigh(launch *self);
// Adds the item that it serves, and whether it uses what an earlier item left.
void hs_launch_follow_item(launch *self);
// Joins its entry with those that last used its arrays, if that pays.
void hs_launch_link_entries(launch *self);
// Notes where each array came from.
void hs_launch_note_traffic(launch *self);
// Notes whether its shares read rows that each other wrote for the item before.
void hs_launch_note_exchange(const launch *self);

#endif
