#include "codegen/opt/columns.h"

#include "codegen/opt/factor.h"

#include <stdlib.h>

enum { FEWEST_TERMS = 6, MAX_FACTOR = 1 << 24 };

typedef struct Term {
  Value *value;
  const Likeness *likeness;
  int64_t factor;
  int number; // keeps the order of sorting the same everywhere
} Term;

typedef LIST(Term) Terms;

typedef struct Grouper {
  Likenesses *likenesses;
  Arena *arena;
  Values *values;
  Factoring counts;
  ValueTable grouped;
} Grouper;

static Operator family_of(const Value *value) {
  if (value->kind != VALUE_OPERATION || is_float(value->type))
    return OP_COUNT;
  if (value->op == OP_SUBTRACT || value->op == OP_NEGATE ||
      (value->op == OP_MULTIPLY && is_constant(value->operands[1])))
    return OP_ADD;
  return value->op == OP_ADD || value->op == OP_MIN || value->op == OP_MAX ? value->op : OP_COUNT;
}

static Value *grouped(Grouper *grouper, Value *value);

// A part that is also used elsewhere stays whole, unless it is only a multiple.
static void collect(Grouper *grouper, Value *value, Wide factor, Operator family, bool is_root,
                    Terms *terms) {
  const int *uses = table_get(&grouper->counts.uses, value);
  Wide scaled = is_operation(value, OP_MULTIPLY) ? factor * value->operands[1]->range.low : factor;
  bool opens = family_of(value) == family && value->depth >= grouper->likenesses->stage->depth &&
               (is_root || *uses == 1 || value->op == OP_MULTIPLY) && scaled <= MAX_FACTOR &&
               scaled >= -MAX_FACTOR;
  if (!opens) {
    value = is_root ? value : grouped(grouper, value);
    APPEND(grouper->arena, *terms,
           (Term){value, likeness_of(grouper->likenesses, value), (int64_t)factor, terms->count});
    return;
  }
  collect(grouper, value->operands[0], value->op == OP_NEGATE ? -factor : scaled, family, false,
          terms);
  if (value->op != OP_NEGATE && value->op != OP_MULTIPLY)
    collect(grouper, value->operands[1], value->op == OP_SUBTRACT ? -factor : factor, family, false,
            terms);
}

static int compare_columns(const Term *left, const Term *right) {
  if (!left->likeness || !right->likeness)
    return left->likeness || right->likeness ? (left->likeness ? -1 : 1)
                                             : left->number - right->number;
  const int *first = left->likeness->offsets;
  const int *second = right->likeness->offsets;
  if (left->likeness->shape != right->likeness->shape)
    return left->likeness->shape->id - right->likeness->shape->id;
  return first[CHANNEL] != second[CHANNEL] ? first[CHANNEL] - second[CHANNEL]
                                           : first[COLUMNS] - second[COLUMNS];
}

static int compare_terms(const void *first, const void *second) {
  const Term *left = first;
  const Term *right = second;
  int order = compare_columns(left, right);
  if (!order && left->likeness)
    order = left->likeness->offsets[ROWS] - right->likeness->offsets[ROWS];
  return order ? order : left->number - right->number;
}

static int64_t common_factor(const Term *terms, int count) {
  int64_t common = 0;
  for (int i = 0; i < count; i++) {
    for (int64_t other = llabs(terms[i].factor); other;) {
      int64_t rest = common % other;
      common = other;
      other = rest;
    }
  }
  return !common ? 1 : terms[0].factor < 0 ? -common : common;
}

static Value *with_term(Values *values, Value *total, Operator family, Value *value,
                        int64_t factor) {
  if (family != OP_ADD)
    return total ? value_binary(values, family, total, value) : value;
  bool subtracts = total && factor < 0;
  value = value_binary(values, OP_MULTIPLY, value,
                       value_integer(values, value->type, subtracts ? -factor : factor));
  return total ? value_binary(values, subtracts ? OP_SUBTRACT : OP_ADD, total, value) : value;
}

static Value *by_columns(Values *values, Terms *terms, Operator family) {
  qsort(terms->items, (size_t)terms->count, sizeof *terms->items, compare_terms);
  Value *total = NULL;
  for (int first = 0, end = 1; first < terms->count; first = end++) {
    while (end < terms->count && !compare_columns(&terms->items[first], &terms->items[end]))
      end++;
    int64_t factor = common_factor(&terms->items[first], end - first);
    Value *column = NULL;
    for (int i = first; i < end; i++)
      column =
          with_term(values, column, family, terms->items[i].value, terms->items[i].factor / factor);
    total = with_term(values, total, family, column, factor);
  }
  return total;
}

static Value *grouped(Grouper *grouper, Value *value) {
  if (value->depth < grouper->likenesses->stage->depth || is_pinned(value))
    return value;
  Value *known = table_get(&grouper->grouped, value);
  if (known)
    return known;
  Terms terms = {0};
  if (family_of(value) != OP_COUNT)
    collect(grouper, value, 1, family_of(value), true, &terms);
  if (terms.count >= FEWEST_TERMS) {
    known = by_columns(grouper->values, &terms, family_of(value));
  } else {
    Value *operands[3] = {0};
    for (int i = 0; i < value->operand_count; i++)
      operands[i] = grouped(grouper, value->operands[i]);
    known = value_rebuild(grouper->values, value, operands);
  }
  table_set(&grouper->grouped, value, known);
  return known;
}

ValueList group_by_columns(Likenesses *likenesses, const ValueList *roots) {
  Arena *arena = likenesses->known.arena;
  Values *values = &likenesses->module->values;
  Grouper grouper = {
      likenesses, arena, values, {.values = values, .uses.arena = arena}, {.arena = arena}};
  FOR_EACH(root, *roots)
    count_use(&grouper.counts, root);
  ValueList result = {0};
  FOR_EACH(root, *roots)
    APPEND(arena, result, grouped(&grouper, root));
  return result;
}
