#include "rt/io/file_source.h"

#include "rt/io/convert.h"
#include "rt/io/decoder.h"

#include <math.h>
#include <stdlib.h>

// The stream's layout for an item that the file has as `given`.
static hs_layout layout_in_stream(const hs_layout *given, const hs_item_type *item) {
  hs_layout layout = hs_layout_of_item(item);
  layout.width = given->width;
  layout.height = given->height;
  layout.layers = given->layers;
  if (layout.arrangement == HS_PLANES && given->arrangement == HS_PLANES) {
    layout.lanes = given->lanes == 1 ? 1 : 3;
    layout.subsampling = given->subsampling;
  }
  return layout;
}

static hs_outcome read_header(hs_file_source *file, hs_error *error) {
  hs_decoder *decoder = &file->decoder;
  if (file->has_ended || hs_input_is_stopped(&decoder->input))
    return HS_ENDED;
  if (file->has_next)
    return HS_DONE;
  hs_outcome outcome = file->decoder.format->next(decoder, error);
  if (outcome == HS_DONE) {
    file->wanted = layout_in_stream(&decoder->layout, decoder->item);
    if (hs_layout_bytes(&file->wanted) > HS_MAX_ITEM_BYTES)
      outcome =
          hs_decoder_reject(decoder, error, "a frame of %dx%d is too large: as %s it exceeds 2 GiB",
                            file->wanted.width, file->wanted.height, decoder->item->name);
  }
  file->has_next = outcome == HS_DONE;
  file->has_ended = !file->has_next;
  return outcome;
}

static hs_outcome next_item(void *self, hs_shape *shape, hs_error *error) {
  hs_file_source *file = self;
  hs_outcome outcome = read_header(file, error);
  if (outcome == HS_DONE)
    *shape = hs_layout_shape(&file->wanted, file->decoder.item);
  return outcome;
}

static hs_outcome read_converted(hs_file_source *file, void *const *parts, hs_error *error) {
  hs_decoder *decoder = &file->decoder;
  void *staged[HS_MAX_PLANES] = {0};
  if (!hs_staging_prepare(&file->staging, &decoder->layout, staged, error))
    return HS_BROKE;
  if (file->wanted.lanes == 1)
    staged[1] = staged[2] = staged[3] = NULL;
  hs_outcome outcome = file->decoder.format->read(decoder, staged, error);
  if (outcome == HS_DONE)
    hs_convert(&decoder->layout, (const void *const *)staged, &file->wanted, parts,
               decoder->metadata.range == HS_RANGE_FULL);
  return outcome;
}

static hs_outcome read_item(void *self, void *const *parts, hs_error *error) {
  hs_file_source *file = self;
  hs_outcome outcome = read_header(file, error);
  if (outcome != HS_DONE)
    return outcome;
  if (hs_needs_conversion(&file->decoder.layout, &file->wanted)) {
    outcome = read_converted(file, parts, error);
  } else {
    void *direct[HS_MAX_PLANES] = {0};
    for (int part = 0; part < hs_layout_part_count(&file->wanted); part++)
      direct[part] = parts[part];
    outcome = file->decoder.format->read(&file->decoder, direct, error);
  }
  file->has_next = false;
  file->has_ended = outcome != HS_DONE;
  file->decoder.count += outcome == HS_DONE;
  return outcome;
}

static hs_outcome read_plain(void *self, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  hs_file_source *file = self;
  *count = 0;
  if (!file->has_ended && !hs_input_is_stopped(&file->decoder.input)) {
    if (limit == 0)
      return HS_DONE;
    hs_outcome outcome =
        file->decoder.format->read_plain(&file->decoder, items, limit, count, &file->failure);
    file->has_ended = outcome != HS_DONE;
    file->decoder.count += (int64_t)*count;
    if (*count)
      return HS_DONE;
  }
  if (file->failure.status == HS_OK)
    return HS_ENDED;
  hs_fail(error, file->failure.status, "%s", file->failure.message);
  return HS_BROKE;
}

static hs_outcome discard_item(hs_file_source *file, hs_error *error) {
  void *parts[HS_MAX_PLANES] = {0};
  hs_staging room = {0};
  hs_outcome outcome = hs_staging_prepare(&room, &file->wanted, parts, error)
                           ? read_item(file, parts, error)
                           : HS_BROKE;
  free(room.memory);
  return outcome;
}

static hs_outcome discard_plain(hs_file_source *file, int64_t most, hs_error *error) {
  size_t item_bytes = file->decoder.item->bytes, count = 0;
  size_t limit = HS_INPUT_BUFFER_BYTES / item_bytes + 1;
  void *items = malloc(limit * item_bytes);
  if (!items)
    return hs_decoder_reject(&file->decoder, error, "out of memory");
  hs_outcome outcome =
      read_plain(file, items, (int64_t)limit < most ? limit : (size_t)most, &count, error);
  free(items);
  return outcome;
}

static hs_outcome skip_some(hs_file_source *file, int64_t most, hs_error *error) {
  hs_decoder *decoder = &file->decoder;
  bool is_plain = decoder->item->kind == HS_ITEM_PLAIN;
  hs_outcome outcome = is_plain ? HS_DONE : read_header(file, error);
  if (outcome != HS_DONE)
    return outcome;
  int64_t count =
      decoder->format->skip && !file->has_ended ? decoder->format->skip(decoder, most) : 0;
  if (count == 0)
    return is_plain ? discard_plain(file, most, error) : discard_item(file, error);
  decoder->count += count;
  file->has_next = false;
  return HS_DONE;
}

hs_outcome hs_file_source_skip(hs_file_source *file, int64_t count, hs_error *error) {
  int64_t start = file->decoder.count;
  hs_outcome outcome = HS_DONE;
  while (outcome == HS_DONE && file->decoder.count - start < count)
    outcome = skip_some(file, count - (file->decoder.count - start), error);
  return outcome;
}

static void cancel(void *self) {
  hs_file_source *file = self;
  hs_stop_request(&file->decoder.input.cancel);
}

static int64_t remaining(void *self) {
  hs_file_source *file = self;
  hs_decoder *decoder = &file->decoder;
  int64_t bytes = hs_input_remaining(&decoder->input);
  if (file->has_ended || hs_input_is_stopped(&decoder->input))
    return 0;
  if (decoder->format->remaining) {
    int64_t estimate = decoder->format->remaining(decoder);
    return estimate > 0 ? estimate : -1;
  }
  if (bytes < 0)
    return -1;
  if (decoder->item->kind == HS_ITEM_PLAIN && decoder->count == 0)
    return bytes / (int64_t)decoder->item->bytes;
  if (decoder->item->kind == HS_ITEM_PLAIN) // at the pace so far, since items may be coded
    return llround((double)bytes * (double)decoder->count /
                   (double)hs_input_offset(&decoder->input));
  size_t item_bytes = hs_layout_bytes(&decoder->layout);
  int64_t items = item_bytes ? bytes / (int64_t)item_bytes : 0;
  return items ? items : file->has_next;
}

static bool start(hs_file_source *file, const hs_source_request *request, hs_error *error) {
  hs_decoder *decoder = &file->decoder;
  const hs_format *format = request->format;
  if (!hs_decoder_open_input(decoder, request->path, &format, request->interrupt, error))
    return false;
  hs_outcome outcome = hs_decoder_start(decoder, format, request->path, error);
  file->has_ended = outcome != HS_DONE;
  if (file->has_ended || decoder->item->kind == HS_ITEM_PLAIN)
    return outcome != HS_BROKE;
  if (read_header(file, error) == HS_BROKE)
    return false;
  decoder->metadata.first = decoder->layout;
  // Planes that are made from pixels lose least at full range.
  if (decoder->item->kind == HS_ITEM_YUV && decoder->layout.arrangement == HS_PIXELS) {
    decoder->metadata.range = HS_RANGE_FULL;
    decoder->metadata.first.matrix = HS_MATRIX_601;
  }
  decoder->metadata.has_limited_grey =
      decoder->layout.arrangement == HS_PLANES && decoder->layout.lanes > 1 &&
      decoder->metadata.range != HS_RANGE_FULL &&
      (decoder->item->kind == HS_ITEM_YUV || decoder->item->lanes == 1);
  return true;
}

hs_file_source *hs_file_source_open(const hs_source_request *request, hs_error *error) {
  hs_file_source *file = calloc(1, sizeof *file);
  if (!file) {
    hs_fail(error, HS_FAILED, "out of memory");
    return NULL;
  }
  file->source = (hs_source){file, next_item, read_item, read_plain, cancel, remaining};
  file->decoder.item = request->item;
  file->decoder.size = request->size;
  if (start(file, request, error))
    return file;
  hs_file_source_close(file);
  return NULL;
}

void hs_file_source_close(hs_file_source *file) {
  if (!file)
    return;
  hs_decoder_close(&file->decoder);
  free(file->staging.memory);
  free(file);
}
