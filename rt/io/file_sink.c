#include "rt/io/file_sink.h"

#include "rt/io/convert.h"
#include "rt/io/formats.h"

#include <inttypes.h>
#include <stdlib.h>

static bool same_size(const hs_layout *a, const hs_layout *b) {
  return a->width == b->width && a->height == b->height;
}

static bool same_planes(const hs_layout *a, const hs_layout *b) {
  return a->lanes == b->lanes && hs_layout_part_width(a, 1) == hs_layout_part_width(b, 1) &&
         hs_layout_part_height(a, 1) == hs_layout_part_height(b, 1);
}

static bool check_frame(const hs_file_sink *file, const hs_layout *layout, hs_error *error) {
  const hs_encoder *encoder = &file->encoder;
  const hs_format *format = file->format;
  const char *name = encoder->output.name;
  if (format->signatures && (layout->width == 0 || layout->height == 0))
    return hs_fail(error, HS_FAILED, "%s: frame %" PRId64 " is %dx%d, and %s cannot be empty", name,
                   encoder->count + 1, layout->width, layout->height, format->name);
  if (encoder->count == 0)
    return true;
  if (format->holds_one_item)
    return hs_fail(error, HS_FAILED,
                   "%s: %s holds one image, and there is a second; write a .y4m or .pnm file "
                   "(numbered files such as f%%04d.%s are not supported yet)",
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

static hs_outcome write_item(void *self, const hs_shape *shape, const void *const *parts,
                             hs_error *error) {
  hs_file_sink *file = self;
  hs_encoder *encoder = &file->encoder;
  hs_layout given;
  if (!hs_layout_of_shape(shape, encoder->item, encoder->metadata.first.subsampling, &given, error))
    return HS_BROKE;
  hs_layout layout = given;
  file->format->adapt(&encoder->metadata, &layout);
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
  if (hs_layout_bytes(&layout) > 0 && !file->format->write(encoder, parts, error))
    return HS_BROKE;
  hs_outcome outcome = hs_output_commit(&encoder->output, 0, error);
  encoder->count += outcome == HS_DONE;
  return outcome;
}

static hs_outcome write_plain(void *self, const void *items, size_t count, hs_error *error) {
  hs_file_sink *file = self;
  hs_encoder *encoder = &file->encoder;
  file->format->write_plain(encoder, items, count);
  hs_outcome outcome = hs_output_commit(&encoder->output, encoder->item->bytes, error);
  if (outcome == HS_DONE)
    encoder->count += (int64_t)count;
  return outcome;
}

hs_file_sink *hs_file_sink_open(const hs_sink_request *request, hs_error *error) {
  const char *name = request->path ? request->path : "standard output";
  if (!hs_format_check(request->format, request->item, name, HS_MISUSED, error))
    return NULL;
  hs_file_sink *file = calloc(1, sizeof *file + request->format->encoder_bytes);
  if (!file) {
    hs_fail(error, HS_FAILED, "out of memory");
    return NULL;
  }
  file->sink = (hs_sink){file, write_item, write_plain};
  file->format = request->format;
  file->encoder.state = file + 1;
  file->encoder.item = request->item;
  file->encoder.metadata = request->metadata;
  if (hs_output_open(&file->encoder.output, request->path, error))
    return file;
  free(file);
  return NULL;
}

bool hs_file_sink_close(hs_file_sink *file, bool is_complete, hs_error *error) {
  if (!file)
    return true;
  hs_byte_output *output = &file->encoder.output;
  bool has_items = output->whole > 0 || file->encoder.count > 0;
  bool keep = has_items || (is_complete && !file->format->holds_one_item);
  bool is_finished = true;
  if (keep && file->format->finish && !output->failure) {
    file->format->finish(&file->encoder);
    is_finished = hs_output_commit(output, 0, error) != HS_BROKE;
    keep = is_finished || output->whole > 0;
  }
  bool is_closed = hs_output_close(output, keep, error);
  free(file->staging.memory);
  free(file);
  return is_finished && is_closed;
}
