// Integer sums of products, by the instructions that multiply neighbouring lanes and add each pair
// into a lane twice as wide: unsigned bytes by signed bytes, and shorts by shorts.
#include "codegen/emit/vector_selection.h"
#include "codegen/ir/range.h"

#include <string.h>

// value * scale * factor
typedef struct Term {
  Value *value, *scale; // the scale may be NULL
  int64_t factor;
} Term;

typedef LIST(Term) Terms;

// Where the two values of a pair come from.
typedef enum Pairing {
  APART,      // two vectors, to be interleaved
  SHIFTED,    // the second is the first, one lane on: each holds the pairs of every other lane
  INTERLEAVED // memory holds the pairs
} Pairing;

typedef struct Pair {
  Term terms[2];
  Pairing pairing;
} Pair;

typedef struct Sum {
  Vectors *vectors;
  Scalar type;
  int width;
  Value *uniform; // all the terms that are
  Terms terms;    // but those in pairs
  LIST(Pair) pairs;
  ValueList parts; // the sums that were opened
  bool has_partials;
} Sum;

// ---- Terms ----

static Value *times(const Sum *sum, Value *value, int64_t factor) {
  Values *values = sum->vectors->values;
  return value_binary(values, OP_MULTIPLY, value, value_integer(values, value->type, factor));
}

// Only as many bits count as the lanes have.
static int64_t product_in(const Sum *sum, int64_t factor, Wide other) {
  uint64_t bits = (uint64_t)factor * (uint64_t)other;
  return sum->width == 2 ? (int16_t)bits : (int32_t)bits;
}

static void collect(Sum *sum, Value *value, int64_t factor, bool is_root) {
  Vectors *vectors = sum->vectors;
  const int *uses = table_get(&vectors->factoring.uses, value);
  bool opens = uses && (is_root || *uses == 1) && value->kind == VALUE_OPERATION &&
               spread_of(vectors->divergence, value).variation == DIVERGENT;
  Value *const *operands = value->operands;
  if (is_uniform(vectors, value)) {
    sum->uniform = value_binary(vectors->values, OP_ADD, sum->uniform, times(sum, value, factor));
  } else if (opens && (value->op == OP_ADD || value->op == OP_SUBTRACT)) {
    APPEND(vectors->emitter->arena, sum->parts, value);
    collect(sum, operands[0], factor, false);
    collect(sum, operands[1], value->op == OP_ADD ? factor : -factor, false);
  } else if (opens && value->op == OP_NEGATE) {
    collect(sum, operands[0], -factor, false);
  } else if (opens && value->op == OP_MULTIPLY && is_constant(operands[1])) {
    collect(sum, operands[0], product_in(sum, factor, operands[1]->range.low), false);
  } else if (opens && value->op == OP_MULTIPLY) {
    bool swaps = is_uniform(vectors, operands[0]);
    APPEND(vectors->emitter->arena, sum->terms, (Term){operands[swaps], operands[!swaps], factor});
  } else {
    APPEND(vectors->emitter->arena, sum->terms, (Term){value, NULL, factor});
  }
}

static Wide span(const Value *value) {
  return value->range.high - value->range.low;
}

static int64_t size_of(Term term) {
  return term.factor < 0 ? -term.factor : term.factor;
}

static Value *weight_of(const Sum *sum, Term term) {
  Values *values = sum->vectors->values;
  Value *scale = term.scale ? value_cast(values, SCALAR_LONG, term.scale)
                            : value_integer(values, SCALAR_LONG, 1);
  return times(sum, scale, term.factor);
}

static void drop_taken(Terms *terms) {
  int count = 0;
  for (int i = 0; i < terms->count; i++)
    if (terms->items[i].value)
      terms->items[count++] = terms->items[i];
  terms->count = count;
}

// ---- Partial sums that fit shorts ----

static Value *as_int(const Sum *sum, Value *value) {
  return value_cast(sum->vectors->values, SCALAR_INT, value);
}

static bool is_short(Term term) {
  return term.value && !term.scale &&
         range_contains((Range){INT16_MIN, UINT16_MAX}, term.value->range);
}

static bool is_small(Term term) {
  return is_short(term) && span(term.value) * size_of(term) <= INT16_MAX && span(term.value) <= 255;
}

// Lets collect() open a value that was made here.
static Value *opened(const Sum *sum, Value *value) {
  ValueTable *uses = &sum->vectors->factoring.uses;
  if (!table_get(uses, value))
    table_set(uses, value, arena_copy(uses->arena, &(int){1}, sizeof(int)));
  return value;
}

// Adds to term `first` those of the same weight or its opposite, unless they are better left to
// merge_small().
static void merge_equal(Sum *sum, int first) {
  Term *terms = sum->terms.items;
  Wide total = 0;
  for (int i = first; i < sum->terms.count; i++)
    if (is_short(terms[i]) && size_of(terms[i]) == size_of(terms[first]))
      total += span(terms[i].value) * size_of(terms[i]);
  if (!is_short(terms[first]) ||
      (is_small(terms[first]) && (total <= INT16_MAX || size_of(terms[first]) == 1)))
    return;
  for (int i = first + 1; i < sum->terms.count; i++) {
    if (!is_short(terms[i]) || size_of(terms[i]) != size_of(terms[first]))
      continue;
    Value *both = value_binary(sum->vectors->values,
                               terms[i].factor == terms[first].factor ? OP_ADD : OP_SUBTRACT,
                               as_int(sum, terms[first].value), as_int(sum, terms[i].value));
    if (!fits(both->range, 2, true) && !fits(both->range, 2, false))
      continue;
    terms[first].value = opened(sum, both);
    terms[i].value = NULL;
    sum->has_partials = true;
  }
}

// Adds to term `first` as many products of bytes as a short can take.
static void merge_small(Sum *sum, int first) {
  Term *terms = sum->terms.items;
  if (!is_small(terms[first]))
    return;
  Value *partial = opened(sum, times(sum, as_int(sum, terms[first].value), terms[first].factor));
  for (int i = first + 1; i < sum->terms.count; i++) {
    if (!is_small(terms[i]))
      continue;
    Value *product = opened(sum, times(sum, as_int(sum, terms[i].value), terms[i].factor));
    Value *both = value_binary(sum->vectors->values, OP_ADD, partial, product);
    if (!fits(both->range, 2, true) && !fits(both->range, 2, false))
      continue;
    partial = opened(sum, both);
    terms[first] = (Term){partial, NULL, 1};
    terms[i].value = NULL;
    sum->has_partials = true;
  }
}

// ---- Pairs ----

// Shorts are signed. An unsigned one is taken 32768 lower, and the sum makes up for that.
static bool needs_bias(const Sum *sum, Term term) {
  return sum->width == 4 && !fits(term.value->range, 2, true);
}

static bool can_pair(const Sum *sum, Term term) {
  int half = sum->width / 2;
  if (!term.value || !fits(weight_of(sum, term)->range, half, true))
    return false;
  if (needs_bias(sum, term) && term.scale && !is_uniform(sum->vectors, term.scale))
    return false;
  return fits(term.value->range, half, false) || (half == 2 && fits(term.value->range, 2, true));
}

// The instruction for bytes saturates.
static bool may_saturate(const Sum *sum, Term a, Term b) {
  Values *values = sum->vectors->values;
  Value *total = value_integer(values, SCALAR_LONG, 0);
  for (int i = 0; i < 2 && sum->width == 2; i++) {
    Value *value = value_cast(values, SCALAR_LONG, (i ? b : a).value);
    total = value_binary(values, OP_ADD, total,
                         value_binary(values, OP_MULTIPLY, value, weight_of(sum, i ? b : a)));
  }
  return !fits(total->range, 2, true);
}

static Pairing pairing_of(const Sum *sum, Term a, Term b) {
  const LateLoad *first = late_load(sum->vectors, a.value);
  const LateLoad *second = late_load(sum->vectors, b.value);
  int half = sum->width / 2;
  if (!first || !second || a.scale || b.scale || first->stride != second->stride ||
      scalar_info[first->type].bytes != half || first->type != second->type ||
      needs_bias(sum, a) != needs_bias(sum, b) ||
      second->address.constant != first->address.constant + half ||
      strcmp(first->address.variable, second->address.variable) != 0)
    return APART;
  return first->stride == half ? SHIFTED : first->stride == 2 * half ? INTERLEAVED : APART;
}

static void find_pairs(Sum *sum, bool takes_any) {
  Term *terms = sum->terms.items;
  for (int i = 0; i < sum->terms.count; i++) {
    for (int j = 0; j < sum->terms.count && can_pair(sum, terms[i]); j++) {
      Pairing pairing = j != i && terms[j].value ? pairing_of(sum, terms[i], terms[j]) : APART;
      if (j == i || (pairing == APART && !takes_any) || !can_pair(sum, terms[j]) ||
          may_saturate(sum, terms[i], terms[j]))
        continue;
      APPEND(sum->vectors->emitter->arena, sum->pairs, (Pair){{terms[i], terms[j]}, pairing});
      terms[i].value = terms[j].value = NULL;
    }
  }
  // One that is left over widens no faster than it pairs with nothing.
  for (int i = 0; takes_any && sum->width == 4 && sum->pairs.count && i < sum->terms.count; i++) {
    if (!can_pair(sum, terms[i]) || (size_of(terms[i]) == 1 && !terms[i].scale))
      continue;
    APPEND(sum->vectors->emitter->arena, sum->pairs,
           (Pair){{terms[i], {terms[i].value, NULL, 0}}, APART});
    terms[i].value = NULL;
  }
  drop_taken(&sum->terms);
}

static bool plan_sum(Sum *sum, Vectors *vectors, Value *value, int width) {
  if ((width != 2 && width != 4) || width <= vectors->narrowest || is_float(value->type) ||
      scalar_info[value->type].bytes < width ||
      !(is_operation(value, OP_ADD) || is_operation(value, OP_SUBTRACT)))
    return false;
  ValueTable *unpaired = &selection_of(vectors)->unpaired[width == 4];
  unpaired->arena = vectors->emitter->arena;
  if (table_get(unpaired, value))
    return false;
  *sum =
      (Sum){vectors, value->type, width, .uniform = value_integer(vectors->values, value->type, 0)};
  collect(sum, value, 1, true);
  for (int i = 0; i < sum->terms.count && width == 4; i++)
    merge_equal(sum, i);
  for (int i = 0; i < sum->terms.count && width == 4; i++)
    merge_small(sum, i);
  find_pairs(sum, false);
  find_pairs(sum, true);
  if (sum->pairs.count == 0 && !sum->has_partials)
    note_barren(unpaired, sum->parts);
  if (sum->pairs.count != 1 || sum->has_partials)
    return sum->pairs.count || sum->has_partials;
  // One pair that only adds does not pay for putting its lanes in order.
  const Pair *pair = sum->pairs.items;
  return pair->pairing == INTERLEAVED || pair->terms[0].scale || pair->terms[1].scale ||
         size_of(pair->terms[0]) > 1 || size_of(pair->terms[1]) > 1 ||
         (width == 2 && selection_of(vectors)->base == 1);
}

bool sum_operands(Vectors *vectors, Value *value, int width, ValueList *halves, ValueList *wholes) {
  Arena *arena = vectors->emitter->arena;
  Sum sum;
  if (!plan_sum(&sum, vectors, value, width))
    return false;
  FOR_EACH(pair, sum.pairs) {
    for (int i = 0; i < 2; i++) {
      APPEND(arena, *halves, pair.terms[i].value);
      if (pair.terms[i].scale)
        APPEND(arena, *halves, pair.terms[i].scale);
    }
  }
  FOR_EACH(term, sum.terms) {
    APPEND(arena, *wholes, term.value);
    if (term.scale)
      APPEND(arena, *wholes, term.scale);
  }
  return true;
}

// ---- Instructions ----

static Vector add_to(Sum *sum, Vector total, Vector more, bool adds) {
  if (!total.name)
    return adds ? more : each_part(sum->vectors, sum->width, false, "-@0", &more);
  return each_part(sum->vectors, sum->width, false, adds ? "@0 + @1" : "@0 - @1",
                   (Vector[]){total, more});
}

static Vector zipped(Sum *sum, Vector a, Vector b, int lane_width) {
  Vectors *vectors = sum->vectors;
  Vector both = new_vector(vectors, sum->width, false);
  bool is_split = lane_width == sum->width; // then `a` has both, as even lanes and odd ones
  for (int number = 0; number < part_count(vectors, sum->width); number++)
    define_part(vectors, both, number, "hs_zip_u%d(%s, %s, %d)", 8 * lane_width,
                part(vectors, a, is_split ? number & ~1 : number / 2),
                part(vectors, b, is_split ? number | 1 : number / 2), number % 2);
  return both;
}

static Vector weights_of(Sum *sum, const Pair *pair) {
  Vectors *vectors = sum->vectors;
  Values *values = vectors->values;
  int half = sum->width / 2;
  Value *low = weight_of(sum, pair->terms[0]);
  Value *high = weight_of(sum, pair->terms[1]);
  if (!is_uniform(vectors, low) || !is_uniform(vectors, high))
    return zipped(sum, operand_of(vectors, low, half), operand_of(vectors, high, half), half);
  int64_t unit = (int64_t)1 << (8 * half);
  low = value_binary(values, OP_AND, low, value_integer(values, SCALAR_LONG, unit - 1));
  return operand_of(vectors, value_binary(values, OP_ADD, low, times(sum, high, unit)), sum->width);
}

static Vector samples_of(Sum *sum, const Pair *pair) {
  Vectors *vectors = sum->vectors;
  Values *values = vectors->values;
  int half = sum->width / 2;
  Vector halves[2] = {0};
  for (int i = 0; i < 2; i++) {
    Term term = pair->terms[i];
    if (pair->pairing != INTERLEAVED)
      halves[i] = operand_of(vectors, term.value, half);
    if (!needs_bias(sum, term))
      continue;
    Value *lost = times(sum, value_cast(values, sum->type, weight_of(sum, term)), 32768);
    sum->uniform = value_binary(values, OP_ADD, sum->uniform, lost);
    if (pair->pairing != INTERLEAVED)
      halves[i] = each_part(vectors, half, false, "@0 ^ 32768", &halves[i]);
  }
  if (pair->pairing == APART)
    return zipped(sum, halves[0], halves[1], half);
  if (pair->pairing == INTERLEAVED) {
    LateLoad both = *late_load(vectors, pair->terms[0].value);
    both.type = integer_type(sum->width, false);
    Vector loaded = load_now(vectors, &both, sum->width);
    return needs_bias(sum, pair->terms[0])
               ? each_part(vectors, sum->width, false, "@0 ^ 0x80008000", &loaded)
               : loaded;
  }
  Vector split = new_vector(vectors, sum->width, false);
  for (int number = 0; number < part_count(vectors, sum->width); number++)
    define_part(vectors, split, number, "%s", part(vectors, halves[number % 2], number / 2));
  return split;
}

static Vector add_pairs(Sum *sum, Pairing pairing, Vector total) {
  static const char *const patterns[2][2] = {{"hs_dot_u8(@0, @1)", "@2 + hs_dot_u8(@0, @1)"},
                                             {"hs_dot_i16(@0, @1)", "hs_add_dot_i16(@2, @0, @1)"}};
  FOR_EACH(pair, sum->pairs) {
    if (pair.pairing != pairing)
      continue;
    Vector samples = samples_of(sum, &pair);
    total =
        each_part(sum->vectors, sum->width, false, patterns[sum->width == 4][total.name != NULL],
                  (Vector[]){samples, weights_of(sum, &pair), total});
  }
  return total;
}

// Adds term `first`, and with one multiplication all that have its weight or the opposite.
static Vector add_group(Sum *sum, int first, Vector total) {
  Vectors *vectors = sum->vectors;
  Term *terms = sum->terms.items;
  int count = 0;
  Vector group = {0};
  for (int i = first; i < sum->terms.count; i++)
    count += terms[i].value && size_of(terms[i]) == size_of(terms[first]);
  for (int i = first; i < sum->terms.count; i++) {
    if (!terms[i].value || size_of(terms[i]) != size_of(terms[first]))
      continue;
    Value *value = terms[i].value;
    if (terms[i].scale)
      value = value_binary(vectors->values, OP_MULTIPLY, value, terms[i].scale);
    if (count == 1)
      value = times(sum, value, size_of(terms[i]));
    group = add_to(sum, group, operand_of(vectors, value, sum->width),
                   terms[i].factor == terms[first].factor);
    terms[i].value = NULL;
  }
  if (count > 1)
    group = times_constant(vectors, group, size_of(terms[first]));
  return add_to(sum, total, group, terms[first].factor >= 0);
}

Vector paired_sum(Vectors *vectors, Value *value, int width) {
  Sum sum;
  if (!plan_sum(&sum, vectors, value, width))
    return (Vector){0};
  int base = selection_of(vectors)->base;
  Vector total = add_pairs(&sum, SHIFTED, (Vector){0});
  if (total.name)
    total = zipped(&sum, total, total, width);
  total = add_pairs(&sum, APART, total);
  if (total.name && base >= width)
    total = reorder(vectors, total, width / 2, IN_ORDER);
  Vector in_order = add_pairs(&sum, INTERLEAVED, (Vector){0});
  if (in_order.name)
    total = add_to(&sum, total, reorder(vectors, in_order, IN_ORDER, base), true);
  for (int i = 0; i < sum.terms.count; i++)
    if (sum.terms.items[i].value)
      total = add_group(&sum, i, total);
  if (is_integer_constant(sum.uniform, 0))
    return total;
  return add_to(&sum, total, operand_of(vectors, sum.uniform, width), true);
}
