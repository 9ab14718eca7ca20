// The language's arithmetic. Integers are computed as uint64_t, which wraps, and then cut to size.
#include "lang/base/number.h"

#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Number is read as packed memory");

const ScalarInfo scalar_info[SCALAR_COUNT] = {
    [SCALAR_BOOLEAN] = {"boolean", 1, false, false}, [SCALAR_CHAR] = {"char", 1, true, false},
    [SCALAR_UCHAR] = {"uchar", 1, false, false},     [SCALAR_SHORT] = {"short", 2, true, false},
    [SCALAR_USHORT] = {"ushort", 2, false, false},   [SCALAR_INT] = {"int", 4, true, false},
    [SCALAR_UINT] = {"uint", 4, false, false},       [SCALAR_LONG] = {"long", 8, true, false},
    [SCALAR_ULONG] = {"ulong", 8, false, false},     [SCALAR_FLOAT] = {"float", 4, true, true},
    [SCALAR_DOUBLE] = {"double", 8, true, true},
};

static Number integer(int64_t value) {
  return (Number){.integer = value};
}

static Number single(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return integer(bits);
}

static Number real(double value) {
  return (Number){.real = value};
}

// Keeps the bits that `type` has room for.
static inline Number wrap(Scalar type, uint64_t bits) {
  static const struct {
    uint64_t mask, sign;
  } forms[SCALAR_COUNT] = {
      [SCALAR_CHAR] = {UINT8_MAX, 1U << 7},    [SCALAR_UCHAR] = {UINT8_MAX, 0},
      [SCALAR_SHORT] = {UINT16_MAX, 1U << 15}, [SCALAR_USHORT] = {UINT16_MAX, 0},
      [SCALAR_INT] = {UINT32_MAX, 1U << 31},   [SCALAR_UINT] = {UINT32_MAX, 0},
      [SCALAR_LONG] = {UINT64_MAX, 0},         [SCALAR_ULONG] = {UINT64_MAX, 0},
      [SCALAR_FLOAT] = {UINT32_MAX, 0},        [SCALAR_DOUBLE] = {UINT64_MAX, 0},
  };
  if (type == SCALAR_BOOLEAN)
    return integer(bits != 0);
  return integer((int64_t)(((bits & forms[type].mask) ^ forms[type].sign) - forms[type].sign));
}

static uint64_t greatest(Scalar type) {
  if (type == SCALAR_BOOLEAN)
    return 1;
  return UINT64_MAX >> (64 - 8 * scalar_info[type].bytes + scalar_info[type].is_signed);
}

static int64_t least(Scalar type) {
  return scalar_info[type].is_signed ? -(int64_t)greatest(type) - 1 : 0;
}

static bool is_less(Scalar type, int64_t left, int64_t right) {
  return type == SCALAR_ULONG ? (uint64_t)left < (uint64_t)right : left < right;
}

static Number divide(Operator op, Scalar type, int64_t left, int64_t right) {
  bool is_quotient = op == OP_DIVIDE;
  if (right == 0)
    return integer(0);
  if (type == SCALAR_ULONG)
    return wrap(type,
                is_quotient ? (uint64_t)left / (uint64_t)right : (uint64_t)left % (uint64_t)right);
  if (right == -1)
    return wrap(type, is_quotient ? -(uint64_t)left : 0);
  return integer(is_quotient ? left / right : left % right);
}

static Number shift(Operator op, Scalar type, int64_t value, int64_t count) {
  unsigned places = (uint64_t)count & (8 * scalar_info[type].bytes - 1);
  if (op == OP_SHIFT_LEFT)
    return wrap(type, (uint64_t)value << places);
  if (scalar_info[type].is_signed && value < 0)
    return integer(~(~value >> places));
  return integer((int64_t)((uint64_t)value >> places));
}

static Number apply_integer(Operator op, Scalar type, const Number *operands) {
#define A (operands[0].integer)
#define B (operands[1].integer)
  switch (op) {
  case OP_ADD:
    return wrap(type, (uint64_t)A + (uint64_t)B);
  case OP_SUBTRACT:
    return wrap(type, (uint64_t)A - (uint64_t)B);
  case OP_MULTIPLY:
    return wrap(type, (uint64_t)A * (uint64_t)B);
  case OP_DIVIDE:
  case OP_REMAINDER:
    return divide(op, type, A, B);
  case OP_SHIFT_LEFT:
  case OP_SHIFT_RIGHT:
    return shift(op, type, A, B);
  case OP_AND:
    return integer(A & B);
  case OP_OR:
    return integer(A | B);
  case OP_XOR:
    return integer(A ^ B);
  case OP_MIN:
    return operands[is_less(type, A, B) ? 0 : 1];
  case OP_MAX:
    return operands[is_less(type, B, A) ? 0 : 1];
  case OP_EQUAL:
    return integer(A == B);
  case OP_NOT_EQUAL:
    return integer(A != B);
  case OP_LESS:
    return integer(is_less(type, A, B));
  case OP_LESS_EQUAL:
    return integer(!is_less(type, B, A));
  case OP_GREATER:
    return integer(is_less(type, B, A));
  case OP_GREATER_EQUAL:
    return integer(!is_less(type, A, B));
  case OP_NEGATE:
    return wrap(type, -(uint64_t)A);
  case OP_NOT:
    return type == SCALAR_BOOLEAN ? integer(!A) : wrap(type, ~(uint64_t)A);
  case OP_ABS:
    return is_less(type, A, 0) ? wrap(type, -(uint64_t)A) : operands[0];
  case OP_FMA:
    return wrap(type, (uint64_t)A * (uint64_t)B + (uint64_t)operands[2].integer);
  case OP_SELECT:
    return operands[A ? 1 : 2];
  default: // an integer is already rounded
    return operands[0];
  }
#undef A
#undef B
}

// Floats and doubles differ only in the member that they use and in libm's suffix.
#define DEFINE_APPLY(name, member, suffix)                                                         \
  static Number name(Operator op, const Number *operands) {                                        \
    switch (op) {                                                                                  \
    case OP_ADD:                                                                                   \
      return member(operands[0].member + operands[1].member);                                      \
    case OP_SUBTRACT:                                                                              \
      return member(operands[0].member - operands[1].member);                                      \
    case OP_MULTIPLY:                                                                              \
      return member(operands[0].member * operands[1].member);                                      \
    case OP_DIVIDE:                                                                                \
      return member(operands[0].member / operands[1].member);                                      \
    case OP_MIN:                                                                                   \
      return operands[operands[0].member < operands[1].member ? 0 : 1];                            \
    case OP_MAX:                                                                                   \
      return operands[operands[0].member > operands[1].member ? 0 : 1];                            \
    case OP_EQUAL:                                                                                 \
      return integer(operands[0].member == operands[1].member);                                    \
    case OP_NOT_EQUAL:                                                                             \
      return integer(operands[0].member != operands[1].member);                                    \
    case OP_LESS:                                                                                  \
      return integer(operands[0].member < operands[1].member);                                     \
    case OP_LESS_EQUAL:                                                                            \
      return integer(operands[0].member <= operands[1].member);                                    \
    case OP_GREATER:                                                                               \
      return integer(operands[0].member > operands[1].member);                                     \
    case OP_GREATER_EQUAL:                                                                         \
      return integer(operands[0].member >= operands[1].member);                                    \
    case OP_NEGATE:                                                                                \
      return member(-operands[0].member);                                                          \
    case OP_ABS:                                                                                   \
      return member(fabs##suffix(operands[0].member));                                             \
    case OP_SQRT:                                                                                  \
      return member(sqrt##suffix(operands[0].member));                                             \
    case OP_FLOOR:                                                                                 \
      return member(floor##suffix(operands[0].member));                                            \
    case OP_CEIL:                                                                                  \
      return member(ceil##suffix(operands[0].member));                                             \
    case OP_RINT:                                                                                  \
      return member(rint##suffix(operands[0].member));                                             \
    case OP_FMA:                                                                                   \
      return member(fma##suffix(operands[0].member, operands[1].member, operands[2].member));      \
    case OP_SELECT:                                                                                \
      return operands[operands[0].integer ? 1 : 2];                                                \
    default: /* the checker allows no other operator on these types */                             \
      return integer(0);                                                                           \
    }                                                                                              \
  }

DEFINE_APPLY(apply_single, single, f)
DEFINE_APPLY(apply_real, real, )

Number number_apply(Operator op, Scalar type, const Number *operands) {
  if (type == SCALAR_FLOAT)
    return apply_single(op, operands);
  if (type == SCALAR_DOUBLE)
    return apply_real(op, operands);
  return apply_integer(op, type, operands);
}

Number number_from_integer(Scalar type, int64_t value) {
  if (type == SCALAR_FLOAT)
    return single((float)value);
  if (type == SCALAR_DOUBLE)
    return real((double)value);
  return wrap(type, (uint64_t)value);
}

Number number_from_double(Scalar type, double value) {
  if (type == SCALAR_FLOAT)
    return single((float)value);
  if (type == SCALAR_DOUBLE)
    return real(value);
  if (type == SCALAR_BOOLEAN)
    return integer(value != 0);
  if (isnan(value))
    return integer(0);
  if (value <= (double)least(type))
    return integer(least(type));
  // A 64-bit type's greatest value rounds up here, to the first double that it cannot hold.
  if (value >= (double)greatest(type))
    return wrap(type, greatest(type));
  return type == SCALAR_ULONG ? wrap(type, (uint64_t)value) : integer((int64_t)value);
}

static Number clamp_integer(Scalar from, Scalar to, int64_t value) {
  if (is_less(from, value, 0))
    return integer(value < least(to) ? least(to) : value);
  return wrap(to, (uint64_t)value > greatest(to) ? greatest(to) : (uint64_t)value);
}

Number number_convert(Operator op, Scalar from, Scalar to, Number value) {
  if (op == OP_BITS)
    return wrap(to, (uint64_t)value.integer);
  bool saturates = op == OP_SATURATE && !scalar_info[to].is_float;
  if (scalar_info[from].is_float) {
    double exact = from == SCALAR_FLOAT ? value.single : value.real;
    return number_from_double(to, saturates ? rint(exact) : exact);
  }
  if (saturates)
    return clamp_integer(from, to, value.integer);
  if (from == SCALAR_ULONG && to == SCALAR_FLOAT)
    return single((float)(uint64_t)value.integer);
  if (from == SCALAR_ULONG && to == SCALAR_DOUBLE)
    return real((double)(uint64_t)value.integer);
  return number_from_integer(to, value.integer);
}

Number number_identity(Operator op, Scalar type) {
  switch (op) {
  case OP_ADD:
    return number_from_double(type, -0.0);
  case OP_MULTIPLY:
    return number_from_integer(type, 1);
  case OP_AND:
    return number_from_integer(type, -1);
  case OP_MIN:
    return number_from_double(type, INFINITY);
  case OP_MAX:
    return type == SCALAR_BOOLEAN ? integer(0) : number_from_double(type, -INFINITY);
  default:
    return integer(0);
  }
}

// Each size has its own memcpy, which the C compiler turns into one move.
Number number_load(Scalar type, const void *memory) {
  uint16_t two;
  uint32_t four;
  uint64_t eight;
  switch (scalar_info[type].bytes) {
  case 1:
    return wrap(type, *(const unsigned char *)memory);
  case 2:
    memcpy(&two, memory, sizeof two);
    return wrap(type, two);
  case 4:
    memcpy(&four, memory, sizeof four);
    return wrap(type, four);
  default:
    memcpy(&eight, memory, sizeof eight);
    return wrap(type, eight);
  }
}

void number_store(Scalar type, void *memory, Number value) {
  switch (scalar_info[type].bytes) {
  case 1:
    memcpy(memory, &value, 1);
    break;
  case 2:
    memcpy(memory, &value, 2);
    break;
  case 4:
    memcpy(memory, &value, 4);
    break;
  default:
    memcpy(memory, &value, 8);
  }
}
