#include "codegen/analysis/slice.h"

typedef struct Slicer {
  Arena *arena;
  const Block *roots;
  ValueTable values;
  IdTable cells;
  bool grew;
} Slicer;

static void need_value(Slicer *slicer, Value *value) {
  if (table_get(&slicer->values, value))
    return;
  table_set(&slicer->values, value, value);
  slicer->grew = true;
  for (int i = 0; i < value->operand_count; i++)
    need_value(slicer, value->operands[i]);
}

static void need_inputs(Slicer *slicer, const Instruction *instruction) {
  ValueList operands = operands_of(slicer->arena, instruction);
  FOR_EACH(operand, operands)
    need_value(slicer, operand);
  if (instruction->kind == DO_GET && !*id_slot(&slicer->cells, instruction->cell->id)) {
    *id_slot(&slicer->cells, instruction->cell->id) = slicer;
    slicer->grew = true;
  }
}

static bool is_needed(Slicer *slicer, const Instruction *instruction) {
  if (instruction->kind == DO_GET || instruction->kind == DO_LOAD)
    return table_get(&slicer->values, instruction->result) != NULL;
  if (instruction->cell)
    return *id_slot(&slicer->cells, instruction->cell->id) != NULL;
  return position_in_block(slicer->roots, instruction) >= 0;
}

static Block keep_needed(Slicer *slicer, const Block *block) {
  Block kept = {0};
  if (block->count <= 0)
    return kept;
  for (int i = 0; i < block->count; i++)
    APPEND(slicer->arena, kept, NULL);
  bool is_any_kept = false;
  for (int i = block->count - 1; i >= 0; i--) {
    Instruction *instruction = block->items[i];
    Block body = keep_needed(slicer, &instruction->body);
    Block otherwise = keep_needed(slicer, &instruction->otherwise);
    if (body.count || otherwise.count) {
      instruction = arena_copy(slicer->arena, instruction, sizeof *instruction);
      instruction->body = body;
      instruction->otherwise = otherwise;
    } else if (!is_needed(slicer, instruction)) {
      continue;
    }
    need_inputs(slicer, instruction);
    kept.items[i] = instruction;
    is_any_kept = true;
  }
  FOR_EACH(instruction, *block) {
    if (is_any_kept && instruction->kind == DO_EXIT) {
      need_inputs(slicer, instruction);
      kept.items[instruction_at] = instruction;
    }
  }
  compact(&kept);
  return kept;
}

Block slice(Arena *arena, const Block *block, const Block *roots) {
  Slicer slicer = {arena, roots, {.arena = arena}, {.arena = arena}, false};
  Block kept;
  do {
    slicer.grew = false;
    kept = keep_needed(&slicer, block);
  } while (slicer.grew);
  return kept;
}
