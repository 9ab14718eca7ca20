// Local images of vectors as a plane for each lane, so that stencils on them need no shuffles.
#include "codegen/analysis/channels.h"
#include "codegen/analysis/usage.h"
#include "codegen/opt/passes.h"

typedef struct Planes {
  int count, bytes;
  Array *at[MAX_LANES];
} Planes;

static bool is_image_of_vectors(const Usage *usage) {
  const Array *array = usage->array;
  if (!usage->declaration.instruction || usage->declaration.forall || array->rank < 2 ||
      array->scalar == SCALAR_COUNT)
    return false;
  int lanes = array->element_bytes / scalar_info[array->scalar].bytes;
  bool is_read_in_stage = false;
  FOR_EACH(mention, usage->mentions) {
    const Instruction *instruction = mention.instruction;
    if (instruction->kind == DO_CREATE)
      continue;
    if ((instruction->kind != DO_LOAD && instruction->kind != DO_STORE) ||
        !is_constant(instruction->access->offset))
      return false;
    is_read_in_stage |= instruction->kind == DO_LOAD && mention.stage;
  }
  return is_read_in_stage && lanes > 1 && lanes <= MAX_LANES;
}

// `counts` remembers the channels of each forall, by its index.
static bool is_used_as_samples(Module *module, const Usage *usage, ValueTable *counts) {
  FOR_EACH(mention, usage->mentions) {
    if (!mention.forall)
      continue;
    Channels *channels = table_get(counts, mention.forall->result);
    if (!channels) {
      channels = NEW(module->arena, Channels);
      *channels = find_channels(module->arena, &module->values, mention.forall);
      table_set(counts, mention.forall->result, channels);
    }
    if (channels->count > 1)
      return true;
  }
  return false;
}

static const Planes *make_planes(Module *module, const Array *array) {
  Planes *planes = NEW(module->arena, Planes);
  Array plane = *array;
  plane.element_bytes = planes->bytes = scalar_info[array->scalar].bytes;
  for (; planes->count < array->element_bytes / planes->bytes; planes->count++)
    planes->at[planes->count] = new_array(module, plane);
  return planes;
}

static void rewrite(Module *module, const Instruction *old, const Planes *planes, Block *block) {
  bool is_for_all = old->kind == DO_DECLARE || old->kind == DO_CREATE;
  for (int lane = 0; lane < planes->count; lane++) {
    if (!is_for_all && old->access->offset->range.low != lane * planes->bytes)
      continue;
    Instruction *copy = arena_copy(module->arena, old, sizeof *old);
    if (old->access) {
      copy->access = arena_copy(module->arena, old->access, sizeof *old->access);
      copy->access->array = planes->at[lane];
      copy->access->offset = is_for_all ? NULL : value_int(&module->values, 0);
    } else {
      copy->array = planes->at[lane];
    }
    APPEND(module->arena, *block, copy);
  }
}

static void rewrite_block(Module *module, IdTable *split, Block *block) {
  Block old = *block;
  *block = (Block){0};
  FOR_EACH(instruction, old) {
    rewrite_block(module, split, &instruction->body);
    rewrite_block(module, split, &instruction->otherwise);
    const Array *array = instruction->access               ? instruction->access->array
                         : instruction->kind == DO_DECLARE ? instruction->array
                                                           : NULL;
    const Planes *planes = array ? *id_slot(split, array->id) : NULL;
    if (planes)
      rewrite(module, instruction, planes, block);
    else
      APPEND(module->arena, *block, instruction);
  }
}

bool split_planes(Module *module, Routine *routine) {
  Usages usages = find_usages(module->arena, &routine->body);
  IdTable split = {.arena = module->arena};
  ValueTable counts = {.arena = module->arena};
  bool changed = false;
  FOR_EACH(usage, usages.all) {
    if (is_image_of_vectors(usage) && !is_used_as_samples(module, usage, &counts)) {
      *id_slot(&split, usage->array->id) = (void *)make_planes(module, usage->array);
      changed = true;
    }
  }
  if (changed)
    rewrite_block(module, &split, &routine->body);
  return changed;
}
