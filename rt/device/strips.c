#include "rt/device/strips.h"

#include "rt/device/reduction.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
  STRIP_BYTES = 32 * 1024, // of all line buffers together, halos aside
  // Each strip costs a walk through the footprints, so wide images go beyond that, into L2.
  WIDE_STRIP_BYTES = 256 * 1024,
  GOOD_STRIP_ROWS = 12,
  FEWEST_STRIP_ROWS = 4,
  REPEATED_BYTES = 4 << 20, // that all the repeats of a series go over before they move on
  REPEATED_ROWS_PER_HALO_ROW = 8,
  VECTOR_ROWS = 64 // a one-dimensional stage has its lanes along the split axis
};

typedef struct hs_scratch {
  unsigned char *allocation;
  int64_t capacity;
} hs_scratch;

// The rows that a stage's line buffers hold. Those of a two-dimensional stage are rings. Those of
// a one-dimensional stage slide, because one vector may span several rows.
typedef struct hs_window {
  int64_t capacity; // in rows
  int64_t first;    // the row at the start of a sliding buffer
  hs_rows valid;
} hs_window;

static unsigned char *reserve(hs_scratch *scratch, int64_t bytes) {
  if (!scratch->allocation || bytes > scratch->capacity) {
    free(scratch->allocation);
    scratch->capacity = hs_divide_up(bytes, 64) * 64;
    scratch->allocation = aligned_alloc(64, (size_t)scratch->capacity + 2 * HS_SLACK);
  }
  return scratch->allocation ? scratch->allocation + HS_SLACK : NULL;
}

void hs_strips_free(hs_strips *strips) {
  for (int i = 0; i < strips->array_capacity; i++)
    free(strips->scratch[i].allocation);
  free(strips->scratch);
  free(strips->views);
  free(strips->footprints);
  free(strips->windows);
  free(strips->wanted);
  hs_foresight_free(&strips->foresight);
  *strips = (hs_strips){0};
}

static bool make_room(hs_strips *strips, const hs_segment *segment) {
  if (segment->array_count <= strips->array_capacity &&
      segment->stage_count <= strips->stage_capacity)
    return true;
  int arrays = (int)hs_larger(segment->array_count + 1, strips->array_capacity);
  int stages = (int)hs_larger(segment->stage_count, strips->stage_capacity);
  hs_strips_free(strips);
  strips->views = calloc(arrays, sizeof *strips->views);
  strips->footprints = calloc(arrays, sizeof *strips->footprints);
  strips->scratch = calloc(arrays, sizeof *strips->scratch);
  strips->windows = calloc(stages, sizeof *strips->windows);
  strips->wanted = calloc(stages, sizeof *strips->wanted);
  if (!strips->wanted || !strips->views || !strips->footprints || !strips->scratch ||
      !strips->windows)
    return false;
  strips->array_capacity = arrays;
  strips->stage_capacity = stages;
  return true;
}

int64_t hs_strips_halo(hs_strips *strips, const hs_task *task) {
  const hs_segment *segment = task->segment;
  int last = segment->stage_count - 1;
  if (last == 0 || !make_room(strips, segment))
    return 0;
  hs_rows share = task->rows[last];
  int64_t middle = (share.begin + share.end) / 2;
  hs_segment_cover(segment, task->scalars, (hs_rows){middle, middle + 1}, strips->wanted,
                   strips->footprints);
  int64_t widest = 1;
  for (int i = 0; i < last; i++) {
    int64_t for_one = strips->wanted[i].end - strips->wanted[i].begin;
    int64_t for_all = hs_larger(task->rows[i].end - task->rows[i].begin, 1);
    widest = hs_larger(widest, hs_divide_up(for_one * (share.end - share.begin), for_all));
  }
  return widest - 1;
}

static int64_t choose_height(const hs_task *task) {
  const hs_segment *segment = task->segment;
  int last = segment->stage_count - 1;
  double bytes = 1;
  for (int i = 0; i < segment->array_count; i++) {
    if (segment->arrays[i].access == HS_INTERNAL) {
      hs_rows rows = task->rows[segment->arrays[i].producer];
      bytes += (double)(rows.end - rows.begin) * (double)task->arrays[i].row_bytes;
    }
  }
  int64_t share = task->rows[last].end - task->rows[last].begin;
  int64_t height = (int64_t)((double)share * STRIP_BYTES / bytes);
  int64_t affordable = (int64_t)((double)share * WIDE_STRIP_BYTES / bytes);
  if (last == 0)
    return GOOD_STRIP_ROWS;
  if (segment->stages[last].dimensions == 2)
    return hs_larger(hs_larger(height, FEWEST_STRIP_ROWS), hs_smaller(affordable, GOOD_STRIP_ROWS));
  int64_t unit = height >= 4 * VECTOR_ROWS ? 4 * VECTOR_ROWS : VECTOR_ROWS;
  return hs_larger(height / unit, 1) * unit;
}

static bool goes_in_strips(const hs_segment *segment) {
  return segment->stage_count > 1 || segment->stages->fetches > 0;
}

bool hs_strips_begin(hs_strips *strips, const hs_task *task) {
  const hs_segment *segment = task->segment;
  if (!make_room(strips, segment))
    return false;
  strips->task = task;
  for (int i = 0; i < segment->array_count; i++) {
    const hs_array_use *use = &segment->arrays[i];
    const hs_task_array *array = &task->arrays[i];
    hs_view *view = &strips->views[i];
    view->row_mask = -1;
    if (use->access != HS_INTERNAL && use->access != HS_REDUCE) {
      view->data = array->block->data;
      continue;
    }
    int64_t bytes = use->access == HS_REDUCE ? array->rows * array->row_bytes : 0;
    view->data = reserve(&strips->scratch[i], bytes);
    if (!view->data)
      return false;
    if (use->access == HS_REDUCE)
      hs_reduction_fill(use, view->data, bytes);
  }
  if (goes_in_strips(segment)) {
    memset(strips->windows, 0, segment->stage_count * sizeof *strips->windows);
    strips->height = choose_height(task);
    return hs_foresight_begin(&strips->foresight, task);
  }
  return true;
}

static bool is_produced_by(const hs_array_use *use, int stage) {
  return use->access == HS_INTERNAL && use->producer == stage;
}

// Empties a stage's line buffers and makes them hold at least `rows`.
static bool grow(hs_strips *strips, int stage, int64_t rows) {
  const hs_task *task = strips->task;
  bool is_ring = task->segment->stages[stage].dimensions == 2;
  int64_t capacity = is_ring ? 2 : rows + rows / 4;
  while (capacity < rows)
    capacity *= 2;
  strips->windows[stage] = (hs_window){.capacity = capacity};
  for (int i = 0; i < task->segment->array_count; i++) {
    if (!is_produced_by(&task->segment->arrays[i], stage))
      continue;
    const hs_array_use *use = &task->segment->arrays[i];
    int64_t row_bytes = task->arrays[i].row_bytes;
    int64_t pitch = use->is_padded ? hs_row_pitch(row_bytes, use->margin) : row_bytes;
    unsigned char *data = reserve(&strips->scratch[i], capacity * pitch);
    if (!data)
      return false;
    strips->views[i] =
        (hs_view){.data = data + use->margin, .row_mask = is_ring ? (int32_t)(capacity - 1) : -1};
  }
  return true;
}

// Moves a sliding window so that it starts at `first`, keeping the valid rows from there on.
static void slide(hs_strips *strips, int stage, int64_t first) {
  const hs_task *task = strips->task;
  hs_window *window = &strips->windows[stage];
  int64_t kept = window->valid.end - first;
  for (int i = 0; i < task->segment->array_count; i++) {
    if (!is_produced_by(&task->segment->arrays[i], stage))
      continue;
    int64_t row_bytes = task->arrays[i].row_bytes;
    assert(strips->scratch[i].allocation);
    unsigned char *start = strips->scratch[i].allocation + HS_SLACK;
    if (kept > 0)
      memmove(start, start + (first - window->first) * row_bytes, (size_t)(kept * row_bytes));
    strips->views[i].data = start - first * row_bytes;
  }
  window->first = window->valid.begin = first;
}

// Works out which of the `needed` rows a stage must compute, and makes room for them.
static bool advance(hs_strips *strips, int stage, hs_rows needed) {
  hs_window *window = &strips->windows[stage];
  if (needed.end - needed.begin > window->capacity &&
      !grow(strips, stage, needed.end - needed.begin))
    return false;
  strips->wanted[stage] = (hs_rows){0, 0};
  if (needed.begin == needed.end)
    return true;
  if (needed.begin < window->valid.begin || needed.begin > window->valid.end)
    window->valid = (hs_rows){needed.begin, needed.begin};
  if (needed.end <= window->valid.end)
    return true;
  for (int i = 0; i < strips->task->segment->array_count; i++)
    if (is_produced_by(&strips->task->segment->arrays[i], stage))
      strips->views[i].first_row = (int32_t)hs_larger(window->valid.begin, window->valid.end - 1);
  if (strips->task->segment->stages[stage].dimensions == 2)
    window->valid.begin = hs_larger(window->valid.begin, needed.end - window->capacity);
  else if (needed.begin < window->first || needed.end > window->first + window->capacity)
    slide(strips, stage, needed.begin);
  strips->wanted[stage] = (hs_rows){window->valid.end, needed.end};
  window->valid.end = needed.end;
  return true;
}

static int run_strip(hs_strips *strips, const hs_scalar *scalars, hs_rows strip) {
  const hs_segment *segment = strips->task->segment;
  int last = segment->stage_count - 1;
  memset(strips->footprints, 0, segment->array_count * sizeof *strips->footprints);
  strips->wanted[last] = strip;
  for (int i = last; i >= 0; i--) {
    hs_rows rows = strips->wanted[i];
    if (rows.begin < rows.end)
      segment->stages[i].touch(scalars, (int32_t)rows.begin, (int32_t)rows.end, strips->footprints);
    if (i > 0 && !advance(strips, i - 1, hs_rows_needed(segment, i - 1, strips->footprints)))
      return HS_STRIPS_OUT_OF_MEMORY;
  }
  hs_foresee(&strips->foresight, strips->task, strips->footprints, strips->wanted);
  int site = 0;
  for (int i = 0; i <= last && !site; i++) {
    hs_rows rows = strips->wanted[i];
    if (rows.begin < rows.end)
      site = segment->stages[i].run(strips->views, scalars, (int32_t)rows.begin, (int32_t)rows.end,
                                    strips->foresight.stages[i].ahead);
  }
  return site;
}

static int run_once(hs_strips *strips, const hs_scalar *scalars, hs_rows band) {
  const hs_segment *segment = strips->task->segment;
  if (!goes_in_strips(segment))
    return segment->stages->run(strips->views, scalars, (int32_t)band.begin, (int32_t)band.end,
                                (hs_lookahead){0});
  int outcome = 0;
  for (int64_t row = band.begin; row < band.end && !outcome; row += strips->height)
    outcome =
        run_strip(strips, scalars, (hs_rows){row, hs_smaller(row + strips->height, band.end)});
  return outcome;
}

// Cuts a band into equal blocks, small enough for a cache and tall enough to dwarf their halos.
static int64_t choose_block(hs_strips *strips, int64_t band_rows) {
  const hs_task *task = strips->task;
  int64_t row_bytes = 1;
  for (int i = 0; i < task->segment->array_count; i++) {
    hs_access access = task->segment->arrays[i].access;
    row_bytes += access == HS_UPDATE || access == HS_WRITE ? task->arrays[i].row_bytes : 0;
  }
  int64_t halo = hs_strips_halo(strips, task);
  int64_t grain = task->segment->stages[task->segment->stage_count - 1].grain;
  int64_t rows = hs_larger(REPEATED_BYTES / row_bytes, REPEATED_ROWS_PER_HALO_ROW * halo) + 1;
  rows = hs_divide_up(band_rows, hs_larger(band_rows / rows, 1));
  return grain > 0 ? hs_divide_up(rows, grain) * grain : rows;
}

static void clear_rows(const hs_task *task, hs_rows rows) {
  for (const hs_task_array *array = task->arrays; array < task->arrays + task->segment->array_count;
       array++) {
    int64_t count = hs_smaller(rows.end, array->rows) - rows.begin;
    if (array->starts_as_zeros && count > 0)
      memset(array->block->data + rows.begin * array->row_bytes, 0,
             (size_t)(count * array->row_bytes));
  }
}

int hs_strips_run(hs_strips *strips, hs_rows band) {
  const hs_task *task = strips->task;
  const hs_segment *segment = task->segment;
  if (task->repeats == 1)
    return run_once(strips, task->scalars, band);
  int64_t block = choose_block(strips, band.end - band.begin);
  int outcome = 0;
  for (int64_t row = band.begin; row < band.end; row += block) {
    hs_rows rows = {row, hs_smaller(row + block, band.end)};
    clear_rows(task, rows);
    for (int i = 0; i < task->repeats && !outcome; i++) {
      memset(strips->windows, 0, segment->stage_count * sizeof *strips->windows);
      outcome = run_once(strips, task->scalars + i * segment->scalar_count, rows);
    }
  }
  return outcome;
}

void hs_strips_merge(hs_strips *strips) {
  const hs_task *task = strips->task;
  for (int i = 0; i < task->segment->array_count; i++) {
    const hs_task_array *array = &task->arrays[i];
    if (task->segment->arrays[i].access == HS_REDUCE)
      hs_reduction_combine(&task->segment->arrays[i], array->block->data, strips->views[i].data,
                           array->rows * array->row_bytes);
  }
}

void hs_strips_report(hs_monitor *monitor, int64_t launch, int64_t row, int outcome) {
  if (outcome == HS_STRIPS_OUT_OF_MEMORY)
    hs_monitor_fail(monitor, launch, &(hs_error){.status = HS_FAILED, .message = "out of memory"});
  else if (outcome)
    hs_monitor_fault(monitor, launch, row, outcome);
}
