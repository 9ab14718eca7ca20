#include "codegen/opt/interchange.h"

#include "codegen/analysis/filling.h"
#include "codegen/analysis/stage.h"

static bool keeps_to_a_line(const Usage *usage, const Value *index) {
  if (only_loads(usage))
    return true;
  for (int axis = 0; axis < usage->array->rank; axis++) {
    bool is_own = true;
    FOR_EACH(mention, usage->mentions)
      is_own &= mention.instruction->kind != DO_REDUCE &&
                unchecked(mention.instruction->access->indices[axis]) == index;
    if (is_own)
      return true;
  }
  return false;
}

// Whether the loop takes some array's subscript along, so that the stage will walk along a line.
static bool walks(Arena *arena, const Instruction *loop, const Usages *usages) {
  FOR_EACH(usage, usages->all)
    FOR_EACH(mention, usage->mentions) {
      const Access *access = mention.instruction->access;
      for (int i = 0; access->index_count > 1 && i < access->index_count; i++)
        if (depends_on(arena, access->indices[i], loop->result))
          return true;
    }
  return false;
}

static bool can_interchange(Arena *arena, const Instruction *loop) {
  if (loop->kind != DO_LOOP || !loop->value || loop->body.count != 1)
    return false;
  Instruction *forall = loop->body.items[0];
  if (forall->kind != DO_FORALL || forall->value->depth >= loop->result->depth || forall->array ||
      contains_kind(&forall->body, DO_FORALL) || contains_kind(&forall->body, DO_LOOP))
    return false;
  Usages usages = outer_usages(arena, forall);
  FOR_EACH(usage, usages.all) {
    if (!keeps_to_a_line(usage, forall->result))
      return false;
  }
  return walks(arena, loop, &usages);
}

static Instruction *interchanged(Module *module, const Instruction *loop) {
  const Instruction *forall = loop->body.items[0];
  Block block = {0};
  Builder builder = {module, &block, loop->result->depth - 1, forall->location, forall->filter};
  Value *line;
  Value *step;
  enter_loop(&builder, DO_FORALL, forall->value, &line);
  enter_loop(&builder, DO_LOOP, loop->value, &step);
  build(&builder, (Instruction){.kind = DO_BIND, .result = loop->result, .value = step});
  build(&builder, (Instruction){.kind = DO_BIND, .result = forall->result, .value = line});
  FOR_EACH(instruction, forall->body)
    APPEND(module->arena, *builder.block, instruction);
  return block.items[0];
}

static bool interchange_in(Module *module, Block *block) {
  FOR_EACH(instruction, *block) {
    if (can_interchange(module->arena, instruction)) {
      block->items[instruction_at] = interchanged(module, instruction);
      return true;
    }
    if (instruction->kind != DO_FORALL && (interchange_in(module, &instruction->body) ||
                                           interchange_in(module, &instruction->otherwise)))
      return true;
  }
  return false;
}

bool interchange_loops(Module *module, Routine *routine) {
  return routine->kind != ROUTINE_HELPER && interchange_in(module, &routine->body);
}
