#include "codegen/opt/scaling.h"

#include "codegen/ir/range.h"
#include "codegen/ir/reals.h"

#include <math.h>

enum { MAX_DEPTH = 6, MAX_DIVIDENDS = 1 << 18, MAX_SHIFT = 28 };

// The one int that a float is made from, with constants, by operations that keep it near a straight
// line or clamp it. NULL if it is made otherwise.
static Value *linear_source(Value *value, int depth) {
  if (value->kind != VALUE_OPERATION || depth > MAX_DEPTH)
    return NULL;
  Value *first = value->operands[0];
  if (value->op == OP_CAST && !is_float(first->type))
    return range_contains(range_of_type(SCALAR_INT), first->range) ? first : NULL;
  if (value->op == OP_SQRT || value->op == OP_ABS || value->op == OP_BITS ||
      (value->op == OP_DIVIDE && !is_constant(value->operands[1])))
    return NULL;
  Value *varying = NULL;
  for (int i = 0; i < value->operand_count; i++) {
    if (is_constant(value->operands[i]))
      continue;
    if (varying)
      return NULL;
    varying = value->operands[i];
  }
  return varying ? linear_source(varying, depth + 1) : NULL;
}

static Number evaluate(const Value *value, const Value *source, Wide input) {
  if (value == source)
    return number_from_integer(source->type, (int64_t)input);
  if (is_constant(value))
    return value->number;
  Number operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++)
    operands[i] = evaluate(value->operands[i], source, input);
  return value->op == OP_CAST
             ? number_convert(OP_CAST, value->operands[0]->type, value->type, operands[0])
             : number_apply(value->op, value->type, operands);
}

// The line itself, with no rounding and no clamps.
static double ideal(const Value *value, const Value *source, double input) {
  if (value == source || is_constant(value))
    return value == source ? input : real_of(value);
  if (value->op == OP_MIN || value->op == OP_MAX)
    return ideal(value->operands[is_constant(value->operands[0])], source, input);
  Number operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++)
    operands[i].real = ideal(value->operands[i], source, input);
  bool rounds =
      value->op == OP_CAST || value->op == OP_FLOOR || value->op == OP_CEIL || value->op == OP_RINT;
  return rounds ? operands[0].real : number_apply(value->op, SCALAR_DOUBLE, operands).real;
}

// The results for the steps from one end of the source's range, where they are least.
typedef struct Results {
  int32_t *items;
  int count;
  Range range;
} Results;

// clamp(((step * stretch + start) * factor >> shift) + base)
typedef struct Scaling {
  int64_t stretch, start, factor, base;
  int shift;
} Scaling;

static int64_t divide_up(int64_t a, int64_t b) {
  return a / b + (a % b > 0);
}

// Each result confines the start from both sides, unless it is one that the clamp gives.
static bool find_start(const Results *results, Scaling *scaling) {
  int64_t low = 0;
  int64_t high = UINT16_MAX - (results->count - 1) * scaling->stretch;
  int64_t unit = (int64_t)1 << scaling->shift;
  for (int step = 0; step < results->count && low <= high; step++) {
    int64_t result = results->items[step];
    int64_t reached = step * scaling->stretch;
    int64_t least = divide_up((result - scaling->base) * unit, scaling->factor) - reached;
    int64_t most = divide_up((result - scaling->base + 1) * unit, scaling->factor) - 1 - reached;
    low = result > results->range.low && least > low ? least : low;
    high = result < results->range.high && most < high ? most : high;
  }
  scaling->start = low;
  return low <= high;
}

static bool find_scaling(const Results *results, double slope, double first, Scaling *scaling) {
  int64_t longest = 1;
  while (4 * longest * results->count <= UINT16_MAX + 1)
    longest *= 2;
  for (int attempt = 0; attempt < 4; attempt++) {
    scaling->stretch = attempt & 2 ? longest : 1;
    scaling->base = attempt & 1 ? (int64_t)floor(first) - 1 : 0;
    for (scaling->shift = 16; scaling->shift <= MAX_SHIFT; scaling->shift++) {
      double factor = ldexp(slope, scaling->shift) / (double)scaling->stretch;
      if (factor < 1 || factor >= UINT16_MAX)
        continue;
      for (int up = 1; up >= 0; up--) {
        scaling->factor = (int64_t)factor + up;
        if (find_start(results, scaling))
          return true;
      }
    }
  }
  return false;
}

static Value *with_constant(Values *values, Operator op, Value *value, Wide constant) {
  return value_binary(values, op, value, value_integer(values, value->type, constant));
}

Value *as_scaling(Values *values, Value *cast) {
  Value *source = linear_source(cast->operands[0], 0);
  if (!source || source->range.high - source->range.low > UINT16_MAX ||
      !range_contains((Range){INT16_MIN, UINT16_MAX}, cast->range))
    return NULL;
  Range inputs = source->range;
  double first = ideal(cast, source, (double)inputs.low);
  double last = ideal(cast, source, (double)inputs.high);
  if (!(fabs(first) < 1e6 && fabs(last) < 1e6))
    return NULL;
  bool falls = last < first;
  Results results = {.count = (int)(inputs.high - inputs.low + 1), .range = cast->range};
  Arena *arena = arena_create();
  results.items = NEW_ARRAY(arena, int32_t, results.count);
  for (int step = 0; step < results.count; step++)
    results.items[step] =
        (int32_t)evaluate(cast, source, falls ? inputs.high - step : inputs.low + step).integer;
  Scaling scaling;
  bool is_found =
      find_scaling(&results, fabs(last - first) / (results.count - 1), fmin(first, last), &scaling);
  arena_destroy(arena);
  if (!is_found)
    return NULL;
  Value *value = value_cast(values, SCALAR_INT, source);
  value = falls ? value_binary(values, OP_SUBTRACT, value_int(values, (int64_t)inputs.high), value)
                : with_constant(values, OP_SUBTRACT, value, inputs.low);
  value = with_constant(values, OP_MULTIPLY, value, scaling.stretch);
  value = value_cast(values, SCALAR_UINT, with_constant(values, OP_ADD, value, scaling.start));
  value = with_constant(values, OP_MULTIPLY, value, scaling.factor);
  value =
      value_cast(values, SCALAR_INT, with_constant(values, OP_SHIFT_RIGHT, value, scaling.shift));
  value = with_constant(values, OP_ADD, value, scaling.base);
  return with_constant(values, OP_MIN, with_constant(values, OP_MAX, value, cast->range.low),
                       cast->range.high);
}

// The reciprocal may do by itself. If not, it may with what its rounding left out.
Value *without_division(Values *values, Value *quotient) {
  Value *dividend = quotient->operands[0];
  Value *source = quotient->type == SCALAR_FLOAT ? linear_source(quotient, 0) : NULL;
  if (!source || source->range.high - source->range.low > MAX_DIVIDENDS)
    return NULL;
  double exact = 1 / real_of(quotient->operands[1]);
  Value *head = value_real(values, SCALAR_FLOAT, exact);
  Value *tail = value_real(values, SCALAR_FLOAT, exact - real_of(head));
  Value *small = value_unsimplified(values, OP_MULTIPLY, SCALAR_FLOAT, (Value *[]){dividend, tail});
  Value *forms[] = {
      value_unsimplified(values, OP_MULTIPLY, SCALAR_FLOAT, (Value *[]){dividend, head}),
      value_unsimplified(values, OP_FMA, SCALAR_FLOAT, (Value *[]){dividend, head, small})};
  for (int i = 0; i < 2; i++) {
    Wide input = source->range.low;
    while (input <= source->range.high &&
           evaluate(forms[i], source, input).integer == evaluate(quotient, source, input).integer)
      input++;
    if (input > source->range.high)
      return forms[i];
  }
  return NULL;
}
