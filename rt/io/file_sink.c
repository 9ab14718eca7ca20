#include "rt/io/file_sink.h"

#include "rt/io/convert.h"
#include "rt/io/formats.h"
#include "rt/io/sequence.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_QUALITY = 95 };

static bool same_size(const hs_layout *a, const hs_layout *b) {
  return a->width == b->width && a->height == b->height;
}

static bool same_planes(const hs_layout *a, const hs_layout *b) {
  return a->lanes == b->lanes && hs_layout_part_width(a, 1) == hs_layout_part_width(b, 1) &&
         hs_layout_part_height(a, 1) == hs_layout_part_height(b, 1);
}

static bool check_frame(const hs_file_sink *file, const hs_layout *layout, hs_error *error) {
  const hs_encoder *encoder = &file->encoder;
  const hs_format *format = file->encoder.format;
  const char *name = encoder->output.name;
  if (format->signatures && !format->holds_empty_items &&
      (layout->width == 0 || layout->height == 0))
    return hs_fail(error, HS_FAILED, "%s: frame %" PRId64 " is %dx%d, and %s cannot be empty", name,
                   encoder->count + 1, layout->width, layout->height, format->name);
  if (encoder->count == 0)
    return true;
  if (format->holds_one_item)
    return hs_fail(error, HS_FAILED,
                   "%s: %s holds one image, and there is a second; write numbered files such "
                   "as f%%04d.%s, or a video such as .y4m or .mp4",
                   name, format->name, format->extensions[0]);
  if (format->has_one_size && !same_size(layout, &encoder->layout))
    return hs_fail(error, HS_FAILED,
                   "%s: frame %" PRId64 " is %dx%d after frames of %dx%d, and %s has one frame "
                   "size; a .pnm file can hold several",
                   name, encoder->count + 1, layout->width, layout->height, encoder->layout.width,
                   encoder->layout.height, format->name);
  if (format->has_one_size && !same_planes(layout, &encoder->layout))
    return hs_fail(error, HS_FAILED, "%s: frame %" PRId64 " changes the chroma subsampling", name,
                   encoder->count + 1);
  return true;
}

// The header is sent by itself, so that a failed write can be cut back to whole items after it.
static hs_outcome send_header(hs_file_sink *file, hs_error *error) {
  hs_encoder *encoder = &file->encoder;
  if (file->has_header || !file->encoder.format->write_header)
    return HS_DONE;
  file->has_header = true;
  file->encoder.format->write_header(encoder);
  hs_outcome outcome = hs_output_commit(&encoder->output, 0, error);
  encoder->header_bytes = encoder->output.whole;
  return outcome;
}

static hs_outcome write_item(void *self, const hs_shape *shape, const void *const *parts,
                             hs_error *error) {
  hs_file_sink *file = self;
  hs_encoder *encoder = &file->encoder;
  hs_layout given;
  if (!hs_layout_of_shape(shape, encoder->item, encoder->metadata.first.subsampling, &given, error))
    return HS_BROKE;
  given.matrix = given.arrangement == HS_PLANES ? encoder->metadata.first.matrix : 0;
  hs_layout layout = given;
  if (file->encoder.format->adapt)
    file->encoder.format->adapt(&encoder->metadata, &layout);
  if (!check_frame(file, &layout, error))
    return HS_BROKE;
  encoder->layout = layout;
  void *staged[HS_MAX_PLANES] = {0};
  if (hs_needs_conversion(&given, &layout) && hs_layout_bytes(&layout) > 0) {
    if (!hs_staging_prepare(&file->staging, &layout, staged, error))
      return HS_BROKE;
    hs_convert(&given, parts, &layout, staged, encoder->metadata.range == HS_RANGE_FULL);
    parts = (const void *const *)staged;
  }
  hs_outcome outcome = send_header(file, error);
  if (outcome != HS_DONE)
    return outcome;
  bool has_data = hs_layout_bytes(&layout) > 0 || file->encoder.format->holds_empty_items;
  if (has_data && !file->encoder.format->write(encoder, parts, error))
    return HS_BROKE;
  outcome = hs_output_commit(&encoder->output, 0, error);
  encoder->count += outcome == HS_DONE;
  return outcome;
}

static hs_outcome write_plain(void *self, const void *items, size_t count, hs_error *error) {
  hs_file_sink *file = self;
  hs_encoder *encoder = &file->encoder;
  hs_outcome outcome = count ? send_header(file, error) : HS_DONE;
  if (outcome != HS_DONE || count == 0)
    return outcome;
  file->encoder.format->write_plain(encoder, items, count);
  outcome = hs_output_commit(&encoder->output, encoder->item_bytes, error);
  if (outcome == HS_DONE)
    encoder->count += (int64_t)count;
  return outcome;
}

hs_file_sink *hs_file_sink_open(const hs_sink_request *request, hs_error *error) {
  const char *name = request->path ? request->path : "standard output";
  if (!hs_format_check_output(request->format, request->item, name, error))
    return NULL;
  bool is_sequence =
      !request->is_one_file && hs_item_is_image(request->item) && hs_is_sequence(request->path);
  const hs_format *format = is_sequence ? &hs_format_sequence : request->format;
  hs_file_sink *file = calloc(1, sizeof *file + format->encoder_bytes);
  if (!file) {
    hs_fail(error, HS_FAILED, "out of memory");
    return NULL;
  }
  file->sink = (hs_sink){file, write_item, write_plain};
  file->is_all_or_nothing = request->is_all_or_nothing;
  file->encoder.format = format;
  file->encoder.joining = format->joining;
  file->encoder.member_format = request->format;
  file->encoder.state = file + 1;
  file->encoder.item = request->item;
  file->encoder.depth = request->depth;
  file->encoder.quality = request->quality ? request->quality : DEFAULT_QUALITY;
  if (is_sequence)
    hs_output_open_nothing(&file->encoder.output, name);
  if (is_sequence || hs_output_open(&file->encoder.output, request->path, error))
    return file;
  free(file);
  return NULL;
}

bool hs_file_sink_begin(hs_file_sink *file, const hs_metadata *metadata, hs_error *error) {
  file->encoder.metadata = *metadata;
  file->has_begun =
      !file->encoder.format->begin || file->encoder.format->begin(&file->encoder, error);
  return file->has_begun;
}

// Returns false if the end of the file could not be written.
static bool finish(hs_file_sink *file, hs_error *error) {
  const hs_format *format = file->encoder.format;
  hs_encoder *encoder = &file->encoder;
  if (format->collect)
    return format->collect(encoder, error);
  bool had_failed = encoder->output.failure != 0;
  if (!had_failed && send_header(file, error) == HS_DONE && format->finish) {
    format->finish(encoder);
    hs_output_commit(&encoder->output, 0, error);
  }
  if (format->amend && encoder->header_bytes)
    format->amend(encoder);
  return had_failed || hs_output_commit(&encoder->output, 0, error) != HS_BROKE;
}

bool hs_file_sink_close(hs_file_sink *file, bool is_complete, hs_error *error) {
  if (!file)
    return true;
  hs_encoder *encoder = &file->encoder;
  hs_byte_output *output = &encoder->output;
  bool has_items = output->whole > encoder->header_bytes || encoder->count > 0;
  bool keep =
      has_items || (is_complete && file->has_begun && !file->encoder.format->holds_one_item);
  keep &= is_complete || !file->is_all_or_nothing;
  bool is_due = keep || (encoder->format->collect && output->failure); // which it explains
  bool is_finished = !is_due || finish(file, error);
  keep =
      keep && ((is_finished && !encoder->format->collect) || output->whole > encoder->header_bytes);
  keep &= is_finished || !file->is_all_or_nothing;
  if (file->encoder.format->release_encoder)
    file->encoder.format->release_encoder(encoder);
  bool is_closed = hs_output_close(output, keep, error);
  free(file->staging.memory);
  free(file);
  return is_finished && is_closed;
}
