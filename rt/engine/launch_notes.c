// What the planner is told of a launch.
#include "rt/engine/launch_state.h"

#include <math.h>

enum { CARRIED_BYTES = 64 * 1024, CARRIED_ITEMS = 8 };

static double footprint_bytes(const launch *self, int array) {
  int64_t bytes = 0;
  for (int i = 0; i < self->all->footprints[array].count; i++) {
    hs_range range = range_of(self, self->all, array, i);
    bytes += range.end - range.begin;
  }
  return (double)bytes;
}

void hs_launch_weigh(launch *self) {
  const hs_segment *segment = self->segment;
  hs_workload *workload = &self->workload;
  workload->segment = segment;
  workload->scalars = self->scalars;
  workload->arrays = self->arrays;
  workload->rows = self->all->rows;
  workload->repeats = self->repeats;
  workload->round = self->context->round;
  workload->operations = 1;
  for (int i = 0; i < segment->stage_count; i++) {
    const hs_stage *stage = &segment->stages[i];
    double rows = (double)(self->all->rows[i].end - self->all->rows[i].begin);
    double operations = self->repeats * rows * fmax(stage->measure(self->scalars).operations, 1);
    workload->operations += operations;
    workload->instructions += operations / (double)hs_larger(stage->lanes, 1);
  }
  for (int i = 0; i < segment->array_count; i++) {
    if (access_of(self, i) != HS_WRITE)
      workload->read_bytes += footprint_bytes(self, i);
    if (access_of(self, i) != HS_READ)
      workload->written_bytes += footprint_bytes(self, i);
  }
}

void hs_launch_link_entries(launch *self) {
  for (int i = 0; i < self->segment->array_count; i++) {
    hs_buffer *buffer = buffer_of(self, i);
    if (!buffer)
      continue;
    if (self->entry && buffer->used_by && buffer->used_by != self->entry)
      hs_plan_link(self->context->plan, self->entry, buffer->used_by, footprint_bytes(self, i));
    buffer->used_by = self->entry;
  }
}

// Zeros come from nowhere.
void hs_launch_note_traffic(launch *self) {
  for (int i = 0; i < self->segment->array_count; i++) {
    hs_buffer *buffer = buffer_of(self, i);
    hs_access access = access_of(self, i);
    if (!buffer)
      continue;
    double bytes = footprint_bytes(self, i);
    if (access != HS_WRITE && !self->entry)
      hs_plan_note_host_read(buffer->datum, bytes / (double)buffer->bytes, false);
    else if (access != HS_WRITE && (buffer->datum || !hs_buffer_is_blank(buffer)))
      buffer->datum = hs_plan_note_read(self->entry, i, buffer->datum, bytes);
    if (access != HS_READ)
      buffer->datum = self->entry ? hs_plan_note_write(self->entry, i, bytes) : NULL;
  }
}

// A table that is read for ever soon is on every device, so only recent data counts as carried.
void hs_launch_follow_item(launch *self) {
  hs_context *context = self->context;
  int64_t item = self->workload.item = context->item;
  if (item == 0 || context->platform.count == 1)
    return;
  if (item > context->newest_item)
    hs_context_count_backlog(context, self->workload.backlog);
  context->newest_item = hs_larger(context->newest_item, item);
  for (int i = 0; i < self->segment->array_count; i++) {
    hs_buffer *buffer = buffer_of(self, i);
    if (!buffer)
      continue;
    if (buffer->item > 0 && buffer->item != item && buffer->item + CARRIED_ITEMS >= item &&
        buffer->bytes >= CARRIED_BYTES && access_of(self, i) != HS_WRITE) {
      self->workload.carries = true;
      self->carried = i;
    }
    buffer->item = buffer->item > 0 ? buffer->item : item;
  }
}

void hs_launch_note_exchange(const launch *self) {
  if (!self->workload.carries || self->share_count < 2 || !self->entry)
    return;
  const hs_footprint *upper = &self->shares[0]->footprints[self->carried];
  const hs_footprint *lower = &self->shares[1]->footprints[self->carried];
  if (upper->count && lower->count && upper->ranges[upper->count - 1].end > lower->ranges[0].begin)
    hs_plan_note_exchange(self->entry);
}
