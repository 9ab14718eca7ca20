// Plain items as rows of numbers, and numbers in the encodings that files have.
#ifndef RT_IO_NUMBERS_H
#define RT_IO_NUMBERS_H

#include "rt/error.h"
#include "rt/interface.h"

typedef enum hs_number_kind {
  HS_NUMBER_BOOLEAN,
  HS_NUMBER_BIT,
  HS_NUMBER_SIGNED,
  HS_NUMBER_UNSIGNED,
  HS_NUMBER_FLOAT
} hs_number_kind;

typedef struct hs_encoding {
  uint8_t kind;  // an hs_number_kind
  uint8_t bytes; // from 1 to 8; a float has 2, 4 or 8
  bool is_big_endian;
} hs_encoding;

bool hs_encoding_equal(hs_encoding left, hs_encoding right);
// As the language names it: "ushort".
const char *hs_encoding_name(hs_encoding encoding);

// A long double holds every value of every encoding.
long double hs_number_load(hs_encoding encoding, const void *data);
// Floats round. For other encodings, returns false unless they hold the value exactly.
// The encoding is one that streams have.
bool hs_number_store(hs_encoding encoding, void *data, long double value);

// The type of a plain item, or of an open array's element.
hs_type hs_item_element(const hs_item_type *item);
// Of a number, a bit or a complex number: that of each of its columns.
hs_encoding hs_type_encoding(const hs_type *type);
// How many numbers a value holds.
size_t hs_type_columns(const hs_type *type);
// Whether any of them is a boolean or a bit.
bool hs_type_has_logic(const hs_type *type);

// The numbers of a value, in the order in which they are packed.
typedef struct hs_row {
  size_t count, bytes;
  hs_encoding *columns;
  bool is_uniform; // there are columns, and all have one encoding
} hs_row;

// Describes `hs_item_element(item)`. Release the row even after a failure.
bool hs_row_create(hs_row *row, const hs_item_type *item, hs_error *error);
void hs_row_release(hs_row *row);

#endif
