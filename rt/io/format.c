#include "rt/io/format.h"

#include <stdarg.h>

__extension__ typedef unsigned __int128 Wide;

hs_ratio hs_ratio_scale(hs_ratio ratio, int64_t multiplier, int64_t divisor) {
  if (ratio.numerator <= 0 || ratio.denominator <= 0 || multiplier <= 0 || divisor <= 0)
    return (hs_ratio){0};
  // The last convergent of the continued fraction that fits.
  Wide top = (Wide)ratio.numerator * multiplier, bottom = (Wide)ratio.denominator * divisor;
  hs_ratio earlier = {0, 1}, best = {1, 0};
  while (bottom && top / bottom <= INT32_MAX) {
    int64_t term = (int64_t)(top / bottom);
    hs_ratio next = {term * best.numerator + earlier.numerator,
                     term * best.denominator + earlier.denominator};
    if (next.numerator > INT32_MAX || next.denominator > INT32_MAX)
      break;
    earlier = best;
    best = next;
    Wide remainder = top % bottom;
    top = bottom;
    bottom = remainder;
  }
  return best.numerator && best.denominator ? best : (hs_ratio){0};
}

hs_outcome hs_decoder_reject(const hs_decoder *decoder, hs_error *error, const char *format, ...) {
  char cause[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  hs_fail(error, HS_FAILED, "%s: %s", decoder->input.name, cause);
  return HS_BROKE;
}

hs_outcome hs_decoder_cut_off(const hs_decoder *decoder, hs_error *error) {
  const char *what = hs_item_is_image(decoder->item) ? "frame" : "item";
  return hs_input_cut_off(&decoder->input, what, decoder->count, error);
}

hs_outcome hs_decoder_cut_off_header(const hs_decoder *decoder, hs_error *error) {
  const hs_byte_input *input = &decoder->input;
  if (input->failure || hs_input_is_stopped(input))
    return hs_input_ended(input, error);
  hs_fail(error, HS_FAILED, "%s is cut off: it ends inside its header", input->name);
  return HS_BROKE;
}

static size_t take_records(hs_byte_input *input, unsigned char *records, size_t record_bytes,
                           size_t limit) {
  size_t wanted = limit * record_bytes, bytes = hs_input_read_some(input, records, wanted);
  if (bytes && bytes < wanted && hs_input_is_ready(input, 1))
    bytes += hs_input_read_some(input, records + bytes, wanted - bytes);
  size_t partial = bytes % record_bytes;
  hs_input_unread(input, records + bytes - partial, partial);
  return bytes / record_bytes;
}

hs_outcome hs_read_records(hs_decoder *decoder, void *records, size_t record_bytes, size_t limit,
                           size_t *count, hs_error *error) {
  hs_byte_input *input = &decoder->input;
  *count = record_bytes <= HS_INPUT_BUFFER_BYTES / 2
               ? take_records(input, records, record_bytes, limit)
               : 0;
  if (*count)
    return HS_DONE;
  if (!hs_input_peek(input, 1))
    return hs_input_ended(input, error);
  if (!hs_input_read(input, records, record_bytes))
    return hs_decoder_cut_off(decoder, error);
  *count = 1;
  return HS_DONE;
}

hs_outcome hs_decoder_check_size(hs_decoder *decoder, size_t file_bytes, hs_error *error) {
  const hs_layout *layout = &decoder->layout;
  if (layout->width <= 0 || layout->height <= 0)
    return hs_decoder_reject(decoder, error, "a frame of %dx%d has no pixels", layout->width,
                             layout->height);
  if (hs_layout_bytes(layout) > HS_MAX_ITEM_BYTES)
    return hs_decoder_reject(decoder, error, "a frame of %dx%d is too large: the limit is 2 GiB",
                             layout->width, layout->height);
  return hs_input_belies(&decoder->input, file_bytes, hs_layout_bytes(layout))
             ? hs_decoder_cut_off(decoder, error)
             : HS_DONE;
}

hs_outcome hs_read_parts(hs_decoder *decoder, void *const *parts, hs_error *error) {
  for (int part = 0; part < hs_layout_part_count(&decoder->layout); part++) {
    if (!hs_input_read(&decoder->input, parts[part], hs_layout_part_bytes(&decoder->layout, part)))
      return hs_decoder_cut_off(decoder, error);
  }
  return HS_DONE;
}

int64_t hs_skip_records(hs_decoder *decoder, size_t record_bytes, int64_t most) {
  int64_t count = record_bytes ? hs_input_remaining(&decoder->input) / (int64_t)record_bytes : 0;
  count = count < most ? count : most;
  return count > 0 && hs_input_read(&decoder->input, NULL, (size_t)count * record_bytes) ? count
                                                                                         : 0;
}

int64_t hs_skip_parts(hs_decoder *decoder, int64_t most) {
  (void)most;
  return hs_skip_records(decoder, hs_layout_bytes(&decoder->layout), 1);
}

bool hs_write_parts(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  (void)error;
  for (int part = 0; part < hs_layout_part_count(&encoder->layout); part++)
    hs_output_write(&encoder->output, parts[part], hs_layout_part_bytes(&encoder->layout, part));
  return true;
}

void hs_adapt_to_integers(const hs_metadata *metadata, hs_layout *layout) {
  bool was_deep = metadata->first.lanes && metadata->first.scalar != HS_UCHAR;
  if (layout->scalar == HS_FLOAT)
    hs_layout_set_white(layout, was_deep ? UINT16_MAX : UINT8_MAX);
}

void hs_adapt_to_pixels(hs_layout *layout) {
  layout->arrangement = HS_PIXELS;
  layout->subsampling = (hs_subsampling){0};
}
