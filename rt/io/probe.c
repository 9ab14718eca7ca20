#include "rt/io/probe.h"

#include "rt/io/decoder.h"
#include "rt/io/formats.h"
#include "rt/io/npy_header.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// What the input is opened as. Every image converts to the first, and every sound to the second.
static const hs_item_type PICTURES = {.kind = HS_ITEM_ARRAY,
                                      .name = "uchar[][]",
                                      .bytes = 1,
                                      .scalar = HS_UCHAR,
                                      .lanes = 1,
                                      .rank = 2};
static const hs_item_type SAMPLES = {
    .kind = HS_ITEM_PLAIN, .name = "float", .bytes = sizeof(float), .scalar = HS_FLOAT, .lanes = 1};

static bool answer(hs_probe *probe, const char *scalar, int lanes, bool is_image) {
  probe->is_image = is_image;
  if (lanes <= 1)
    snprintf(probe->element, sizeof probe->element, "%s", scalar);
  else
    snprintf(probe->element, sizeof probe->element, lanes > 4 ? "%s[%d]" : "%s%d", scalar, lanes);
  return true;
}

static bool answer_for_array(const hs_npy_header *header, hs_probe *probe) {
  int axes = header->shape.count;
  int64_t last = axes ? header->shape.sizes[axes - 1] : 1;
  if (header->column_count == 2 && !header->columns[0].field)
    return answer(probe, "complex", 1, false);
  if (axes < 2 || (axes == 2 && last <= 2))
    return answer(probe, "float", axes == 2 ? (int)last : 1, false);
  hs_encoding encoding = header->columns[0].encoding;
  bool is_whole = encoding.kind == HS_NUMBER_UNSIGNED && encoding.bytes <= 2;
  return answer(probe, is_whole ? hs_encoding_name(encoding) : "float",
                axes > 2 && (last == 3 || last == 4) ? (int)last : 1, true);
}

static bool probe_array(hs_decoder *decoder, hs_probe *probe, hs_error *error) {
  hs_npy_header header = {0};
  decoder->format = &hs_format_npy;
  bool is_known =
      hs_npy_header_read(&header, decoder, error) == HS_DONE && answer_for_array(&header, probe);
  hs_npy_header_release(&header);
  return is_known;
}

static bool probe_pictures(hs_decoder *decoder, const hs_format *format, const char *path,
                           hs_probe *probe, hs_error *error) {
  hs_error failure = {0};
  hs_outcome outcome = hs_decoder_start(decoder, format, path, &failure);
  if (outcome == HS_DONE)
    outcome = decoder->format->next(decoder, &failure);
  if (decoder->input.failure == ENOBUFS) // a header that is too long to look past
    return answer(probe, "uchar", 3, true);
  const hs_layout *layout = &decoder->layout;
  if (outcome == HS_BROKE)
    return hs_fail(error, failure.status, "%s", failure.message);
  bool is_video = layout->arrangement == HS_PLANES || decoder->metadata.rate.numerator;
  int lanes = layout->lanes <= 1 ? 1 : layout->lanes == 3 || is_video ? 3 : 4;
  const char *scalar = layout->scalar == HS_FLOAT    ? "float"
                       : layout->scalar == HS_USHORT ? "ushort"
                                                     : "uchar";
  return answer(probe, scalar, lanes, true);
}

static bool probe_samples(hs_decoder *decoder, const hs_format *format, hs_probe *probe,
                          hs_error *error) {
  if (format == &hs_format_cu8 || format == &hs_format_cs8 || format == &hs_format_cs16 ||
      format == &hs_format_cf32)
    return answer(probe, "complex", 1, false);
  decoder->item = &SAMPLES;
  return (format->is_text || hs_decoder_start(decoder, format, NULL, error) != HS_BROKE) &&
         answer(probe, "float", decoder->metadata.channels, false);
}

// A sound may lie in the same kind of container as a video, and then only its name tells.
static const hs_format *find_format(hs_decoder *decoder, const char *path, hs_error *error) {
  const hs_format *named = hs_format_of_path(path);
  bool is_sound = named && !(named->holds & HS_HOLDS_IMAGES);
  if (is_sound && (!named->signatures || hs_has_signature(&decoder->input, named)))
    return named;
  return hs_format_detect(decoder, path, error);
}

static bool probe_open(hs_decoder *decoder, const hs_format *format, const char *path,
                       hs_probe *probe, hs_error *error) {
  format = format ? format : find_format(decoder, path, error);
  if (!format)
    return false;
  bool is_image = format->holds & HS_HOLDS_IMAGES;
  if (format == &hs_format_npy)
    return probe_array(decoder, probe, error);
  if (format == &hs_format_raw)
    return answer(probe, decoder->size.count ? "uchar" : "float", 1, decoder->size.count > 0);
  // ffmpeg would need the whole of a pipe.
  if (format->is_external && !decoder->input.is_regular && hs_input_peek(&decoder->input, 1))
    return is_image ? answer(probe, "uchar", 3, true) : answer(probe, "float", 2, false);
  return is_image ? probe_pictures(decoder, format, path, probe, error)
                  : probe_samples(decoder, format, probe, error);
}

bool hs_probe_input(const char *path, const hs_format *format, hs_dimensions size, hs_probe *probe,
                    hs_error *error) {
  hs_decoder *decoder = calloc(1, sizeof *decoder);
  if (!decoder)
    return hs_fail(error, HS_FAILED, "out of memory");
  decoder->item = &PICTURES;
  decoder->size = size;
  bool is_known = false;
  if (hs_decoder_open_input(decoder, path, &format, NULL, error)) {
    hs_input_only_look(&decoder->input);
    is_known = probe_open(decoder, format, path, probe, error);
  }
  hs_decoder_close(decoder);
  free(decoder);
  return is_known;
}
