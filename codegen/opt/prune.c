// Dead code removal: keeps what faults, prints, or reaches something that outlives the routine.
#include "codegen/opt/passes.h"

typedef struct Liveness {
  Arena *arena;
  ValueTable values;
  IdTable variables;
  bool grew;
} Liveness;

static void need_value(Liveness *liveness, Value *value) {
  if (table_get(&liveness->values, value))
    return;
  table_set(&liveness->values, value, value);
  liveness->grew = true;
  for (int i = 0; i < value->operand_count; i++)
    need_value(liveness, value->operands[i]);
}

static void need_variable(Liveness *liveness, int id) {
  void **slot = id_slot(&liveness->variables, id);
  liveness->grew |= !*slot;
  *slot = liveness;
}

static bool is_needed(Liveness *liveness, int id, Home home) {
  return home != HOME_LOCAL || *id_slot(&liveness->variables, id);
}

static bool has_own_effect(Liveness *liveness, const Instruction *instruction) {
  const Array *array =
      instruction->kind == DO_DECLARE ? instruction->array : array_written(instruction);
  if (array)
    return is_needed(liveness, array->id, array->home);
  switch (instruction->kind) {
  case DO_DECLARE:
  case DO_SET:
    return is_needed(liveness, instruction->cell->id, instruction->cell->home);
  case DO_GET:
  case DO_LOAD:
    return table_get(&liveness->values, instruction->result) != NULL;
  case DO_CHECK:
  case DO_PRINT:
  case DO_CALL:
    return true;
  default:
    return false;
  }
}

static void need_inputs(Liveness *liveness, const Instruction *instruction) {
  ValueList operands = operands_of(liveness->arena, instruction);
  FOR_EACH(operand, operands)
    need_value(liveness, operand);
  if (instruction->kind == DO_GET)
    need_variable(liveness, instruction->cell->id);
  if (instruction->kind == DO_LOAD || instruction->kind == DO_COPY)
    need_variable(liveness, instruction->access->array->id);
  if (instruction->kind == DO_CALL) {
    FOR_EACH(cell, instruction->call.cells)
      need_variable(liveness, cell->id);
    FOR_EACH(array, instruction->call.arrays)
      need_variable(liveness, array->id);
  }
}

// Marks what the block needs, or once all is marked removes the rest. Returns whether any is left.
static bool visit(Liveness *liveness, Block *block, bool removes) {
  bool has_effect = false;
  for (int i = block->count - 1; i >= 0; i--) {
    Instruction *instruction = block->items[i];
    bool is_live = has_own_effect(liveness, instruction);
    is_live |= visit(liveness, &instruction->body, removes);
    is_live |= visit(liveness, &instruction->otherwise, removes);
    has_effect |= is_live;
    if (is_live)
      need_inputs(liveness, instruction);
    else if (removes && instruction->kind != DO_EXIT)
      block->items[i] = NULL;
  }
  compact(block);
  FOR_EACH(instruction, *block) {
    if (has_effect && instruction->kind == DO_EXIT)
      need_inputs(liveness, instruction);
  }
  return has_effect;
}

static void note_reads(IdTable *overwritten, const Block *block);

static void note_read(IdTable *overwritten, const Instruction *instruction) {
  if (instruction->kind == DO_GET)
    *id_slot(overwritten, instruction->cell->id) = NULL;
  if (instruction->access && instruction->kind != DO_CREATE)
    *id_slot(overwritten, instruction->access->array->id) = NULL;
  if (instruction->kind == DO_CALL)
    *overwritten = (IdTable){.arena = overwritten->arena};
  note_reads(overwritten, &instruction->body);
  note_reads(overwritten, &instruction->otherwise);
}

static void note_reads(IdTable *overwritten, const Block *block) {
  FOR_EACH(instruction, *block)
    note_read(overwritten, instruction);
}

// Removes each assignment that a later one in its block replaces before anything reads it.
static void drop_overwritten(Arena *arena, Block *block) {
  IdTable overwritten = {.arena = arena};
  for (int i = block->count - 1; i >= 0; i--) {
    Instruction *instruction = block->items[i];
    drop_overwritten(arena, &instruction->body);
    drop_overwritten(arena, &instruction->otherwise);
    int id = variable_replaced(instruction);
    if (id >= 0 && *id_slot(&overwritten, id)) {
      block->items[i] = NULL;
      continue;
    }
    if (id >= 0)
      *id_slot(&overwritten, id) = instruction;
    if (instruction->kind == DO_EXIT)
      overwritten = (IdTable){.arena = arena};
    note_read(&overwritten, instruction);
  }
  compact(block);
}

void prune(Routine *routine) {
  Arena *arena = arena_create();
  Liveness liveness = {.arena = arena, .values = {.arena = arena}, .variables = {.arena = arena}};
  if (routine->kind != ROUTINE_HELPER)
    drop_overwritten(arena, &routine->body);
  do {
    liveness.grew = false;
    visit(&liveness, &routine->body, false);
  } while (liveness.grew);
  visit(&liveness, &routine->body, true);
  if (routine->kind != ROUTINE_HELPER)
    drop_overwritten(arena, &routine->body);
  arena_destroy(arena);
}
