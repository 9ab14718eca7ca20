// The simplifier. It reads the old body as a template and builds a new one, so the same old
// instructions can be built several times: that is how loops unroll and stages inline.
#include "codegen/analysis/tiling.h"
#include "codegen/ir/range.h"
#include "codegen/opt/clamps.h"
#include "codegen/opt/knowledge.h"
#include "codegen/opt/passes.h"

enum {
  MAX_UNROLLED_ITERATIONS = 32,
  MAX_UNROLLED_SUM = 8,
  MAX_UNROLLED_FORALL = 4,      // the channels of a pixel
  MAX_UNROLLED_IN_STAGE = 2500, // values that unrolling may make
  MAX_UNROLLED_ON_HOST = 200,
  MAX_UNROLLING_STEPS = 60000, // instructions that it may look at
  MAX_SPECULATED = 32,         // values that a branch may hold and still become a selection
  MAX_DEPTH = 32
};

typedef struct Rebuilt {
  Value *value;
  int generation;
} Rebuilt;

typedef struct Simplifier {
  Module *module;
  const Routine *routine;
  Arena *arena; // lasts for this pass
  Values *values;
  Builder builder;
  Knowledge knowledge;
  ValueTable rebuilt;
  IdTable copies; // of local cells and arrays
  // What was rebuilt from values this deep is stale once a loop that deep starts an iteration.
  int generations[MAX_DEPTH], last_generation;
  int forall_depth;
  int steps;
} Simplifier;

static void simplify_block(Simplifier *simplifier, const Block *block);

static int level_of(const Value *value) {
  return value->depth < MAX_DEPTH ? value->depth : MAX_DEPTH - 1;
}

static void map_value(Simplifier *simplifier, const Value *old, Value *value) {
  Rebuilt rebuilt = {value, simplifier->generations[level_of(old)]};
  table_set(&simplifier->rebuilt, old, arena_copy(simplifier->arena, &rebuilt, sizeof rebuilt));
}

static void map_index(Simplifier *simplifier, const Value *old, Value *value) {
  simplifier->last_generation++;
  for (int level = level_of(old); level < MAX_DEPTH; level++)
    simplifier->generations[level] = simplifier->last_generation;
  map_value(simplifier, old, value);
}

static Value *rebuild(Simplifier *simplifier, Value *old) {
  if (!old || is_constant(old))
    return old;
  const Rebuilt *known = table_get(&simplifier->rebuilt, old);
  if (is_pinned(old) || (known && known->generation == simplifier->generations[level_of(old)]))
    return known->value;
  Value *operands[3] = {0};
  for (int i = 0; i < old->operand_count; i++)
    operands[i] = rebuild(simplifier, old->operands[i]);
  Value *value = as_clamped(simplifier->values, old, operands);
  if (!value)
    value = value_rebuild(simplifier->values, old, operands);
  map_value(simplifier, old, value);
  return value;
}

static Cell *cell_for(Simplifier *simplifier, Cell *old) {
  return old->home == HOME_LOCAL ? *id_slot(&simplifier->copies, old->id) : old;
}

static Array *array_for(Simplifier *simplifier, Array *old) {
  return old->home == HOME_LOCAL ? *id_slot(&simplifier->copies, old->id) : old;
}

static Access access_for(Simplifier *simplifier, const Access *old) {
  Access access = {.array = array_for(simplifier, old->array),
                   .index_count = old->index_count,
                   .name = old->name};
  for (int i = 0; i < old->index_count; i++)
    access.indices[i] = rebuild(simplifier, old->indices[i]);
  for (int i = 0; i < old->array->rank; i++)
    access.sizes[i] = rebuild(simplifier, old->sizes[i]);
  access.offset = rebuild(simplifier, old->offset);
  return access;
}

static Value *only_value(Simplifier *simplifier, Scalar type, Range range) {
  if (is_float(type) || range.low != range.high)
    return NULL;
  return value_integer(simplifier->values, type, range.low);
}

static Value *read_cell(Simplifier *simplifier, Cell *cell) {
  Value *value = known_cell(&simplifier->knowledge, cell);
  if (!value)
    value = only_value(simplifier, cell->type, cell->range);
  if (!value) {
    value = build_get(&simplifier->builder, cell);
    learn_by_reading(&simplifier->knowledge, cell, value);
  }
  return value;
}

static void write_cell(Simplifier *simplifier, Cell *cell, Value *value) {
  if (known_cell(&simplifier->knowledge, cell) == value)
    return;
  build_set(&simplifier->builder, cell, value);
  learn_cell(&simplifier->knowledge, cell, value);
}

static void simplify_declaration(Simplifier *simplifier, const Instruction *old) {
  if (old->array) {
    Array *array = new_array(simplifier->module, *old->array);
    *id_slot(&simplifier->copies, old->array->id) = array;
    build(&simplifier->builder, (Instruction){.kind = DO_DECLARE, .array = array});
    return;
  }
  Cell *cell = build_cell(&simplifier->builder, old->cell->name, old->cell->type);
  cell->range = old->cell->range;
  *id_slot(&simplifier->copies, old->cell->id) = cell;
  learn_cell(&simplifier->knowledge, cell, value_integer(simplifier->values, cell->type, 0));
}

static Value *simplify_load(Simplifier *simplifier, const Instruction *old) {
  Scalar type = old->result->type;
  Access access = access_for(simplifier, old->access);
  follow_copies(&simplifier->knowledge, &access);
  access.name = old->access->name;
  const Array *array = access.array;
  int64_t offset = constant_offset(&access, 0);
  if (array->is_constant && !array->is_opaque && offset >= 0)
    return value_constant(simplifier->values, type,
                          number_load(type, (const char *)array->initial + offset));
  Value *value = known_element(&simplifier->knowledge, &access, type);
  if (!value) {
    value = build_load(&simplifier->builder, &access, type);
    learn_element(&simplifier->knowledge, &access, value);
  }
  return value;
}

static void simplify_write(Simplifier *simplifier, const Instruction *old) {
  Access access = access_for(simplifier, old->access);
  Instruction pattern = *old;
  pattern.value = rebuild(simplifier, old->value);
  if (old->kind == DO_COPY) {
    follow_copies(&simplifier->knowledge, &access);
    pattern.array = array_for(simplifier, old->array);
  }
  pattern.access = arena_copy(simplifier->module->arena, &access, sizeof access);
  build(&simplifier->builder, pattern);
  if (old->kind == DO_COPY)
    learn_copy(&simplifier->knowledge, pattern.array, pattern.access);
  else if (old->kind == DO_STORE)
    learn_store(&simplifier->knowledge, &access, pattern.value);
  else
    forget_array(&simplifier->knowledge, access.array);
}

static void simplify_check(Simplifier *simplifier, const Instruction *old) {
  Value *condition = rebuild(simplifier, old->value);
  if (is_integer_constant(condition, 1) || is_checked(&simplifier->knowledge, condition))
    return;
  build(&simplifier->builder,
        (Instruction){.kind = DO_CHECK, .value = condition, .site = old->site});
  learn_checked(&simplifier->knowledge, condition);
}

static void forget_state(Simplifier *simplifier) {
  FOR_EACH(cell, simplifier->module->state_cells)
    learn_cell(&simplifier->knowledge, cell, NULL);
  FOR_EACH(array, simplifier->module->state_arrays)
    forget_array(&simplifier->knowledge, array);
}

// Forgets what `old` may change, of the variables that are declared by now.
static void forget_effects(Simplifier *simplifier, const Instruction *old) {
  Knowledge *knowledge = &simplifier->knowledge;
  if (old->kind == DO_SET && cell_for(simplifier, old->cell))
    learn_cell(knowledge, cell_for(simplifier, old->cell), NULL);
  if (array_written(old) && array_for(simplifier, array_written(old)))
    forget_array(knowledge, array_for(simplifier, array_written(old)));
  if (old->kind != DO_CALL)
    return;
  if (reaches_state(old))
    forget_state(simplifier);
  FOR_EACH(cell, old->call.cells) {
    if (cell_for(simplifier, cell))
      learn_cell(knowledge, cell_for(simplifier, cell), NULL);
  }
  FOR_EACH(array, old->call.arrays) {
    if (array_for(simplifier, array))
      forget_array(knowledge, array_for(simplifier, array));
  }
}

static void simplify_call(Simplifier *simplifier, const Instruction *old) {
  Instruction call = {.kind = DO_CALL, .call.routine = old->call.routine};
  FOR_EACH(cell, old->call.cells)
    APPEND(simplifier->module->arena, call.call.cells, cell_for(simplifier, cell));
  FOR_EACH(array, old->call.arrays)
    APPEND(simplifier->module->arena, call.call.arrays, array_for(simplifier, array));
  build(&simplifier->builder, call);
  forget_effects(simplifier, old);
}

// ---- Branches ----

typedef struct Branch {
  Block block;
  Changes changes;
  bool can_speculate;
} Branch;

// A checked index is only good under the branch that checked it. Serial code gains nothing from
// loading early, and would wait for a device to do so.
static bool is_harmless(const Simplifier *simplifier, const Instruction *instruction) {
  if (instruction->kind == DO_LOAD) {
    for (int i = 0; i < instruction->access->index_count; i++) {
      const Value *index = instruction->access->indices[i];
      if (index->kind == VALUE_EDGE && index->edge == EDGE_FAULT)
        return false;
    }
    return simplifier->forall_depth > 0;
  }
  if (instruction->kind == DO_GET || instruction->kind == DO_SET)
    return instruction->cell->home == HOME_LOCAL || !simplifier->knowledge.has_aliases;
  return instruction->kind == DO_DECLARE;
}

static Branch simplify_branch(Simplifier *simplifier, const Block *old) {
  Branch branch = {0};
  Builder outside = simplifier->builder;
  int mark = simplifier->knowledge.trail.count;
  int values = simplifier->values->count;
  simplifier->builder.block = &branch.block;
  simplify_block(simplifier, old);
  simplifier->builder = outside;
  branch.changes = go_back(&simplifier->knowledge, mark);
  branch.can_speculate = simplifier->values->count - values <= MAX_SPECULATED;
  FOR_EACH(instruction, branch.block)
    branch.can_speculate &= is_harmless(simplifier, instruction);
  return branch;
}

static const Change *change_of(const Branch *branch, const Cell *cell) {
  for (int i = 0; i < branch->changes.count; i++)
    if (branch->changes.items[i].cell == cell)
      return &branch->changes.items[i];
  return NULL;
}

static Value *value_after(Simplifier *simplifier, const Branch *branch, const Cell *cell) {
  const Change *change = change_of(branch, cell);
  return change ? change->after : known_cell(&simplifier->knowledge, cell);
}

static void select_between(Simplifier *simplifier, Value *condition, const Branch branches[2],
                           const CellList *cells) {
  for (int side = 0; side < 2; side++) {
    FOR_EACH(instruction, branches[side].block) {
      if (instruction->kind != DO_SET)
        APPEND(simplifier->module->arena, *simplifier->builder.block, instruction);
      if (instruction->kind == DO_LOAD)
        learn_element(&simplifier->knowledge, instruction->access, instruction->result);
    }
  }
  FOR_EACH(cell, *cells) {
    Value *before = read_cell(simplifier, cell);
    Value *then = value_after(simplifier, &branches[0], cell);
    Value *otherwise = value_after(simplifier, &branches[1], cell);
    write_cell(simplifier, cell,
               value_select(simplifier->values, condition, then ? then : before,
                            otherwise ? otherwise : before));
  }
}

static void merge_cell(Simplifier *simplifier, const Branch branches[2], Cell *cell, int first_id) {
  Value *then = value_after(simplifier, &branches[0], cell);
  Value *otherwise = value_after(simplifier, &branches[1], cell);
  Value *merged = NULL;
  if (then && then == otherwise && (is_constant(then) || then->id < first_id)) {
    merged = then;
  } else if (then && otherwise && !is_float(cell->type)) {
    merged = build_get(&simplifier->builder, cell);
    merged->range = range_union(then->range, otherwise->range);
  }
  learn_cell(&simplifier->knowledge, cell, merged);
}

static void simplify_if(Simplifier *simplifier, const Instruction *old) {
  Value *condition = rebuild(simplifier, old->value);
  if (is_constant(condition)) {
    simplify_block(simplifier, condition->number.integer ? &old->body : &old->otherwise);
    return;
  }
  int first_variable = simplifier->module->next_id;
  int first_value = simplifier->values->count;
  Branch branches[2];
  branches[0] = simplify_branch(simplifier, &old->body);
  branches[1] = simplify_branch(simplifier, &old->otherwise);
  CellList cells = {0};
  for (int side = 0; side < 2; side++) {
    FOR_EACH(change, branches[side].changes) {
      if (change.array)
        forget_array(&simplifier->knowledge, change.array);
      else if (change.cell->id < first_variable && !(side && change_of(branches, change.cell)))
        APPEND(simplifier->arena, cells, change.cell);
    }
  }
  if (branches[0].can_speculate && branches[1].can_speculate) {
    select_between(simplifier, condition, branches, &cells);
    return;
  }
  build(&simplifier->builder, (Instruction){.kind = DO_IF,
                                            .value = condition,
                                            .body = branches[0].block,
                                            .otherwise = branches[1].block});
  FOR_EACH(cell, cells)
    merge_cell(simplifier, branches, cell, first_value);
}

// ---- Loops ----

static void simplify_instruction(Simplifier *simplifier, const Instruction *old);

typedef enum Iteration { WENT_ON, LEFT, UNDECIDED } Iteration;

static Iteration unroll_iteration(Simplifier *simplifier, const Instruction *loop, int index) {
  map_index(simplifier, loop->result, value_integer(simplifier->values, loop->result->type, index));
  FOR_EACH(old, loop->body) {
    if (old->kind != DO_EXIT) {
      simplify_instruction(simplifier, old);
      continue;
    }
    Value *leaves = rebuild(simplifier, old->value);
    if (!is_integer_constant(leaves, 0))
      return is_constant(leaves) ? LEFT : UNDECIDED;
  }
  return WENT_ON;
}

static bool try_unrolling(Simplifier *simplifier, const Instruction *loop, const Value *count) {
  int most = loop->kind == DO_FORALL ? MAX_UNROLLED_FORALL : MAX_UNROLLED_ITERATIONS;
  if (simplifier->forall_depth > 0 && loop->kind == DO_LOOP &&
      is_sum_over_window(simplifier->arena, loop))
    most = MAX_UNROLLED_SUM;
  bool is_in_image = simplifier->forall_depth > 1 && loop->kind == DO_LOOP;
  if (is_in_image && (!simplifier->routine->is_unrolled || loop->slides))
    most = MAX_UNROLLED_FORALL;
  if (!simplifier->module->options.optimise || loop->stays_rolled ||
      (count && (!is_constant(count) || count->range.low > most)))
    return false;
  Builder outside = simplifier->builder;
  int instructions = outside.block->count;
  int mark = simplifier->knowledge.trail.count;
  int last_value = simplifier->values->count +
                   (simplifier->forall_depth ? MAX_UNROLLED_IN_STAGE : MAX_UNROLLED_ON_HOST);
  int last_step = simplifier->steps + MAX_UNROLLING_STEPS;
  Iteration outcome = WENT_ON;
  for (int index = 0; outcome == WENT_ON; index++) {
    bool is_too_large = simplifier->values->count > last_value || simplifier->steps > last_step;
    if (count && index >= count->range.low)
      outcome = LEFT;
    else if (index > most || is_too_large)
      outcome = UNDECIDED;
    else
      outcome = unroll_iteration(simplifier, loop, index);
  }
  simplifier->builder = outside;
  if (outcome == LEFT)
    return true;
  outside.block->count = instructions;
  go_back(&simplifier->knowledge, mark);
  return false;
}

// Forgets what the loop changes, and reads the cells that it leaves alone before it starts.
static void prepare_loop(Simplifier *simplifier, const Instruction *loop) {
  Block inside = flatten(simplifier->arena, &loop->body);
  IdTable is_set = {.arena = simplifier->arena};
  FOR_EACH(old, inside) {
    if (old->kind == DO_DECLARE)
      *id_slot(&simplifier->copies, old->cell ? old->cell->id : old->array->id) = NULL;
    if (old->kind == DO_SET)
      *id_slot(&is_set, old->cell->id) = old;
  }
  FOR_EACH(old, inside) {
    if (old->kind == DO_GET && !*id_slot(&is_set, old->cell->id) && cell_for(simplifier, old->cell))
      read_cell(simplifier, cell_for(simplifier, old->cell));
  }
  FOR_EACH(old, inside)
    forget_effects(simplifier, old);
}

// The low half of a long, with its sums taken in ints, where the bounds proofs can follow them.
static Value *low_half(Values *values, Value *value) {
  if (!is_operation(value, OP_ADD) && !is_operation(value, OP_SUBTRACT))
    return value_cast(values, SCALAR_INT, value);
  return value_binary(values, value->op, low_half(values, value->operands[0]),
                      low_half(values, value->operands[1]));
}

static void simplify_loop(Simplifier *simplifier, const Instruction *old) {
  Value *count = rebuild(simplifier, old->value);
  if (count && count->type == SCALAR_LONG &&
      range_contains(range_of_type(SCALAR_INT), count->range))
    count = low_half(simplifier->values, count);
  if ((count && count->range.high <= 0) || try_unrolling(simplifier, old, count))
    return;
  prepare_loop(simplifier, old);
  int mark = simplifier->knowledge.trail.count;
  Value *index;
  Builder outside = enter_loop(&simplifier->builder, old->kind, count, &index);
  Instruction *loop = last_instruction(outside.block);
  if (old->kind == DO_LOOP) {
    loop->slides = old->slides;
    loop->stays_rolled = old->stays_rolled;
  } else {
    loop->array = old->array ? array_for(simplifier, old->array) : NULL;
    FOR_EACH(array, old->shared) {
      if (array_for(simplifier, array))
        APPEND(simplifier->module->arena, loop->shared, array_for(simplifier, array));
    }
  }
  if (count && count->type == SCALAR_INT) // so views of this size are not empty
    learn_checked(&simplifier->knowledge,
                  value_inside(simplifier->values, value_int(simplifier->values, 0), count));
  // An index that was a long may have been given a count that fits an int.
  map_index(simplifier, old->result, value_cast(simplifier->values, old->result->type, index));
  simplifier->forall_depth += old->kind == DO_FORALL;
  simplify_block(simplifier, &old->body);
  simplifier->forall_depth -= old->kind == DO_FORALL;
  simplifier->builder = outside;
  go_back(&simplifier->knowledge, mark);
}

static void simplify_instruction(Simplifier *simplifier, const Instruction *old) {
  simplifier->steps++;
  simplifier->builder.location = old->location;
  simplifier->builder.filter = old->filter;
  switch (old->kind) {
  case DO_DECLARE:
    simplify_declaration(simplifier, old);
    break;
  case DO_GET:
    map_value(simplifier, old->result, read_cell(simplifier, cell_for(simplifier, old->cell)));
    break;
  case DO_SET:
    write_cell(simplifier, cell_for(simplifier, old->cell), rebuild(simplifier, old->value));
    break;
  case DO_BIND:
    (old->result->kind == VALUE_INDEX ? map_index : map_value)(simplifier, old->result,
                                                               rebuild(simplifier, old->value));
    break;
  case DO_LOAD:
    map_value(simplifier, old->result, simplify_load(simplifier, old));
    break;
  case DO_CREATE:
  case DO_COPY:
  case DO_STORE:
  case DO_REDUCE:
    simplify_write(simplifier, old);
    break;
  case DO_CHECK:
    simplify_check(simplifier, old);
    break;
  case DO_IF:
    simplify_if(simplifier, old);
    break;
  case DO_LOOP:
  case DO_FORALL:
    simplify_loop(simplifier, old);
    break;
  case DO_CALL:
    simplify_call(simplifier, old);
    break;
  case DO_PRINT:
  case DO_EXIT:
  case DO_LAUNCH: {
    Instruction copy = *old;
    copy.value = rebuild(simplifier, old->value);
    if (old->kind != DO_EXIT || !is_integer_constant(copy.value, 0))
      build(&simplifier->builder, copy);
    break;
  }
  }
}

static void simplify_block(Simplifier *simplifier, const Block *block) {
  FOR_EACH(old, *block)
    simplify_instruction(simplifier, old);
}

void simplify(Module *module, Routine *routine) {
  Arena *arena = arena_create();
  Block old = routine->body;
  routine->body = (Block){0};
  Simplifier simplifier = {.module = module,
                           .routine = routine,
                           .arena = arena,
                           .values = &module->values,
                           .builder = {.module = module, .block = &routine->body},
                           .knowledge = knowledge_create(arena, routine->kind == ROUTINE_HELPER),
                           .rebuilt = {.arena = arena},
                           .copies = {.arena = arena}};
  simplify_block(&simplifier, &old);
  arena_destroy(arena);
}
