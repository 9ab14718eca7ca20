#include "codegen/opt/factor.h"

typedef struct Term {
  Value *value;
  Wide factor;
} Term;

typedef struct Terms {
  LIST(Term) list;
  Value *constant;
  ValueList parts; // the sums that were opened
} Terms;

void count_use(Factoring *factoring, Value *root) {
  int *uses = table_get(&factoring->uses, root);
  if (!uses) {
    uses = NEW(factoring->uses.arena, int);
    table_set(&factoring->uses, root, uses);
    for (int i = 0; i < root->operand_count; i++)
      count_use(factoring, root->operands[i]);
  }
  ++*uses;
}

void note_barren(ValueTable *barren, ValueList parts) {
  enum { LONG_SUM = 128 };
  for (int i = 0; i < parts.count && parts.count >= LONG_SUM; i++)
    table_set(barren, parts.items[i], parts.items[i]);
}

static bool is_sum(const Value *value) {
  return !is_float(value->type) &&
         (is_operation(value, OP_ADD) || is_operation(value, OP_SUBTRACT));
}

static void collect(Factoring *factoring, Value *value, int sign, bool is_root, Terms *terms) {
  const int *uses = table_get(&factoring->uses, value);
  bool opens = uses && (is_root || *uses == 1);
  if (opens && is_sum(value)) {
    APPEND(factoring->uses.arena, terms->parts, value);
    collect(factoring, value->operands[0], sign, false, terms);
    collect(factoring, value->operands[1], value->op == OP_ADD ? sign : -sign, false, terms);
  } else if (is_constant(value)) {
    terms->constant =
        value_binary(factoring->values, sign > 0 ? OP_ADD : OP_SUBTRACT, terms->constant, value);
  } else if (opens && is_operation(value, OP_MULTIPLY) && is_constant(value->operands[1])) {
    APPEND(factoring->uses.arena, terms->list,
           (Term){value->operands[0], sign * value->operands[1]->range.low});
  } else {
    APPEND(factoring->uses.arena, terms->list, (Term){value, sign});
  }
}

static Value *accumulate(Values *values, Value *total, Value *value, bool adds) {
  if (!total)
    return adds ? value : value_unary(values, OP_NEGATE, value);
  return value_binary(values, adds ? OP_ADD : OP_SUBTRACT, total, value);
}

// Takes out the terms whose factor is that of term `first` or its opposite, and returns their sum
// as if that factor were 1. Counts them in `*count`.
static Value *take_group(Values *values, Terms *terms, int first, int *count) {
  Wide factor = terms->list.items[first].factor;
  Value *group = NULL;
  for (int i = first; i < terms->list.count; i++) {
    Term *term = &terms->list.items[i];
    if (term->value && (term->factor == factor || term->factor == -factor)) {
      group = accumulate(values, group, term->value, term->factor == factor);
      term->value = NULL;
      ++*count;
    }
  }
  return group;
}

Value *factor_sum(Factoring *factoring, Value *sum) {
  Values *values = factoring->values;
  if (!is_sum(sum) || table_get(&factoring->barren, sum))
    return NULL;
  Terms terms = {.constant = value_integer(values, sum->type, 0)};
  collect(factoring, sum, 1, true, &terms);
  Value *total = NULL;
  bool saves = false;
  FOR_EACH(term, terms.list) {
    if (!term.value)
      continue;
    int count = 0;
    Value *group = take_group(values, &terms, term_at, &count);
    Wide size = term.factor < 0 ? -term.factor : term.factor;
    group = value_binary(values, OP_MULTIPLY, group, value_integer(values, sum->type, size));
    total = accumulate(values, total, group, term.factor > 0);
    saves |= size > 1 && count > 1;
  }
  factoring->barren.arena = factoring->uses.arena;
  if (!saves)
    note_barren(&factoring->barren, terms.parts);
  Value *factored = saves ? value_binary(values, OP_ADD, total, terms.constant) : sum;
  return factored == sum ? NULL : factored;
}
