// Images of vectors as a plane for each lane, so that work on them needs no shuffles. Inputs and
// outputs stay interleaved, and so do the images through which whole samples flow from or to those.
#include "codegen/analysis/channels.h"
#include "codegen/analysis/usage.h"
#include "codegen/opt/passes.h"

// Arrays that are copied to each other, and so must be stored alike.
typedef struct Family {
  struct Family *parent;
  bool is_fixed, is_read_in_stage;
  bool is_mixed; // some forall mixes its channels
} Family;

typedef struct Chooser {
  Module *module;
  Arena *arena;
  IdTable families;
  ValueTable is_seen; // foralls, by index
  Block of_samples;   // the foralls that treat all channels alike
} Chooser;

static bool is_image_of_vectors(const Array *array) {
  return array->rank >= 2 && channel_count(array) > 1 && channel_count(array) <= MAX_LANES;
}

static Family *family_of(Chooser *chooser, const Array *array) {
  Family **family = (Family **)id_slot(&chooser->families, array->id);
  if (!*family) {
    *family = NEW(chooser->arena, Family);
    (*family)->is_fixed = array->home == HOME_EXTERNAL || array->initial_bytes > 0;
  }
  Family *root = *family;
  while (root->parent)
    root = root->parent;
  return root;
}

static void join_families(Family *kept, Family *other) {
  if (kept == other)
    return;
  kept->is_fixed |= other->is_fixed;
  kept->is_read_in_stage |= other->is_read_in_stage;
  kept->is_mixed |= other->is_mixed;
  other->parent = kept;
}

static bool is_of_samples(Chooser *chooser, Instruction *forall) {
  if (!table_get(&chooser->is_seen, forall->result)) {
    table_set(&chooser->is_seen, forall->result, forall);
    if (find_channels(chooser->arena, &chooser->module->values, forall).count > 1)
      APPEND(chooser->arena, chooser->of_samples, forall);
  }
  return position_in_block(&chooser->of_samples, forall) >= 0;
}

static void survey(Chooser *chooser, const Usage *usage) {
  FOR_EACH(mention, usage->mentions) {
    const Instruction *instruction = mention.instruction;
    Family *family = family_of(chooser, usage->array);
    if (instruction->kind == DO_LOAD || instruction->kind == DO_STORE) {
      family->is_fixed |= !is_constant(instruction->access->offset);
      family->is_read_in_stage |= instruction->kind == DO_LOAD && mention.stage;
      family->is_mixed |= mention.forall && !is_of_samples(chooser, mention.forall);
    } else if (instruction->kind == DO_COPY && !instruction->access->index_count) {
      join_families(family_of(chooser, instruction->array),
                    family_of(chooser, instruction->access->array));
    } else {
      family->is_fixed |= instruction->kind != DO_CREATE;
    }
  }
  family_of(chooser, usage->array)->is_fixed |= usage->declaration.forall != NULL;
}

static bool is_stencil(const Instruction *forall, const Usage *usage) {
  FOR_EACH(mention, usage->mentions) {
    const Instruction *load = mention.instruction;
    if (load->kind == DO_LOAD && load->result->depth > forall->result->depth)
      return true;
  }
  return usage->counts[DO_LOAD] > channel_count(usage->array);
}

// A forall can run as samples only if all its images are interleaved. One that visits each pixel
// once is a fine place to part them, if a later one wants that.
static bool keep_interleaved(Chooser *chooser, const Instruction *forall) {
  Usages usages = find_usages(chooser->arena, &forall->body);
  bool touches_fixed = false;
  bool has_stencil = false;
  FOR_EACH(usage, usages.all) {
    if (is_image_of_vectors(usage->array) && family_of(chooser, usage->array)->is_fixed) {
      touches_fixed = true;
      has_stencil |= is_stencil(forall, usage);
    }
  }
  bool changed = false;
  FOR_EACH(usage, usages.all) {
    Family *family = family_of(chooser, usage->array);
    if (touches_fixed && !family->is_fixed && (has_stencil || !family->is_mixed))
      changed = family->is_fixed = true;
  }
  return changed;
}

static Array *plane_of(IdTable *planes, const Array *array, int lane) {
  return ((Array **)*id_slot(planes, array->id))[lane];
}

static void rewrite(Module *module, IdTable *planes, const Instruction *old, const Array *array,
                    Block *block) {
  bool is_for_all = old->kind != DO_LOAD && old->kind != DO_STORE;
  for (int lane = 0; lane < channel_count(array); lane++) {
    if (!is_for_all && old->access->offset->range.low != lane * scalar_info[array->scalar].bytes)
      continue;
    Instruction *copy = arena_copy(module->arena, old, sizeof *old);
    if (old->access) {
      copy->access = arena_copy(module->arena, old->access, sizeof *old->access);
      copy->access->array = plane_of(planes, array, lane);
      if (!is_for_all)
        copy->access->offset = value_int(&module->values, 0);
    }
    if (old->array)
      copy->array = plane_of(planes, old->array, lane);
    APPEND(module->arena, *block, copy);
  }
}

static void rewrite_block(Module *module, IdTable *planes, Block *block) {
  Block old = *block;
  *block = (Block){0};
  FOR_EACH(instruction, old) {
    rewrite_block(module, planes, &instruction->body);
    rewrite_block(module, planes, &instruction->otherwise);
    const Array *array = instruction->access               ? instruction->access->array
                         : instruction->kind == DO_DECLARE ? instruction->array
                                                           : NULL;
    if (instruction->kind == DO_FORALL && instruction->array &&
        *id_slot(planes, instruction->array->id))
      instruction->array = NULL;
    if (array && *id_slot(planes, array->id))
      rewrite(module, planes, instruction, array, block);
    else
      APPEND(module->arena, *block, instruction);
  }
}

static Array **make_planes(Module *module, const Array *array) {
  Array **planes = NEW_ARRAY(module->arena, Array *, channel_count(array));
  Array plane = *array;
  plane.plane_count = channel_count(array);
  plane.element_bytes = scalar_info[array->scalar].bytes;
  for (plane.plane = 0; plane.plane < plane.plane_count; plane.plane++)
    planes[plane.plane] = new_array(module, plane);
  return planes;
}

// The routine's body, and if it has images of vectors in its state, every other's too.
static Block code_concerned(Module *module, Routine *routine, bool *is_all) {
  Usages usages = find_usages(module->arena, &routine->body);
  FOR_EACH(usage, usages.all)
    *is_all |= usage->array->home == HOME_STATE && is_image_of_vectors(usage->array) &&
               !usage->array->initial_bytes;
  if (!*is_all)
    return routine->body;
  Block all = {0};
  FOR_EACH(other, module->routines) {
    FOR_EACH(instruction, other->body)
      APPEND(module->arena, all, instruction);
  }
  return all;
}

bool split_planes(Module *module, Routine *routine) {
  Arena *arena = module->arena;
  bool is_all = false;
  Block code = code_concerned(module, routine, &is_all);
  Usages usages = find_usages(arena, &code);
  Chooser chooser = {module, arena, {.arena = arena}, {.arena = arena}, {0}};
  FOR_EACH(usage, usages.all) {
    if (is_image_of_vectors(usage->array))
      survey(&chooser, usage);
  }
  for (bool spreads = true; spreads;) {
    spreads = false;
    FOR_EACH(forall, chooser.of_samples)
      spreads |= keep_interleaved(&chooser, forall);
  }

  // Only families that this routine reads are split: it is the one whose passes have had their say.
  Usages own = find_usages(arena, &routine->body);
  IdTable planes = {.arena = arena};
  bool changed = false;
  FOR_EACH(usage, usages.all) {
    const Family *family = family_of(&chooser, usage->array);
    bool is_own = false;
    for (int i = 0; is_image_of_vectors(usage->array) && i < own.all.count; i++)
      is_own |= family_of(&chooser, own.all.items[i]->array) == family;
    if (is_own && !family->is_fixed && family->is_read_in_stage) {
      *id_slot(&planes, usage->array->id) = make_planes(module, usage->array);
      changed = true;
    }
  }
  for (int i = 0; changed && i < module->routines.count; i++)
    if (is_all || module->routines.items[i] == routine)
      rewrite_block(module, &planes, &module->routines.items[i]->body);
  return changed;
}
