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

// Gives a byte, or a unit of UTF-16. What UTF-8 cannot hold alone becomes a replacement character.
static int take_character(const hs_text_reader *reader, hs_byte_input *input) {
  int first = hs_input_byte(input);
  if (reader->unit_bytes == 1 || first == HS_END_OF_INPUT)
    return first;
  int second = hs_input_byte(input);
  int unit = reader->is_big_endian ? first * 256 + second : second * 256 + first;
  return second == HS_END_OF_INPUT || (unit & 0xf800) == 0xd800 ? 0xfffd : unit;
}

// A line is kept as UTF-8, or in whatever bytes it came.
static void append_character(hs_text_reader *reader, int character) {
  static const int MARKS[] = {0, 0xc0, 0xe0};
  int more = reader->unit_bytes == 1 ? 0 : (character >= 0x80) + (character >= 0x800);
  reader->line[reader->length++] = (char)(MARKS[more] | character >> 6 * more);
  while (more-- > 0)
    reader->line[reader->length++] = (char)(0x80 | (character >> 6 * more & 0x3f));
}

// Keeps room for a character. The limit stops a binary file from filling the memory.
static bool make_room(hs_text_reader *reader) {
  enum { LEAST_LIMIT = 1 << 20, COLUMN_LIMIT = 512 };
  if (reader->length + 3 < reader->capacity)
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
      append_character(reader, *is_complete ? '\0' : character);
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

// Where columns have names, the others may hold any text, so the header's separator is kept.
static const char *separators_of(const hs_text_reader *reader, char *line) {
  if (reader->places && reader->separators != BLANKS)
    return reader->separators;
  // Names may hold spaces where tabs part them.
  bool has_tabs = *find_unquoted(line, "\t") &&
                  (reader->places || (!reader->has_first_row &&
                                      !isdigit((unsigned char)line[strspn(line, " \t+-.")])));
  return *find_unquoted(line, ";")   ? ";"
         : *find_unquoted(line, ",") ? ","
         : has_tabs                  ? "\t"
                                     : BLANKS;
}

// Empty cells at the end, which spreadsheets leave, do not count.
static bool split_line(hs_text_reader *reader, char *line) {
  const char *separators = separators_of(reader, line);
  bool has_semicolons = *separators == ';';
  if (!reader->has_first_row)
    reader->separators = separators;
  reader->has_separators = has_semicolons || *separators == ',';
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

// The length of a mark that may stand before a number: punctuation, a currency, a typographic minus
// or space. Those beyond ASCII are U+0080 to U+00BF and U+2000 to U+2FFF, or single Windows bytes.
static size_t mark_length(const char *text) {
  unsigned char first = (unsigned char)*text;
  if (first == 0xc2 || first == 0xe2)
    return strnlen(text, first == 0xc2 ? 2 : 3);
  return first < 0x80 ? ispunct(first) || first == ' ' : first < 0xc0;
}

static bool is_name(const char *cell) {
  static const char *const MISSING[] = {"", "NA", "N/A", "n/a", "NULL", "null", "None"};
  if (*cell == '#')
    return false;
  while (mark_length(cell))
    cell += mark_length(cell);
  for (size_t i = 0; i < sizeof MISSING / sizeof *MISSING; i++) {
    if (strcmp(cell, MISSING[i]) == 0)
      return false;
  }
  return !isdigit((unsigned char)*cell);
}

// A first line with a mistyped or missing number is an error, not a header.
static bool is_header(const hs_text_reader *reader) {
  bool has_word = false;
  for (size_t i = 0; i < reader->cell_count; i++) {
    const char *cell = reader->cells[i];
    long double value = 0;
    if (parse_number(cell, reader->row.columns[0], &value))
      return false;
    has_word |= is_name(cell);
  }
  return has_word;
}

// The cell that has this name, in its own letter case if any does; else the count of cells.
static size_t find_cell(const hs_text_reader *reader, const char *name) {
  size_t place = reader->cell_count;
  for (size_t cell = reader->cell_count; cell-- > 0;) {
    const char *given = reader->cells[cell];
    if (strcmp(given, name) == 0 || (place == reader->cell_count && strcasecmp(given, name) == 0))
      place = cell;
  }
  return place;
}

// Sets `places` if the item is a struct of single numbers, all of which the header names. Otherwise
// the columns are taken in order, which no name may contradict.
static hs_outcome match_header(hs_decoder *decoder, hs_error *error) {
  hs_text_reader *reader = decoder->state;
  hs_type type = hs_item_element(decoder->item);
  if (type.kind != HS_TYPE_STRUCT || (size_t)type.count != reader->row.count)
    return HS_DONE;
  const char *missing = NULL, *moved = NULL;
  for (int field = type.count; field-- > 0;) {
    size_t place = find_cell(reader, type.parts[field].field);
    if (place == reader->cell_count)
      missing = type.parts[field].field;
    else if (place != (size_t)field)
      moved = type.parts[field].field;
  }
  if (missing && moved)
    return reject_line(decoder, error, "the header names the field '%s', but not '%s'", moved,
                       missing);
  if (missing)
    return HS_DONE;
  reader->places = calloc(reader->row.count, sizeof *reader->places);
  if (!reader->places)
    return reject_line(decoder, error, "out of memory");
  for (int field = 0; field < type.count; field++)
    reader->places[field] = find_cell(reader, type.parts[field].field);
  reader->header_count = reader->cell_count;
  return HS_DONE;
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

// Or the line's end. In a table with named columns, "#" may be a name, or part of some text.
static char *find_comment(const hs_text_reader *reader, char *line) {
  char *start = line;
  if (reader->places && reader->separators != BLANKS && line[strspn(line, BLANKS)] != '#') {
    for (size_t cell = 1; cell < reader->header_count && *start; cell++)
      start = find_unquoted(start + (cell > 1), reader->separators);
  }
  char *comment = find_unquoted(start, "#");
  bool ends_name = !reader->has_first_row && *comment && comment[1] && strchr(",;", comment[1]) &&
                   isalpha((unsigned char)comment[2]);
  return ends_name ? find_unquoted(comment + 1, "#") : comment;
}

// Adds to `*count` if the line holds an item.
static hs_outcome take_line(hs_decoder *decoder, unsigned char *item, size_t *count,
                            hs_error *error) {
  hs_text_reader *reader = decoder->state;
  // A byte order mark can also come mid-way, where files were joined.
  char *line = reader->line + (strncmp(reader->line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
  char *comment = find_comment(reader, line);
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
    return match_header(decoder, error);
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
