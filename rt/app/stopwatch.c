#include "rt/app/stopwatch.h"

#include "rt/device/timeline.h"

#include <math.h>

enum { ASSUMED_PLAIN_ITEMS = 1 << 20 }; // where a pipe does not tell

// ---- Input ----

static double elements_of(const hs_stopwatch *watch, const hs_shape *shape) {
  double elements = 1;
  for (int axis = 0; axis < watch->rank; axis++)
    elements *= shape->sizes[0][axis];
  return fmax(elements, 1);
}

// The clock starts when there is first something to compute.
static void note_reading(hs_stopwatch *watch, int64_t begin, int64_t items, double amount) {
  int64_t now = hs_now();
  watch->all_reading += now - begin;
  if (watch->start) {
    watch->reading += now - begin;
  } else if (items) {
    watch->start = now;
    watch->first_read = amount;
  }
  watch->items_read += items;
  watch->all_read += amount;
}

static hs_outcome next(void *self, hs_shape *shape, hs_error *error) {
  hs_stopwatch *watch = self;
  const hs_source *source = watch->original->source;
  hs_outcome outcome = watch->outcome;
  if (watch->has_looked) {
    *shape = watch->shape;
    if (outcome == HS_BROKE)
      *error = watch->error;
  } else {
    int64_t begin = hs_now();
    outcome = source->next(source->self, shape, error);
    note_reading(watch, begin, 0, 0);
  }
  watch->has_looked = false;
  watch->coming = outcome == HS_DONE ? elements_of(watch, shape) : 0;
  return outcome;
}

static hs_outcome read_item(void *self, void *const *parts, hs_error *error) {
  hs_stopwatch *watch = self;
  const hs_source *source = watch->original->source;
  int64_t begin = hs_now();
  hs_outcome outcome = source->read(source->self, parts, error);
  if (outcome == HS_DONE)
    note_reading(watch, begin, 1, watch->coming);
  return outcome;
}

static hs_outcome read_plain(void *self, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  hs_stopwatch *watch = self;
  const hs_source *source = watch->original->source;
  int64_t begin = hs_now();
  hs_outcome outcome = source->read_plain(source->self, items, limit, count, error);
  if (outcome == HS_DONE)
    note_reading(watch, begin, (int64_t)*count, (double)*count);
  return outcome;
}

static void cancel(void *self) {
  const hs_source *source = ((const hs_stopwatch *)self)->original->source;
  source->cancel(source->self);
}

static int64_t remaining(void *self) {
  const hs_source *source = ((const hs_stopwatch *)self)->original->source;
  return source->remaining ? source->remaining(source->self) : -1;
}

// ---- Output ----

static void begin_writing(hs_stopwatch *watch) {
  watch->last_write = hs_now();
  watch->first_write = watch->first_write ? watch->first_write : watch->last_write;
  watch->writing += watch->last_writing;
}

static hs_outcome write_item(void *self, const hs_shape *shape, const void *const *parts,
                             hs_error *error) {
  hs_stopwatch *watch = self;
  const hs_sink *sink = watch->original->sink;
  begin_writing(watch);
  hs_outcome outcome = sink->write(sink->self, shape, parts, error);
  watch->last_writing = hs_now() - watch->last_write;
  return outcome;
}

static hs_outcome write_plain(void *self, const void *items, size_t count, hs_error *error) {
  hs_stopwatch *watch = self;
  const hs_sink *sink = watch->original->sink;
  begin_writing(watch);
  hs_outcome outcome = sink->write_plain(sink->self, items, count, error);
  watch->last_writing = hs_now() - watch->last_write;
  return outcome;
}

// ---- The whole ----

void hs_stopwatch_start(hs_stopwatch *watch, const hs_interface *interface, const hs_job *job) {
  *watch = (hs_stopwatch){.original = job,
                          .job = *job,
                          .size = 1,
                          .source = {watch, next, read_item, read_plain, cancel, remaining},
                          .rank = interface->input.rank,
                          .sink = {watch, write_item, write_plain}};
  const hs_source *source = job->source;
  if (!source)
    return;
  watch->job.source = &watch->source;
  watch->job.sink = job->sink ? &watch->sink : NULL;
  if (interface->input.kind == HS_ITEM_PLAIN) {
    int64_t items = remaining(watch);
    watch->size = items > 0 ? (double)items : ASSUMED_PLAIN_ITEMS;
    return;
  }
  watch->outcome = source->next(source->self, &watch->shape, &watch->error);
  watch->has_looked = true;
  watch->size = elements_of(watch, &watch->shape);
  watch->is_lone_item = watch->outcome == HS_DONE && !job->settings.bench && remaining(watch) == 1;
}

// Files are read and written while items are computed, so they count only where they set the pace.
// Every alternative would then look the same, and the first item, which waited for neither, tells
// more.
double hs_stopwatch_seconds(const hs_stopwatch *watch, const hs_job_result *result) {
  const double sets_the_pace = 0.8;
  const hs_job *job = watch->original;
  if (!job->source) {
    int64_t items = result->items_read ? result->items_read : result->items_written;
    return result->seconds / fmax((double)(items ? items : job->settings.iterations), 1);
  }
  if (!watch->start || !result->items_read)
    return 0;
  double items = watch->size / (watch->all_read / (double)watch->items_read);
  if (job->settings.bench)
    return result->seconds * items / (double)result->items_read;
  double span = (double)((watch->last_write ? watch->last_write : hs_now()) - watch->start);
  double time = span * items / (double)result->items_read;
  if (watch->items_read > 1 &&
      fmax((double)watch->reading, (double)watch->writing) > sets_the_pace * span)
    time =
        fmin(time, (double)(watch->first_write - watch->start) * watch->size / watch->first_read);
  return fmax(time, 0) / HS_SECOND;
}
