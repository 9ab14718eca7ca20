// Values as intervals, computed at run time with the functions in support/span.h.
#include "codegen/emit/emitter.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"

static const char *range_text(Emitter *emitter, Range range) {
  return text(emitter, "%.1f, %.1f", (double)range.low, (double)range.high);
}

static const char *whole_range(Emitter *emitter, const Value *value) {
  if (is_float(value->type))
    return "hs_span_any()";
  return text(emitter, "hs_span_of(%s)", range_text(emitter, value->range));
}

static const char *point(Emitter *emitter, Value *value) {
  const char *scalar = scalar_of(emitter, value);
  const char *span = text(emitter, "hs_span_of(%s, %s)", scalar, scalar);
  if (is_float(value->type))
    return text(emitter, "hs_span_rounded(%s)", span);
  if (scalar_info[value->type].bytes == 8)
    return text(emitter, "hs_span_wrapping(%s, %s)", span, range_text(emitter, value->range));
  return span;
}

static bool has_span_function(const Value *value) {
  switch (value->op) {
  case OP_SHIFT_LEFT:
  case OP_AND:
  case OP_OR:
  case OP_XOR:
  case OP_NOT:
  case OP_SQRT:
  case OP_BITS:
    return false;
  default:
    return value->type != SCALAR_BOOLEAN;
  }
}

static const char *operation_span(Emitter *emitter, Value *value, int depth) {
  const char *operands = "";
  for (int i = value->op == OP_SELECT; i < value->operand_count; i++)
    operands = with_item(emitter->arena, operands, span_of(emitter, value->operands[i], depth));
  const char *span = value->op == OP_CAST
                         ? operands
                         : text(emitter, "hs_span_%s(%s)", operations[value->op].name, operands);
  if (is_float(value->type))
    return text(emitter, "hs_span_rounded(%s)", span);
  bool converts = is_float(value->operands[0]->type);
  if (value->op == OP_DIVIDE || converts)
    span = text(emitter, "hs_span_truncate(%s)", span);
  // A float's span is padded, and so may overstep the range that is known of its conversion.
  if (converts)
    return text(emitter, "hs_span_within(hs_span_wrapping(%s, %s), %s)", span,
                range_text(emitter, range_of_type(value->type)), range_text(emitter, value->range));
  bool may_leave_range = value->wraps || scalar_info[value->type].bytes == 8;
  return text(emitter, "hs_span_%s(%s, %s)", may_leave_range ? "wrapping" : "within", span,
              range_text(emitter, value->range));
}

static const char *span_expression(Emitter *emitter, Value *value, int depth) {
  if (value->depth < depth)
    return point(emitter, value);
  if (value->kind == VALUE_INDEX && value->limit)
    return text(emitter, "hs_span_of(0, hs_most(%s.high - 1, 0))",
                span_of(emitter, value->limit, depth));
  if (value->kind == VALUE_EDGE) {
    const char *index = span_of(emitter, value->operands[0], depth);
    return text(emitter, "hs_span_%s(%s, %s)", edge_name(value->edge), index,
                span_of(emitter, value->operands[1], depth));
  }
  if (value->kind == VALUE_OPERATION && has_span_function(value))
    return operation_span(emitter, value, depth);
  return whole_range(emitter, value);
}

const char *span_of(Emitter *emitter, Value *value, int depth) {
  if (is_constant(value))
    return point(emitter, value);
  const char *name = known_name(emitter, value, FORM_SPAN);
  if (name)
    return name;
  const char *expression = span_expression(emitter, value, depth);
  name = fresh_name(emitter, "span");
  LINE(emitter, "const hs_span %s = %s;", name, expression);
  return give_name(emitter, value, FORM_SPAN, name);
}
