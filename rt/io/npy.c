// NumPy's .npy. The array's last axes are those of an item, and one more before them counts the
// items; without it the array is one item. Numbers are never scaled.
#include "rt/io/formats.h"
#include "rt/io/npy_header.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { STAGING_BYTES = 64 * 1024 };

// A record is what the file has for one plain item, or for one element of an open array.
typedef struct Reader {
  hs_row row;
  hs_npy_header header;
  bool has_imaginary_zeros; // the file has real numbers, and the stream complex ones
  bool is_as_in_stream;
  size_t record_bytes;
  int64_t items_left;
  int32_t sizes[HS_MAX_RANK]; // of an open array
  unsigned char *staging;     // records on their way to conversion
  size_t staging_records;
  unsigned char *whole; // an array that was in Fortran's order, now in C's; else NULL
  size_t whole_taken;
} Reader;

static int open_rank(const hs_item_type *item) {
  return item->kind == HS_ITEM_ARRAY ? item->rank : 0;
}

static bool is_numeric(const hs_item_type *item) {
  return item->kind != HS_ITEM_YUV && item->bytes > 0;
}

// ---- Matching the array to the stream's items ----

// If the file has a field for each of the struct's, keeps just those, in the struct's order.
static bool select_fields(hs_npy_header *header, const hs_type *type) {
  hs_npy_column *selected = calloc(header->column_count, sizeof *selected);
  if (!selected)
    return false;
  size_t count = 0;
  bool has_all = true;
  for (const hs_type *field = type->parts; has_all && field < type->parts + type->count; field++) {
    size_t first = count;
    for (size_t i = 0; i < header->column_count; i++) {
      if (header->columns[i].field && strcmp(header->columns[i].field, field->field) == 0)
        selected[count++] = header->columns[i];
    }
    has_all = count - first == hs_type_columns(field);
  }
  if (has_all) {
    memcpy(header->columns, selected, count * sizeof *selected);
    header->column_count = count;
  }
  free(selected);
  return true;
}

// Whether the array ends in the axes `inner`. If so, notes its items and their sizes.
static bool fits(Reader *reader, hs_decoder *decoder, const hs_npy_shape *inner) {
  const int64_t *sizes = reader->header.shape.sizes;
  int count = reader->header.shape.count, rank = open_rank(decoder->item);
  int item_axes = rank + inner->count;
  while (count > item_axes + 1 && (sizes[count - 1] == 1 || sizes[0] == 1)) {
    sizes += sizes[count - 1] != 1;
    count--;
  }
  if (count < item_axes || count > item_axes + 1 ||
      memcmp(sizes + count - inner->count, inner->sizes, inner->count * sizeof *sizes) != 0)
    return false;
  for (int axis = 0; axis < rank; axis++) {
    int64_t size = sizes[count - item_axes + axis];
    if (size > INT32_MAX)
      return false;
    reader->sizes[axis] = (int32_t)size;
  }
  reader->items_left = count > item_axes ? sizes[0] : 1;
  if (decoder->count == 0)
    decoder->metadata.has_item_axis = count > item_axes;
  reader->record_bytes = reader->header.element_bytes;
  for (int axis = 0; axis < inner->count; axis++)
    reader->record_bytes *= (size_t)inner->sizes[axis];
  return true;
}

static hs_outcome reject_shape(const Reader *reader, hs_decoder *decoder, const hs_npy_shape *inner,
                               hs_error *error) {
  static const char *const OPEN_AXES[] = {"", ", length", ", height, width",
                                          ", depth, height, width"};
  char text[400] = "";
  FILE *stream = fmemopen(text, sizeof text - 1, "w");
  if (stream) {
    hs_npy_shape_print(&reader->header.shape, stream);
    fprintf(stream, ", and N items of type %s need (N%s", decoder->item->name,
            OPEN_AXES[open_rank(decoder->item)]);
    for (int axis = 0; axis < inner->count; axis++)
      fprintf(stream, ", %" PRId64, inner->sizes[axis]);
    fputs(inner->count + open_rank(decoder->item) ? ")" : ",)", stream);
    fclose(stream);
  }
  return hs_decoder_reject(decoder, error, "its shape is %s", text);
}

// A vector, a complex number or a struct is one element of the file, or else one more axis.
static hs_outcome match(Reader *reader, hs_decoder *decoder, hs_error *error) {
  hs_npy_header *header = &reader->header;
  hs_type type = hs_item_element(decoder->item);
  hs_npy_shape inner = {0};
  const hs_type *base = hs_npy_append_axes(&inner, &type);
  if (base->kind == HS_TYPE_STRUCT && !select_fields(header, base))
    return hs_decoder_reject(decoder, error, "out of memory");
  size_t columns = hs_type_columns(base);
  reader->has_imaginary_zeros = false;
  if (header->column_count == columns)
    return fits(reader, decoder, &inner) ? HS_DONE : reject_shape(reader, decoder, &inner, error);
  if (header->column_count != 1)
    return hs_decoder_reject(decoder, error,
                             "an element of %s has %zu numbers, and one of type %s has %zu",
                             header->dtype, header->column_count, decoder->item->name, columns);
  hs_npy_shape spread = inner;
  spread.sizes[spread.count++] = (int64_t)columns;
  bool is_complex = base->kind == HS_TYPE_COMPLEX;
  if ((!is_complex || header->shape.count > 1) && fits(reader, decoder, &spread))
    return HS_DONE;
  reader->has_imaginary_zeros = is_complex;
  return is_complex && fits(reader, decoder, &inner)
             ? HS_DONE
             : reject_shape(reader, decoder, is_complex ? &inner : &spread, error);
}

// Any byte but 0 is true in a file, and only 1 in a stream, so booleans are always converted.
static bool is_as_in_stream(const Reader *reader) {
  const hs_npy_header *header = &reader->header;
  size_t offset = 0;
  for (size_t i = 0; i < header->column_count; i++) {
    hs_npy_column column = header->columns[i];
    if (column.offset != offset || column.encoding.kind == HS_NUMBER_BOOLEAN)
      return false;
    offset += column.encoding.bytes;
  }
  for (size_t i = 0; i < reader->row.count; i++) {
    if (!hs_encoding_equal(reader->row.columns[i],
                           header->columns[i % header->column_count].encoding))
      return false;
  }
  return offset == header->element_bytes && reader->record_bytes == reader->row.bytes;
}

// ---- Reading ----

static void transpose(const hs_npy_header *header, const unsigned char *from, unsigned char *to,
                      size_t bytes) {
  const hs_npy_shape *shape = &header->shape;
  int64_t index[HS_NPY_MAX_AXES] = {0};
  size_t strides[HS_NPY_MAX_AXES] = {header->element_bytes}, offset = 0;
  for (int axis = 1; axis < shape->count; axis++)
    strides[axis] = strides[axis - 1] * (size_t)shape->sizes[axis - 1];
  for (size_t done = 0; done < bytes; done += header->element_bytes) {
    memcpy(to + done, from + offset, header->element_bytes);
    for (int axis = shape->count - 1; axis >= 0; axis--) {
      offset += strides[axis];
      if (++index[axis] < shape->sizes[axis])
        break;
      offset -= strides[axis] * (size_t)shape->sizes[axis];
      index[axis] = 0;
    }
  }
}

// No item of such an array is whole before nearly all of it has been read.
static hs_outcome load_fortran_array(Reader *reader, hs_decoder *decoder, hs_error *error) {
  const hs_npy_header *header = &reader->header;
  size_t bytes = header->element_bytes;
  for (int axis = 0; axis < header->shape.count; axis++) {
    if (__builtin_mul_overflow(bytes, header->shape.sizes[axis], &bytes))
      return hs_decoder_reject(decoder, error, "damaged .npy: its shape is impossibly large");
  }
  if (hs_input_belies(&decoder->input, bytes, bytes))
    return hs_decoder_cut_off(decoder, error);
  unsigned char *stored = malloc(bytes | 1);
  reader->whole = malloc(bytes | 1);
  hs_outcome outcome = HS_DONE;
  if (!stored || !reader->whole)
    outcome = hs_decoder_reject(decoder, error, "out of memory for an array in Fortran's order");
  else if (!hs_input_read(&decoder->input, stored, bytes))
    outcome = hs_decoder_cut_off(decoder, error);
  else
    transpose(header, stored, reader->whole, bytes);
  free(stored);
  return outcome;
}

static void release_array(Reader *reader) {
  hs_npy_header_release(&reader->header);
  free(reader->staging);
  free(reader->whole);
  reader->staging = reader->whole = NULL;
  reader->whole_taken = 0;
}

static hs_outcome begin_array(Reader *reader, hs_decoder *decoder, hs_error *error) {
  release_array(reader);
  hs_outcome outcome = hs_npy_header_read(&reader->header, decoder, error);
  if (outcome == HS_DONE)
    outcome = match(reader, decoder, error);
  if (outcome != HS_DONE)
    return outcome;
  reader->is_as_in_stream = is_as_in_stream(reader);
  reader->staging_records = STAGING_BYTES / reader->record_bytes + 1;
  bool is_transposed = reader->header.is_fortran_order && reader->header.shape.count > 1;
  return is_transposed ? load_fortran_array(reader, decoder, error) : HS_DONE;
}

// Several arrays may follow one another, as repeated calls of numpy.save leave them.
static hs_outcome find_item(Reader *reader, hs_decoder *decoder, hs_error *error) {
  hs_outcome outcome = HS_DONE;
  while (outcome == HS_DONE && reader->items_left == 0) {
    if (!hs_input_peek(&decoder->input, 1))
      return hs_input_ended(&decoder->input, error);
    outcome = hs_has_signature(&decoder->input, decoder->format)
                  ? begin_array(reader, decoder, error)
                  : hs_decoder_reject(decoder, error, "more data follows than its shape calls for");
  }
  return outcome;
}

static bool convert_record(const Reader *reader, const unsigned char *record, unsigned char *target,
                           long double *value, hs_encoding *encoding) {
  const hs_npy_header *header = &reader->header;
  size_t next = 0;
  for (size_t i = 0; i < reader->row.count; i++) {
    *encoding = reader->row.columns[i];
    *value = 0;
    if (!reader->has_imaginary_zeros || i % 2 == 0) {
      const hs_npy_column *column = &header->columns[next++];
      *value = hs_number_load(column->encoding, record + column->offset);
    }
    if (next == header->column_count) {
      record += header->element_bytes;
      next = 0;
    }
    if (!hs_number_store(*encoding, target, *value))
      return false;
    target += encoding->bytes;
  }
  return true;
}

// This is left until a record is wanted, since the header may overstate its size.
static hs_outcome prepare_staging(Reader *reader, hs_decoder *decoder, hs_error *error) {
  if (reader->staging || reader->whole || reader->is_as_in_stream)
    return HS_DONE;
  if (hs_input_belies(&decoder->input, reader->record_bytes, reader->record_bytes))
    return hs_decoder_cut_off(decoder, error);
  reader->staging = malloc(reader->staging_records * reader->record_bytes);
  return reader->staging ? HS_DONE : hs_decoder_reject(decoder, error, "out of memory");
}

// Waits for one record, then converts up to `limit`, and adds them to `*count`.
static hs_outcome read_records(Reader *reader, hs_decoder *decoder, unsigned char *target,
                               size_t limit, size_t *count, hs_error *error) {
  hs_outcome outcome = prepare_staging(reader, decoder, error);
  if (outcome != HS_DONE)
    return outcome;
  const unsigned char *records = reader->staging;
  size_t taken = limit;
  if (reader->whole) {
    records = reader->whole + reader->whole_taken;
    reader->whole_taken += limit * reader->record_bytes;
  } else {
    bool is_direct = reader->is_as_in_stream;
    size_t wanted = is_direct || limit < reader->staging_records ? limit : reader->staging_records;
    outcome = hs_read_records(decoder, is_direct ? target : reader->staging, reader->record_bytes,
                              wanted, &taken, error);
    *count += is_direct ? taken : 0;
    if (outcome != HS_DONE || is_direct)
      return outcome == HS_ENDED ? hs_decoder_cut_off(decoder, error) : outcome;
  }
  for (size_t i = 0; i < taken; i++, (*count)++) {
    long double value = 0;
    hs_encoding encoding = {0};
    int64_t item = decoder->count + (open_rank(decoder->item) ? 0 : (int64_t)*count);
    if (!convert_record(reader, records + i * reader->record_bytes, target + i * reader->row.bytes,
                        &value, &encoding))
      return hs_decoder_reject(decoder, error,
                               "item %" PRId64 " holds %.17Lg, which is not a value of type %s",
                               item + 1, value, hs_encoding_name(encoding));
  }
  return HS_DONE;
}

static hs_outcome open_npy(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  if (!is_numeric(decoder->item))
    return hs_decoder_reject(decoder, error, ".npy cannot hold items of type %s",
                             decoder->item->name);
  return hs_row_create(&reader->row, decoder->item, error) ? begin_array(reader, decoder, error)
                                                           : HS_BROKE;
}

static hs_outcome read_plain(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  Reader *reader = decoder->state;
  hs_outcome outcome = find_item(reader, decoder, error);
  limit = (int64_t)limit < reader->items_left ? limit : (size_t)reader->items_left;
  while (outcome == HS_DONE && *count < limit &&
         (*count == 0 || hs_input_is_ready(&decoder->input, reader->record_bytes)))
    outcome = read_records(reader, decoder, (unsigned char *)items + *count * reader->row.bytes,
                           limit - *count, count, error);
  reader->items_left -= (int64_t)*count;
  return outcome;
}

static hs_outcome next_array(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  hs_outcome outcome = find_item(reader, decoder, error);
  if (outcome != HS_DONE)
    return outcome;
  int rank = decoder->item->rank;
  hs_layout *layout = &decoder->layout;
  *layout = hs_layout_of_item(decoder->item);
  layout->width = reader->sizes[rank - 1];
  layout->height = rank > 1 ? reader->sizes[rank - 2] : 1;
  layout->layers = rank > 2 ? reader->sizes[0] : 1;
  size_t bytes = hs_layout_bytes(layout);
  if (bytes == 0 || reader->whole)
    return HS_DONE;
  return hs_decoder_check_size(decoder, bytes / reader->row.bytes * reader->record_bytes, error);
}

static hs_outcome read_array(hs_decoder *decoder, void *const *parts, hs_error *error) {
  Reader *reader = decoder->state;
  size_t records = hs_layout_bytes(&decoder->layout) / reader->row.bytes, count = 0;
  hs_outcome outcome = HS_DONE;
  while (outcome == HS_DONE && count < records)
    outcome = read_records(reader, decoder, (unsigned char *)parts[0] + count * reader->row.bytes,
                           records - count, &count, error);
  reader->items_left--;
  return outcome;
}

static int64_t skip_npy(hs_decoder *decoder, int64_t most) {
  Reader *reader = decoder->state;
  if (reader->whole || reader->items_left == 0)
    return 0;
  size_t records =
      open_rank(decoder->item) ? hs_layout_bytes(&decoder->layout) / reader->row.bytes : 1;
  int64_t count = hs_skip_records(decoder, records * reader->record_bytes,
                                  most < reader->items_left ? most : reader->items_left);
  reader->items_left -= count;
  return count;
}

static void release_reader(hs_decoder *decoder) {
  Reader *reader = decoder->state;
  release_array(reader);
  hs_row_release(&reader->row);
}

// ---- Writing ----

typedef struct Writer {
  hs_layout layout; // of the first open array
} Writer;

// A still stays a still: its one item gets no axis of its own.
static char *make_header(const hs_encoder *encoder, int64_t count, size_t *bytes) {
  const hs_layout *layout = &((const Writer *)encoder->state)->layout;
  const hs_metadata *metadata = &encoder->metadata;
  int rank = open_rank(encoder->item);
  hs_npy_shape shape = {0};
  if (rank == 0 || count != 1 || metadata->has_item_axis || metadata->rate.numerator)
    shape.sizes[shape.count++] = count;
  const int32_t sizes[HS_MAX_RANK] = {layout->layers, layout->height, layout->width};
  for (int axis = HS_MAX_RANK - rank; axis < HS_MAX_RANK; axis++)
    shape.sizes[shape.count++] = sizes[axis];
  hs_type type = hs_item_element(encoder->item);
  return hs_npy_header_make(&type, shape, bytes);
}

// The header has the number of items, so nothing can go down a pipe before the end.
static bool begin_npy(hs_encoder *encoder, hs_error *error) {
  encoder->item_bytes = encoder->item->bytes;
  return hs_output_allow_patches(&encoder->output, error);
}

static void write_header(hs_encoder *encoder) {
  ((Writer *)encoder->state)->layout = encoder->layout;
  size_t bytes = 0;
  char *header = make_header(encoder, 0, &bytes);
  if (header)
    hs_output_write(&encoder->output, header, bytes);
  else
    encoder->output.failure = ENOMEM;
  free(header);
}

static void amend_header(hs_encoder *encoder) {
  int64_t count = encoder->count;
  if (encoder->item->kind == HS_ITEM_PLAIN)
    count = (encoder->output.whole - encoder->header_bytes) / (int64_t)encoder->item_bytes;
  size_t bytes = (size_t)encoder->header_bytes;
  char *header = make_header(encoder, count, &bytes);
  if (header)
    hs_output_patch(&encoder->output, 0, header, bytes);
  else
    encoder->output.failure = ENOMEM;
  free(header);
}

static bool write_array(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  const hs_layout *first = &((const Writer *)encoder->state)->layout, *layout = &encoder->layout;
  if (layout->width != first->width || layout->height != first->height ||
      layout->layers != first->layers)
    return hs_fail(error, HS_FAILED,
                   "%s: item %" PRId64 " differs in size from those before it, and a .npy file has "
                   "one shape",
                   encoder->output.name, encoder->count + 1);
  return hs_write_parts(encoder, parts, error);
}

static void write_plain(hs_encoder *encoder, const void *items, size_t count) {
  hs_output_write(&encoder->output, items, count * encoder->item->bytes);
}

const hs_format hs_format_npy = {
    .name = ".npy",
    .extensions = HS_TEXTS("npy"),
    .signatures = HS_TEXTS("\x93NUMPY"),
    .holds = HS_HOLDS_PLAIN | HS_HOLDS_IMAGES | HS_HOLDS_ARRAYS,
    .suits = is_numeric,
    .holds_empty_items = true,
    .joining = HS_JOINS_IN_PLACE,
    .decoder_bytes = sizeof(Reader),
    .encoder_bytes = sizeof(Writer),
    .open = open_npy,
    .next = next_array,
    .read = read_array,
    .read_plain = read_plain,
    .skip = skip_npy,
    .release_decoder = release_reader,
    .begin = begin_npy,
    .write_header = write_header,
    .write = write_array,
    .write_plain = write_plain,
    .amend = amend_header,
};
