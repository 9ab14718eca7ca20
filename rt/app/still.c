#include "rt/app/still.h"

#include <stdlib.h>
#include <string.h>

// ---- Held items ----

static int part_count(const hs_held_item *item) {
  return item->type->kind == HS_ITEM_YUV ? HS_MAX_FILE_PARTS : 1;
}

// Makes room for an item of `item->shape`. Returns its size, or 0 if nothing can be held.
static size_t hold(hs_held_item *item) {
  size_t total = 0;
  for (int part = 0; part < part_count(item); part++) {
    item->bytes[part] = item->type->bytes;
    for (int axis = 0; axis < item->type->rank; axis++)
      item->bytes[part] *= (size_t)item->shape.sizes[part][axis];
    total += item->bytes[part];
  }
  char *memory = total ? malloc(total) : NULL;
  if (!memory)
    return 0;
  item->parts[0] = memory;
  for (int part = 1; part < part_count(item); part++)
    item->parts[part] = (char *)item->parts[part - 1] + item->bytes[part - 1];
  return total;
}

static void drop(hs_held_item *item) {
  free(item->parts[0]);
  memset(item->parts, 0, sizeof item->parts);
}

static hs_outcome outcome_of(const hs_held_item *item, hs_error *error) {
  if (item->outcome == HS_BROKE)
    hs_fail(error, item->error.status, "%s", item->error.message);
  return item->outcome;
}

// ---- The job's source ----

static hs_outcome next_item(void *self, hs_shape *shape, hs_error *error) {
  hs_still *still = self;
  if (!still->input.parts[0] || still->is_cancelled)
    return still->file_source->next(still->file_source->self, shape, error);
  *shape = still->input.shape;
  return HS_DONE;
}

static hs_outcome read_item(void *self, void *const *parts, hs_error *error) {
  hs_still *still = self;
  hs_held_item *item = &still->input;
  if (!item->parts[0] || still->is_cancelled)
    return still->file_source->read(still->file_source->self, parts, error);
  for (int part = 0; part < part_count(item) && item->outcome == HS_DONE; part++) {
    if (item->bytes[part])
      memcpy(parts[part], item->parts[part], item->bytes[part]);
  }
  drop(item);
  return outcome_of(item, error);
}

static void cancel(void *self) {
  hs_still *still = self;
  still->file_source->cancel(still->file_source->self);
  still->is_cancelled = true;
}

static int64_t remaining(void *self) {
  const hs_still *still = self;
  int64_t later = still->file_source->remaining(still->file_source->self);
  return later < 0 ? later : later + (still->input.parts[0] != NULL);
}

// ---- The job's sink ----

static void *encode(void *self) {
  hs_still *still = self;
  hs_held_item *item = &still->output;
  item->outcome = still->file_sink->write(still->file_sink->self, &item->shape,
                                          (const void *const *)item->parts, &item->error);
  drop(item);
  return NULL;
}

static hs_outcome write_item(void *self, const hs_shape *shape, const void *const *parts,
                             hs_error *error) {
  hs_still *still = self;
  hs_held_item *item = &still->output;
  if (!still->has_written) {
    still->has_written = true;
    item->shape = *shape;
    if (hold(item)) {
      for (int part = 0; part < part_count(item); part++) {
        if (item->bytes[part])
          memcpy(item->parts[part], parts[part], item->bytes[part]);
      }
      return HS_DONE;
    }
  }
  if (item->parts[0])
    encode(still);
  if (item->outcome != HS_DONE)
    return outcome_of(item, error);
  return still->file_sink->write(still->file_sink->self, shape, parts, error);
}

// ---- The threads ----

static void *decode(void *self) {
  hs_still *still = self;
  hs_held_item *item = &still->input;
  item->outcome = still->file_source->read(still->file_source->self, item->parts, &item->error);
  return NULL;
}

static void start(hs_still *still, void *(*work)(void *)) {
  still->is_busy = pthread_create(&still->thread, NULL, work, still) == 0;
  if (!still->is_busy)
    work(still);
}

void hs_still_decode(hs_still *still, const hs_interface *interface, const hs_source *source,
                     const hs_sink *sink) {
  *still = (hs_still){.source = {still, next_item, read_item, NULL, cancel, remaining},
                      .sink = {still, write_item, NULL},
                      .file_source = source,
                      .file_sink = sink,
                      .input.type = &interface->input,
                      .output.type = &interface->output};
  if (source->next(source->self, &still->input.shape, &still->input.error) == HS_DONE)
    still->input_bytes = hold(&still->input);
  if (still->input_bytes)
    start(still, decode);
}

void hs_still_encode(hs_still *still) {
  if (still->output.parts[0])
    start(still, encode);
}

bool hs_still_wait(hs_still *still, hs_error *error) {
  if (still->is_busy)
    pthread_join(still->thread, NULL);
  still->is_busy = false;
  return outcome_of(&still->output, error) != HS_BROKE;
}

void hs_still_release(hs_still *still) {
  drop(&still->input);
  drop(&still->output);
}
