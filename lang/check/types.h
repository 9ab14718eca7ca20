// Making, comparing and naming types.
#ifndef LANG_CHECK_TYPES_H
#define LANG_CHECK_TYPES_H

#include "lang/check/tree.h"

const Type *type_error(void);
const Type *type_void(void);
const Type *type_string(void);
const Type *type_bit(void);
// A struct of the floats `real` and `imag`.
const Type *type_complex(void);
bool type_is_complex(const Type *type);
const Type *type_number(Scalar scalar, int lanes);
const Type *type_open_array(Arena *arena, const Type *element, int rank);
const Type *type_with_length(Arena *arena, const Type *element, int length, Edge edge);
const Type *type_array(Arena *arena, const Type *element, const Expr *size, Edge edge);

// One number, and not a vector.
static inline bool type_is_scalar(const Type *type) {
  return type->kind == TYPE_NUMBER && type->number.lanes == 1;
}

// A float or a double, or a vector of them.
static inline bool type_is_float(const Type *type) {
  return type->kind == TYPE_NUMBER && scalar_info[type->number.scalar].is_float;
}

// The number of dimensions, 0 for anything but an array, and what lies under all of them.
int type_rank(const Type *type);
const Type *type_element(const Type *type);

// EDGE_FAULT for anything but a view.
Edge type_edge(const Type *type);
// Gives each dimension of an array that edge. Any other type stays as it is.
const Type *type_with_edge(Arena *arena, const Type *type, Edge edge);
// The type as it can stand in any scope: an array whose sizes are not all literals becomes open.
const Type *type_portable(Arena *arena, const Type *type);

// Whether a value has one size in bytes: it holds no open array and no string.
bool type_is_plain(const Type *type);

// Ignores arrays' sizes and edges, and the difference between `bit` and `int`.
bool type_equal(const Type *left, const Type *right);

// As a program would write it: `uchar3[][]`. Sizes that are not literals show as `[]`.
const char *type_name(Arena *arena, const Type *type);

#endif
