#include "codegen/ir/range.h"

#include "codegen/ir/reals.h"

static Wide least(Wide left, Wide right) {
  return left < right ? left : right;
}

static Wide greatest(Wide left, Wide right) {
  return left > right ? left : right;
}

static Wide magnitude(Range range) {
  return greatest(-range.low, range.high);
}

// Fits no type, so the result is taken to wrap.
static Range unbounded(void) {
  return (Range){-((Wide)1 << 100), (Wide)1 << 100};
}

Range range_of_type(Scalar type) {
  if (type == SCALAR_BOOLEAN)
    return (Range){0, 1};
  Wide count = (Wide)1 << (8 * scalar_info[type].bytes);
  return scalar_info[type].is_signed ? (Range){-count / 2, count / 2 - 1} : (Range){0, count - 1};
}

Range range_union(Range left, Range right) {
  return (Range){least(left.low, right.low), greatest(left.high, right.high)};
}

bool range_contains(Range outer, Range inner) {
  return outer.low <= inner.low && inner.high <= outer.high;
}

Scalar integer_type(int bytes, bool is_signed) {
  return (Scalar)(SCALAR_CHAR + 2 * __builtin_ctz((unsigned)bytes) + !is_signed);
}

Scalar range_narrowest_type(Range range) {
  for (int bytes = 1; bytes <= 8; bytes *= 2) {
    Scalar type = integer_type(bytes, range.low < 0);
    if (range_contains(range_of_type(type), range))
      return type;
  }
  return SCALAR_COUNT;
}

int narrowest_bytes(const Value *value) {
  Scalar type = is_float(value->type) ? value->type : range_narrowest_type(value->range);
  return type == SCALAR_COUNT ? 8 : scalar_info[type].bytes;
}

static Range hull(const Wide corners[4]) {
  Range range = {corners[0], corners[0]};
  for (int i = 1; i < 4; i++)
    range = range_union(range, (Range){corners[i], corners[i]});
  return range;
}

static Range product(Range a, Range b) {
  if (magnitude(a) > INT64_MAX && magnitude(b) > INT32_MAX)
    return unbounded();
  if (magnitude(b) > INT64_MAX && magnitude(a) > INT32_MAX)
    return unbounded();
  return hull((Wide[]){a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}

static Range quotient(Range a, Range b) {
  if (b.low > 0 || b.high < 0)
    return hull((Wide[]){a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
  if (b.low == 0)
    return range_union(a, (Range){0, 0});
  return (Range){-magnitude(a), magnitude(a)};
}

static Range remainder_range(Range a, Range b) {
  Wide most = greatest(magnitude(b) - 1, 0);
  return (Range){least(0, greatest(a.low, -most)), greatest(0, least(a.high, most))};
}

static Range shift_range(Operator op, Scalar type, Range a, Range count) {
  Range counts = {0, 8 * scalar_info[type].bytes - 1};
  if (range_contains(counts, count))
    counts = count;
  if (op == OP_SHIFT_LEFT)
    return product(a, (Range){(Wide)1 << counts.low, (Wide)1 << counts.high});
  return hull((Wide[]){a.low >> counts.low, a.low >> counts.high, a.high >> counts.low,
                       a.high >> counts.high});
}

static Range bitwise_range(Operator op, Range a, Range b) {
  if (op == OP_AND && a.low >= 0 && b.low >= 0)
    return (Range){0, least(a.high, b.high)};
  if (op == OP_AND && (a.low >= 0 || b.low >= 0))
    return (Range){0, a.low >= 0 ? a.high : b.high};
  Range both = range_union(a, b);
  Wide power = 1;
  while (power <= both.high || -power > both.low)
    power *= 2;
  return (Range){both.low < 0 ? -power : 0, power - 1};
}

static Range truth(bool always, bool never) {
  return (Range){always, !never};
}

static Range comparison_range(Operator op, Range a, Range b) {
  bool apart = a.high < b.low || b.high < a.low;
  switch (op) {
  case OP_EQUAL:
    return truth(false, apart);
  case OP_NOT_EQUAL:
    return truth(apart, false);
  case OP_LESS:
    return truth(a.high < b.low, a.low >= b.high);
  default:
    return truth(a.high <= b.low, a.low > b.high);
  }
}

// The result's range if integers had no limit.
static Range exact_range(const Value *value) {
  const Value *last = value->operands[value->operand_count - 1];
  if (is_float(last->type))
    return range_from_reals(value);
  Range a = value->operands[0]->range;
  Range b = last->range;
  switch (value->op) {
  case OP_ADD:
    return (Range){a.low + b.low, a.high + b.high};
  case OP_SUBTRACT:
    return (Range){a.low - b.high, a.high - b.low};
  case OP_MULTIPLY:
    return product(a, b);
  case OP_DIVIDE:
    return quotient(a, b);
  case OP_REMAINDER:
    return remainder_range(a, b);
  case OP_SHIFT_LEFT:
  case OP_SHIFT_RIGHT:
    return shift_range(value->op, value->type, a, b);
  case OP_AND:
  case OP_OR:
  case OP_XOR:
    return bitwise_range(value->op, a, b);
  case OP_MIN:
    return (Range){least(a.low, b.low), least(a.high, b.high)};
  case OP_MAX:
    return (Range){greatest(a.low, b.low), greatest(a.high, b.high)};
  case OP_EQUAL:
  case OP_NOT_EQUAL:
  case OP_LESS:
  case OP_LESS_EQUAL:
    return comparison_range(value->op, a, b);
  case OP_NEGATE:
    return (Range){-a.high, -a.low};
  case OP_NOT:
    return value->type == SCALAR_BOOLEAN ? a : (Range){-a.high - 1, -a.low - 1};
  case OP_ABS:
    return (Range){greatest(0, greatest(a.low, -a.high)), magnitude(a)};
  case OP_SELECT:
    return range_union(value->operands[1]->range, b);
  case OP_CAST:
    return a;
  default:
    return unbounded();
  }
}

static Range edge_range(const Value *value) {
  Range index = value->operands[0]->range;
  Range inside = {0, greatest(value->operands[1]->range.high - 1, 0)};
  if (value->edge == EDGE_FAULT || value->edge == EDGE_CLAMPED)
    inside.high = least(inside.high, greatest(index.high, 0));
  return inside;
}

void range_infer(Value *value) {
  value->range = range_of_type(value->type);
  if (is_float(value->type))
    return;
  if (value->kind == VALUE_CONSTANT) {
    int64_t bits = value->number.integer;
    Wide integer = value->type == SCALAR_ULONG ? (Wide)(uint64_t)bits : (Wide)bits;
    value->range = (Range){integer, integer};
  } else if (value->kind == VALUE_EDGE) {
    value->range = edge_range(value);
  } else if (value->kind == VALUE_INSIDE) {
    Range index = value->operands[0]->range;
    value->range = truth(false, index.high < 0 || index.low >= value->operands[1]->range.high);
  } else {
    Range exact = exact_range(value);
    value->wraps = !range_contains(value->range, exact);
    if (!value->wraps)
      value->range = exact;
  }
}
