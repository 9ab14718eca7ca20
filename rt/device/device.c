#include "rt/device/device.h"

#include <stdlib.h>
#include <string.h>

void hs_block_note_change(hs_block *block, int64_t offset, int64_t bytes) {
  if (block->holds == 0)
    return;
  block->changed_begin = hs_smaller(block->changed_begin, offset);
  block->changed_end = hs_larger(block->changed_end, offset + bytes);
  block->version++;
}

int64_t hs_block_version(hs_block *block) {
  if (block->holds == 0) {
    block->changed_begin = INT64_MAX;
    block->changed_end = 0;
  }
  return block->version;
}

bool hs_block_has_changed(const hs_block *block, int64_t version, int64_t offset, int64_t bytes) {
  return block->version != version && offset < block->changed_end &&
         block->changed_begin < offset + bytes;
}

bool hs_task_prepare(hs_task *task, const hs_segment *segment, int repeats) {
  size_t scalar_slots = (size_t)segment->scalar_count * repeats + 1;
  size_t bytes = scalar_slots * sizeof *task->scalars +
                 segment->array_count * sizeof *task->arrays +
                 segment->stage_count * sizeof *task->rows;
  if (bytes > task->capacity) {
    free(task->scalars);
    task->scalars = calloc(1, bytes);
    task->capacity = task->scalars ? bytes : 0;
    if (!task->scalars)
      return false;
  }
  task->segment = segment;
  task->repeats = repeats;
  task->arrays = (hs_task_array *)(task->scalars + scalar_slots);
  task->rows = (hs_rows *)(task->arrays + segment->array_count);
  return true;
}

bool hs_task_may_fault(const hs_task *task) {
  const hs_segment *segment = task->segment;
  for (int i = 0; segment->may_fault && i < segment->stage_count; i++) {
    const hs_stage *stage = &segment->stages[i];
    hs_rows rows = task->rows[i];
    if (rows.begin < rows.end && !stage->never_faults &&
        !(stage->is_safe && stage->is_safe(task->scalars, (int32_t)rows.begin, (int32_t)rows.end)))
      return true;
  }
  return false;
}

void hs_device_free_tasks(hs_device *device) {
  for (int i = 0; i < HS_QUEUE_LENGTH; i++)
    free(device->queues[HS_COMPUTE].commands[i].task.scalars);
}

const char *hs_command_name(const hs_command *command) {
  static const char *const names[] = {[HS_FILL] = "fill",
                                      [HS_COPY] = "copy",
                                      [HS_COMBINE] = "combine",
                                      [HS_UPLOAD] = "upload",
                                      [HS_DOWNLOAD] = "download"};
  return command->kind == HS_RUN ? command->task.segment->name : names[command->kind];
}

hs_rows hs_rows_needed(const hs_segment *segment, int producer, const hs_footprint *footprints) {
  hs_rows hull = {INT64_MAX, 0};
  for (int i = 0; i < segment->array_count; i++) {
    const hs_array_use *use = &segment->arrays[i];
    const hs_footprint *footprint = &footprints[i];
    if (use->access == HS_INTERNAL && use->producer == producer && footprint->count > 0) {
      hull.begin = hs_smaller(hull.begin, footprint->ranges[0].begin);
      hull.end = hs_larger(hull.end, footprint->ranges[footprint->count - 1].end);
    }
  }
  return hull.begin < hull.end ? hull : (hs_rows){0, 0};
}

void hs_segment_cover(const hs_segment *segment, const hs_scalar *scalars, hs_rows share,
                      hs_rows *rows, hs_footprint *footprints) {
  memset(footprints, 0, segment->array_count * sizeof *footprints);
  int last = segment->stage_count - 1;
  for (int i = last; i >= 0; i--) {
    rows[i] = i == last ? share : hs_rows_needed(segment, i, footprints);
    if (rows[i].begin < rows[i].end)
      segment->stages[i].touch(scalars, (int32_t)rows[i].begin, (int32_t)rows[i].end, footprints);
  }
}
