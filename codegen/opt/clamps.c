// A candidate only compares and chooses among one index, -1, 0, size - 1 and size. So it is a clamp
// for all indices and sizes if it is one for a few small ones, which have every order of those
// five.
#include "codegen/opt/clamps.h"

#include "codegen/ir/linear.h"
#include "codegen/ir/operations.h"

enum { LARGEST_SIZE = 3, FARTHEST = 2, MAX_STEPS = 64 };

typedef struct Trial {
  const Value *size;
  Value *index; // once it is found
  int64_t size_now, index_now;
  int steps;
  bool has_failed;
} Trial;

static bool chooses(const Value *value) {
  if (value->kind != VALUE_OPERATION)
    return false;
  if (value->type == SCALAR_BOOLEAN)
    return value->operands[0]->type == SCALAR_INT || value->operands[0]->type == SCALAR_BOOLEAN;
  return value->op == OP_MIN || value->op == OP_MAX || value->op == OP_SELECT;
}

static Number evaluate(Trial *trial, Value *value) {
  int64_t difference;
  trial->has_failed |= ++trial->steps > MAX_STEPS;
  if (trial->has_failed)
    return (Number){0};
  if (value->type == SCALAR_INT && constant_difference(value, trial->size, &difference) &&
      (difference == 0 || difference == -1))
    return (Number){.integer = trial->size_now + difference};
  if (is_constant(value)) {
    trial->has_failed |= value->range.low != 0 && value->range.low != -1;
    return value->number;
  }
  if (!chooses(value)) {
    trial->has_failed |= value->type != SCALAR_INT || (trial->index && trial->index != value);
    trial->index = value;
    return (Number){.integer = trial->index_now};
  }
  Number operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++)
    operands[i] = evaluate(trial, value->operands[i]);
  return number_apply(value->op, value->operands[value->op == OP_SELECT]->type, operands);
}

// Returns the index that `subscript` clamps, or NULL.
static Value *find_clamped(Value *subscript, const Value *size) {
  Trial trial = {.size = size};
  if (!chooses(subscript) || size->range.low < 0)
    return NULL;
  evaluate(&trial, subscript);
  if (trial.has_failed || !trial.index)
    return NULL;
  int before = trial.index->range.low >= 0 ? 0 : FARTHEST;
  int after = prove_below(trial.index, size) ? 0 : FARTHEST + 1;
  for (trial.size_now = 1; trial.size_now <= LARGEST_SIZE; trial.size_now++) {
    for (trial.index_now = -before; trial.index_now < trial.size_now + after; trial.index_now++) {
      int64_t wanted = trial.index_now < trial.size_now ? trial.index_now : trial.size_now - 1;
      trial.steps = 0;
      if (evaluate(&trial, subscript).integer != (wanted < 0 ? 0 : wanted))
        return NULL;
    }
  }
  return trial.index;
}

Value *as_clamped(Values *values, const Value *value, Value *const *operands) {
  bool is_subscript = value->kind == VALUE_EDGE && value->edge == EDGE_FAULT;
  Value *index =
      is_subscript || value->kind == VALUE_INSIDE ? find_clamped(operands[0], operands[1]) : NULL;
  if (!index)
    return NULL;
  return is_subscript ? value_edge(values, EDGE_CLAMPED, index, operands[1])
                      : value_inside(values, value_int(values, 0), operands[1]);
}
