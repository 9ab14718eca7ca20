// YUV4MPEG2: a line of tags, then for each frame a line that starts with FRAME, and its planes.
#include "rt/io/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TAG_BYTES = 64 };

typedef struct Sampling {
  const char *name;
  int lanes;
  hs_subsampling subsampling;
} Sampling;

// A colour tag is one of these, then a depth or a siting.
static const Sampling SAMPLINGS[] = {
    {"mono", 1, {0, 0}}, {"420", 3, {1, 1}},      {"422", 3, {1, 0}},
    {"411", 3, {2, 0}},  {"444alpha", 4, {0, 0}}, {"444", 3, {0, 0}},
};
enum { SAMPLING_COUNT = sizeof SAMPLINGS / sizeof *SAMPLINGS };

// ---- Reading ----

// Reads a tag, keeping the start of a long one. Returns the byte after it.
static int read_tag(hs_byte_input *input, char tag[TAG_BYTES]) {
  size_t length = 0;
  int byte = hs_input_byte(input);
  for (; byte != ' ' && byte != '\n' && byte != HS_END_OF_INPUT; byte = hs_input_byte(input)) {
    if (length < TAG_BYTES - 1 && byte != '\r')
      tag[length++] = byte > ' ' && byte <= '~' ? (char)byte : '?';
  }
  tag[length] = '\0';
  return byte;
}

// Parses a number that `terminator` follows. Returns the text after both, or NULL.
static const char *parse_number(const char *text, char terminator, int32_t *number) {
  char *end = NULL;
  long long value = strtoll(text, &end, 10);
  if (end == text || *end != terminator || value < 0 || value > INT32_MAX)
    return NULL;
  *number = (int32_t)value;
  return end + 1;
}

static bool parse_ratio(const char *text, hs_ratio *ratio) {
  int32_t numerator = 0, denominator = 0;
  text = parse_number(text, ':', &numerator);
  if (!text || !parse_number(text, '\0', &denominator))
    return false;
  *ratio = numerator && denominator ? (hs_ratio){numerator, denominator} : (hs_ratio){0};
  return true;
}

static bool parse_depth_or_siting(const char *text, hs_decoder *decoder) {
  static const char *const SITINGS[] = {"", "jpeg", "mpeg2", "paldv"};
  for (size_t i = 0; i < sizeof SITINGS / sizeof *SITINGS; i++) {
    if (strcmp(text, SITINGS[i]) == 0) {
      decoder->metadata.siting = decoder->layout.subsampling.y ? SITINGS[i] : NULL;
      return true;
    }
  }
  int32_t depth = 0;
  if (!parse_number(text + (*text == 'p'), '\0', &depth) || depth < 8 || depth > 16)
    return false;
  hs_layout_set_white(&decoder->layout, (1 << depth) - 1);
  return true;
}

static bool parse_colour(const char *text, hs_decoder *decoder) {
  for (const Sampling *sampling = SAMPLINGS; sampling < SAMPLINGS + SAMPLING_COUNT; sampling++) {
    size_t length = strlen(sampling->name);
    if (strncmp(text, sampling->name, length) == 0) {
      decoder->layout.lanes = sampling->lanes;
      decoder->layout.subsampling = sampling->subsampling;
      return parse_depth_or_siting(text + length, decoder);
    }
  }
  return false;
}

static bool parse_tag(const char *tag, hs_decoder *decoder) {
  hs_metadata *metadata = &decoder->metadata;
  switch (tag[0]) {
  case 'W':
    return parse_number(tag + 1, '\0', &decoder->layout.width);
  case 'H':
    return parse_number(tag + 1, '\0', &decoder->layout.height);
  case 'F':
    return parse_ratio(tag + 1, &metadata->rate);
  case 'A':
    return parse_ratio(tag + 1, &metadata->aspect);
  case 'C':
    return parse_colour(tag + 1, decoder);
  case 'I':
    // Mixed interlacing is described frame by frame, which does not carry through.
    metadata->interlacing = tag[1] && strchr("ptb", tag[1]) ? tag[1] : '?';
    return true;
  default:
    if (strcmp(tag, "XCOLORRANGE=FULL") == 0)
      metadata->range = HS_RANGE_FULL;
    else if (strcmp(tag, "XCOLORRANGE=LIMITED") == 0)
      metadata->range = HS_RANGE_LIMITED;
    return true;
  }
}

static bool take_word(hs_byte_input *input, const char *word) {
  for (; *word; word++) {
    if (hs_input_byte(input) != *word)
      return false;
  }
  return true;
}

static bool has_run_out(const hs_byte_input *input) {
  return (input->has_ended && input->begin == input->end) || hs_input_is_stopped(input);
}

static hs_outcome read_header(hs_decoder *decoder, hs_error *error) {
  hs_layout *layout = &decoder->layout;
  *layout = (hs_layout){.arrangement = HS_PLANES, .layers = 1, .lanes = 3, .subsampling = {1, 1}};
  hs_layout_set_white(layout, UINT8_MAX);
  if (!take_word(&decoder->input, "YUV4MPEG2 "))
    return has_run_out(&decoder->input)
               ? hs_decoder_cut_off(decoder, error)
               : hs_decoder_reject(decoder, error, "not a Y4M file: it lacks the signature");
  for (int after = ' '; after != '\n';) {
    char tag[TAG_BYTES];
    after = read_tag(&decoder->input, tag);
    if (after == HS_END_OF_INPUT)
      return hs_decoder_cut_off(decoder, error);
    if (!parse_tag(tag, decoder))
      return hs_decoder_reject(decoder, error, "the Y4M header has a bad %s, '%s'",
                               tag[0] == 'C' ? "colour tag" : "number", tag);
  }
  if (!layout->width || !layout->height)
    return hs_decoder_reject(decoder, error, "the Y4M header needs a width and a height above 0");
  return hs_decoder_check_size(decoder, 0, error);
}

static const char *likely_cause(const hs_layout *layout) {
  if (layout->scalar != HS_USHORT || layout->subsampling.x == 0 || layout->width % 2 == 0)
    return "";
  return "; some versions of ffmpeg drop a byte from each chroma row of deep video with an odd "
         "width, so write it with an even width or as 4:4:4";
}

static hs_outcome next_frame(hs_decoder *decoder, hs_error *error) {
  hs_byte_input *input = &decoder->input;
  hs_outcome outcome = decoder->count ? HS_DONE : read_header(decoder, error);
  if (outcome != HS_DONE)
    return outcome;
  if (!hs_input_peek(input, 1))
    return hs_input_ended(input, error);
  bool is_second_header = input->buffer[input->begin] == 'Y';
  if (!take_word(input, is_second_header ? "YUV4MPEG2" : "FRAME")) {
    if (has_run_out(input))
      return hs_decoder_cut_off(decoder, error);
    return hs_decoder_reject(decoder, error, "frame %" PRId64 " does not start with FRAME%s",
                             decoder->count + 1, likely_cause(&decoder->layout));
  }
  if (is_second_header)
    return hs_decoder_reject(decoder, error,
                             "a second Y4M header follows frame %" PRId64
                             "; a Y4M stream has one header and one frame size",
                             decoder->count);
  for (int byte = 0; byte != '\n';) {
    byte = hs_input_byte(input);
    if (byte == HS_END_OF_INPUT)
      return hs_decoder_cut_off(decoder, error);
  }
  return hs_decoder_check_size(decoder, hs_layout_bytes(&decoder->layout), error);
}

// ---- Writing ----

// Deep samples return to the depth of the video that they came from.
static void adapt(const hs_metadata *metadata, hs_layout *layout) {
  const hs_layout *input = &metadata->first;
  hs_adapt_to_integers(metadata, layout);
  layout->arrangement = HS_PLANES;
  layout->lanes = layout->lanes == 1 ? 1 : 3;
  bool is_unreadable = layout->lanes == 1 && input->white == (1 << 14) - 1; // by ffmpeg
  if (layout->scalar == HS_USHORT && input->arrangement == HS_PLANES &&
      input->scalar == HS_USHORT && !is_unreadable)
    layout->white = input->white;
}

static void write_colour(hs_encoder *encoder) {
  const hs_layout *layout = &encoder->layout;
  const Sampling *sampling = SAMPLINGS;
  while (layout->lanes > 1 &&
         (sampling->lanes != layout->lanes || sampling->subsampling.x != layout->subsampling.x ||
          sampling->subsampling.y != layout->subsampling.y))
    sampling++;
  hs_output_print(&encoder->output, " C%s", sampling->name);
  const char *siting = encoder->metadata.siting;
  if (layout->scalar == HS_USHORT)
    hs_output_print(&encoder->output, "%s%d", layout->lanes == 1 ? "" : "p",
                    __builtin_popcount(layout->white));
  else if (sampling->subsampling.y)
    hs_output_print(&encoder->output, "%s", siting ? siting : "jpeg");
}

static void write_header(hs_encoder *encoder) {
  const hs_metadata *metadata = &encoder->metadata;
  hs_output_print(&encoder->output,
                  "YUV4MPEG2 W%d H%d F%" PRId64 ":%" PRId64 " I%c A%" PRId64 ":%" PRId64,
                  encoder->layout.width, encoder->layout.height,
                  metadata->rate.numerator ? metadata->rate.numerator : 25,
                  metadata->rate.numerator ? metadata->rate.denominator : 1,
                  metadata->interlacing ? metadata->interlacing : 'p', metadata->aspect.numerator,
                  metadata->aspect.denominator);
  write_colour(encoder);
  if (metadata->range != HS_RANGE_UNKNOWN)
    hs_output_print(&encoder->output, " XCOLORRANGE=%s",
                    metadata->range == HS_RANGE_FULL ? "FULL" : "LIMITED");
  hs_output_write(&encoder->output, "\n", 1);
}

static bool write_frame(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  if (encoder->count == 0)
    write_header(encoder);
  hs_output_write(&encoder->output, "FRAME\n", 6);
  return hs_write_parts(encoder, parts, error);
}

// A video of no frames still has a header. The input's size is the only one at hand.
static void finish(hs_encoder *encoder) {
  const hs_layout *input = &encoder->metadata.first;
  if (encoder->count || !input->lanes)
    return;
  hs_layout *layout = &encoder->layout;
  *layout = hs_layout_of_item(encoder->item);
  layout->width = input->width;
  layout->height = input->height;
  if (layout->arrangement == HS_PLANES)
    layout->subsampling = input->subsampling;
  adapt(&encoder->metadata, layout);
  write_header(encoder);
}

const hs_format hs_format_y4m = {
    .name = "Y4M",
    .extensions = (const char *const[]){"y4m", NULL},
    .signatures = (const char *const[]){"YUV4MPEG2 ", NULL},
    .holds = HS_HOLDS_IMAGES,
    .has_one_size = true,
    .joining = HS_JOINS_IN_PLACE,
    .next = next_frame,
    .read = hs_read_parts,
    .skip = hs_skip_parts,
    .adapt = adapt,
    .write = write_frame,
    .finish = finish,
};
