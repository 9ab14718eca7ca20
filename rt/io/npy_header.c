#include "rt/io/npy_header.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char SIGNATURE[] = "\x93NUMPY";
enum { SIGNATURE_BYTES = sizeof SIGNATURE - 1, ALIGNMENT = 64 };
enum { MOST_TEXT_BYTES = 1 << 24, MOST_COLUMNS = 1 << 24, MOST_NESTING = 32 };
enum { TRUSTED_COLUMNS = 1 << 12 };

// ---- Reading. Each function takes one thing from the text, or returns false. ----

typedef struct Parser {
  hs_npy_header *header;
  hs_decoder *decoder;
  char *next;
  size_t repeated; // columns so far
  bool is_cut_off;
  const char *unsupported; // a dtype that is well formed, but is not numbers
} Parser;

static bool take(Parser *parser, const char *token) {
  parser->next += strspn(parser->next, " \t\n");
  if (strncmp(parser->next, token, strlen(token)) != 0)
    return false;
  parser->next += strlen(token);
  return true;
}

// After an element of a list: whether there is no other.
static bool take_end(Parser *parser, const char *bracket, bool *is_valid) {
  bool has_comma = take(parser, ","), has_end = take(parser, bracket);
  *is_valid = has_comma || has_end;
  return has_end || !has_comma;
}

static bool take_string(Parser *parser, const char **text) {
  take(parser, "u");
  char quote = *parser->next, *end = parser->next + 1;
  if (quote != '\'' && quote != '"')
    return false;
  while (*end && *end != quote)
    end += end[0] == '\\' && end[1] ? 2 : 1;
  if (!*end)
    return false;
  *text = parser->next + 1;
  *end = '\0';
  parser->next = end + 1;
  return true;
}

static bool take_shape(Parser *parser, hs_npy_shape *shape) {
  bool is_valid = take(parser, "(");
  shape->count = 0;
  if (!is_valid || take(parser, ")"))
    return is_valid;
  do {
    if (shape->count == HS_NPY_MAX_AXES || !isdigit((unsigned char)*parser->next))
      return false;
    shape->sizes[shape->count++] = strtoll(parser->next, &parser->next, 10);
    take(parser, "L"); // from Python 2
  } while (!take_end(parser, ")", &is_valid));
  return is_valid;
}

static bool add_column(hs_npy_header *header, hs_npy_column column) {
  if (header->column_count == header->column_capacity) {
    size_t capacity = 2 * header->column_capacity + 2;
    hs_npy_column *columns =
        capacity < MOST_COLUMNS ? realloc(header->columns, capacity * sizeof *columns) : NULL;
    if (!columns)
      return false;
    header->columns = columns;
    header->column_capacity = capacity;
  }
  header->columns[header->column_count++] = column;
  return true;
}

// Such as '<f4'. A nameless field of kind V is padding.
static bool take_simple_dtype(Parser *parser, const char *field) {
  hs_npy_header *header = parser->header;
  const char *text = NULL;
  if (!take_string(parser, &text))
    return false;
  header->dtype = field ? header->dtype : text;
  const char *code = text + (*text && strchr("<>|=", *text));
  char kind = *code, *end = NULL;
  long bytes = kind ? strtol(code + 1, &end, 10) : 0;
  if (kind == 'V' && field && !*field && bytes > 0 && bytes < MOST_TEXT_BYTES) {
    header->element_bytes += (size_t)bytes;
    return true;
  }
  int parts = kind == 'c' ? 2 : 1;
  bool is_float = kind == 'f' || kind == 'c';
  long size = bytes % parts ? 0 : bytes / parts;
  bool is_sized = size == 2 || size == 4 || size == 8 || (size == 1 && !is_float);
  if (!is_sized || *end || !strchr("biufc", kind)) {
    parser->unsupported = text;
    return false;
  }
  hs_encoding encoding = {is_float      ? HS_NUMBER_FLOAT
                          : kind == 'i' ? HS_NUMBER_SIGNED
                          : kind == 'u' ? HS_NUMBER_UNSIGNED
                                        : HS_NUMBER_BOOLEAN,
                          (uint8_t)size, *text == '>'};
  for (int part = 0; part < parts; part++) {
    if (!add_column(header, (hs_npy_column){encoding, header->element_bytes, field}))
      return false;
    header->element_bytes += encoding.bytes;
  }
  return true;
}

// A short text can call for millions of columns. More than the stream's items could use must be
// backed by data, in which each takes at least a byte.
static bool may_repeat(Parser *parser, size_t columns) {
  hs_decoder *decoder = parser->decoder;
  parser->repeated += columns;
  parser->is_cut_off = parser->repeated > TRUSTED_COLUMNS + decoder->item->bytes &&
                       hs_input_belies(&decoder->input, parser->repeated, SIZE_MAX);
  return !parser->is_cut_off && parser->repeated <= MOST_COLUMNS;
}

// Makes an array of the field that began at that column and offset.
static bool repeat_field(Parser *parser, size_t first, size_t offset, const hs_npy_shape *shape) {
  hs_npy_header *header = parser->header;
  size_t columns = header->column_count - first, bytes = header->element_bytes - offset, times = 1;
  for (int axis = 0; axis < shape->count; axis++) {
    if (__builtin_mul_overflow(times, shape->sizes[axis], &times) || times > MOST_COLUMNS)
      return false;
  }
  if (times > 1 && !may_repeat(parser, (times - 1) * columns))
    return false;
  for (size_t i = columns; i < times * columns; i++) {
    hs_npy_column column = header->columns[first + i - columns];
    column.offset += bytes;
    if (!add_column(header, column))
      return false;
  }
  header->column_count = first + times * columns;
  header->element_bytes = offset + times * bytes;
  return header->element_bytes <= HS_MAX_ITEM_BYTES;
}

static bool take_dtype(Parser *parser, const char *field, int depth);

// (name, dtype) or (name, dtype, shape)
static bool take_field(Parser *parser, const char *outer, int depth) {
  hs_npy_header *header = parser->header;
  size_t first = header->column_count, offset = header->element_bytes;
  const char *name = NULL;
  bool is_valid = take(parser, "(") && take_string(parser, &name) && take(parser, ",") &&
                  take_dtype(parser, outer && *name ? outer : name, depth + 1);
  if (!is_valid || take_end(parser, ")", &is_valid))
    return is_valid;
  hs_npy_shape shape;
  return take_shape(parser, &shape) && take(parser, ")") &&
         repeat_field(parser, first, offset, &shape);
}

static bool take_dtype(Parser *parser, const char *field, int depth) {
  if (!take(parser, "["))
    return take_simple_dtype(parser, field);
  bool is_valid = depth < MOST_NESTING;
  while (is_valid && (is_valid = take_field(parser, field, depth)) &&
         !take_end(parser, "]", &is_valid)) {
  }
  return is_valid;
}

static bool take_dictionary(Parser *parser) {
  enum { DTYPE = 1, ORDER = 2, SHAPE = 4 };
  hs_npy_header *header = parser->header;
  int seen = 0;
  bool is_valid = take(parser, "{");
  do {
    const char *key = NULL;
    if (!is_valid || !take_string(parser, &key) || !take(parser, ":"))
      return false;
    int entry = strcmp(key, "descr") == 0           ? DTYPE
                : strcmp(key, "fortran_order") == 0 ? ORDER
                : strcmp(key, "shape") == 0         ? SHAPE
                                                    : 0;
    if (entry == ORDER)
      header->is_fortran_order = take(parser, "True");
    if (!entry || seen & entry || (entry == DTYPE && !take_dtype(parser, NULL, 0)) ||
        (entry == ORDER && !header->is_fortran_order && !take(parser, "False")) ||
        (entry == SHAPE && !take_shape(parser, &header->shape)))
      return false;
    seen |= entry;
  } while (!take_end(parser, "}", &is_valid));
  return is_valid && seen == (DTYPE | ORDER | SHAPE) && header->column_count > 0;
}

hs_outcome hs_npy_header_read(hs_npy_header *header, hs_decoder *decoder, hs_error *error) {
  hs_byte_input *input = &decoder->input;
  *header = (hs_npy_header){.dtype = "a structured dtype"};
  unsigned char start[SIGNATURE_BYTES + 2];
  uint32_t length = 0;
  if (!hs_input_read(input, start, sizeof start))
    return hs_decoder_cut_off_header(decoder, error);
  int version = start[SIGNATURE_BYTES];
  if (memcmp(start, SIGNATURE, SIGNATURE_BYTES) != 0)
    return hs_decoder_reject(decoder, error, "not a .npy file");
  if (version < 1 || version > 3)
    return hs_decoder_reject(decoder, error, "version %d of .npy is not supported", version);
  if (!hs_input_read(input, &length, version == 1 ? 2 : 4))
    return hs_decoder_cut_off_header(decoder, error);
  header->text = length < MOST_TEXT_BYTES ? calloc(length + 2, 1) : NULL;
  if (header->text && !hs_input_read(input, header->text, length))
    return hs_decoder_cut_off_header(decoder, error);
  Parser parser = {.header = header, .decoder = decoder, .next = header->text};
  if (header->text && take_dictionary(&parser))
    return HS_DONE;
  if (parser.is_cut_off)
    return hs_decoder_cut_off(decoder, error);
  if (parser.unsupported)
    return hs_decoder_reject(
        decoder, error,
        "the dtype '%.20s' is not supported; save booleans, integers, or floats "
        "or complex numbers of up to double precision",
        parser.unsupported);
  return hs_decoder_reject(decoder, error, "damaged .npy: its header cannot be understood");
}

void hs_npy_header_release(hs_npy_header *header) {
  free(header->columns);
  free(header->text);
  *header = (hs_npy_header){0};
}

// ---- Writing ----

const hs_type *hs_npy_append_axes(hs_npy_shape *shape, const hs_type *type) {
  for (; type->kind == HS_TYPE_ARRAY; type = type->parts)
    shape->sizes[shape->count++] = type->count;
  return type;
}

void hs_npy_shape_print(const hs_npy_shape *shape, FILE *stream) {
  fputc('(', stream);
  for (int axis = 0; axis < shape->count; axis++)
    fprintf(stream, "%s%" PRId64, axis ? ", " : "", shape->sizes[axis]);
  fputs(shape->count == 1 ? ",)" : ")", stream);
}

// Adds the type's axes to `shape`. A vector's lanes are one more.
static void print_dtype(const hs_type *type, hs_npy_shape *shape, FILE *stream) {
  static const char KINDS[] = {[HS_NUMBER_BOOLEAN] = 'b',
                               [HS_NUMBER_BIT] = 'i',
                               [HS_NUMBER_SIGNED] = 'i',
                               [HS_NUMBER_UNSIGNED] = 'u',
                               [HS_NUMBER_FLOAT] = 'f'};
  type = hs_npy_append_axes(shape, type);
  if (type->kind == HS_TYPE_COMPLEX) {
    fputs("'<c8'", stream);
  } else if (type->kind != HS_TYPE_STRUCT) {
    hs_encoding encoding = hs_type_encoding(type);
    fprintf(stream, "'%c%c%d'", encoding.bytes == 1 ? '|' : '<', KINDS[encoding.kind],
            encoding.bytes);
    if (type->count > 1)
      shape->sizes[shape->count++] = type->count;
  } else {
    fputc('[', stream);
    for (const hs_type *field = type->parts; field < type->parts + type->count; field++) {
      hs_npy_shape own = {0};
      fprintf(stream, "%s('%s', ", field > type->parts ? ", " : "", field->field);
      print_dtype(field, &own, stream);
      if (own.count) {
        fputs(", ", stream);
        hs_npy_shape_print(&own, stream);
      }
      fputc(')', stream);
    }
    fputc(']', stream);
  }
}

static char *make_dictionary(const hs_type *type, hs_npy_shape shape, size_t *length) {
  char *text = NULL;
  FILE *stream = open_memstream(&text, length);
  if (!stream)
    return NULL;
  fputs("{'descr': ", stream);
  print_dtype(type, &shape, stream);
  fputs(", 'fortran_order': False, 'shape': ", stream);
  hs_npy_shape_print(&shape, stream);
  fputs(", }", stream);
  fclose(stream);
  return text;
}

char *hs_npy_header_make(const hs_type *type, hs_npy_shape outer, size_t *bytes) {
  enum { LONGEST_START = SIGNATURE_BYTES + 2 + 4, COUNT_DIGITS = 19 };
  size_t length = 0;
  char *dictionary = make_dictionary(type, outer, &length);
  if (*bytes == 0) // with room for any count of items
    *bytes = (LONGEST_START + length + COUNT_DIGITS + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
  char *header = dictionary ? malloc(*bytes) : NULL;
  if (header) {
    int version = *bytes <= UINT16_MAX ? 1 : 2;
    size_t start = SIGNATURE_BYTES + 2 + 2 * (size_t)version, rest = *bytes - start;
    memset(header, ' ', *bytes);
    memcpy(header, SIGNATURE, SIGNATURE_BYTES);
    memcpy(header + SIGNATURE_BYTES, (char[]){(char)version, 0}, 2);
    memcpy(header + SIGNATURE_BYTES + 2, &rest, 2 * (size_t)version);
    memcpy(header + start, dictionary, length);
    header[*bytes - 1] = '\n';
  }
  free(dictionary);
  return header;
}
