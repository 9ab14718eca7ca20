// The header of a .npy file: a Python dictionary of its dtype, its order and its shape.
#ifndef RT_IO_NPY_HEADER_H
#define RT_IO_NPY_HEADER_H

#include "rt/io/format.h"
#include "rt/io/numbers.h"

enum { HS_NPY_MAX_AXES = 64 };

typedef struct hs_npy_shape {
  int count;
  int64_t sizes[HS_NPY_MAX_AXES];
} hs_npy_shape;

// One number of a dtype. A complex dtype has two, and a structured one any number.
typedef struct hs_npy_column {
  hs_encoding encoding;
  size_t offset;
  const char *field; // the outermost field that holds it, or NULL
} hs_npy_column;

typedef struct hs_npy_header {
  hs_npy_shape shape;
  bool is_fortran_order;
  const char *dtype; // as the file spells it, for messages
  size_t element_bytes;
  size_t column_count, column_capacity;
  hs_npy_column *columns;
  char *text; // the strings above point into it
} hs_npy_header;

// Reads from the signature up to the data. Release the header even after a failure.
hs_outcome hs_npy_header_read(hs_npy_header *header, hs_decoder *decoder, hs_error *error);
void hs_npy_header_release(hs_npy_header *header);

// Adds the sizes of a type's arrays to `shape`, and returns what they hold.
const hs_type *hs_npy_append_axes(hs_npy_shape *shape, const hs_type *type);

// Makes the header of an array of `type`s, whose own axes follow those of `outer`. It is padded to
// `*bytes` unless that is 0. Sets `*bytes`, and returns memory to free, or NULL if there is none.
char *hs_npy_header_make(const hs_type *type, hs_npy_shape outer, size_t *bytes);

// As Python writes a tuple.
void hs_npy_shape_print(const hs_npy_shape *shape, FILE *stream);

#endif
