// JPEG, through libjpeg-turbo. Pictures are turned upright as their EXIF tag says, and ink becomes
// RGB. Colour profiles are not applied.
#include "rt/io/exif.h"
#include "rt/io/formats.h"
#include "rt/io/jpeg_api.h"

#include <limits.h>
#include <string.h>

enum { BAND_ROWS = 32, MARKER = 0xff, START_OF_IMAGE = 0xd8 };

// ---- Reading ----

typedef struct Reader {
  hs_jpeg_api api;
  struct jpeg_decompress_struct codec;
  struct jpeg_source_mgr source;
  int orientation;
  uint32_t attachments; // previews, depth maps and gain maps that follow the picture
  bool may_lack_end, has_run_out;
} Reader;

// libjpeg works in the input's own buffer, and `give_back` returns what it has not used.
static boolean on_fill(j_decompress_ptr codec) {
  static const JOCTET END[] = {MARKER, JPEG_EOI};
  hs_decoder *decoder = codec->client_data;
  hs_byte_input *input = &decoder->input;
  Reader *reader = decoder->state;
  size_t held = hs_input_peek(input, input->is_regular ? HS_INPUT_BUFFER_BYTES / 2 : 1);
  reader->has_run_out = held == 0;
  if (reader->has_run_out && !reader->may_lack_end)
    longjmp(reader->api.escape, 1);
  reader->source.next_input_byte = held ? input->buffer + input->begin : END;
  reader->source.bytes_in_buffer = held ? held : sizeof END;
  input->begin += held;
  return TRUE;
}

static void give_back(j_decompress_ptr codec) {
  hs_decoder *decoder = codec->client_data;
  if (!((Reader *)decoder->state)->has_run_out)
    decoder->input.begin -= codec->src->bytes_in_buffer;
  codec->src->bytes_in_buffer = 0;
}

static void on_skip(j_decompress_ptr codec, long count) {
  hs_decoder *decoder = codec->client_data;
  give_back(codec);
  if (count > 0 && !hs_input_read(&decoder->input, NULL, (size_t)count)) {
    Reader *reader = decoder->state;
    reader->has_run_out = true;
    longjmp(reader->api.escape, 1);
  }
}

static hs_outcome report(const hs_decoder *decoder, hs_error *error) {
  const Reader *reader = decoder->state;
  return reader->has_run_out ? hs_decoder_cut_off(decoder, error)
                             : hs_decoder_reject(decoder, error, "damaged or unsupported JPEG: %s",
                                                 reader->api.message);
}

static hs_outcome open_jpeg(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  hs_jpeg_api *api = &reader->api;
  if (!hs_jpeg_load(api, decoder->input.name, error))
    return HS_BROKE;
  if (setjmp(api->escape))
    return report(decoder, error);
  reader->codec.err = &api->errors;
  reader->codec.client_data = decoder;
  api->CreateDecompress(&reader->codec, JPEG_LIB_VERSION, sizeof reader->codec);
  reader->source = (struct jpeg_source_mgr){.init_source = give_back,
                                            .fill_input_buffer = on_fill,
                                            .skip_input_data = on_skip,
                                            .resync_to_restart = api->resync_to_restart,
                                            .term_source = give_back};
  reader->codec.src = &reader->source;
  api->save_markers(&reader->codec, JPEG_APP0 + 1, UINT16_MAX);
  api->save_markers(&reader->codec, JPEG_APP0 + 2, UINT16_MAX);
  return HS_DONE;
}

// A tag from the first segment that starts with `label` and has it, or 0.
static uint32_t find_tag(const Reader *reader, const char *label, size_t label_bytes, int tag) {
  uint32_t value = 0;
  for (jpeg_saved_marker_ptr at = reader->codec.marker_list; at && !value; at = at->next) {
    if (at->data_length > label_bytes && memcmp(at->data, label, strlen(label) + 1) == 0)
      value = hs_exif_number(at->data + label_bytes, at->data_length - label_bytes, tag);
  }
  return value;
}

// A Huffman code takes at least a bit for each block. Arithmetic coding has no least size, so there
// the same rule only keeps a few bytes from calling for gigabytes.
static hs_outcome check_size(hs_decoder *decoder, hs_error *error) {
  struct jpeg_decompress_struct *codec = &((Reader *)decoder->state)->codec;
  size_t blocks = 0, bytes = hs_layout_bytes(&decoder->layout);
  for (int i = 0; i < codec->num_components; i++)
    blocks += (size_t)codec->comp_info[i].width_in_blocks * codec->comp_info[i].height_in_blocks;
  give_back(codec);
  if (codec->arith_code && bytes > HS_TRUSTED_BYTES &&
      hs_input_belies(&decoder->input, blocks / CHAR_BIT, bytes))
    return hs_decoder_reject(decoder, error,
                             "arithmetic-coded JPEG of %dx%d in so few bytes is not supported",
                             decoder->layout.width, decoder->layout.height);
  return hs_decoder_check_size(decoder, codec->arith_code ? 0 : blocks / CHAR_BIT, error);
}

static hs_outcome read_header(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  struct jpeg_decompress_struct *codec = &reader->codec;
  reader->may_lack_end = false;
  reader->api.read_header(codec, TRUE);
  if (codec->jpeg_color_space == JCS_UNKNOWN)
    return hs_decoder_reject(decoder, error, "JPEG with %d components is not supported",
                             codec->num_components);
  // Some cameras leave out the last marker. Only in a single Huffman scan is it certain that no
  // more than that is missing.
  reader->may_lack_end = !reader->api.has_multiple_scans(codec) && !codec->arith_code;
  uint32_t orientation = find_tag(reader, "Exif", 6, HS_TAG_ORIENTATION);
  uint32_t images = find_tag(reader, "MPF", 4, HS_TAG_IMAGE_COUNT);
  reader->orientation = orientation >= 1 && orientation <= 8 ? (int)orientation : 1;
  reader->attachments = images ? images - 1 : 0;

  bool transposes = hs_orientation_transposes(reader->orientation);
  decoder->layout =
      (hs_layout){.width = (int32_t)(transposes ? codec->image_height : codec->image_width),
                  .height = (int32_t)(transposes ? codec->image_width : codec->image_height),
                  .layers = 1,
                  .lanes = codec->num_components == 1 ? 1 : 3};
  hs_layout_set_white(&decoder->layout, UINT8_MAX);
  hs_ratio aspect = transposes ? (hs_ratio){codec->X_density, codec->Y_density}
                               : (hs_ratio){codec->Y_density, codec->X_density};
  if (!decoder->count)
    decoder->metadata.aspect = hs_ratio_scale(aspect, 1, 1);
  return check_size(decoder, error);
}

// Passes over padding, and tells whether a picture follows.
static bool find_start(hs_byte_input *input) {
  while (hs_input_peek(input, 2) >= 2) {
    const unsigned char *next = input->buffer + input->begin;
    if (next[0] == MARKER && next[1] == START_OF_IMAGE)
      return true;
    if (next[0] != 0 && next[0] != MARKER && next[0] != '\n' && next[0] != '\r')
      break;
    input->begin++;
  }
  return false;
}

// Segments are passed over whole, since they may hold thumbnails with an end of their own.
static void skip_picture(hs_byte_input *input) {
  for (int byte = 0, last = 0; byte != HS_END_OF_INPUT; last = byte) {
    byte = hs_input_byte(input);
    if (last != MARKER || byte <= 0 || byte == MARKER || (byte >= JPEG_RST0 && byte < JPEG_EOI))
      continue;
    uint8_t length[2];
    if (byte == JPEG_EOI || !hs_input_read(input, length, 2))
      return;
    size_t bytes = (size_t)length[0] << 8 | length[1];
    hs_input_read(input, NULL, bytes > 2 ? bytes - 2 : 0);
  }
}

// Another JPEG may follow the first, as in Motion JPEG. Anything else there is ignored.
static hs_outcome next_image(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  for (; reader->attachments && find_start(&decoder->input); reader->attachments--)
    skip_picture(&decoder->input);
  if (!find_start(&decoder->input))
    return decoder->count || hs_input_is_stopped(&decoder->input)
               ? hs_input_ended(&decoder->input, error)
               : hs_decoder_reject(decoder, error, "not a JPEG file: it lacks the signature");
  if (setjmp(reader->api.escape))
    return report(decoder, error);
  return read_header(decoder, error);
}

// In place. Ink is stored inverted, as Photoshop has it; other readers also assume so where Adobe's
// marker is missing.
static void ink_to_rgb(uint8_t *pixels, size_t count) {
  for (size_t i = 0; i < count; i++) {
    int black = pixels[4 * i + 3];
    for (int lane = 0; lane < 3; lane++)
      pixels[3 * i + lane] = (uint8_t)((pixels[4 * i + lane] * black + 127) / 255);
  }
}

static void read_rows(Reader *reader, int lanes, uint8_t *upright) {
  struct jpeg_decompress_struct *codec = &reader->codec;
  reader->api.start_decompress(codec);
  size_t row_bytes = (size_t)codec->output_width * codec->output_components;
  bool is_ink = codec->output_components == 4, is_direct = !is_ink && reader->orientation == 1;
  uint8_t *staged =
      is_direct ? NULL
                : codec->mem->alloc_large((j_common_ptr)codec, JPOOL_IMAGE, BAND_ROWS * row_bytes);
  while (codec->output_scanline < codec->output_height) {
    hs_band band = {staged, codec->output_scanline, 0, codec->output_width, codec->output_height,
                    lanes};
    uint8_t *target = is_direct ? upright + band.top * row_bytes : staged;
    while (band.rows < BAND_ROWS && band.top + band.rows < band.height)
      band.rows +=
          reader->api.read_scanlines(codec, &(JSAMPROW){target + band.rows * row_bytes}, 1);
    if (is_ink)
      ink_to_rgb(staged, (size_t)(band.rows * band.width));
    if (!is_direct)
      hs_orient_band(band, reader->orientation, upright);
  }
  reader->api.finish_decompress(codec);
}

static hs_outcome read_image(hs_decoder *decoder, void *const *parts, hs_error *error) {
  Reader *reader = decoder->state;
  if (setjmp(reader->api.escape))
    return report(decoder, error);
  read_rows(reader, decoder->layout.lanes, parts[0]);
  if (reader->has_run_out)
    decoder->warning = "its end marker is missing, but its pixels are all there";
  return HS_DONE;
}

static void release_reader(hs_decoder *decoder) {
  Reader *reader = decoder->state;
  if (reader->codec.mem)
    reader->api.destroy((j_common_ptr)&reader->codec);
}

// ---- Writing ----

typedef struct Writer {
  hs_jpeg_api api;
  struct jpeg_compress_struct codec;
  struct jpeg_destination_mgr destination;
  JOCTET buffer[4 * HS_OUTPUT_BUFFER_BYTES];
} Writer;

static void on_start(j_compress_ptr codec) {
  Writer *writer = ((hs_encoder *)codec->client_data)->state;
  writer->destination.next_output_byte = writer->buffer;
  writer->destination.free_in_buffer = sizeof writer->buffer;
}

static void on_end(j_compress_ptr codec) {
  hs_encoder *encoder = codec->client_data;
  Writer *writer = encoder->state;
  hs_output_write(&encoder->output, writer->buffer,
                  sizeof writer->buffer - writer->destination.free_in_buffer);
}

static boolean on_full(j_compress_ptr codec) {
  codec->dest->free_in_buffer = 0;
  on_end(codec);
  on_start(codec);
  return TRUE;
}

static bool begin(hs_encoder *encoder, hs_error *error) {
  return hs_jpeg_load(&((Writer *)encoder->state)->api, encoder->output.name, error);
}

static void configure(hs_encoder *encoder) {
  enum { FULL_CHROMA_QUALITY = 90 };
  Writer *writer = encoder->state;
  struct jpeg_compress_struct *codec = &writer->codec;
  if (!codec->mem) {
    codec->err = &writer->api.errors;
    codec->client_data = encoder;
    writer->api.CreateCompress(codec, JPEG_LIB_VERSION, sizeof *codec);
    writer->destination = (struct jpeg_destination_mgr){
        .init_destination = on_start, .empty_output_buffer = on_full, .term_destination = on_end};
    codec->dest = &writer->destination;
  }
  codec->image_width = (JDIMENSION)encoder->layout.width;
  codec->image_height = (JDIMENSION)encoder->layout.height;
  codec->input_components = encoder->layout.lanes;
  codec->in_color_space = encoder->layout.lanes == 1 ? JCS_GRAYSCALE : JCS_RGB;
  writer->api.set_defaults(codec);
  writer->api.set_quality(codec, encoder->quality, TRUE);
  if (encoder->quality >= FULL_CHROMA_QUALITY)
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
  hs_ratio aspect = encoder->metadata.aspect;
  if (aspect.numerator && aspect.numerator <= UINT16_MAX && aspect.denominator <= UINT16_MAX) {
    codec->X_density = (UINT16)aspect.denominator;
    codec->Y_density = (UINT16)aspect.numerator;
  }
}

static bool write_image(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  Writer *writer = encoder->state;
  struct jpeg_compress_struct *codec = &writer->codec;
  if (setjmp(writer->api.escape))
    return hs_fail(error, HS_FAILED, "cannot write %s: %s", encoder->output.name,
                   writer->api.message);
  configure(encoder);
  writer->api.start_compress(codec, TRUE);
  size_t row_bytes = (size_t)encoder->layout.width * encoder->layout.lanes;
  while (codec->next_scanline < codec->image_height) {
    JSAMPROW row = (JSAMPROW)parts[0] + codec->next_scanline * row_bytes;
    writer->api.write_scanlines(codec, &row, 1);
  }
  writer->api.finish_compress(codec);
  return true;
}

static void release_writer(hs_encoder *encoder) {
  Writer *writer = encoder->state;
  if (writer->codec.mem)
    writer->api.destroy((j_common_ptr)&writer->codec);
}

static void adapt(const hs_metadata *metadata, hs_layout *layout) {
  (void)metadata;
  hs_adapt_to_pixels(layout);
  hs_layout_set_white(layout, UINT8_MAX);
  layout->lanes = layout->lanes == 1 ? 1 : 3;
}

#define JPEG_MEMBERS                                                                               \
  .signatures = HS_TEXTS("\xff\xd8\xff"), .holds = HS_HOLDS_IMAGES,                                \
  .decoder_bytes = sizeof(Reader), .open = open_jpeg, .next = next_image, .read = read_image,      \
  .release_decoder = release_reader, .encoder_bytes = sizeof(Writer), .begin = begin,              \
  .adapt = adapt, .write = write_image, .release_encoder = release_writer

const hs_format hs_format_jpeg = {.name = "JPEG",
                                  .extensions = HS_TEXTS("jpg", "jpeg", "jpe", "jfif"),
                                  .holds_one_item = true,
                                  JPEG_MEMBERS};
const hs_format hs_format_mjpeg = {.name = "Motion JPEG",
                                   .extensions = HS_TEXTS("mjpeg", "mjpg"),
                                   .joining = HS_JOINS_AT_END,
                                   JPEG_MEMBERS};
