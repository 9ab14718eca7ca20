// Scalar types, the operators on them, and what each computes. The checker's and the optimiser's
// constant folding and the interpreter all take their arithmetic from here.
#ifndef LANG_BASE_NUMBER_H
#define LANG_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Scalar {
  SCALAR_BOOLEAN,
  SCALAR_CHAR,
  SCALAR_UCHAR,
  SCALAR_SHORT,
  SCALAR_USHORT,
  SCALAR_INT,
  SCALAR_UINT,
  SCALAR_LONG,
  SCALAR_ULONG,
  SCALAR_FLOAT,
  SCALAR_DOUBLE,
  SCALAR_COUNT
} Scalar;

typedef struct ScalarInfo {
  const char *name;
  int bytes;
  bool is_signed, is_float;
} ScalarInfo;

extern const ScalarInfo scalar_info[SCALAR_COUNT];

// One scalar value. Integers and booleans are sign- or zero-extended into `integer`, as their type
// says. The bytes that `single` does not cover are zero, so equal values have equal `integer`s.
typedef union Number {
  int64_t integer;
  float single;
  double real;
} Number;

// All operands have one type, which is also the result's unless said.
typedef enum Operator {
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,      // callers raise the fault for an integer zero divisor; the value is then 0
  OP_REMAINDER,   // integers only; likewise
  OP_SHIFT_LEFT,  // the count is masked to the type's width
  OP_SHIFT_RIGHT, // arithmetic for signed types
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_MIN,   // a < b ? a : b
  OP_MAX,   // a > b ? a : b
  OP_EQUAL, // this and the next five give a boolean
  OP_NOT_EQUAL,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_GREATER,
  OP_GREATER_EQUAL,
  OP_NEGATE,
  OP_NOT, // bitwise; logical on a boolean
  OP_ABS, // wraps at a signed type's least value
  OP_SQRT,
  OP_FLOOR,
  OP_CEIL,
  OP_RINT,     // to nearest, ties to even
  OP_FMA,      // a * b + c, rounded once
  OP_SELECT,   // a ? b : c, where a is a boolean
  OP_CAST,     // to another type: wraps, or truncates and clamps; to boolean it is `a != 0`
  OP_SATURATE, // to another type: rounds to nearest even and clamps
  OP_BITS,     // to another type of the same size, keeping the bits
  OP_COUNT
} Operator;

// Computes an operator other than the three conversions. `type` is the last operand's.
Number number_apply(Operator op, Scalar type, const Number *operands);
// Computes OP_CAST, OP_SATURATE or OP_BITS.
Number number_convert(Operator op, Scalar from, Scalar to, Number value);
// The value that leaves the other operand of a reduction by `op` unchanged: -0.0 for a float sum,
// an infinity for a float minimum or maximum.
Number number_identity(Operator op, Scalar type);

// Convert from C's types as OP_CAST does.
Number number_from_integer(Scalar type, int64_t value);
Number number_from_double(Scalar type, double value);

// Move a value between a Number and packed little-endian memory, which need not be aligned.
Number number_load(Scalar type, const void *memory);
void number_store(Scalar type, void *memory, Number value);

#endif
