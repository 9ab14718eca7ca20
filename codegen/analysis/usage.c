#include "codegen/analysis/usage.h"

#include <string.h>

static void mention(Usages *usages, Array *array, Mention where) {
  Arena *arena = usages->by_id.arena;
  Usage **usage = (Usage **)id_slot(&usages->by_id, array->id);
  if (!*usage) {
    *usage = NEW(arena, Usage);
    (*usage)->array = array;
    APPEND(arena, usages->all, *usage);
  }
  if (where.instruction->kind == DO_DECLARE) {
    (*usage)->declaration = where;
    return;
  }
  APPEND(arena, (*usage)->mentions, where);
  (*usage)->counts[where.instruction->kind]++;
}

static void visit(Usages *usages, const Block *block, Mention where) {
  FOR_EACH(instruction, *block) {
    where.instruction = instruction;
    if (instruction->access)
      mention(usages, instruction->access->array, where);
    if (instruction->array && instruction->kind != DO_FORALL)
      mention(usages, instruction->array, where);
    if (instruction->kind == DO_CALL)
      FOR_EACH(array, instruction->call.arrays)
        mention(usages, array, where);
    if (instruction->kind == DO_LAUNCH)
      FOR_EACH(use, instruction->segment->arrays) {
        if (use.role != ROLE_INTERNAL)
          mention(usages, use.shape->array, where);
      }
    Mention inside = where;
    if (instruction->kind == DO_FORALL) {
      inside.forall = instruction;
      inside.stage = where.stage ? where.stage : instruction;
    }
    visit(usages, &instruction->body, inside);
    visit(usages, &instruction->otherwise, inside);
  }
}

Usages find_usages(Arena *arena, const Block *block) {
  Usages usages = {.by_id = {.arena = arena}};
  visit(&usages, block, (Mention){0});
  return usages;
}

Usage *usage_of(Usages *usages, const Array *array) {
  return *id_slot(&usages->by_id, array->id);
}

int64_t only_size(const Usage *usage, int64_t bytes) {
  FOR_EACH(mention, usage->mentions) {
    const Instruction *instruction = mention.instruction;
    if (instruction->kind == DO_LAUNCH || reaches_state(instruction) ||
        (instruction->kind == DO_CALL && strchr(instruction->call.routine->name, '#')))
      return -1;
    if (instruction->kind == DO_CALL)
      continue;
    bool is_target = instruction->kind == DO_COPY && instruction->array == usage->array;
    int64_t own =
        constant_bytes(instruction->access, is_target ? instruction->access->index_count : 0);
    if (own < 0 || (bytes >= 0 && own != bytes))
      return -1;
    bytes = own;
  }
  return bytes;
}

int64_t fixed_bytes(const Usage *usage) {
  return usage->declaration.instruction && !usage->counts[DO_CALL] ? only_size(usage, -1) : -1;
}

int scalar_bytes(const Usage *usage) {
  if (usage->array->scalar != SCALAR_COUNT)
    return scalar_info[usage->array->scalar].bytes;
  int common = 0;
  FOR_EACH(mention, usage->mentions) {
    const Instruction *instruction = mention.instruction;
    const Value *scalar = instruction->kind == DO_LOAD ? instruction->result : instruction->value;
    if (!scalar)
      continue;
    int bytes = scalar_info[scalar->type].bytes;
    const Value *offset = instruction->access->offset;
    if ((common && bytes != common) || usage->array->element_bytes % bytes ||
        !is_constant(offset) || offset->range.low % bytes)
      return 0;
    common = bytes;
  }
  return common;
}
