// Text: an item a line, its numbers as columns. .txt is written with spaces and .csv with commas,
// and both are read alike, by text_reader.c.
#include "rt/io/formats.h"
#include "rt/io/numbers.h"
#include "rt/io/text_reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { NUMBER_BYTES = 32 };

// A float must also survive a reader that goes through a double, as NumPy's does.
static bool reads_back(const char *text, double value, bool is_single) {
  double read = strtod(text, NULL);
  return is_single ? (float)read == value && strtof(text, NULL) == value : read == value;
}

// Uses few digits, but enough that the value reads back exactly. Returns the length.
static int format_real(double value, bool is_single, char text[NUMBER_BYTES]) {
  if (isnan(value))
    return snprintf(text, NUMBER_BYTES, "nan");
  for (int digits = is_single ? 7 : 15;; digits++) {
    int length = snprintf(text, NUMBER_BYTES, "%.*g", digits, value);
    if (digits == (is_single ? 9 : 17) || reads_back(text, value, is_single))
      return length;
  }
}

static int format_number(hs_encoding encoding, const void *data, char text[NUMBER_BYTES]) {
  long double value = hs_number_load(encoding, data);
  if (encoding.kind == HS_NUMBER_FLOAT)
    return format_real((double)value, encoding.bytes == 4, text);
  return value < 0 ? snprintf(text, NUMBER_BYTES, "%" PRId64, (int64_t)value)
                   : snprintf(text, NUMBER_BYTES, "%" PRIu64, (uint64_t)value);
}

static bool begin_text(hs_encoder *encoder, hs_error *error) {
  return hs_row_create(encoder->state, encoder->item, error);
}

static void write_text(hs_encoder *encoder, const void *items, size_t count) {
  const hs_row *row = encoder->state;
  hs_byte_output *output = &encoder->output;
  const unsigned char *data = items;
  char separator = encoder->format == &hs_format_csv ? ',' : ' ';
  for (size_t line = 0; line < count && !output->failure; line++) {
    for (size_t column = 0; column < row->count; column++) {
      char text[NUMBER_BYTES];
      int length = format_number(row->columns[column], data, text);
      text[length] = column + 1 < row->count ? separator : '\n';
      hs_output_write(output, text, (size_t)length + 1);
      data += row->columns[column].bytes;
    }
    // After a failed write, the file ends where it was last committed.
    if (output->held > HS_OUTPUT_BUFFER_BYTES / 4 || output->written > output->whole)
      hs_output_commit(output, 0, &(hs_error){0});
  }
}

static void release_encoder(hs_encoder *encoder) {
  hs_row_release(encoder->state);
}

#define TEXT_FORMAT(extension)                                                                     \
  {                                                                                                \
    .name = "text", .extensions = HS_TEXTS(extension), .holds = HS_HOLDS_PLAIN, .is_text = true,   \
    .joining = HS_JOINS_AT_END, .decoder_bytes = sizeof(hs_text_reader),                           \
    .encoder_bytes = sizeof(hs_row), .open = hs_text_open, .read_plain = hs_text_read,             \
    .release_decoder = hs_text_release, .begin = begin_text, .write_plain = write_text,            \
    .release_encoder = release_encoder                                                             \
  }

const hs_format hs_format_txt = TEXT_FORMAT("txt");
const hs_format hs_format_csv = TEXT_FORMAT("csv");
