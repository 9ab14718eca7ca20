#include "rt/io/text_reader.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char BLANKS[] = " \t\f\v";

// Returns HS_BROKE.
__attribute__((format(printf, 3, 4))) static hs_outcome
reject_line(const hs_decoder *decoder, hs_error *error, const char *format, ...) {
  const hs_text_reader *reader = decoder->state;
  char cause[384];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  for (char *at = cause; *at; at++)
    *at = iscntrl((unsigned char)*at) ? '?' : *at;
  return hs_decoder_reject(decoder, error, "line %" PRId64 ": %s", reader->line_number + 1, cause);
}

// ---- Lines ----

static bool take_mark(hs_byte_input *input, const char *mark) {
  size_t length = strlen(mark);
  for (size_t i = 0; i < length; i++) {
    if (hs_input_peek(input, i + 1) <= i || input->buffer[input->begin + i] != (uint8_t)mark[i])
      return false;
  }
  return hs_input_read(input, NULL, length);
}

hs_outcome hs_text_open(hs_decoder *decoder, hs_error *error) {
  hs_text_reader *reader = decoder->state;
  reader->is_big_endian = take_mark(&decoder->input, "\xfe\xff");
  reader->unit_bytes = reader->is_big_endian || take_mark(&decoder->input, "\xff\xfe") ? 2 : 1;
  return hs_row_create(&reader->row, decoder->item, error) ? HS_DONE : HS_BROKE;
}

// No number has a character beyond ASCII, so all those of UTF-16 may look alike.
static int take_character(const hs_text_reader *reader, hs_byte_input *input) {
  int first = hs_input_byte(input);
  if (reader->unit_bytes == 1 || first == HS_END_OF_INPUT)
    return first;
  int second = hs_input_byte(input);
  int unit = reader->is_big_endian ? first * 256 + second : second * 256 + first;
  return second == HS_END_OF_INPUT || unit > INT8_MAX ? '?' : unit;
}

// Keeps room for a terminator. The limit stops a binary file from filling the memory.
static bool make_room(hs_text_reader *reader) {
  enum { LEAST_LIMIT = 1 << 20, COLUMN_LIMIT = 512 };
  if (reader->length + 1 < reader->capacity)
    return true;
  if (reader->capacity > LEAST_LIMIT + COLUMN_LIMIT * reader->row.count)
    return false;
  size_t capacity = 2 * reader->capacity + COLUMN_LIMIT;
  char *line = realloc(reader->line, capacity);
  if (!line)
    return false;
  reader->line = line;
  reader->capacity = capacity;
  return true;
}

// Gathers the rest of a line. Unless it `may_wait`, it can leave the line incomplete.
static hs_outcome gather_line(hs_decoder *decoder, bool may_wait, bool *is_complete,
                              hs_error *error) {
  hs_text_reader *reader = decoder->state;
  hs_byte_input *input = &decoder->input;
  *is_complete = false;
  while (!*is_complete && (may_wait || hs_input_is_ready(input, (size_t)reader->unit_bytes))) {
    int character = take_character(reader, input);
    bool is_last = character == HS_END_OF_INPUT;
    if (is_last && (reader->length == 0 || input->failure || hs_input_is_stopped(input)))
      return hs_input_ended(input, error);
    if (character == 0)
      return reject_line(decoder, error, "this is binary data, not text");
    if (!make_room(reader))
      return reject_line(decoder, error, "the line is too long");
    bool is_second_half = character == '\n' && reader->follows_return;
    reader->follows_return = character == '\r';
    *is_complete = !is_second_half && (is_last || character == '\n' || character == '\r');
    if (!is_second_half)
      reader->line[reader->length++] = (char)(*is_complete ? '\0' : character);
  }
  return HS_DONE;
}

// ---- Cells ----

// The first of `characters` that stands outside quotes, or the end.
static char *find_unquoted(char *text, const char *characters) {
  for (bool is_quoted = false; *text && (is_quoted || !strchr(characters, *text)); text++)
    is_quoted ^= *text == '"';
  return text;
}

static char *trim(char *text) {
  text += strspn(text, BLANKS);
  size_t length = strlen(text);
  while (length && strchr(BLANKS, text[length - 1]))
    text[--length] = '\0';
  if (length < 2 || text[0] != '"' || text[length - 1] != '"')
    return text;
  text[length - 1] = '\0';
  return trim(text + 1);
}

static bool add_cell(hs_text_reader *reader, char *cell) {
  if (reader->cell_count == reader->cell_capacity) {
    size_t capacity = 2 * reader->cell_capacity + 16;
    char **cells = realloc(reader->cells, capacity * sizeof *cells);
    if (!cells)
      return false;
    reader->cells = cells;
    reader->cell_capacity = capacity;
  }
  reader->cells[reader->cell_count++] = cell;
  return true;
}

// NumPy writes a complex number as (1.5-2j). That makes two cells; anything else makes one.
static bool add_cells(hs_text_reader *reader, char *cell) {
  if (!strchr(cell, 'j'))
    return add_cell(reader, cell);
  bool is_bracketed = *cell == '(';
  char *real = cell + is_bracketed, *imaginary = NULL, *end = NULL;
  (void)strtod(real, &imaginary);
  (void)strtod(imaginary, &end);
  if (imaginary == real || end == imaginary || !strchr("+-", *imaginary) ||
      strcmp(end, is_bracketed ? "j)" : "j") != 0)
    return add_cell(reader, cell);
  memmove(imaginary + 1, imaginary, (size_t)(end - imaginary));
  *imaginary = end[1] = '\0';
  return add_cell(reader, real) && add_cell(reader, imaginary + 1);
}

// Empty cells at the end, which spreadsheets leave, do not count.
static bool split_line(hs_text_reader *reader, char *line) {
  bool has_semicolons = *find_unquoted(line, ";"), has_commas = *find_unquoted(line, ",");
  // Names may hold spaces where tabs part them.
  bool has_tabs = *find_unquoted(line, "\t") &&
                  (reader->places || (!reader->has_first_row &&
                                      !isdigit((unsigned char)line[strspn(line, " \t+-.")])));
  const char *separators = has_semicolons ? ";" : has_commas ? "," : has_tabs ? "\t" : BLANKS;
  reader->has_separators = has_semicolons || has_commas;
  reader->cell_count = 0;
  for (char *next = line; next;) {
    char *cell = next, *end = find_unquoted(cell, separators);
    next = *end ? end + 1 : NULL;
    *end = '\0';
    cell = trim(cell);
    char *comma = has_semicolons ? strchr(cell, ',') : NULL;
    if (comma)
      *comma = '.';
    if ((*cell || reader->has_separators) && !add_cells(reader, cell))
      return false;
  }
  while (reader->cell_count && !*reader->cells[reader->cell_count - 1])
    reader->cell_count--;
  return true;
}

// ---- Numbers ----

// Returns false if the cell is no number. A finite one that is too large gives infinity and ERANGE.
static bool parse_number(const char *cell, hs_encoding encoding, long double *value) {
  char *end = NULL;
  errno = 0;
  bool is_float = encoding.kind == HS_NUMBER_FLOAT;
  *value = !is_float             ? strtold(cell, &end)
           : encoding.bytes == 4 ? strtof(cell, &end)
                                 : strtod(cell, &end);
  if (end != cell && !*end)
    return true;
  *value = strcasecmp(cell, "true") == 0;
  return *value != 0 || strcasecmp(cell, "false") == 0;
}

// A first line with a mistyped number is an error, not a header.
static bool is_header(const hs_text_reader *reader) {
  bool has_word = false;
  for (size_t i = 0; i < reader->cell_count; i++) {
    const char *cell = reader->cells[i];
    long double value = 0;
    if (parse_number(cell, reader->row.columns[0], &value))
      return false;
    has_word |= *cell && !isdigit((unsigned char)*cell) && !strchr("+-.#", *cell);
  }
  return has_word;
}

// Sets `places` if the item is a struct of single numbers, all of which the header names.
static bool match_header(hs_text_reader *reader, const hs_item_type *item) {
  hs_type type = hs_item_element(item);
  if (type.kind != HS_TYPE_STRUCT || (size_t)type.count != reader->row.count)
    return true;
  size_t *places = calloc(reader->row.count, sizeof *places);
  if (!places)
    return false;
  for (int field = 0; field < type.count; field++) {
    size_t place = reader->cell_count;
    for (size_t cell = reader->cell_count; cell-- > 0;) {
      const char *name = type.parts[field].field, *given = reader->cells[cell];
      if (strcmp(given, name) == 0 || (place == reader->cell_count && strcasecmp(given, name) == 0))
        place = cell;
    }
    if (place == reader->cell_count) {
      free(places);
      return true;
    }
    places[field] = place;
  }
  reader->places = places;
  reader->header_count = reader->cell_count;
  return true;
}

static hs_outcome parse_item(hs_decoder *decoder, unsigned char *item, hs_error *error) {
  const hs_text_reader *reader = decoder->state;
  const hs_row *row = &reader->row;
  size_t count = reader->cell_count;
  if (reader->places &&
      (count > reader->header_count || (count < reader->header_count && !reader->has_separators)))
    return reject_line(decoder, error, "it has %zu column%s, and the header has %zu", count,
                       count == 1 ? "" : "s", reader->header_count);
  if (!reader->places && count != row->count)
    return reject_line(decoder, error, "it has %zu column%s, and an item of type %s has %zu", count,
                       count == 1 ? "" : "s", decoder->item->name, row->count);
  for (size_t column = 0; column < row->count; column++) {
    size_t place = reader->places ? reader->places[column] : column;
    const char *cell = place < count ? reader->cells[place] : "";
    hs_encoding encoding = row->columns[column];
    long double value = 0;
    if (!*cell)
      return reject_line(decoder, error, "column %zu is empty", place + 1);
    if (!parse_number(cell, encoding, &value))
      return reject_line(decoder, error, "'%.40s' is not a number", cell);
    if ((errno == ERANGE && isinf(value)) || !hs_number_store(encoding, item, value))
      return reject_line(decoder, error, "%.40s is not a value of type %s", cell,
                         hs_encoding_name(encoding));
    item += encoding.bytes;
  }
  return HS_DONE;
}

// A spreadsheet's #N/A or #DIV/0! is a missing value, and must not pass for a comment.
static bool is_spreadsheet_error(const char *text) {
  size_t length = strspn(text, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
  return strncmp(text, "#N/A", 4) == 0 ||
         (length > 3 && (text[length] == '!' || text[length] == '?'));
}

// Adds to `*count` if the line holds an item.
static hs_outcome take_line(hs_decoder *decoder, unsigned char *item, size_t *count,
                            hs_error *error) {
  hs_text_reader *reader = decoder->state;
  // A byte order mark can also come mid-way, where files were joined.
  char *line = reader->line + (strncmp(reader->line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
  char *comment = find_unquoted(line, "#");
  if (*comment && !is_spreadsheet_error(comment))
    *comment = '\0';
  if (!reader->has_first_row && strncmp(line, "sep=", 4) == 0) // Excel's hint
    return HS_DONE;
  if (!split_line(reader, line))
    return reject_line(decoder, error, "out of memory");
  if (reader->cell_count == 0)
    return HS_DONE;
  bool is_first = !reader->has_first_row;
  reader->has_first_row = true;
  if (is_first && is_header(reader))
    return match_header(reader, decoder->item) ? HS_DONE
                                               : reject_line(decoder, error, "out of memory");
  hs_outcome outcome = parse_item(decoder, item, error);
  *count += outcome == HS_DONE;
  return outcome;
}

hs_outcome hs_text_read(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                        hs_error *error) {
  hs_text_reader *reader = decoder->state;
  while (*count < limit) {
    bool is_complete = false;
    hs_outcome outcome = gather_line(decoder, *count == 0, &is_complete, error);
    if (outcome == HS_DONE && is_complete)
      outcome =
          take_line(decoder, (unsigned char *)items + *count * reader->row.bytes, count, error);
    if (outcome != HS_DONE || !is_complete)
      return outcome;
    reader->length = 0;
    reader->line_number++;
  }
  return HS_DONE;
}

void hs_text_release(hs_decoder *decoder) {
  hs_text_reader *reader = decoder->state;
  hs_row_release(&reader->row);
  free(reader->line);
  free(reader->cells);
  free(reader->places);
}
