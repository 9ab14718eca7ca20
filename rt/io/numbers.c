#include "rt/io/numbers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold every long and ulong");

static const struct {
  hs_encoding encoding;
  const char *name;
} SCALARS[] = {
    [HS_BOOLEAN] = {{HS_NUMBER_BOOLEAN, 1, false}, "boolean"},
    [HS_CHAR] = {{HS_NUMBER_SIGNED, 1, false}, "char"},
    [HS_UCHAR] = {{HS_NUMBER_UNSIGNED, 1, false}, "uchar"},
    [HS_SHORT] = {{HS_NUMBER_SIGNED, 2, false}, "short"},
    [HS_USHORT] = {{HS_NUMBER_UNSIGNED, 2, false}, "ushort"},
    [HS_INT] = {{HS_NUMBER_SIGNED, 4, false}, "int"},
    [HS_UINT] = {{HS_NUMBER_UNSIGNED, 4, false}, "uint"},
    [HS_LONG] = {{HS_NUMBER_SIGNED, 8, false}, "long"},
    [HS_ULONG] = {{HS_NUMBER_UNSIGNED, 8, false}, "ulong"},
    [HS_FLOAT] = {{HS_NUMBER_FLOAT, 4, false}, "float"},
    [HS_DOUBLE] = {{HS_NUMBER_FLOAT, 8, false}, "double"},
};

bool hs_encoding_equal(hs_encoding left, hs_encoding right) {
  return left.kind == right.kind && left.bytes == right.bytes &&
         (left.is_big_endian == right.is_big_endian || left.bytes == 1);
}

const char *hs_encoding_name(hs_encoding encoding) {
  for (size_t i = 0; i < sizeof SCALARS / sizeof *SCALARS; i++) {
    if (hs_encoding_equal(SCALARS[i].encoding, encoding))
      return SCALARS[i].name;
  }
  return "bit";
}

// ---- One number ----

static float widen_half(uint64_t bits) {
  int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
  float magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                    : exponent == 0 ? ldexpf((float)fraction, -24)
                                    : ldexpf((float)(fraction + 1024), exponent - 25);
  return bits >> 15 ? -magnitude : magnitude;
}

long double hs_number_load(hs_encoding encoding, const void *data) {
  const unsigned char *bytes = data;
  hs_scalar number = {0};
  uint64_t bits = 0;
  for (int i = 0; i < encoding.bytes; i++)
    bits = bits << 8 | bytes[encoding.is_big_endian ? i : encoding.bytes - 1 - i];
  int spare_bits = (64 - 8 * encoding.bytes) & 63;
  switch (encoding.kind) {
  case HS_NUMBER_BOOLEAN:
    return bits != 0;
  case HS_NUMBER_UNSIGNED:
    return bits;
  case HS_NUMBER_FLOAT:
    number.integer = (int64_t)bits;
    return encoding.bytes == 8   ? number.real
           : encoding.bytes == 4 ? number.single
                                 : widen_half(bits);
  default:
    return (int64_t)(bits << spare_bits) >> spare_bits;
  }
}

bool hs_number_store(hs_encoding encoding, void *data, long double value) {
  if (encoding.kind == HS_NUMBER_FLOAT) {
    hs_scalar number = encoding.bytes == 4 ? (hs_scalar){.single = (float)value}
                                           : (hs_scalar){.real = (double)value};
    memcpy(data, &number, encoding.bytes);
    return true;
  }
  long double half = UINT64_C(1) << (8 * encoding.bytes - 1);
  long double least = encoding.kind == HS_NUMBER_SIGNED ? -half : 0;
  long double end = encoding.kind == HS_NUMBER_SIGNED     ? half
                    : encoding.kind == HS_NUMBER_UNSIGNED ? 2 * half
                                                          : 2;
  if (!(value >= least && value < end))
    return false;
  uint64_t bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
  memcpy(data, &bits, encoding.bytes);
  return value < 0 ? (int64_t)bits == value : bits == value;
}

// ---- Types ----

hs_type hs_item_element(const hs_item_type *item) {
  return item->type
             ? *item->type
             : (hs_type){.kind = HS_TYPE_NUMBER, .scalar = item->scalar, .count = item->lanes};
}

hs_encoding hs_type_encoding(const hs_type *type) {
  hs_encoding encoding = SCALARS[type->scalar].encoding;
  if (type->kind == HS_TYPE_BIT)
    encoding.kind = HS_NUMBER_BIT;
  return encoding;
}

size_t hs_type_columns(const hs_type *type) {
  if (type->kind == HS_TYPE_ARRAY)
    return (size_t)type->count * hs_type_columns(type->parts);
  if (type->kind != HS_TYPE_STRUCT)
    return (size_t)type->count;
  size_t columns = 0;
  for (int i = 0; i < type->count; i++)
    columns += hs_type_columns(&type->parts[i]);
  return columns;
}

bool hs_type_has_logic(const hs_type *type) {
  if (type->kind == HS_TYPE_ARRAY)
    return hs_type_has_logic(type->parts);
  if (type->kind != HS_TYPE_STRUCT)
    return type->kind == HS_TYPE_BIT || type->scalar == HS_BOOLEAN;
  for (int i = 0; i < type->count; i++) {
    if (hs_type_has_logic(&type->parts[i]))
      return true;
  }
  return false;
}

static void append_columns(hs_row *row, const hs_type *type) {
  for (int i = 0; i < type->count; i++) {
    if (type->kind == HS_TYPE_ARRAY || type->kind == HS_TYPE_STRUCT) {
      append_columns(row, type->kind == HS_TYPE_ARRAY ? type->parts : &type->parts[i]);
    } else {
      hs_encoding encoding = row->columns[row->count++] = hs_type_encoding(type);
      row->bytes += encoding.bytes;
      row->is_uniform &= hs_encoding_equal(encoding, row->columns[0]);
    }
  }
}

bool hs_row_create(hs_row *row, const hs_item_type *item, hs_error *error) {
  hs_type type = hs_item_element(item);
  size_t count = hs_type_columns(&type);
  *row = (hs_row){.columns = calloc(count + 1, sizeof *row->columns), .is_uniform = count > 0};
  if (!row->columns)
    return hs_fail(error, HS_FAILED, "out of memory");
  append_columns(row, &type);
  return count > 0 || hs_fail(error, HS_FAILED, "items of type %s hold no numbers", item->name);
}

void hs_row_release(hs_row *row) {
  free(row->columns);
  row->columns = NULL;
}
