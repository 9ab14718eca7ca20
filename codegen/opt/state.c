// Ranges of the state. Most often this finds that a field's size never changes.
#include "codegen/analysis/range.h"
#include "codegen/opt/passes.h"

static void widen(Arena *arena, IdTable *ranges, const Cell *cell, Range range) {
  Range **known = (Range **)id_slot(ranges, cell->id);
  if (*known)
    **known = range_union(**known, range);
  else
    *known = arena_copy(arena, &range, sizeof range);
}

// A cell holds 0 until it is set, which counts unless the start surely sets it before any read.
static void note_first_values(Arena *arena, IdTable *ranges, const Block *block, bool is_certain) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_CALL)
      return;
    if (instruction->kind == DO_SET && is_certain)
      widen(arena, ranges, instruction->cell, instruction->value->range);
    if (instruction->kind == DO_GET && !*id_slot(ranges, instruction->cell->id))
      widen(arena, ranges, instruction->cell, (Range){0, 0});
    if (contains_kind(&instruction->body, DO_CALL) ||
        contains_kind(&instruction->otherwise, DO_CALL))
      return;
    note_first_values(arena, ranges, &instruction->body, false);
    note_first_values(arena, ranges, &instruction->otherwise, false);
  }
}

void bound_state(Module *module) {
  Arena *arena = module->arena;
  IdTable ranges = {.arena = arena};
  note_first_values(arena, &ranges, &module->routines.items[0]->body, true);
  FOR_EACH(cell, module->state_cells) {
    if (!*id_slot(&ranges, cell->id))
      widen(arena, &ranges, cell, (Range){0, 0});
  }
  FOR_EACH(routine, module->routines) {
    Block all = flatten(arena, &routine->body);
    FOR_EACH(instruction, all) {
      if (instruction->kind == DO_SET)
        widen(arena, &ranges, instruction->cell, instruction->value->range);
      if (instruction->kind == DO_CALL)
        FOR_EACH(cell, instruction->call.cells)
          widen(arena, &ranges, cell, cell->range);
    }
  }
  FOR_EACH(cell, module->state_cells) {
    const Range *range = *id_slot(&ranges, cell->id);
    if (!is_float(cell->type) && !cell->is_opaque && range_contains(cell->range, *range))
      cell->range = *range;
  }
}
