// What the files that turn values into vector instructions share.
//
// x86 widens and narrows cheaply only inside each 16-byte block. So between a widening and the
// narrowing that undoes it, lanes may stay in the order that those instructions give: with a *base*
// width, all that is wider is in that order, and all else in the lanes' own. vector_of() always
// gives the lanes' own order, and operand_of() the current one.
#ifndef CODEGEN_EMIT_VECTOR_SELECTION_H
#define CODEGEN_EMIT_VECTOR_SELECTION_H

#include "codegen/emit/vector_memory.h"

enum { IN_ORDER = 8 }; // the base with which nothing is out of order

typedef struct Selection {
  int base;
  ValueTable twins[3];    // by base: a value that bears the names of its vectors in that order
  ValueTable choices[5];  // by the narrowest width
  ValueTable loads;       // that wait for a use
  ValueTable unpaired[2]; // for shorts and for ints; see note_barren()
  TextTable shared;       // see shared_name()
} Selection;

typedef enum Way {
  BY_OPERATOR, // as the value stands
  BY_EQUAL,    // as its one operand, which equals it but may claim a wider range
  BY_PATTERN,  // gives the whole value
  BY_CLAMPING, // its one operand, clamped to the value's range
  BY_ROUNDING  // likewise, but that is a float which `pattern` names the function to convert
} Way;

// How a value is computed.
typedef struct Choice {
  Way way;
  int width; // of the operands, when the whole value is needed
  int operand_count;
  Value *operands[3];
  const char *pattern; // as for each_part()
} Choice;

// ---- vector_value.c ----

Selection *selection_of(Vectors *vectors);
Vector operand_of(Vectors *vectors, Value *value, int width);
// The value's vector in the order of `base`. It has no name unless it is in scope.
Vector named_vector(Vectors *vectors, const Value *value, int width, int base);
// Applies `pattern` part by part. In it, @0, @1 and @2 stand for the operands' parts.
Vector each_part(Vectors *vectors, int width, bool is_float, const char *pattern,
                 const Vector *operands);
// Whether it is a few low bits of the column, as in a Bayer mosaic or a dither.
bool is_periodic(Vectors *vectors, Value *value);
// Defines a constant of this C type, unless one of the same expression is in scope.
const char *shared_name(Vectors *vectors, const char *type, const char *expression);

// ---- vector_operators.c ----

bool is_modular(const Value *value);
// Whether all of `range` fits lanes of this width and sign.
bool fits(Range range, int width, bool is_signed);
// The lanes that BY_OPERATOR needs.
int operator_width(Vectors *vectors, Value *value);
// The result has `width` where the operation allows, and otherwise holds the whole value.
Vector by_operator(Vectors *vectors, Value *value, int width);
Vector times_constant(Vectors *vectors, Vector vector, Wide factor);

// ---- vector_choice.c ----

const Choice *choice_for(Vectors *vectors, Value *value);

// ---- vector_resize.c: these take and give the current order, unless said ----

Vector reorder(Vectors *vectors, Vector vector, int from_base, int to_base);
Vector widen(Vectors *vectors, Vector narrow, bool is_signed);
// Lanes of `width` bytes, each with the low bits of one in `wide`, which lie in `range`.
Vector narrow(Vectors *vectors, Vector wide, Range range, int width);
// Clamps signed lanes that lie in `range` to `bounds`, which lanes of `width` bytes hold.
Vector clamp_into(Vectors *vectors, Vector wide, Range range, Range bounds, int width);
Vector to_float(Vectors *vectors, Value *value);
Vector from_float(Vectors *vectors, const Choice *choice, Range bounds, int width);

// ---- vector_sums.c ----

// Computes an integer sum by instructions that multiply and add pairs of narrower lanes. The result
// has no name if that gains nothing.
Vector paired_sum(Vectors *vectors, Value *value, int width);
// Whether paired_sum() would, and if so the values that it takes in half the width and in all of
// it.
bool sum_operands(Vectors *vectors, Value *sum, int width, ValueList *halves, ValueList *wholes);

// ---- vector_widths.c ----

// The best base for computing `value` and narrowing it to `width`.
int choose_base(Vectors *vectors, Value *value, int width);

// ---- vector_strided.c ----

// A load from an array that the forall does not change, which each use makes in its own way.
typedef struct LateLoad {
  Address address;
  int64_t stride;
  Scalar type;
  Value *witness; // has a name while the address is in scope
  bool is_masked;
} LateLoad;

// The late load that gives `value`, perhaps through casts that keep it; or NULL.
const LateLoad *late_load(Vectors *vectors, const Value *value);
// In the lanes' own order. `width` is at least memory_width().
Vector load_now(Vectors *vectors, const LateLoad *load, int width);

#endif
