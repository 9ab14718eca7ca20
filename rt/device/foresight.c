#include "rt/device/foresight.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

void hs_foresight_free(hs_foresight *foresight) {
  free(foresight->stages);
  free(foresight->reached);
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
    foresight->reached = calloc(arrays, sizeof *foresight->reached);
    if (!foresight->stages || !foresight->reached)
      return false;
    foresight->stage_capacity = stages;
    foresight->array_capacity = arrays;
  }
  for (int i = 0; i < segment->array_count; i++)
    foresight->reached[i] = (hs_rows){0};
  for (int i = 0; i < segment->stage_count; i++) {
    const hs_stage *stage = &segment->stages[i];
    foresight->stages[i].vectors_in_row =
        hs_divide_up(stage->measure(task->scalars).columns, hs_larger(stage->lanes, 1));
  }
  return true;
}

// The next strip is taken to move on through an array as far as this one did.
static int64_t advance(hs_rows *reached, const hs_footprint *footprint) {
  hs_rows rows = footprint->count == 1 ? footprint->ranges[0] : (hs_rows){0};
  *reached = (hs_rows){hs_smaller(hs_larger(reached->end, rows.begin), rows.end), rows.end};
  return reached->end - reached->begin;
}

void hs_foresee(hs_foresight *foresight, const hs_task *task, const hs_footprint *footprints,
                const hs_rows *rows) {
  const hs_segment *segment = task->segment;
  int64_t bytes_left = 0;
  for (int i = 0; i < segment->array_count; i++)
    if (segment->arrays[i].access != HS_INTERNAL && segment->arrays[i].access != HS_REDUCE)
      bytes_left += advance(&foresight->reached[i], &footprints[i]) * task->arrays[i].row_bytes;

  // Each array gets some of the stages, by its share of the bytes.
  int stage = 0;
  for (int i = 0; i < segment->array_count && stage < segment->stage_count; i++) {
    const hs_task_array *array = &task->arrays[i];
    hs_rows reached = foresight->reached[i];
    int64_t bytes = (reached.end - reached.begin) * array->row_bytes;
    if (bytes == 0)
      continue;
    int64_t takers =
        hs_larger((segment->stage_count - stage) * bytes / hs_larger(bytes_left, 1), 1);
    bytes_left -= bytes;
    uintptr_t address = (uintptr_t)array->block->data + reached.end * array->row_bytes;
    for (int64_t taker = 0; taker < takers; taker++, stage++, address += bytes / takers) {
      hs_stage_foresight *own = &foresight->stages[stage];
      int64_t vectors = hs_larger(own->vectors_in_row * (rows[stage].end - rows[stage].begin), 1);
      own->ahead =
          (hs_lookahead){address, hs_smaller(hs_divide_up(bytes / takers, vectors), CACHE_LINE)};
    }
  }
  // A prefetch of address 0 would walk the page tables each time.
  for (; stage < segment->stage_count; stage++)
    foresight->stages[stage].ahead = (hs_lookahead){(uintptr_t)foresight, 0};
}
