// Ranges of the state. Most often this finds that a field's size never changes.
#include "codegen/ir/range.h"
#include "codegen/opt/passes.h"

static void widen(Arena *arena, IdTable *ranges, const Cell *cell, Range range) {
  Range **known = (Range **)id_slot(ranges, cell->id);
  if (*known)
    **known = range_union(**known, range);
  else
    *known = arena_copy(arena, &range, sizeof range);
}

static void note_read(Arena *arena, IdTable *ranges, const Cell *cell) {
  if (!*id_slot(ranges, cell->id))
    widen(arena, ranges, cell, (Range){0, 0});
}

// A cell holds 0 until it is set, which counts unless the start surely sets it before any read.
// Returns false at a call that may read any cell.
static bool note_first_values(Arena *arena, IdTable *ranges, const Block *block, bool is_certain) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_SET && is_certain)
      widen(arena, ranges, instruction->cell, instruction->value->range);
    if (instruction->kind == DO_GET)
      note_read(arena, ranges, instruction->cell);
    if (instruction->kind == DO_CALL)
      FOR_EACH(cell, instruction->call.cells)
        note_read(arena, ranges, cell);
    if (reaches_state(instruction) ||
        !note_first_values(arena, ranges, &instruction->body, false) ||
        !note_first_values(arena, ranges, &instruction->otherwise, false))
      return false;
  }
  return true;
}

void bound_state(Module *module) {
  Arena *arena = module->arena;
  IdTable ranges = {.arena = arena};
  FOR_EACH(routine, module->routines) {
    if (routine->kind == ROUTINE_START && !note_first_values(arena, &ranges, &routine->body, true))
      break;
  }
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
