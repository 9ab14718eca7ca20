// Sums, minima and maxima of integers over windows. One step serves every case: a new stage takes
// groups of a loop's iterations at each position, and the loop takes the groups' results.
//
//   Groups of one     separate a square into columns and rows, or compute a costly term once.
//   Groups of four    shorten a long loop, and may be grouped again.
//   One whole group   gives a sum down the columns a stage of its own, which the CPU slides.
#include "codegen/analysis/accumulator.h"
#include "codegen/analysis/window.h"
#include "codegen/ir/range.h"
#include "codegen/opt/new_stage.h"
#include "codegen/opt/passes.h"

#include <stdlib.h>

enum {
  GROUP = 4,
  FEWEST_GROUPED = 10, // iterations
  WIDEST_GROUPED = 16, // stride of a loop whose count is unknown, so three levels at most
  FEWEST_SLID = 8,
  PLAIN_COST = 3, // of an accumulator's iteration: less is not worth a line buffer
  SLID_COST = 6,  // the same where it is done only twice
  MAX_CHAIN = 4
};

typedef struct Window {
  Module *module;
  ImageStage *stage;
  int position; // of the nest, in the inner forall
  // Loops from the nest inwards, each all of the work of the one before. The last is the window.
  Instruction *chain[MAX_CHAIN];
  int length;
  int axis, stride;
  CellList cells;
  LIST(Operator) ops;
} Window;

static Instruction *window_loop(const Window *window) {
  return window->chain[window->length - 1];
}

// ---- Finding windows ----

static bool only_accumulates(Window *window, const Instruction *nest) {
  Arena *arena = window->module->arena;
  Block inside = flatten(arena, &nest->body);
  FOR_EACH(instruction, inside) {
    if (instruction->access &&
        (instruction->kind != DO_LOAD || !is_input(window->stage, instruction->access->array)))
      return false;
  }
  window->cells = carried_cells(arena, nest);
  FOR_EACH(cell, window->cells) {
    Operator op;
    if (is_float(cell->type) || !is_accumulator(arena, nest, cell, &op))
      return false;
    APPEND(arena, window->ops, op);
  }
  return window->cells.count > 0;
}

static Instruction *only_inner_loop(const Instruction *loop) {
  Instruction *inner = NULL;
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_LOOP && !inner)
      inner = instruction;
    else if (instruction->kind != DO_LOAD && instruction->kind != DO_CHECK)
      return NULL;
  }
  return inner;
}

// Checks move with the work, so they must be made at the same positions as before.
static bool find_window(Window *window, Instruction *nest, int axis) {
  Module *module = window->module;
  window->axis = axis;
  window->length = 0;
  for (Instruction *loop = nest; loop && window->length < MAX_CHAIN; loop = only_inner_loop(loop)) {
    window->chain[window->length++] = loop;
    window->stride = window_stride(module->arena, &module->values, nest, loop,
                                   window->stage->foralls[axis]->result, window->stage->depth);
    if (window->stride)
      return abs(window->stride) == 1 || !contains_kind(&nest->body, DO_CHECK);
  }
  return false;
}

static bool costs_at_most(const Window *window, int cost) {
  const Instruction *loop = window_loop(window);
  FOR_EACH(instruction, loop->body) {
    if (instruction->body.count || instruction->otherwise.count)
      return false;
  }
  return window->length == 1 && own_cost(window->module->arena, &loop->body, loop->result->depth) <=
                                    cost * window->cells.count;
}

static bool can_slide(const Window *window) {
  FOR_EACH(op, window->ops) {
    if (op != OP_ADD)
      return false;
  }
  const Instruction *loop = window_loop(window);
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_DECLARE ||
        (instruction->kind == DO_CHECK && instruction->value->depth >= window->stage->depth))
      return false;
  }
  return window->axis == ROWS && window->stride == 1 && costs_at_most(window, SLID_COST) &&
         loop->value->range.high >= FEWEST_SLID;
}

// ---- Rewriting them ----

static Value *long_of(Values *values, Wide integer) {
  return value_integer(values, SCALAR_LONG, integer);
}

// Builds the nest with only `count` of the window's iterations, from `first` on. Both are ints.
static Instruction *build_nest(Builder *builder, const Window *window, Value *first, Value *count) {
  Arena *arena = builder->module->arena;
  Values *values = &builder->module->values;
  const Instruction *loop = window_loop(window);
  Block *block = builder->block;
  for (int i = 0; i + 1 < window->length; i++) {
    Instruction *outer = arena_copy(arena, window->chain[i], sizeof *outer);
    APPEND(arena, *block, outer);
    outer->body = (Block){0};
    block = &outer->body;
    FOR_EACH(instruction, window->chain[i]->body) {
      if (instruction->kind != DO_LOOP)
        APPEND(arena, *block, instruction);
    }
  }
  Builder inner = {builder->module, block, loop->result->depth - 1, loop->location, loop->filter};
  Value *index;
  enter_loop(&inner, DO_LOOP, count, &index);
  index = value_cast(values, loop->result->type, value_binary(values, OP_ADD, first, index));
  build(&inner, (Instruction){.kind = DO_BIND, .result = loop->result, .value = index});
  FOR_EACH(instruction, loop->body)
    APPEND(arena, *inner.block, instruction);
  return last_instruction(block);
}

// The simplifier knows cells by their ids, so the nest's instructions will use this one.
static void declare_accumulator(Builder *builder, const Cell *cell, Operator op) {
  Values *values = &builder->module->values;
  Cell *own = arena_copy(builder->module->arena, cell, sizeof *cell);
  if (op == OP_ADD)
    own->range = range_of_type(cell->type);
  build(builder, (Instruction){.kind = DO_DECLARE, .cell = own});
  if (op != OP_ADD)
    build_set(builder, own,
              value_integer(values, own->type, op == OP_MIN ? own->range.high : own->range.low));
}

// The accumulators of a pixel's channels share an image, so that they can stay interleaved.
static Access *declare_results(Builder *builder, const Window *window, Value *const *sizes) {
  Values *values = &builder->module->values;
  int count = window->cells.count;
  const Cell *first = window->cells.items[0];
  bool are_channels = count <= MAX_LANES;
  FOR_EACH(cell, window->cells)
    are_channels &= cell->type == first->type;
  Access *results = NEW_ARRAY(builder->module->arena, Access, count);
  FOR_EACH(cell, window->cells) {
    Access image = are_channels && cell_at ? results[0]
                                           : declare_image(builder, cell->name, cell->type,
                                                           are_channels ? count : 1, sizes);
    results[cell_at] = channel_at(values, image, sizes, are_channels ? cell_at : 0);
  }
  return results;
}

static Access result_at(Access result, Value *const *indices) {
  result.indices[ROWS] = indices[ROWS];
  result.indices[COLUMNS] = indices[COLUMNS];
  return result;
}

// The groups that the loop takes.
typedef struct Groups {
  Value *size, *count; // ints
  Value *step;         // along the axis, from one to the next
  Value *lowest;       // how far the lowest lies past the first; not above 0
  Access *results;     // for each accumulator
} Groups;

static void build_producer(Builder *builder, const Window *window, Groups *groups, bool slides) {
  Values *values = &builder->module->values;
  Value *zero = value_int(values, 0);
  Value *span =
      value_binary(values, OP_MULTIPLY, value_cast(values, SCALAR_LONG, groups->step),
                   value_binary(values, OP_SUBTRACT, value_cast(values, SCALAR_LONG, groups->count),
                                long_of(values, 1)));
  Value *is_needed = value_binary(values, OP_LESS, zero, groups->count);
  span = value_select(values, is_needed, span, long_of(values, 0));
  groups->lowest = window->stride < 0 ? value_cast(values, SCALAR_INT, span) : zero;
  Value *sizes[AXIS_COUNT];
  for (int axis = 0; axis < AXIS_COUNT; axis++)
    sizes[axis] =
        longer_axis(builder, window->stage, axis,
                    axis == window->axis ? value_unary(values, OP_ABS, span) : long_of(values, 0));
  sizes[COLUMNS] = value_select(values, is_needed, sizes[COLUMNS], zero);
  groups->results = declare_results(builder, window, sizes);

  Value *at[AXIS_COUNT];
  Builder outside = enter_image(builder, sizes, at);
  Value *pixel[AXIS_COUNT] = {at[ROWS], at[COLUMNS]};
  pixel[window->axis] = value_binary(values, OP_ADD, at[window->axis], groups->lowest);
  bind_pixel(builder, window->stage, pixel, !window->axis);
  FOR_EACH(cell, window->cells)
    declare_accumulator(builder, cell, window->ops.items[cell_at]);
  build_nest(builder, window, zero, groups->size)->slides = slides;
  FOR_EACH(cell, window->cells) {
    Access result = result_at(groups->results[cell_at], at);
    build_access(builder, DO_STORE, &result, build_get(builder, cell));
  }
  *builder = outside;
}

static void take_groups(Builder *builder, const Window *window, const Groups *groups) {
  Values *values = &builder->module->values;
  Value *number;
  Builder outside = enter_loop(builder, DO_LOOP, groups->count, &number);
  Value *at[AXIS_COUNT] = {window->stage->foralls[ROWS]->result,
                           window->stage->foralls[COLUMNS]->result};
  Value *moved = value_binary(values, OP_MULTIPLY, number, groups->step);
  at[window->axis] = value_binary(values, OP_ADD, at[window->axis],
                                  value_binary(values, OP_SUBTRACT, moved, groups->lowest));
  FOR_EACH(cell, window->cells) {
    Access result = result_at(groups->results[cell_at], at);
    Value *group = build_load(builder, &result, cell->type);
    build_set(builder, cell,
              value_binary(values, window->ops.items[cell_at], build_get(builder, cell), group));
  }
  *builder = outside;
}

// `size` is of a group, or 0 for the whole loop.
static void regroup(Builder *ahead, const Window *window, int size) {
  Values *values = &ahead->module->values;
  Instruction *loop = window_loop(window);
  Value *count = checked_count(ahead, loop->value);
  Groups groups = {value_int(values, size), count,
                   value_int(values, (int64_t)size * window->stride), NULL, NULL};
  Value *rest = value_int(values, 0);
  if (size == 0) {
    groups.size = count;
    groups.count = value_int(values, 1);
  } else if (size > 1) {
    Value *is_long = value_binary(values, OP_LESS_EQUAL, value_int(values, 2L * size), count);
    groups.count =
        value_select(values, is_long, value_binary(values, OP_DIVIDE, count, groups.size), rest);
    rest = value_select(values, is_long, value_binary(values, OP_REMAINDER, count, groups.size),
                        value_binary(values, OP_MIN, count, value_int(values, 2L * size - 1)));
  }
  build_producer(ahead, window, &groups, size == 0);

  Instruction around = {.kind = DO_IF, .value = value_boolean(values, true)};
  Instruction **place = &window->stage->foralls[COLUMNS]->body.items[window->position];
  *place = arena_copy(ahead->module->arena, &around, sizeof around);
  Builder builder = {ahead->module, &(*place)->body, window->stage->depth + 1, loop->location,
                     loop->filter};
  take_groups(&builder, window, &groups);
  if (size > 1)
    build_nest(&builder, window, value_binary(values, OP_MULTIPLY, groups.count, groups.size),
               rest);
}

static bool improve(Builder *ahead, const Window *window) {
  const Value *count = window_loop(window)->value;
  if (can_slide(window))
    regroup(ahead, window, 0);
  else if (!costs_at_most(window, PLAIN_COST) && count->range.high > 1)
    regroup(ahead, window, 1);
  else if (count->range.high >= FEWEST_GROUPED && abs(window->stride) <= WIDEST_GROUPED)
    regroup(ahead, window, GROUP);
  else
    return false;
  return true;
}

// Columns come first, so that the sums down them read the input and the line buffers are of one
// row.
static bool split_in_stage(Builder *ahead, ImageStage *stage) {
  FOR_EACH(nest, stage->foralls[COLUMNS]->body) {
    Window window = {.module = ahead->module, .stage = stage, .position = nest_at};
    if (nest->kind == DO_LOOP && !nest->slides && only_accumulates(&window, nest) &&
        (find_window(&window, nest, COLUMNS) || find_window(&window, nest, ROWS)) &&
        improve(ahead, &window))
      return true;
  }
  return false;
}

bool split_windows(Module *module, Routine *routine) {
  return rewrite_image_stage(module, routine, split_in_stage);
}
