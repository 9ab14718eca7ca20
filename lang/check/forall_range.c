// Finds subscripts that some iteration of a forall certainly takes out of range.
#include "lang/check/forall_walker.h"

#include <inttypes.h>

// Moves each loop index in `value` to the end of its range that makes `value` greatest. Returns
// NULL unless one of them is a forall's.
static const Polynomial *greatest(Arena *arena, const Polynomial *value) {
  const Polynomial *result = value;
  bool has_index = false;
  for (int at = 0; value && at < value->count; at++) {
    const Term *term = &value->terms[at];
    Unknown *unknown = term->degree == 1 ? term->factors[0] : NULL;
    if (!unknown || !unknown->last)
      continue;
    has_index |= unknown->is_index;
    result = polynomial_add(arena, result, -term->coefficient, polynomial_unknown(arena, unknown));
    if (term->coefficient > 0)
      result = polynomial_add(arena, result, term->coefficient, unknown->last);
  }
  return has_index ? result : NULL;
}

// How far the greatest value of `value` lies above `limit`, or 0 if that is not certain.
static int64_t overshoot(Arena *arena, const Polynomial *value, const Polynomial *limit) {
  int64_t distance;
  const Polynomial *excess = polynomial_add(arena, greatest(arena, value), -1, limit);
  return polynomial_is_constant(excess, &distance) && distance > 0 ? distance : 0;
}

void check_subscript_range(Walker *walker, const Expr *indexing, Step step) {
  Arena *arena = walker->arena;
  Position at = walker->at;
  if (!at.is_in_own_forall || at.may_be_skipped || at.is_rehearsal || !step.size)
    return;
  int64_t before =
      overshoot(arena, polynomial_affine(arena, -1, step.index, 0), polynomial_constant(arena, 0));
  int64_t after = overshoot(arena, step.index, polynomial_affine(arena, 1, step.size, -1));
  if (!before && !after)
    return;
  Location location = frame_visible_location(at.frame, indexing->operands.items[1]->location);
  if (before)
    report_error(walker->diagnostics, location, "index out of range: it reaches -%" PRId64, before);
  else
    report_error(walker->diagnostics, location,
                 "index out of range: it reaches %" PRId64 " past the last element", after);
  if (indexing->operands.items[0]->type->kind == TYPE_ARRAY)
    report_hint(walker->diagnostics,
                "to read past an edge, use clamped(), mirrored(), wrapped() or padded()");
  frame_report_calls(walker->diagnostics, at.frame);
}
