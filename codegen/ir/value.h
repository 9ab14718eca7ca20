// Scalar values: the immutable half of the IR.
//
// An operation is pure and total, has no position, and exists once, so equal expressions are equal
// pointers. An instruction's result and a loop's index are pinned where they are defined.
#ifndef CODEGEN_IR_VALUE_H
#define CODEGEN_IR_VALUE_H

#include "lang/check/tree.h"

// Holds every long and every ulong.
__extension__ typedef __int128 Wide;

// The least and the greatest that an integer or a boolean can be.
typedef struct Range {
  Wide low, high;
} Range;

// The least and the greatest that a float can be, unless it is NaN. They may be infinite.
typedef struct Reals {
  double low, high;
  bool may_be_nan;
} Reals;

typedef enum ValueKind {
  VALUE_CONSTANT,
  VALUE_OPERATION,
  // Operands: an index and a size. The index as `edge` maps it into [0, size). With EDGE_FAULT it
  // is unchanged, and is used only where a check or a branch has shown that it is inside.
  VALUE_EDGE,
  VALUE_INSIDE, // operands: an index and a size; whether 0 <= index < size
  VALUE_INDEX,  // of a loop, from 0
  VALUE_RESULT  // of an instruction
} ValueKind;

typedef struct Value Value;
typedef LIST(Value *) ValueList;

// A float that is exactly the int `whole` times two to the `exponent`.
typedef struct Fixed {
  Value *whole;
  int exponent;
  bool may_be_negative_zero; // where `whole` is 0
} Fixed;

struct Value {
  ValueKind kind;
  Scalar type;
  int id;
  Operator op;
  Edge edge;
  Number number;
  int operand_count;
  Value *operands[3];
  Value *limit; // of an index: the loop's count, or NULL

  Range range;
  Reals reals;
  Fixed fixed; // of some operations on floats; read it with as_fixed()
  bool wraps;  // the exact result may not fit the type
  int depth;   // how many loops surround the innermost pinned value that it depends on

  Value *next_in_bucket;
};

typedef struct Values {
  Arena *arena;
  int count; // ids are below this
  int bucket_count;
  Value **buckets;
  bool has_loose_floats; // a device may round them otherwise, so nothing follows from their bounds
} Values;

Value *value_constant(Values *values, Scalar type, Number number);
Value *value_integer(Values *values, Scalar type, Wide integer);
Value *value_int(Values *values, int64_t integer);
Value *value_real(Values *values, Scalar type, double real);
Value *value_boolean(Values *values, bool truth);
Value *value_result(Values *values, Scalar type, Range range, int depth);
// A pinned value about which all is known that is known about `value`.
Value *value_stand_in(Values *values, const Value *value);
Value *value_index(Values *values, Value *count, int depth);

// Returns the one value with `pattern`'s kind, type, operator and operands, unsimplified.
Value *value_intern(Values *values, Value pattern);

Value *value_unsimplified(Values *values, Operator op, Scalar type, Value *const *operands);

// These simplify. No result holds OP_SATURATE, OP_GREATER, OP_GREATER_EQUAL, a left shift by a
// constant, or a cast to or from boolean.
Value *value_apply(Values *values, Operator op, Scalar type, Value *const *operands);
Value *value_unary(Values *values, Operator op, Value *operand);
Value *value_binary(Values *values, Operator op, Value *left, Value *right);
Value *value_select(Values *values, Value *condition, Value *then, Value *otherwise);
Value *value_cast(Values *values, Scalar type, Value *operand);
Value *value_edge(Values *values, Edge edge, Value *index, Value *size);
Value *value_inside(Values *values, Value *index, Value *size);
// Returns the unpinned `value` with other operands.
Value *value_rebuild(Values *values, const Value *value, Value *const *operands);

static inline bool is_float(Scalar type) {
  return scalar_info[type].is_float;
}

static inline bool is_constant(const Value *value) {
  return value->kind == VALUE_CONSTANT;
}

static inline bool is_integer_constant(const Value *value, Wide integer) {
  return is_constant(value) && !is_float(value->type) && value->range.low == integer;
}

static inline bool is_operation(const Value *value, Operator op) {
  return value->kind == VALUE_OPERATION && value->op == op;
}

static inline bool is_pinned(const Value *value) {
  return value->kind == VALUE_INDEX || value->kind == VALUE_RESULT;
}

// Sizes and counts are `max(n, 0)`. Where something is inside one, it is n.
static inline const Value *without_floor(const Value *size) {
  bool has_floor = is_operation(size, OP_MAX) && is_integer_constant(size->operands[1], 0);
  return has_floor ? size->operands[0] : size;
}

// The exponent if `value` is a constant power of two, else -1.
int power_of_two(const Value *value);

// A table from values to anything, for the length of one pass. All zeros but `arena` is empty.
typedef struct ValueTable {
  Arena *arena;
  int count, capacity;
  void **entries;
} ValueTable;

void *table_get(const ValueTable *table, const Value *value);
void table_set(ValueTable *table, const Value *value, void *entry);

#endif
