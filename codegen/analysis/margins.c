#include "codegen/analysis/margins.h"

#include "codegen/analysis/stage.h"
#include "codegen/ir/linear.h"

enum { WIDEST_MARGIN = 32, MARGINS_IN_ROW = 16 };

static bool is_part_of_width(const Margins *margins, const Value *value) {
  FOR_EACH(width, margins->widths) {
    Linear sum = linear_of(width);
    if (factor_in(&sum, value))
      return true;
  }
  return false;
}

static void find_reaches(Margins *margins, ValueTable *seen, const Value *value) {
  const Value *index = margins->forall->result;
  if (value->depth < index->depth || table_get(seen, value))
    return;
  table_set(seen, value, seen);
  Linear sum = linear_of(value);
  if (!factor_in(&sum, index)) {
    for (int i = 0; i < value->operand_count; i++)
      find_reaches(margins, seen, value->operands[i]);
    return;
  }
  for (int i = 0; i < sum.count; i++) {
    Value *term = sum.terms[i].value;
    if (term != index && !list_has_value(&margins->reaches, term) &&
        !is_part_of_width(margins, term))
      APPEND(seen->arena, margins->reaches, term);
  }
}

Margins find_margins(Arena *arena, const Instruction *forall) {
  Margins margins = {.forall = forall};
  APPEND(arena, margins.widths, forall->value);
  ValueList columns = {0};
  Block inside = flatten(arena, &forall->body);
  FOR_EACH(instruction, inside) {
    const Access *access = instruction->access;
    int last = access ? access->index_count - 1 : -1;
    if (last < 0 || !depends_on(arena, access->indices[last], forall->result))
      continue;
    APPEND(arena, columns, access->indices[last]);
    if (!list_has_value(&margins.widths, access->sizes[last]))
      APPEND(arena, margins.widths, access->sizes[last]);
  }
  ValueTable seen = {.arena = arena};
  FOR_EACH(column, columns)
    find_reaches(&margins, &seen, column);
  return margins;
}

// Whether the sum is the index and only a little more.
static bool is_near_index(const Margins *margins, const Linear *sum) {
  for (int i = 0; i < sum->count; i++)
    if (sum->terms[i].value != margins->forall->result &&
        !list_has_value(&margins->reaches, sum->terms[i].value))
      return false;
  Wide distance = sum->constant < 0 ? -sum->constant : sum->constant;
  return !sum->overflowed && distance <= WIDEST_MARGIN &&
         (distance + 1) * MARGINS_IN_ROW <= margins->forall->value->range.high;
}

Place place_of(const Margins *margins, const Value *value, const Value *bound) {
  Linear gap = linear_of(value);
  add_linear(&gap, bound, -1);
  if (factor_in(&gap, margins->forall->result) <= 0)
    return NOWHERE_NEAR;
  if (is_near_index(margins, &gap))
    return NEAR_START;
  FOR_EACH(width, margins->widths) {
    Linear from_end = gap;
    add_linear(&from_end, width, 1);
    if (is_near_index(margins, &from_end))
      return NEAR_END;
  }
  return NOWHERE_NEAR;
}
