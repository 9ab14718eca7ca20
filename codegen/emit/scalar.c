// Values as scalar C, which is also OpenCL C. Signed overflow is undefined in both, so whatever may
// wrap is computed unsigned.
#include "codegen/emit/emitter.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *float_literal(Emitter *emitter, const Value *value) {
  bool is_single = value->type == SCALAR_FLOAT;
  double real = is_single ? value->number.single : value->number.real;
  if (!isfinite(real))
    return text(emitter, "hs_bits_%s(0x%" PRIx64 "%s)", c_type(value->type),
                (uint64_t)value->number.integer, is_single ? "U" : "UL");
  const char *digits = text(emitter, "%.*g", is_single ? 9 : 17, real);
  return text(emitter, signbit(real) ? "(%s%s%s)" : "%s%s%s", digits,
              strpbrk(digits, ".e") ? "" : ".0", is_single ? "f" : "");
}

static const char *integer_literal(Emitter *emitter, Scalar type, Wide integer) {
  const char *suffix = type == SCALAR_UINT    ? "U"
                       : type == SCALAR_LONG  ? "L"
                       : type == SCALAR_ULONG ? "UL"
                                              : "";
  if (integer >= 0)
    return text(emitter, "%" PRIu64 "%s", (uint64_t)integer, suffix);
  if (integer == range_of_type(type).low)
    return text(emitter, "(%" PRId64 "%s - 1)", (int64_t)integer + 1, suffix);
  return text(emitter, "(%" PRId64 "%s)", (int64_t)integer, suffix);
}

static const char *cast_expression(Emitter *emitter, const Value *value, const char *operand) {
  Scalar from = value->operands[0]->type;
  if (!is_float(from) || is_float(value->type))
    return text(emitter, "(%s)%s", c_type(value->type), operand);
  Range range = range_of_type(value->type);
  return text(emitter, "HS_TRUNCATE(%s, %s, %s, %s, %s)", c_type(value->type), c_type(from),
              operand, integer_literal(emitter, value->type, range.low),
              integer_literal(emitter, value->type, range.high));
}

static const char *integer_expression(Emitter *emitter, const Value *value, const char *a,
                                      const char *b) {
  const Operation *operation = &operations[value->op];
  const char *type = c_type(value->type);
  int bytes = scalar_info[value->type].bytes;
  const char *bits = bytes == 8 ? "ulong" : "uint";
  const Value *right = value->operands[value->operand_count - 1];
  switch (value->op) {
  case OP_NOT:
    return value->type == SCALAR_BOOLEAN ? text(emitter, "!%s", a) : text(emitter, "~%s", a);
  case OP_NEGATE:
    return text(emitter, "(%s)(0 - (%s)%s)", type, bits, a);
  case OP_ABS:
    return text(emitter, "%s < 0 ? (%s)(0 - (%s)%s) : %s", a, type, bits, a, a);
  case OP_SHIFT_LEFT:
    return text(emitter, "(%s)((%s)%s << (%s & %d))", type, bits, a, b, 8 * bytes - 1);
  case OP_SHIFT_RIGHT:
    return is_constant(right) ? text(emitter, "%s >> %s", a, b)
                              : text(emitter, "%s >> (%s & %d)", a, b, 8 * bytes - 1);
  case OP_DIVIDE:
  case OP_REMAINDER:
    if (is_constant(right) && right->range.low > 0)
      return text(emitter, "%s %s %s", a, operation->symbol, b);
    return text(emitter, "hs_%s_%s(%s, %s)", operation->name, bytes < 4 ? "int" : type, a, b);
  default:
    if (value->wraps)
      return text(emitter, "(%s)((%s)%s %s (%s)%s)", type, bits, a, operation->symbol, bits, b);
    return text(emitter, "%s %s %s", a, operation->symbol, b);
  }
}

static const char *operation_expression(Emitter *emitter, const Value *value, const char *a,
                                        const char *b, const char *c) {
  const Operation *operation = &operations[value->op];
  if (value->op == OP_CAST)
    return cast_expression(emitter, value, a);
  if (value->op == OP_SELECT)
    return text(emitter, "%s ? %s : %s", a, b, c);
  if (value->op == OP_MIN || value->op == OP_MAX)
    return text(emitter, "%s %s %s ? %s : %s", a, value->op == OP_MIN ? "<" : ">", b, a, b);
  if (value->op != OP_BITS && !is_float(value->type))
    return integer_expression(emitter, value, a, b);
  if (operation->symbol)
    return value->operand_count == 1 ? text(emitter, "%s%s", operation->symbol, a)
                                     : text(emitter, "%s %s %s", a, operation->symbol, b);
  return text(emitter, "hs_%s_%s(%s)", operation->name, c_type(value->type),
              value->operand_count == 1 ? a : text(emitter, "%s, %s, %s", a, b, c));
}

const char *scalar_expression(Emitter *emitter, const Value *value) {
  const char *operands[3] = {"", "", ""};
  for (int i = 0; i < value->operand_count; i++)
    operands[i] = scalar_of(emitter, value->operands[i]);
  if (value->kind == VALUE_OPERATION)
    return operation_expression(emitter, value, operands[0], operands[1], operands[2]);
  if (value->kind == VALUE_EDGE && value->edge == EDGE_FAULT)
    return operands[0];
  return text(emitter, "hs_%s(%s, %s)",
              value->kind == VALUE_INSIDE ? "inside" : edge_name(value->edge), operands[0],
              operands[1]);
}

static const char *literal(Emitter *emitter, const Value *value) {
  Hole hole = {.type = c_type(value->type), .member = scalar_member(value->type)};
  hole.text = is_float(value->type) ? float_literal(emitter, value)
                                    : integer_literal(emitter, value->type, value->range.low);
  // An infinity or a NaN is a call, which cannot stand in a table.
  return hole.text[0] == 'h' ? hole.text : leave_hole(emitter, hole);
}

const char *scalar_of(Emitter *emitter, Value *value) {
  if (is_constant(value))
    return literal(emitter, value);
  const char *name = known_name(emitter, value, FORM_SCALAR);
  if (name)
    return name;
  if (value->kind == VALUE_EDGE && value->edge == EDGE_FAULT)
    return scalar_of(emitter, value->operands[0]);
  const char *expression = scalar_expression(emitter, value);
  name = fresh_name(emitter, "t");
  LINE(emitter, "const %s %s = %s;", c_type(value->type), name, expression);
  return give_name(emitter, value, FORM_SCALAR, name);
}
