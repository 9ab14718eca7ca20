// A radio's samples: I and Q in turn, little-endian, with no header and so no rate.
#include "rt/io/formats.h"
#include "rt/io/samples.h"

static void describe(hs_samples *samples, const hs_format *format) {
  bool is_unsigned = format == &hs_format_cu8;
  samples->encoding = hs_encoding_of_depth(format == &hs_format_cf32   ? HS_DEPTH_FLOAT
                                           : format == &hs_format_cs16 ? HS_DEPTH_16
                                                                       : HS_DEPTH_8);
  if (is_unsigned)
    samples->encoding.kind = HS_NUMBER_UNSIGNED;
  samples->channels = 2;
  samples->is_centred = is_unsigned;
}

static hs_outcome open_iq(hs_decoder *decoder, hs_error *error) {
  describe(decoder->state, decoder->format);
  // Whatever the radio's own depth, what is heard from it needs no more than this.
  decoder->metadata.depth = decoder->format == &hs_format_cf32 ? HS_DEPTH_FLOAT : HS_DEPTH_16;
  if (hs_item_channels(decoder->item) == 1)
    decoder->warning = "I and Q were averaged, since an item is one number; `complex` keeps both";
  return hs_samples_begin_input(decoder->state, decoder, error);
}

static hs_outcome read_iq(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                          hs_error *error) {
  return hs_samples_read(decoder->state, decoder, items, limit, count, error);
}

static int64_t skip_iq(hs_decoder *decoder, int64_t most) {
  return hs_skip_records(decoder, ((const hs_samples *)decoder->state)->frame_bytes, most);
}

static void release_decoder(hs_decoder *decoder) {
  hs_samples_release(decoder->state);
}

static bool has_two_channels(const hs_item_type *item) {
  return hs_item_channels(item) == 2;
}

static bool begin_iq(hs_encoder *encoder, hs_error *error) {
  hs_samples *samples = encoder->state;
  describe(samples, encoder->format);
  encoder->item_bytes = (size_t)2 * samples->encoding.bytes;
  return hs_samples_begin_output(samples, encoder, error);
}

static void write_iq(hs_encoder *encoder, const void *items, size_t count) {
  hs_samples_write(encoder->state, encoder, items, count);
}

static void release_encoder(hs_encoder *encoder) {
  hs_samples_release(encoder->state);
}

#define IQ_FORMAT(extension)                                                                       \
  {                                                                                                \
    .name = "IQ", .extensions = HS_TEXTS(extension), .holds = HS_HOLDS_PLAIN,                      \
    .suits = has_two_channels, .decoder_bytes = sizeof(hs_samples),                                \
    .encoder_bytes = sizeof(hs_samples), .open = open_iq, .read_plain = read_iq, .skip = skip_iq,  \
    .joining = HS_JOINS_IN_PLACE, .release_decoder = release_decoder, .begin = begin_iq,           \
    .write_plain = write_iq, .release_encoder = release_encoder                                    \
  }

const hs_format hs_format_cu8 = IQ_FORMAT("cu8");
const hs_format hs_format_cs8 = IQ_FORMAT("cs8");
const hs_format hs_format_cs16 = IQ_FORMAT("cs16");
const hs_format hs_format_cf32 = IQ_FORMAT("cf32");
