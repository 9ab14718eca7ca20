#include "codegen/emit/overlap.h"

bool may_overlap(Arena *arena, const Routine *routine) {
  if (routine->kind != ROUTINE_FIRE || routine->convention != BY_TAPES || routine->is_batched)
    return false;
  // The second of two launches may be so small that the host runs it, and waits for the first.
  int launches = 0;
  bool works_on_host = false;
  Block all = flatten(arena, &routine->body);
  FOR_EACH(instruction, all) {
    if (instruction->kind == DO_CALL)
      return false;
    launches += instruction->kind == DO_LAUNCH;
    works_on_host |= instruction->kind == DO_LOAD || instruction->kind == DO_STORE ||
                     instruction->kind == DO_LOOP;
  }
  return works_on_host || launches > 1;
}

static bool note(IdTable *changed, Home home, int id, bool is_changed) {
  if (home == HOME_STATE && is_changed)
    *id_slot(changed, id) = changed;
  return *id_slot(changed, id) != NULL;
}

// Adds the state that the instruction changes to `changed`, and returns whether it uses any of
// that.
static bool uses_changed(Arena *arena, IdTable *changed, Instruction *outermost) {
  bool uses = false;
  Block all = flatten(arena, &(Block){&outermost, 1, 1});
  FOR_EACH(instruction, all) {
    const Cell *cell = instruction->cell;
    const Array *written = array_written(instruction);
    if (cell)
      uses |= note(changed, cell->home, cell->id, instruction->kind == DO_SET);
    if (written)
      uses |= note(changed, written->home, written->id, true);
    if (instruction->access)
      uses |= note(changed, HOME_LOCAL, instruction->access->array->id, false);
    if (instruction->kind == DO_LAUNCH)
      FOR_EACH(use, instruction->segment->arrays)
        uses |= note(changed, use.shape->array->home, use.shape->array->id, use.role != ROLE_READ);
  }
  return uses;
}

Turn find_turn(Arena *arena, const Block *body) {
  IdTable changed = {.arena = arena};
  FOR_EACH(instruction, *body)
    uses_changed(arena, &changed, instruction);
  Turn turn = {body->count, 0};
  FOR_EACH(instruction, *body) {
    // A firing that has printed may yet fault, and then no later one may print.
    bool prints = contains_kind(&(Block){&instruction, 1, 1}, DO_PRINT);
    if (!prints && !uses_changed(arena, &changed, instruction))
      continue;
    turn.begin = turn.end > 0 ? turn.begin : instruction_at;
    turn.end = prints || turn.end == body->count ? body->count : instruction_at + 1;
  }
  return turn.end > 0 ? turn : (Turn){0, 0};
}
