// A stage of `start; for (offsets) step; finish` becomes three: one that starts, one that the host
// launches for each offset, and one that finishes. Each has all of `start`, and keeps what it
// needs.
#include "codegen/opt/searches.h"

#include "codegen/analysis/accumulator.h"
#include "codegen/analysis/window.h"
#include "codegen/opt/new_stage.h"

enum {
  MAX_CHAIN = 3,
  MAX_CARRIED = 8,
  FEWEST_TAPS = 25,   // of a window that repays a pass over memory for each offset
  TAPS_PER_CARRY = 6, // and it must be this much larger for each cell that is carried
  ASSUMED_SIDE = 7
};

typedef struct Search {
  Module *module;
  ImageStage *stage;
  int position;                  // in the inner forall
  Instruction *chain[MAX_CHAIN]; // each loop is all of the one before
  int length;
  CellList cells;
  Access images[MAX_CARRIED];
} Search;

// ---- Finding searches ----

// Whether the instructions can run again, or in another stage, to the same effect.
static bool only_reads(const Search *search, const Block *block, bool may_loop) {
  Block inside = flatten(search->module->arena, block);
  FOR_EACH(instruction, inside) {
    if ((instruction->access &&
         (instruction->kind != DO_LOAD || !is_input(search->stage, instruction->access->array))) ||
        (instruction->kind == DO_LOOP && !may_loop))
      return false;
  }
  return true;
}

static bool is_same_for_all(const Search *search, const Instruction *loop) {
  if (loop->kind != DO_LOOP || !loop->value || loop->value->depth >= search->stage->depth)
    return false;
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_EXIT)
      return false;
  }
  return true;
}

// The iterations of a loop and of those in it that slide along an axis; 0 if it is no window.
static int64_t count_taps(const Search *search, const Instruction *nest) {
  Module *module = search->module;
  if (nest->kind != DO_LOOP)
    return 0;
  CellList cells = carried_cells(module->arena, nest);
  FOR_EACH(cell, cells) {
    Operator op;
    if (is_float(cell->type) || !is_accumulator(module->arena, nest, cell, &op))
      return 0;
  }
  int64_t taps = 1;
  Block inside = flatten(module->arena, &(Block){(Instruction **)&nest, 1, 1});
  FOR_EACH(loop, inside) {
    for (int axis = 0; loop->kind == DO_LOOP && axis < AXIS_COUNT && taps < INT32_MAX; axis++) {
      int stride = window_stride(module->arena, &module->values, nest, loop,
                                 search->stage->foralls[axis]->result, search->stage->depth);
      if (stride == 1 || stride == -1)
        taps *= is_constant(loop->value) ? (int32_t)loop->value->range.low : ASSUMED_SIDE;
    }
  }
  return cells.count ? taps : 0;
}

static bool find_search(Search *search, Instruction *loop) {
  while (search->length < MAX_CHAIN && is_same_for_all(search, loop)) {
    search->chain[search->length++] = loop;
    if (loop->body.count != 1)
      break;
    loop = loop->body.items[0];
  }
  if (!search->length)
    return false;
  search->cells = carried_cells(search->module->arena, search->chain[0]);
  int64_t taps = 0;
  FOR_EACH(nest, search->chain[search->length - 1]->body)
    taps += count_taps(search, nest);
  const Block *body = &search->stage->foralls[COLUMNS]->body;
  Block rows = search->stage->foralls[ROWS]->body;
  rows.count--;
  return taps >= FEWEST_TAPS && taps >= (int64_t)TAPS_PER_CARRY * search->cells.count &&
         search->cells.count <= MAX_CARRIED && only_reads(search, &rows, false) &&
         only_reads(search, &(Block){body->items, search->position, search->position}, false) &&
         only_reads(search, &search->chain[0]->body, true);
}

// ---- Rewriting them ----

static void append(Builder *builder, const Block *block, int count) {
  for (int i = 0; i < count; i++)
    APPEND(builder->module->arena, *builder->block, block->items[i]);
}

static void bind(Builder *builder, Value *index, Value *value) {
  build(builder, (Instruction){.kind = DO_BIND, .result = index, .value = value});
}

// Moves the builder into a new stage, and repeats there all that comes before the search.
static Builder enter_start(Builder *builder, const Search *search, Value *at[AXIS_COUNT]) {
  Instruction *const *foralls = search->stage->foralls;
  Builder outside = enter_image(builder, search->images[0].sizes, at);
  bind(builder, foralls[ROWS]->result, at[ROWS]);
  append(builder, &foralls[ROWS]->body, foralls[ROWS]->body.count - 1);
  bind(builder, foralls[COLUMNS]->result, at[COLUMNS]);
  append(builder, &foralls[COLUMNS]->body, search->position);
  return outside;
}

static void move_cells(Builder *builder, const Search *search, Value *const *at, bool stores) {
  FOR_EACH(cell, search->cells) {
    Access pixel = channel_at(&builder->module->values, search->images[cell_at], at, 0);
    if (stores)
      build_access(builder, DO_STORE, &pixel, build_get(builder, cell));
    else
      build_set(builder, cell, build_load(builder, &pixel, cell->type));
  }
}

static void build_steps(Builder builder, const Search *search) {
  Value *offsets[MAX_CHAIN] = {0};
  for (int i = 0; i < search->length; i++) {
    Builder outside = enter_loop(&builder, DO_LOOP, search->chain[i]->value, &offsets[i]);
    last_instruction(outside.block)->stays_rolled = true;
  }
  Value *at[AXIS_COUNT];
  enter_start(&builder, search, at);
  move_cells(&builder, search, at, false);
  for (int i = 0; i < search->length; i++)
    bind(&builder, search->chain[i]->result, offsets[i]);
  const Block *step = &search->chain[search->length - 1]->body;
  append(&builder, step, step->count);
  move_cells(&builder, search, at, true);
}

static void hoist(Builder *ahead, Search *search) {
  ImageStage *stage = search->stage;
  Value *sizes[AXIS_COUNT];
  Value *own[AXIS_COUNT];
  for (int axis = 0; axis < AXIS_COUNT; axis++) {
    sizes[axis] = checked_count(ahead, stage->foralls[axis]->value);
    own[axis] = stage->foralls[axis]->result;
  }
  FOR_EACH(cell, search->cells) {
    search->images[cell_at] = declare_image(ahead, cell->name, cell->type, 1, sizes);
    search->images[cell_at].array->range = cell->range;
  }
  Builder start = *ahead;
  Value *at[AXIS_COUNT];
  enter_start(&start, search, at);
  move_cells(&start, search, at, true);
  build_steps(*ahead, search);

  Instruction around = {.kind = DO_IF, .value = value_boolean(&ahead->module->values, true)};
  Instruction **place = &stage->foralls[COLUMNS]->body.items[search->position];
  *place = arena_copy(ahead->module->arena, &around, sizeof around);
  Builder finish = {ahead->module, &(*place)->body, stage->depth + 1, ahead->location,
                    ahead->filter};
  move_cells(&finish, search, own, false);
}

static bool hoist_in_stage(Builder *ahead, ImageStage *stage) {
  FOR_EACH(loop, stage->foralls[COLUMNS]->body) {
    Search search = {.module = ahead->module, .stage = stage, .position = loop_at};
    if (find_search(&search, loop) && search.cells.count > 0) {
      hoist(ahead, &search);
      return true;
    }
  }
  return false;
}

bool hoist_searches(Module *module, Routine *routine) {
  return rewrite_image_stage(module, routine, hoist_in_stage);
}
