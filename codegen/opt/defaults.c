// A second copy of a routine for the options' defaults. A radius that is an option gives loops that
// cannot unroll, and most runs leave it as it is. The routine chooses between the copies by the
// values themselves, so a wrong guess at the defaults would only be slow.
#include "codegen/analysis/stage.h"
#include "codegen/opt/passes.h"

enum { MAX_INSTRUCTIONS = 3000 };

// The start, run as if no option were given.
static Block start_without_options(Module *module) {
  Routine start = {.kind = ROUTINE_START};
  FOR_EACH(routine, module->routines) {
    for (int i = 0; routine->kind == ROUTINE_START && i < routine->body.count; i++) {
      Instruction *instruction = routine->body.items[i];
      if (instruction->kind == DO_GET && instruction->cell->home == HOME_EXTERNAL &&
          instruction->cell->type == SCALAR_BOOLEAN) {
        Instruction bind = {.kind = DO_BIND,
                            .result = instruction->result,
                            .value = value_boolean(&module->values, false)};
        instruction = arena_copy(module->arena, &bind, sizeof bind);
      }
      APPEND(module->arena, start.body, instruction);
    }
  }
  simplify(module, &start);
  return start.body;
}

// For each cell that only the start sets, to a constant: that constant.
static IdTable find_defaults(Module *module) {
  IdTable defaults = {.arena = module->arena};
  Block start = start_without_options(module);
  FOR_EACH(set, start) {
    if (set->kind == DO_SET && set->cell->home == HOME_STATE)
      *id_slot(&defaults, set->cell->id) = is_constant(set->value) ? set->value : NULL;
  }
  FOR_EACH(routine, module->routines) {
    Block all =
        routine->kind == ROUTINE_START ? (Block){0} : flatten(module->arena, &routine->body);
    FOR_EACH(instruction, all) {
      if (instruction->kind == DO_SET)
        *id_slot(&defaults, instruction->cell->id) = NULL;
      if (instruction->kind == DO_CALL)
        FOR_EACH(cell, instruction->call.cells)
          *id_slot(&defaults, cell->id) = NULL;
    }
  }
  return defaults;
}

// Collects the bounds of the loops that each pixel runs, and the sizes of the tables that it reads.
static void find_shapes(Arena *arena, const Block *block, int foralls, ValueList *counts,
                        ValueList *sizes) {
  FOR_EACH(instruction, *block) {
    const Access *access = instruction->access;
    bool bounds_loop = instruction->kind == DO_LOOP || instruction->kind == DO_EXIT;
    if (foralls > 1 && bounds_loop && instruction->value)
      APPEND(arena, *counts, instruction->value);
    for (int i = 0; foralls > 1 && access && i < access->array->rank; i++)
      if (access->array->home == HOME_STATE && !list_has_value(sizes, access->sizes[i]))
        APPEND(arena, *sizes, access->sizes[i]);
    int inner = foralls + (instruction->kind == DO_FORALL);
    find_shapes(arena, &instruction->body, inner, counts, sizes);
    find_shapes(arena, &instruction->otherwise, inner, counts, sizes);
  }
}

static bool feeds(Arena *arena, const Value *source, const ValueList *values) {
  FOR_EACH(value, *values) {
    if (depends_on(arena, value, source))
      return true;
  }
  return false;
}

// Binding an index makes the simplifier forget what it built for the other copy.
static void build_copy(Builder *builder, const Block *body, const Block *fixed, IdTable *defaults) {
  Values *values = &builder->module->values;
  build(builder, (Instruction){.kind = DO_BIND,
                               .result = value_index(values, NULL, 0),
                               .value = value_int(values, 0)});
  FOR_EACH(instruction, *body) {
    if (position_in_block(fixed, instruction) < 0)
      APPEND(builder->module->arena, *builder->block, instruction);
    else
      build(builder, (Instruction){.kind = DO_BIND,
                                   .result = instruction->result,
                                   .value = *id_slot(defaults, instruction->cell->id)});
  }
}

static Block find_fixed(Arena *arena, const Block *body, IdTable *defaults) {
  ValueList counts = {0};
  ValueList sizes = {0};
  find_shapes(arena, body, 0, &counts, &sizes);
  Block fixed = {0};
  bool fixes_loop = false;
  FOR_EACH(get, *body) {
    if (get->kind != DO_GET || get->cell->home != HOME_STATE || is_float(get->cell->type) ||
        get->cell->is_opaque || !*id_slot(defaults, get->cell->id))
      continue;
    bool counts_loop = feeds(arena, get->result, &counts);
    if (counts_loop || feeds(arena, get->result, &sizes))
      APPEND(arena, fixed, get);
    fixes_loop |= counts_loop;
  }
  return fixes_loop ? fixed : (Block){0};
}

static void specialise(Module *module, Routine *routine, IdTable *defaults) {
  Values *values = &module->values;
  Block body = routine->body;
  Block fixed = find_fixed(module->arena, &body, defaults);
  if (!fixed.count || flatten(module->arena, &body).count > MAX_INSTRUCTIONS)
    return;
  routine->body = (Block){0};
  routine->has_default_copy = true;
  Builder builder = {module, &routine->body, 0, fixed.items[0]->location, fixed.items[0]->filter};
  Value *is_default = value_boolean(values, true);
  FOR_EACH(get, fixed) {
    Value *agrees = value_binary(values, OP_EQUAL, build_get(&builder, get->cell),
                                 *id_slot(defaults, get->cell->id));
    is_default = value_binary(values, OP_AND, is_default, agrees);
  }
  Instruction *choice = build(&builder, (Instruction){.kind = DO_IF, .value = is_default});
  builder.block = &choice->body;
  build_copy(&builder, &body, &fixed, defaults);
  builder.block = &choice->otherwise;
  build_copy(&builder, &body, &(Block){0}, defaults);
}

void specialise_to_defaults(Module *module) {
  IdTable defaults = find_defaults(module);
  FOR_EACH(routine, module->routines) {
    if (routine->kind == ROUTINE_FIRE && routine->convention == BY_TAPES)
      specialise(module, routine, &defaults);
  }
}
