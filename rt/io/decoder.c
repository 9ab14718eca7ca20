#include "rt/io/decoder.h"

#include "rt/io/formats.h"
#include "rt/io/sequence.h"

#include <stdlib.h>

bool hs_decoder_open_input(hs_decoder *decoder, const char *path, const hs_format **format,
                           const hs_stop *interrupt, hs_error *error) {
  if (!hs_is_sequence(path) || !hs_item_is_image(decoder->item))
    return hs_input_open(&decoder->input, path, interrupt, error);
  decoder->member_format = *format;
  *format = &hs_format_sequence;
  return hs_input_adopt(&decoder->input, -1, path, interrupt, error);
}

hs_outcome hs_decoder_start(hs_decoder *decoder, const hs_format *format, const char *path,
                            hs_error *error) {
  hs_byte_input *input = &decoder->input;
  hs_status status = format ? HS_MISUSED : HS_FAILED;
  decoder->format = format = format ? format : hs_format_detect(decoder, path, error);
  if (!format || !hs_format_check(format, decoder->item, input->name, status, error))
    return HS_BROKE;
  if (format->signatures && !hs_input_peek(input, 1)) {
    if (input->failure || hs_input_is_stopped(input))
      return hs_input_ended(input, error);
    hs_fail(error, HS_FAILED, "%s is empty", input->name);
    return HS_BROKE;
  }
  if (format->decoder_bytes) {
    decoder->state = calloc(1, format->decoder_bytes);
    if (!decoder->state)
      return hs_decoder_reject(decoder, error, "out of memory");
  }
  if (decoder->item->kind == HS_ITEM_PLAIN && decoder->item->bytes == 0) {
    hs_fail(error, HS_FAILED, "items of type %s have no bytes to read", decoder->item->name);
    return HS_BROKE;
  }
  return format->open ? format->open(decoder, error) : HS_DONE;
}

void hs_decoder_close(hs_decoder *decoder) {
  if (decoder->state && decoder->format->release_decoder)
    decoder->format->release_decoder(decoder);
  hs_input_close(&decoder->input);
  free(decoder->state);
  decoder->state = NULL;
}
