#include "rt/app/made_up.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_COPIES = 2, MOST_COPIES = 8, COPIED_BYTES = 64 << 20, MOST_BYTES = 1 << 30 };
enum { TILE_BYTES = 256 * 1024 };

// From 0 to 65535. Triangular waves keep this cheap enough for large items.
static uint32_t level_at(int64_t row, int64_t column, int lane) {
  uint64_t noise = ((uint64_t)row * 0x9e3779b97f4a7c15U + (uint64_t)column * 4 + (uint64_t)lane) *
                   0xbf58476d1ce4e5b9U;
  noise = (noise ^ noise >> 29) * 0x94d049bb133111ebU >> 48;
  uint32_t waves =
      110 * (uint32_t)(llabs((column + 40 * lane) % 512 - 256) + llabs(row % 512 - 256));
  int64_t patch = (column / 53 + 2 * (row / 37)) % 7;
  uint32_t level = waves + (uint32_t)(noise / 16);
  return patch == 0 ? (uint32_t)noise : patch == 3 ? 65535 - level : level;
}

static size_t put_scalar(unsigned char *to, hs_scalar_type type, uint32_t level) {
  size_t bytes = hs_scalar_bytes(type);
  hs_scalar scalar = {.integer = type == HS_BOOLEAN ? level >> 15
                                 : bytes == 1       ? level >> 8
                                                    : level};
  if (type == HS_FLOAT)
    scalar.single = (float)level / 65536;
  if (type == HS_DOUBLE)
    scalar.real = (double)level / 65536;
  memcpy(to, &scalar, bytes);
  return bytes;
}

static size_t put_value(unsigned char *to, const hs_type *type, int64_t row, int64_t column) {
  size_t bytes = 0;
  for (int i = 0; i < type->count; i++) {
    if (type->kind == HS_TYPE_ARRAY)
      bytes += put_value(to + bytes, type->parts, row, column * type->count + i);
    else if (type->kind == HS_TYPE_STRUCT)
      bytes += put_value(to + bytes, &type->parts[i], row + 64 * i, column);
    else
      bytes += put_scalar(to + bytes, type->scalar,
                          level_at(row, column, i) >> (type->kind == HS_TYPE_BIT ? 15 : 0));
  }
  return bytes;
}

static bool fill_part(hs_made_up *input, int part, double rows, int64_t columns, hs_error *error) {
  const hs_item_type *item = input->type;
  double bytes = rows * (double)columns * (double)item->bytes;
  if (bytes > MOST_BYTES)
    return hs_fail(error, HS_FAILED, "an item of that size would take over a gigabyte");
  input->bytes[part] = (size_t)bytes;
  if (input->is_tiled)
    rows = fmin(rows, ceil(rows * TILE_BYTES / fmax(bytes, 1)));
  input->held[part] = (size_t)(rows * (double)columns) * item->bytes;
  unsigned char *to = input->parts[part] = malloc(input->held[part] + 1);
  if (!to)
    return hs_fail(error, HS_FAILED, "out of memory");
  hs_type number = {HS_TYPE_NUMBER, NULL, item->scalar, item->lanes, NULL};
  for (int64_t row = 0; row < (int64_t)rows; row++)
    for (int64_t column = 0; column < columns; column++)
      to += put_value(to, item->type ? item->type : &number, row, column);
  return true;
}

// ---- The source ----

static hs_outcome next(void *self, hs_shape *shape, hs_error *error) {
  (void)error;
  const hs_made_up *input = self;
  *shape = input->shape;
  return input->given < input->count ? HS_DONE : HS_ENDED;
}

static hs_outcome read_parts(void *self, void *const *parts, hs_error *error) {
  (void)error;
  hs_made_up *input = self;
  for (int i = 0; i < HS_MAX_FILE_PARTS && input->parts[i]; i++)
    for (size_t done = 0; done < input->bytes[i]; done += input->held[i])
      memcpy((unsigned char *)parts[i] + done, input->parts[i],
             input->held[i] < input->bytes[i] - done ? input->held[i] : input->bytes[i] - done);
  input->given++;
  return HS_DONE;
}

static hs_outcome read_plain(void *self, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  (void)error;
  hs_made_up *input = self;
  size_t bytes = input->type->bytes;
  if (input->is_tiled && input->given == 0)
    input->count *= (int64_t)limit;
  for (*count = 0; *count < limit && input->given < input->count;) {
    size_t first = (size_t)(input->given % input->run);
    size_t more = (size_t)input->run - first;
    more = more < limit - *count ? more : limit - *count;
    memcpy((unsigned char *)items + *count * bytes, input->parts[0] + first * bytes, more * bytes);
    *count += more;
    input->given += (int64_t)more;
  }
  return *count > 0 ? HS_DONE : HS_ENDED;
}

static void cancel(void *self) {
  (void)self;
}

// ---- Making it ----

static bool fill_array(hs_made_up *input, const hs_dimensions *size, double elements,
                       hs_error *error) {
  int rank = input->type->kind == HS_ITEM_YUV ? 2 : input->type->rank;
  int32_t *sizes = input->shape.sizes[0];
  double rows = 1;
  for (int axis = 0; axis < rank; axis++) {
    sizes[axis] = size->count == rank ? size->sizes[rank - 1 - axis]
                                      : (int32_t)lround(pow(elements, 1.0 / rank));
    rows *= axis < rank - 1 ? sizes[axis] : 1;
  }
  bool is_filled = fill_part(input, 0, rows, sizes[rank - 1], error);
  for (int part = 1; part < HS_MAX_FILE_PARTS && input->type->kind == HS_ITEM_YUV; part++) {
    int32_t *half = input->shape.sizes[part];
    half[0] = (sizes[0] + 1) / 2;
    half[1] = (sizes[1] + 1) / 2;
    is_filled = is_filled && fill_part(input, part, half[0], half[1], error);
  }
  return is_filled;
}

static bool create(hs_made_up *input, const hs_item_type *type, const hs_dimensions *size,
                   bool is_tiled, hs_error *error) {
  hs_made_up_release(input);
  *input = (hs_made_up){.source = {input, next, read_parts, read_plain, cancel, NULL},
                        .type = type,
                        .is_tiled = is_tiled,
                        .run = 1};
  double elements = hs_dimensions_elements(*size);
  if (elements < 1 || elements > MOST_BYTES)
    return hs_fail(error, HS_FAILED, "an item must have from 1 to %d elements", MOST_BYTES);
  if (type->kind == HS_ITEM_VOID || type->kind == HS_ITEM_STRUCT)
    return hs_fail(error, HS_FAILED, "no input can be made up for items of type %s",
                   type->kind == HS_ITEM_VOID ? "void" : type->name);
  if (type->kind == HS_ITEM_PLAIN)
    input->run = is_tiled ? 1 + TILE_BYTES / ((int64_t)type->bytes + 1) : (int64_t)elements;
  if (type->kind == HS_ITEM_PLAIN ? !fill_part(input, 0, 1, input->run, error)
                                  : !fill_array(input, size, elements, error))
    return false;
  double copies = COPIED_BYTES / (double)(input->bytes[0] + 1);
  input->count = input->run * (int64_t)fmin(fmax(copies, FEWEST_COPIES), MOST_COPIES);
  return true;
}

bool hs_made_up_create(hs_made_up *input, const hs_item_type *type, const hs_dimensions *size,
                       hs_error *error) {
  return create(input, type, size, false, error);
}

bool hs_made_up_create_tiled(hs_made_up *input, const hs_item_type *type, const hs_dimensions *size,
                             bool is_brief, hs_error *error) {
  bool is_made = create(input, type, size, true, error);
  input->count = is_brief ? 1 : input->count / input->run;
  return is_made;
}

void hs_made_up_release(hs_made_up *input) {
  for (int i = 0; i < HS_MAX_FILE_PARTS; i++)
    free(input->parts[i]);
  *input = (hs_made_up){0};
}
