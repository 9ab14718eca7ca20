// PNG, through libpng. Samples are taken as they are stored, with no gamma correction. Output is
// compressed by deflate.c, because zlib would take longer than all the rest of a run on a still.
#include "rt/io/deflate.h"
#include "rt/io/formats.h"

#include <png.h>

enum { SIGNATURE_BYTES = 8, MESSAGE_BYTES = 200, BEST_DEFLATE_RATIO = 1032 };

typedef struct State {
  png_structp png;
  png_infop info;
  int passes;
  bool is_cut_off;
  char message[MESSAGE_BYTES];
} State;

typedef struct Compressor {
  hs_deflater deflater;
  size_t held;
  uint8_t block[HS_DEFLATE_BLOCK_BYTES]; // filtered rows
} Compressor;

static void on_error(png_structp png, png_const_charp message) {
  snprintf(png_get_error_ptr(png), MESSAGE_BYTES, "%s", message);
  png_longjmp(png, 1);
}

// Warnings are about colour profiles and the like, which do not change the pixels.
static void on_warning(png_structp png, png_const_charp message) {
  (void)png;
  (void)message;
}

// ---- Reading ----

static void on_read(png_structp png, png_bytep data, size_t bytes) {
  hs_decoder *decoder = png_get_io_ptr(png);
  if (!hs_input_read(&decoder->input, data, bytes)) {
    ((State *)decoder->state)->is_cut_off = true;
    png_error(png, "cut off");
  }
}

static hs_outcome report(const hs_decoder *decoder, hs_error *error) {
  const State *state = decoder->state;
  return state->is_cut_off ? hs_decoder_cut_off(decoder, error)
                           : hs_decoder_reject(decoder, error, "damaged PNG: %s", state->message);
}

static void release(hs_decoder *decoder) {
  State *state = decoder->state;
  png_destroy_read_struct(&state->png, &state->info, NULL);
}

static hs_outcome read_header(hs_decoder *decoder, hs_error *error) {
  State *state = decoder->state;
  png_structp png = state->png;
  png_infop info = state->info;
  png_set_read_fn(png, decoder, on_read);
  png_set_user_limits(png, INT32_MAX, INT32_MAX);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "pHYs", 1);
  png_read_info(png, info);

  int type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info);
  bool has_alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
  hs_layout *layout = &decoder->layout;
  *layout = (hs_layout){.width = (int32_t)png_get_image_width(png, info),
                        .height = (int32_t)png_get_image_height(png, info),
                        .layers = 1,
                        .lanes = (type & PNG_COLOR_MASK_COLOR ? 3 : 1) + has_alpha};
  hs_layout_set_white(layout, depth == 16 ? UINT16_MAX : UINT8_MAX);
  size_t least_bytes = png_get_rowbytes(png, info) * layout->height / BEST_DEFLATE_RATIO;
  hs_outcome outcome = hs_decoder_check_size(decoder, least_bytes, error);
  if (outcome != HS_DONE)
    return outcome;
  png_uint_32 across = 0, down = 0;
  if (!decoder->count && png_get_pHYs(png, info, &across, &down, NULL))
    decoder->metadata.aspect = hs_ratio_scale((hs_ratio){down, across}, 1, 1);

  png_set_expand(png);
  png_set_swap(png);
  state->passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  if (png_get_rowbytes(png, info) * layout->height != hs_layout_bytes(layout))
    png_error(png, "unexpected row size");
  return HS_DONE;
}

// Another PNG may follow the first, as from `ffmpeg -f image2pipe`. Anything else there is ignored.
static hs_outcome next_image(hs_decoder *decoder, hs_error *error) {
  hs_byte_input *input = &decoder->input;
  State *state = decoder->state;
  size_t held = hs_input_peek(input, SIGNATURE_BYTES);
  if (png_sig_cmp(input->buffer + input->begin, 0, held) != 0)
    return decoder->count
               ? hs_input_ended(input, error)
               : hs_decoder_reject(decoder, error, "not a PNG file: it lacks the signature");
  release(decoder);
  state->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, state->message, on_error, on_warning);
  state->info = png_create_info_struct(state->png);
  if (!state->info)
    return hs_decoder_reject(decoder, error, "out of memory");
  if (setjmp(png_jmpbuf(state->png)))
    return report(decoder, error);
  return read_header(decoder, error);
}

static void read_rows(const State *state, const hs_layout *layout, unsigned char *pixels) {
  size_t row_bytes = hs_layout_bytes(layout) / layout->height;
  for (int pass = 0; pass < state->passes; pass++) {
    for (int32_t y = 0; y < layout->height; y++)
      png_read_row(state->png, pixels + y * row_bytes, NULL);
  }
  png_read_end(state->png, NULL);
}

static hs_outcome read_image(hs_decoder *decoder, void *const *parts, hs_error *error) {
  State *state = decoder->state;
  if (setjmp(png_jmpbuf(state->png)))
    return report(decoder, error);
  read_rows(state, &decoder->layout, parts[0]);
  return HS_DONE;
}

// ---- Writing ----

static void on_write(png_structp png, png_bytep data, size_t bytes) {
  hs_output_write(png_get_io_ptr(png), data, bytes);
}

static void on_flush(png_structp png) {
  (void)png;
}

static void write_block(png_structp png, Compressor *compressor, bool is_last) {
  size_t bytes =
      hs_deflate_block(&compressor->deflater, compressor->block, compressor->held, is_last);
  png_write_chunk(png, (png_const_bytep) "IDAT", compressor->deflater.output, bytes);
  compressor->held = 0;
}

// Returns how many of `wanted` bytes fit in the block, which is at least one.
static size_t make_room(png_structp png, Compressor *compressor, size_t wanted) {
  if (compressor->held == sizeof compressor->block)
    write_block(png, compressor, false);
  size_t room = sizeof compressor->block - compressor->held;
  return wanted < room ? wanted : room;
}

// Each byte is stored as its difference from the pixel to the left. `swap` is 1 for 16-bit samples,
// whose high byte goes first.
static void write_row(png_structp png, Compressor *compressor, const uint8_t *row, size_t row_bytes,
                      size_t pixel_bytes, size_t swap) {
  make_room(png, compressor, 1);
  compressor->block[compressor->held++] = PNG_FILTER_VALUE_SUB;
  for (size_t at = 0; at < row_bytes;) {
    size_t count = make_room(png, compressor, row_bytes - at);
    uint8_t *filtered = compressor->block + compressor->held;
    compressor->held += count;
    for (size_t end = at + count; at < end; at++)
      *filtered++ = row[at ^ swap] - (at < pixel_bytes ? 0 : row[(at - pixel_bytes) ^ swap]);
  }
}

static void write_rows(png_structp png, png_infop info, hs_encoder *encoder,
                       const unsigned char *pixels) {
  const hs_layout *layout = &encoder->layout;
  int type = layout->lanes == 1   ? PNG_COLOR_TYPE_GRAY
             : layout->lanes == 3 ? PNG_COLOR_TYPE_RGB
                                  : PNG_COLOR_TYPE_RGBA;
  png_set_write_fn(png, &encoder->output, on_write, on_flush);
  png_set_user_limits(png, INT32_MAX, INT32_MAX);
  png_set_IHDR(png, info, layout->width, layout->height, 8 * (int)hs_layout_sample_bytes(layout),
               type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  hs_ratio aspect = encoder->metadata.aspect;
  if (aspect.numerator != aspect.denominator)
    png_set_pHYs(png, info, aspect.denominator, aspect.numerator, PNG_RESOLUTION_UNKNOWN);
  png_write_info(png, info);
  size_t sample_bytes = hs_layout_sample_bytes(layout), pixel_bytes = sample_bytes * layout->lanes;
  size_t row_bytes = pixel_bytes * layout->width;
  for (int32_t y = 0; y < layout->height; y++)
    write_row(png, encoder->state, pixels + y * row_bytes, row_bytes, pixel_bytes,
              sample_bytes - 1);
  write_block(png, encoder->state, true);
  png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static bool try_to_write(png_structp png, png_infop info, hs_encoder *encoder, const void *pixels) {
  if (setjmp(png_jmpbuf(png)))
    return false;
  write_rows(png, info, encoder, pixels);
  return true;
}

static bool write_image(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  char message[MESSAGE_BYTES] = "out of memory";
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, message, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  bool is_written = info && try_to_write(png, info, encoder, parts[0]);
  png_destroy_write_struct(&png, &info);
  return is_written ||
         hs_fail(error, HS_FAILED, "cannot write %s: %s", encoder->output.name, message);
}

static void adapt(const hs_metadata *metadata, hs_layout *layout) {
  hs_adapt_to_integers(metadata, layout);
  hs_adapt_to_pixels(layout);
}

const hs_format hs_format_png = {
    .name = "PNG",
    .extensions = (const char *const[]){"png", NULL},
    .signatures = (const char *const[]){"\x89PNG\r\n\x1a\n", NULL},
    .holds = HS_HOLDS_IMAGES,
    .holds_one_item = true,
    .decoder_bytes = sizeof(State),
    .next = next_image,
    .read = read_image,
    .release_decoder = release,
    .encoder_bytes = sizeof(Compressor),
    .adapt = adapt,
    .write = write_image,
};
