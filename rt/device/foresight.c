#include "rt/device/foresight.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

void hs_foresight_free(hs_foresight *foresight) {
  free(foresight->stages);
  free(foresight->arrays);
  *foresight = (hs_foresight){0};
}

bool hs_foresight_begin(hs_foresight *foresight, const hs_task *task) {
  const hs_segment *segment = task->segment;
  if (segment->stage_count > foresight->stage_capacity ||
      segment->array_count > foresight->array_capacity) {
    int stages = (int)hs_larger(segment->stage_count, foresight->stage_capacity);
    int arrays = (int)hs_larger(segment->array_count, foresight->array_capacity);
    hs_foresight_free(foresight);
    foresight->stages = calloc(stages, sizeof *foresight->stages);
    foresight->arrays = calloc(arrays + 1, sizeof *foresight->arrays);
    if (!foresight->stages || !foresight->arrays)
      return false;
    foresight->stage_capacity = stages;
    foresight->array_capacity = arrays;
  }
  for (int i = 0; i < segment->array_count; i++)
    foresight->arrays[i].reached = (hs_rows){0};
  for (int i = 0; i < segment->stage_count; i++) {
    const hs_stage *stage = &segment->stages[i];
    foresight->stages[i].fetches_in_row =
        stage->measure(task->scalars).columns * stage->fetches / 1024;
  }
  return true;
}

// The next strip is taken to move on through an array as far as this one did.
static int64_t advance(hs_array_foresight *self, const hs_task_array *array,
                       const hs_footprint *footprint) {
  hs_rows rows = footprint->count == 1 ? footprint->ranges[0] : (hs_rows){0};
  self->reached =
      (hs_rows){hs_smaller(hs_larger(self->reached.end, rows.begin), rows.end), rows.end};
  int64_t count = hs_smaller(self->reached.end - self->reached.begin, array->rows - rows.end);
  self->ahead.address = (uintptr_t)array->block->data + rows.end * array->row_bytes;
  self->ahead.end = self->ahead.address + count * array->row_bytes;
  return count * array->row_bytes;
}

void hs_foresee(hs_foresight *foresight, const hs_task *task, const hs_footprint *footprints,
                const hs_rows *rows) {
  const hs_segment *segment = task->segment;
  int64_t fetches = 1;
  for (int i = 0; i < segment->stage_count; i++)
    fetches += foresight->stages[i].fetches_in_row * (rows[i].end - rows[i].begin);

  // The list ends at an address that exists: a fetch of 0 would walk the page tables each time.
  hs_lookahead *idle = &foresight->arrays[segment->array_count].ahead;
  *idle = (hs_lookahead){(uintptr_t)foresight, UINTPTR_MAX, 0, idle};
  const hs_lookahead *first = idle;
  int64_t bytes = 0;
  for (int i = segment->array_count - 1; i >= 0; i--) {
    hs_array_foresight *array = &foresight->arrays[i];
    if (segment->arrays[i].access == HS_INTERNAL || segment->arrays[i].access == HS_REDUCE)
      continue;
    int64_t more = advance(array, &task->arrays[i], &footprints[i]);
    bytes += more;
    array->ahead.next = first;
    first = more > 0 ? &array->ahead : first;
  }
  int64_t step = hs_smaller(hs_divide_up(bytes, fetches) + 1, CACHE_LINE);
  for (int i = 0; i < segment->array_count; i++)
    foresight->arrays[i].ahead.step = step;

  hs_lookahead place = *first;
  for (int i = 0; i < segment->stage_count; i++) {
    foresight->stages[i].ahead = place;
    for (int64_t row = rows[i].begin; row < rows[i].end; row++) {
      place.address += place.step * foresight->stages[i].fetches_in_row;
      place = place.address >= place.end ? *place.next : place;
    }
  }
}
