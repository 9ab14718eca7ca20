#include "codegen/analysis/producer.h"

// The array must be created once, ahead of the stage, and otherwise only be read by later stages.
static bool is_temporary(Arena *arena, const Usage *usage, const Block *block, Producer *producer) {
  if (usage->array->home != HOME_LOCAL || usage->counts[DO_CREATE] != 1)
    return false;
  FOR_EACH(mention, usage->mentions) {
    const Instruction *instruction = mention.instruction;
    if (instruction->kind == DO_CREATE) {
      int position = position_in_block(block, instruction);
      if (position < 0 || position > producer->position ||
          instruction->access->sizes[0] != producer->stage->value)
        return false;
    } else if (mention.stage != producer->stage) {
      if (instruction->kind != DO_LOAD ||
          position_in_block(block, mention.stage) < producer->position)
        return false;
      APPEND(arena, producer->loads, mention);
    }
  }
  return true;
}

bool find_producer(Arena *arena, Usages *usages, const Block *block, int position,
                   Producer *producer) {
  *producer = (Producer){.stage = block->items[position], .position = position};
  if (producer->stage->kind != DO_FORALL)
    return false;
  Usages own = outer_usages(arena, producer->stage);
  FOR_EACH(usage, own.all) {
    if (only_loads(usage))
      continue;
    int dimensions = dimensions_covered(arena, producer->stage, usage);
    if (!dimensions || (producer->dimensions && dimensions != producer->dimensions) ||
        !is_temporary(arena, usage_of(usages, usage->array), block, producer))
      return false;
    producer->dimensions = dimensions;
    APPEND(arena, producer->arrays, usage->array);
  }
  return producer->loads.count > 0;
}

bool can_postpone(Arena *arena, const Producer *producer, const Block *block, int position) {
  Usages own = outer_usages(arena, producer->stage);
  int count = position - producer->position;
  Block passed = flatten(arena, &(Block){block->items + producer->position + 1, count, count});
  FOR_EACH(instruction, passed) {
    const Array *written = array_written(instruction);
    if (instruction->kind == DO_CALL || instruction->kind == DO_LAUNCH ||
        (written && usage_of(&own, written)))
      return false;
  }
  return true;
}
