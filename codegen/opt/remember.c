// Remembering tables. The weights of a resize, or a curve made from an option, come out the same
// for every frame. Kept in the state, they also stay on the devices that read them.
#include "codegen/analysis/stage.h"
#include "codegen/ir/range.h"
#include "codegen/opt/tabulate.h"

enum { MAX_TABLE_ROWS = 64 }; // a nest of longer foralls makes an image, which is better fused

typedef struct Rememberer {
  Module *module;
  Usages usages;
  IdTable inputs; // for each array that is remembered, the ValueList that decides it
} Rememberer;

// A loop, the tables that it fills and what they depend on.
typedef struct Memo {
  LIST(Usage *) tables;
  ValueList inputs;
} Memo;

static bool only_touches_arrays(Arena *arena, const Instruction *loop) {
  IdTable is_declared = {.arena = arena};
  Block inside = flatten(arena, &loop->body);
  FOR_EACH(instruction, inside) {
    InstructionKind kind = instruction->kind;
    if (kind == DO_DECLARE && instruction->cell)
      *id_slot(&is_declared, instruction->cell->id) = instruction;
    if (kind == DO_CALL || kind == DO_PRINT || kind == DO_COPY ||
        (kind == DO_FORALL && loop->kind == DO_LOOP) ||
        (instruction->cell && !*id_slot(&is_declared, instruction->cell->id)))
      return false;
  }
  return true;
}

// Whether the array is created in the block, filled by the loop at `position`, and then only read.
// `own` is the loop's part of `usage`.
static bool is_filled_once(Arena *arena, const Usage *usage, const Usage *own, const Block *block,
                           int position) {
  const Instruction *create = usage->mentions.items[0].instruction;
  if (usage->array->home != HOME_LOCAL || usage->counts[DO_CREATE] != 1 ||
      create->kind != DO_CREATE || position_in_block(block, create) < 0 ||
      usage->mentions.items[1].instruction != own->mentions.items[0].instruction)
    return false;
  int count = block->count - position - 1;
  Usages later = find_usages(arena, &(Block){block->items + position + 1, count, count});
  const Usage *rest = usage_of(&later, usage->array);
  int reads = rest ? rest->counts[DO_LOAD] : 0;
  return 1 + own->mentions.count + reads == usage->mentions.count;
}

static bool is_read_by_stage(const Usage *usage) {
  FOR_EACH(mention, usage->mentions) {
    if (mention.stage && mention.instruction->kind == DO_LOAD)
      return true;
  }
  return false;
}

static void add_inputs(Arena *arena, Memo *memo, const ValueList *values) {
  FOR_EACH(value, *values) {
    if (!is_constant(value) && !list_has_value(&memo->inputs, value))
      APPEND(arena, memo->inputs, value);
  }
}

static bool makes_image(Arena *arena, const Instruction *loop) {
  Block inside = flatten(arena, &loop->body);
  FOR_EACH(instruction, inside) {
    if (instruction->kind == DO_FORALL && loop->value->range.high > MAX_TABLE_ROWS)
      return true;
  }
  return false;
}

static bool find_memo(Rememberer *rememberer, const Block *block, int position, Memo *memo) {
  Arena *arena = rememberer->module->arena;
  Instruction *loop = block->items[position];
  if ((loop->kind != DO_FORALL && loop->kind != DO_LOOP) || !only_touches_arrays(arena, loop) ||
      makes_image(arena, loop))
    return false;
  bool is_wanted = loop->kind == DO_FORALL;
  Usages own = outer_usages(arena, loop);
  FOR_EACH(use, own.all) {
    Usage *usage = usage_of(&rememberer->usages, use->array);
    const ValueList *decided_by = *id_slot(&rememberer->inputs, use->array->id);
    if (decided_by) {
      add_inputs(arena, memo, decided_by);
    } else if (!use->array->is_constant) {
      if (only_loads(use) || usage->mentions.count < 2 ||
          !is_filled_once(arena, usage, use, block, position))
        return false;
      APPEND(arena, memo->tables, usage);
      is_wanted |= is_read_by_stage(usage);
    }
  }
  ValueList inputs = loop_inputs(arena, &(Block){&loop, 1, 1});
  add_inputs(arena, memo, &inputs);
  return is_wanted && memo->tables.count;
}

// Returns whether the value differs from the last time here, or from 0 at first.
static Value *note_change(Builder *builder, Value *value) {
  Values *values = &builder->module->values;
  if (is_float(value->type))
    value = value_apply(values, OP_BITS, integer_type(scalar_info[value->type].bytes, false),
                        (Value *[3]){value, value, value});
  Cell *last = new_cell(builder->module, "last", HOME_STATE, value->type);
  Value *differs = value_binary(values, OP_NOT_EQUAL, build_get(builder, last), value);
  build_set(builder, last, value);
  return differs;
}

static void move_to_state(Rememberer *rememberer, const Usage *usage, const Memo *memo) {
  Module *module = rememberer->module;
  usage->array->home = HOME_STATE;
  APPEND(module->arena, module->state_arrays, usage->array);
  *id_slot(&rememberer->inputs, usage->array->id) =
      arena_copy(module->arena, &memo->inputs, sizeof memo->inputs);
}

// The tables' old instructions become empty branches, which the simplifier drops.
static void remember(Rememberer *rememberer, Instruction *loop, const Memo *memo) {
  Module *module = rememberer->module;
  Values *values = &module->values;
  Instruction nothing = {.kind = DO_IF, .value = value_boolean(values, true)};
  Instruction old = *loop;
  *loop = nothing;
  Builder builder = {module, &loop->body, old.result->depth - 1, old.location, old.filter};
  Value *is_stale = note_change(&builder, value_boolean(values, true));
  FOR_EACH(input, memo->inputs)
    is_stale = value_binary(values, OP_OR, is_stale, note_change(&builder, input));
  enter_if(&builder, is_stale);
  FOR_EACH(usage, memo->tables) {
    Instruction *create = usage->mentions.items[0].instruction;
    build(&builder, *create);
    *create = *usage->declaration.instruction = nothing;
    move_to_state(rememberer, usage, memo);
  }
  build(&builder, old);
}

static bool remember_in(Rememberer *rememberer, Block *block) {
  bool changed = false;
  FOR_EACH(instruction, *block) {
    Memo memo = {0};
    if (find_memo(rememberer, block, instruction_at, &memo)) {
      remember(rememberer, instruction, &memo);
      changed = true;
    } else if (instruction->kind != DO_FORALL) {
      changed |= remember_in(rememberer, &instruction->body);
      changed |= remember_in(rememberer, &instruction->otherwise);
    }
  }
  return changed;
}

bool remember_tables(Module *module, Routine *routine) {
  Rememberer rememberer = {
      module, find_usages(module->arena, &routine->body), {.arena = module->arena}};
  return remember_in(&rememberer, &routine->body);
}
