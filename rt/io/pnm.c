// The Netpbm family: P1 to P6, PAM (P7) and PFM (Pf, PF). A file is any number of images, one after
// another. All are read alike; the extension only decides what is written.
#include "rt/io/formats.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BYTES = 40, CHUNK_BYTES = 32 * 1024 };

typedef struct State {
  int kind; // the byte after 'P'
  bool is_big_endian;
} State;

static bool is_text(const State *state) {
  return state->kind >= '1' && state->kind <= '3';
}

static void reverse_bytes(void *target, const void *source, size_t bytes, size_t sample_bytes) {
  if (sample_bytes == 2) {
    for (size_t i = 0; i < bytes / 2; i++)
      ((uint16_t *)target)[i] = __builtin_bswap16(((const uint16_t *)source)[i]);
    return;
  }
  for (size_t i = 0; i < bytes; i += 4) {
    uint32_t sample = 0;
    memcpy(&sample, (const unsigned char *)source + i, 4);
    sample = __builtin_bswap32(sample);
    memcpy((unsigned char *)target + i, &sample, 4);
  }
}

// ---- Words ----

// Takes a byte. A comment counts as the line break that ends it.
static int take_byte(hs_byte_input *input) {
  int byte = hs_input_byte(input);
  if (byte == '#') {
    while (byte != '\n' && byte != '\r' && byte != HS_END_OF_INPUT)
      byte = hs_input_byte(input);
  }
  return byte;
}

static int take_visible_byte(hs_byte_input *input) {
  int byte = take_byte(input);
  while (isspace(byte))
    byte = take_byte(input);
  return byte;
}

// Takes a word and the one space after it.
static hs_outcome read_word(hs_decoder *decoder, char word[WORD_BYTES], hs_error *error) {
  size_t length = 0;
  int byte = take_visible_byte(&decoder->input);
  for (; byte != HS_END_OF_INPUT && !isspace(byte); byte = take_byte(&decoder->input)) {
    word[length++] = isprint(byte) ? (char)byte : '?';
    if (length == WORD_BYTES - 1)
      break;
  }
  word[length] = '\0';
  bool is_whole = length && (byte != HS_END_OF_INPUT || !hs_input_is_stopped(&decoder->input));
  return is_whole ? HS_DONE : hs_decoder_cut_off(decoder, error);
}

static hs_outcome read_number(hs_decoder *decoder, const char *what, int32_t least, int32_t most,
                              int32_t *number, hs_error *error) {
  char word[WORD_BYTES], *end = NULL;
  hs_outcome outcome = read_word(decoder, word, error);
  if (outcome != HS_DONE)
    return outcome;
  long long value = strtoll(word, &end, 10);
  if (*end || value < least || value > most)
    return hs_decoder_reject(decoder, error, "%s must be from %d to %d, not '%s'", what, least,
                             most, word);
  *number = (int32_t)value;
  return HS_DONE;
}

// ---- Headers ----

static hs_outcome read_pam_header(hs_decoder *decoder, hs_error *error) {
  hs_layout *layout = &decoder->layout;
  layout->white = layout->lanes = 0;
  char word[WORD_BYTES];
  hs_outcome outcome = read_word(decoder, word, error);
  while (outcome == HS_DONE && strcmp(word, "ENDHDR") != 0) {
    // Other words name the tuple type, which the depth implies.
    if (strcmp(word, "WIDTH") == 0)
      outcome = read_number(decoder, "the width", 1, INT32_MAX, &layout->width, error);
    else if (strcmp(word, "HEIGHT") == 0)
      outcome = read_number(decoder, "the height", 1, INT32_MAX, &layout->height, error);
    else if (strcmp(word, "DEPTH") == 0)
      outcome = read_number(decoder, "the depth", 1, 4, &layout->lanes, error);
    else if (strcmp(word, "MAXVAL") == 0)
      outcome = read_number(decoder, "the maxval", 1, UINT16_MAX, &layout->white, error);
    if (outcome == HS_DONE)
      outcome = read_word(decoder, word, error);
  }
  if (outcome == HS_DONE && !(layout->width && layout->height && layout->lanes && layout->white))
    return hs_decoder_reject(decoder, error, "a PAM header needs WIDTH, HEIGHT, DEPTH and MAXVAL");
  hs_layout_set_white(layout, layout->white);
  return outcome;
}

// Only the scale's sign matters: it gives the byte order.
static hs_outcome read_pfm_scale(hs_decoder *decoder, State *state, hs_error *error) {
  char word[WORD_BYTES], *end = NULL;
  hs_outcome outcome = read_word(decoder, word, error);
  if (outcome == HS_DONE && (strtod(word, &end) == 0 || *end))
    return hs_decoder_reject(decoder, error, "the PFM header has a bad scale, '%s'", word);
  state->is_big_endian = word[0] != '-';
  decoder->layout.scalar = HS_FLOAT;
  decoder->layout.white = 1;
  return outcome;
}

static hs_outcome read_header(hs_decoder *decoder, State *state, hs_error *error) {
  hs_layout *layout = &decoder->layout;
  *layout = (hs_layout){.layers = 1, .lanes = strchr("36F", state->kind) ? 3 : 1};
  hs_layout_set_white(layout, UINT8_MAX);
  state->is_big_endian = true;
  if (state->kind == '7')
    return read_pam_header(decoder, error);
  hs_outcome outcome = read_number(decoder, "the width", 1, INT32_MAX, &layout->width, error);
  if (outcome == HS_DONE)
    outcome = read_number(decoder, "the height", 1, INT32_MAX, &layout->height, error);
  if (outcome != HS_DONE || state->kind == '1' || state->kind == '4')
    return outcome;
  if (isalpha(state->kind))
    return read_pfm_scale(decoder, state, error);
  outcome = read_number(decoder, "the maxval", 1, UINT16_MAX, &layout->white, error);
  hs_layout_set_white(layout, layout->white);
  return outcome;
}

static hs_outcome next_image(hs_decoder *decoder, hs_error *error) {
  State *state = decoder->state;
  int first = take_visible_byte(&decoder->input);
  if (first == HS_END_OF_INPUT && decoder->count)
    return hs_input_ended(&decoder->input, error);
  state->kind = first == 'P' ? hs_input_byte(&decoder->input) : 0;
  if (state->kind == HS_END_OF_INPUT)
    return hs_decoder_cut_off(decoder, error);
  if (!state->kind || !strchr("1234567fF", state->kind)) {
    if (!decoder->count)
      return hs_decoder_reject(decoder, error, "not a PNM file: it lacks the signature");
    return hs_decoder_reject(decoder, error, "what follows frame %" PRId64 " is not a PNM header",
                             decoder->count);
  }
  hs_outcome outcome = read_header(decoder, state, error);
  if (outcome != HS_DONE)
    return outcome;
  size_t bytes = hs_layout_bytes(&decoder->layout);
  return hs_decoder_check_size(decoder, is_text(state) || state->kind == '4' ? bytes / 8 : bytes,
                               error);
}

// ---- Samples ----

static hs_outcome read_text_bits(hs_decoder *decoder, uint8_t *pixels, hs_error *error) {
  for (size_t i = 0, count = hs_layout_bytes(&decoder->layout); i < count; i++) {
    int byte = take_visible_byte(&decoder->input);
    if (byte == HS_END_OF_INPUT)
      return hs_decoder_cut_off(decoder, error);
    if (byte != '0' && byte != '1')
      return hs_decoder_reject(decoder, error, "a bitmap's samples must be 0 or 1");
    pixels[i] = byte == '0' ? UINT8_MAX : 0;
  }
  return HS_DONE;
}

static hs_outcome read_text_samples(hs_decoder *decoder, void *samples, hs_error *error) {
  const hs_layout *layout = &decoder->layout;
  size_t count = hs_layout_bytes(layout) / hs_layout_sample_bytes(layout);
  for (size_t i = 0; i < count; i++) {
    int32_t sample = 0;
    hs_outcome outcome = read_number(decoder, "a sample", 0, layout->white, &sample, error);
    if (outcome != HS_DONE)
      return outcome;
    if (layout->scalar == HS_UCHAR)
      ((uint8_t *)samples)[i] = (uint8_t)sample;
    else
      ((uint16_t *)samples)[i] = (uint16_t)sample;
  }
  return HS_DONE;
}

// Each row is read into its own start, and spreads out from its end.
static bool read_bits(hs_decoder *decoder, uint8_t *pixels) {
  size_t width = decoder->layout.width;
  for (int32_t y = 0; y < decoder->layout.height; y++, pixels += width) {
    if (!hs_input_read(&decoder->input, pixels, (width + 7) / 8))
      return false;
    for (size_t x = width; x-- > 0;)
      pixels[x] = (pixels[x / 8] >> (7 - x % 8)) & 1 ? 0 : UINT8_MAX;
  }
  return true;
}

static bool read_bottom_up(hs_decoder *decoder, unsigned char *pixels) {
  size_t row_bytes = hs_layout_bytes(&decoder->layout) / decoder->layout.height;
  for (size_t y = decoder->layout.height; y-- > 0;) {
    if (!hs_input_read(&decoder->input, pixels + y * row_bytes, row_bytes))
      return false;
  }
  return true;
}

static hs_outcome read_image(hs_decoder *decoder, void *const *parts, hs_error *error) {
  const State *state = decoder->state;
  if (state->kind == '1')
    return read_text_bits(decoder, parts[0], error);
  if (is_text(state))
    return read_text_samples(decoder, parts[0], error);
  size_t bytes = hs_layout_bytes(&decoder->layout);
  size_t sample_bytes = hs_layout_sample_bytes(&decoder->layout);
  bool is_whole = state->kind == '4'     ? read_bits(decoder, parts[0])
                  : isalpha(state->kind) ? read_bottom_up(decoder, parts[0])
                                         : hs_input_read(&decoder->input, parts[0], bytes);
  if (!is_whole)
    return hs_decoder_cut_off(decoder, error);
  if (state->is_big_endian && sample_bytes > 1)
    reverse_bytes(parts[0], parts[0], bytes, sample_bytes);
  return HS_DONE;
}

static int64_t skip_image(hs_decoder *decoder, int64_t most) {
  const State *state = decoder->state;
  return is_text(state) || state->kind == '4' ? 0 : hs_skip_parts(decoder, most);
}

// ---- Writing ----

static void write_samples(hs_encoder *encoder, const unsigned char *samples) {
  size_t bytes = hs_layout_bytes(&encoder->layout);
  if (encoder->layout.scalar == HS_UCHAR) {
    hs_output_write(&encoder->output, samples, bytes);
    return;
  }
  uint16_t chunk[CHUNK_BYTES / 2];
  for (size_t done = 0; done < bytes; done += CHUNK_BYTES) {
    size_t count = bytes - done < CHUNK_BYTES ? bytes - done : CHUNK_BYTES;
    reverse_bytes(chunk, samples + done, count, 2);
    hs_output_write(&encoder->output, chunk, count);
  }
}

static bool write_pam(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  (void)error;
  const hs_layout *layout = &encoder->layout;
  const char *type = layout->lanes == 1 ? "GRAYSCALE" : layout->lanes == 3 ? "RGB" : "RGB_ALPHA";
  hs_output_print(&encoder->output,
                  "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %d\nTUPLTYPE %s\nENDHDR\n",
                  layout->width, layout->height, layout->lanes, layout->white, type);
  write_samples(encoder, parts[0]);
  return true;
}

static bool write_pnm(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  const hs_layout *layout = &encoder->layout;
  if (layout->lanes == 4)
    return write_pam(encoder, parts, error);
  hs_output_print(&encoder->output, "P%d\n%d %d\n%d\n", layout->lanes == 1 ? 5 : 6, layout->width,
                  layout->height, layout->white);
  write_samples(encoder, parts[0]);
  return true;
}

static bool write_pbm(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  (void)error;
  const uint8_t *row = parts[0];
  size_t width = encoder->layout.width;
  hs_output_print(&encoder->output, "P4\n%zu %d\n", width, encoder->layout.height);
  for (int32_t y = 0; y < encoder->layout.height; y++, row += width) {
    for (size_t x = 0; x < width; x += 8) {
      uint8_t bits = 0;
      for (size_t i = 0; i < 8 && x + i < width; i++)
        bits |= (row[x + i] < 128) << (7 - i);
      hs_output_write(&encoder->output, &bits, 1);
    }
  }
  return true;
}

static bool write_pfm(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  (void)error;
  const hs_layout *layout = &encoder->layout;
  size_t row_bytes = hs_layout_bytes(layout) / layout->height;
  hs_output_print(&encoder->output, "P%c\n%d %d\n-1.0\n", layout->lanes == 1 ? 'f' : 'F',
                  layout->width, layout->height);
  for (size_t y = layout->height; y-- > 0;)
    hs_output_write(&encoder->output, (const unsigned char *)parts[0] + y * row_bytes, row_bytes);
  return true;
}

static void adapt_pnm(const hs_metadata *metadata, hs_layout *layout) {
  hs_adapt_to_integers(metadata, layout);
  hs_adapt_to_pixels(layout);
}

static void adapt_pgm(const hs_metadata *metadata, hs_layout *layout) {
  adapt_pnm(metadata, layout);
  layout->lanes = 1;
}

static void adapt_ppm(const hs_metadata *metadata, hs_layout *layout) {
  adapt_pnm(metadata, layout);
  layout->lanes = 3;
}

static void adapt_pbm(const hs_metadata *metadata, hs_layout *layout) {
  adapt_pgm(metadata, layout);
  hs_layout_set_white(layout, UINT8_MAX);
}

static void adapt_pfm(const hs_metadata *metadata, hs_layout *layout) {
  (void)metadata;
  hs_adapt_to_pixels(layout);
  layout->lanes = layout->lanes == 1 ? 1 : 3;
  layout->scalar = HS_FLOAT;
  layout->white = 1;
}

#define NETPBM(title, extension)                                                                   \
  .name = (title), .extensions = (const char *const[]){extension, NULL}, .holds = HS_HOLDS_IMAGES, \
  .decoder_bytes = sizeof(State), .next = next_image, .read = read_image, .skip = skip_image,      \
  .joining = HS_JOINS_AT_END

static const char *const PNM_SIGNATURES[] = {"P1~", "P2~", "P3~", "P4~", "P5~", "P6~", NULL};
static const char *const PAM_SIGNATURES[] = {"P7~", NULL};
static const char *const PFM_SIGNATURES[] = {"Pf~", "PF~", NULL};

const hs_format hs_format_pnm = {NETPBM("PNM", "pnm"), .signatures = PNM_SIGNATURES,
                                 .adapt = adapt_pnm, .write = write_pnm};
const hs_format hs_format_pbm = {NETPBM("PBM", "pbm"), .signatures = PNM_SIGNATURES,
                                 .adapt = adapt_pbm, .write = write_pbm};
const hs_format hs_format_pgm = {NETPBM("PGM", "pgm"), .signatures = PNM_SIGNATURES,
                                 .adapt = adapt_pgm, .write = write_pnm};
const hs_format hs_format_ppm = {NETPBM("PPM", "ppm"), .signatures = PNM_SIGNATURES,
                                 .adapt = adapt_ppm, .write = write_pnm};
const hs_format hs_format_pam = {NETPBM("PAM", "pam"), .signatures = PAM_SIGNATURES,
                                 .adapt = adapt_pnm, .write = write_pam};
const hs_format hs_format_pfm = {NETPBM("PFM", "pfm"), .signatures = PFM_SIGNATURES,
                                 .adapt = adapt_pfm, .write = write_pfm};
