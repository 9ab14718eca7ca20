// Fields that do not make a filter serial: temporaries, and those that only count firings, whose
// values each firing can compute for itself.
#include "codegen/lower/fusion.h"

static int fields_of_state(const Actor *actor) {
  if (actor->kind != ACTOR_FILTER)
    return 0;
  int mutated = 0;
  FOR_EACH(field, actor->node->stream->fields)
    mutated += field->is_mutated;
  return mutated - actor->node->temporaries.count;
}

bool has_state(const Actor *actor) {
  return fields_of_state(actor) > 0;
}

bool only_counts(const Actor *actor) {
  return fields_of_state(actor) == actor->node->counters.count;
}

Scope *scope_with_temporaries(Lowering *lowering, const Scope *scope) {
  Scope *local = lowering->scope = copy_scope(lowering, scope);
  FOR_EACH(field, scope->node->temporaries)
    local->fields[field->slot] = place_create(lowering, field->type, field->name, HOME_LOCAL);
  return local;
}

static Value *count_modulo(Values *values, FiringCounter counter, Value *first, Value *firings) {
  bool fits_uint = counter.step == 1 || (counter.step + 1) * counter.modulus <= UINT32_MAX;
  Scalar type = fits_uint ? SCALAR_UINT : SCALAR_ULONG;
  Value *modulus = value_integer(values, type, counter.modulus);
  Value *steps = value_cast(values, type, firings);
  if (counter.step != 1)
    steps = value_binary(values, OP_MULTIPLY, value_binary(values, OP_REMAINDER, steps, modulus),
                         value_integer(values, type, counter.step));
  Value *sum = value_binary(values, OP_ADD, value_cast(values, type, first), steps);
  return value_cast(values, first->type, value_binary(values, OP_REMAINDER, sum, modulus));
}

static Value *count_after(Lowering *lowering, FiringCounter counter, Value *firings) {
  Values *values = lowering->values;
  Value *first = place_read(lowering, lowering->scope->fields[counter.field->slot]).at[0];
  if (counter.modulus)
    return count_modulo(values, counter, first, firings);
  Scalar type = scalar_info[first->type].bytes < 4 ? SCALAR_INT : first->type;
  Value *step = counter.step_expr ? lower_scalar(lowering, counter.step_expr)
                                  : value_integer(values, SCALAR_LONG, counter.step);
  Value *advance = value_binary(values, OP_MULTIPLY, value_cast(values, type, firings),
                                value_cast(values, type, step));
  Operator op = counter.step_expr && counter.is_subtracted ? OP_SUBTRACT : OP_ADD;
  return value_cast(values, first->type,
                    value_binary(values, op, value_cast(values, type, first), advance));
}

Scope *scope_at_firing(Lowering *lowering, const Scope *scope, Value *firing) {
  Scope *local = lowering->scope = copy_scope(lowering, scope);
  FOR_EACH(counter, scope->node->counters) {
    const Variable *field = counter.field;
    const Place *place = place_create(lowering, field->type, field->name, HOME_LOCAL);
    place_write(lowering, place, (Lanes){1, {count_after(lowering, counter, firing)}});
    local->fields[field->slot] = place;
  }
  return local;
}

void advance_counters(Lowering *lowering, Scope *scope, Value *firings) {
  lowering->scope = scope;
  FOR_EACH(counter, scope->node->counters)
    place_write(lowering, scope->fields[counter.field->slot],
                (Lanes){1, {count_after(lowering, counter, firings)}});
}
