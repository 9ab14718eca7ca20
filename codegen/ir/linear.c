#include "codegen/ir/linear.h"

enum { MAX_STEPS = 200 };

typedef enum Reading {
  EXACTLY,  // only through operations that cannot wrap
  MODULO,   // through any: a sum that is shown to fit an int equals its wrapped value
  UNCHECKED // as MODULO, and through checked indices
} Reading;

static void add_term(Linear *sum, const Value *value, Wide factor) {
  for (int i = 0; i < sum->count; i++) {
    if (sum->terms[i].value == value) {
      sum->terms[i].factor += factor;
      if (sum->terms[i].factor == 0)
        sum->terms[i] = sum->terms[--sum->count];
      return;
    }
  }
  if (sum->count == MAX_LINEAR_TERMS)
    sum->overflowed = true;
  else
    sum->terms[sum->count++] = (LinearTerm){(Value *)value, factor};
}

static void add(Linear *sum, const Value *value, Wide factor, Reading reading) {
  if (++sum->steps > MAX_STEPS || factor > INT32_MAX || factor < INT32_MIN) {
    sum->overflowed = true;
    return;
  }
  bool opens = !value->wraps || reading != EXACTLY;
  Value *const *operands = value->operands;
  if (is_constant(value)) {
    sum->constant += factor * value->range.low;
  } else if (opens && (is_operation(value, OP_ADD) || is_operation(value, OP_SUBTRACT))) {
    add(sum, operands[0], factor, reading);
    add(sum, operands[1], value->op == OP_ADD ? factor : -factor, reading);
  } else if (opens && is_operation(value, OP_NEGATE)) {
    add(sum, operands[0], -factor, reading);
  } else if (opens && is_operation(value, OP_MULTIPLY) && is_constant(operands[1])) {
    add(sum, operands[0], factor * operands[1]->range.low, reading);
  } else if (reading == UNCHECKED && value->kind == VALUE_EDGE && value->edge == EDGE_FAULT) {
    add(sum, operands[0], factor, reading);
  } else {
    add_term(sum, value, factor);
  }
}

// Replaces one term by something no greater that may cancel others. Returns false if none can be.
static bool lower_one_term(Linear *sum) {
  int chosen = -1;
  for (int i = 0; i < sum->count; i++) {
    const Value *value = sum->terms[i].value;
    bool is_counted = value->kind == VALUE_INDEX && value->limit;
    bool is_quotient = (is_operation(value, OP_SHIFT_RIGHT) || is_operation(value, OP_DIVIDE)) &&
                       is_constant(value->operands[1]) && value->operands[1]->range.low > 0 &&
                       value->operands[0]->range.low >= 0;
    if (sum->terms[i].factor < 0 && (is_counted || is_quotient) &&
        (chosen < 0 || value->depth > sum->terms[chosen].value->depth))
      chosen = i;
  }
  if (chosen < 0)
    return false;
  LinearTerm term = sum->terms[chosen];
  if (term.value->kind == VALUE_INDEX) {
    sum->terms[chosen] = sum->terms[--sum->count];
    add(sum, without_floor(term.value->limit), term.factor, EXACTLY);
    sum->constant -= term.factor;
    return true;
  }
  Wide right = term.value->operands[1]->range.low;
  Wide divisor = term.value->op == OP_DIVIDE ? right : (Wide)1 << (right & 31);
  if (term.factor % divisor)
    return false;
  sum->terms[chosen] = sum->terms[--sum->count];
  add(sum, term.value->operands[0], term.factor / divisor, EXACTLY);
  return true;
}

static bool is_never_negative(Linear sum) {
  do {
    Wide low = sum.constant;
    for (int i = 0; i < sum.count; i++) {
      LinearTerm term = sum.terms[i];
      low += term.factor * (term.factor > 0 ? term.value->range.low : term.value->range.high);
    }
    if (low >= 0 && !sum.overflowed)
      return true;
  } while (!sum.overflowed && lower_one_term(&sum));
  return false;
}

static bool is_below(const Value *index, const Value *size, Reading reading) {
  Linear from_end = {.constant = -1};
  add(&from_end, without_floor(size), 1, EXACTLY);
  add(&from_end, index, -1, reading);
  return is_never_negative(from_end);
}

bool prove_inside(const Value *index, const Value *size) {
  if (index->range.low >= 0 && index->range.high < size->range.low)
    return true;
  Linear from_start = {0};
  add(&from_start, index, 1, MODULO);
  return is_never_negative(from_start) && is_below(index, size, MODULO);
}

bool prove_below(const Value *index, const Value *size) {
  return is_below(index, size, EXACTLY);
}

bool constant_difference(const Value *left, const Value *right, int64_t *difference) {
  Linear sum = {0};
  add(&sum, left, 1, UNCHECKED);
  add(&sum, right, -1, UNCHECKED);
  *difference = (int64_t)sum.constant;
  return !sum.overflowed && sum.count == 0;
}

void add_linear(Linear *sum, const Value *value, Wide factor) {
  add(sum, value, factor, MODULO);
}

Linear linear_of(const Value *value) {
  Linear sum = {0};
  add_linear(&sum, value, 1);
  return sum;
}

Wide factor_in(const Linear *sum, const Value *value) {
  for (int i = 0; i < sum->count; i++)
    if (sum->terms[i].value == value)
      return sum->terms[i].factor;
  return 0;
}
