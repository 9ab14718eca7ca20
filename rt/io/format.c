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

hs_outcome hs_decoder_check_size(hs_decoder *decoder, size_t file_bytes, hs_error *error) {
  const hs_layout *layout = &decoder->layout;
  if (layout->width <= 0 || layout->height <= 0)
    return hs_decoder_reject(decoder, error, "a frame of %dx%d has no pixels", layout->width,
                             layout->height);
  if (hs_layout_bytes(layout) > HS_MAX_ITEM_BYTES)
    return hs_decoder_reject(decoder, error, "a frame of %dx%d is too large: the limit is 2 GiB",
                             layout->width, layout->height);
  return hs_input_lacks(&decoder->input, file_bytes) ? hs_decoder_cut_off(decoder, error) : HS_DONE;
}

hs_outcome hs_read_parts(hs_decoder *decoder, void *const *parts, hs_error *error) {
  for (int part = 0; part < hs_layout_part_count(&decoder->layout); part++) {
    if (!hs_input_read(&decoder->input, parts[part], hs_layout_part_bytes(&decoder->layout, part)))
      return hs_decoder_cut_off(decoder, error);
  }
  return HS_DONE;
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
