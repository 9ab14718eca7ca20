// Aprons. The ends of a row run as scalar code, and for a wide stencil that is a tenth of the time.
// A line buffer that holds a few elements past each end lets the vectors run from end to end.
#include "codegen/analysis/stage.h"
#include "codegen/ir/linear.h"
#include "codegen/opt/passes.h"

enum { WIDEST = 32, FOR_UNKNOWN_REACH = 16, MAX_ELEMENT_BYTES = 32 };

// How far the subscript strays from a multiple of the column.
static Wide reach_of(const Value *subscript, const Value *column) {
  Linear sum = linear_of(subscript);
  Range rest = {sum.constant, sum.constant};
  if (sum.overflowed || factor_in(&sum, column) <= 0)
    return 0;
  for (int i = 0; i < sum.count; i++) {
    LinearTerm term = sum.terms[i];
    if (term.value == column)
      continue;
    if (term.value->kind != VALUE_INDEX && term.value->depth >= column->depth)
      return 0;
    rest.low += term.factor * (term.factor > 0 ? term.value->range.low : term.value->range.high);
    rest.high += term.factor * (term.factor > 0 ? term.value->range.high : term.value->range.low);
  }
  Wide reach = -rest.low > rest.high ? -rest.low : rest.high;
  return reach > WIDEST ? FOR_UNKNOWN_REACH : reach;
}

static void widen_apron(SegmentArray *use, Mention load) {
  const Access *access = load.instruction->access;
  const Value *column = access->indices[1];
  if (!load.forall || load.forall == load.stage || column->kind != VALUE_EDGE ||
      (column->edge != EDGE_CLAMPED && column->edge != EDGE_MIRRORED) ||
      column->operands[1] != access->sizes[1] || (use->apron && use->edge != column->edge))
    return;
  Wide reach = reach_of(column->operands[0], load.forall->result);
  if (reach > use->apron) {
    use->apron = (int)reach;
    use->edge = column->edge;
  }
}

static bool has_columns(const Instruction *stage) {
  const Instruction *columns = inner_forall(stage);
  return columns && columns->value->depth < stage->result->depth;
}

void add_aprons(Module *module, Segment *segment) {
  Usages usages = find_usages(module->arena, &segment->stages);
  for (int i = 0; i < segment->arrays.count; i++) {
    SegmentArray *use = &segment->arrays.items[i];
    const Array *array = use->shape->array;
    use->is_ring = use->role == ROLE_INTERNAL && array->rank == 2 &&
                   has_columns(segment->stages.items[use->producer]);
    if (!use->is_ring || array->element_bytes > MAX_ELEMENT_BYTES || array->scalar == SCALAR_COUNT)
      continue;
    FOR_EACH(mention, usage_of(&usages, array)->mentions) {
      if (mention.instruction->kind == DO_LOAD)
        widen_apron(use, mention);
    }
  }
}
