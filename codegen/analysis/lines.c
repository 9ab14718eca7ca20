#include "codegen/analysis/lines.h"

#include "codegen/analysis/channels.h"
#include "codegen/analysis/divergence.h"
#include "codegen/analysis/filling.h"
#include "codegen/analysis/stage.h"

enum {
  MAX_ROWS_OF_ONE_ARRAY = 5,
  FEWEST_STEPS = 32 // of a loop that repays a transposition
};

typedef struct Finder {
  Module *module;
  Arena *arena;
  const Segment *segment;
  const Instruction *stage;
  Usages usages;          // of the stage itself
  Divergence *divergence; // of the copy, before it uses tiles
  Block loops;
  Lines lines;
} Finder;

static Block copy_block(Arena *arena, const Block *block) {
  Block copy = {0};
  FOR_EACH(original, *block) {
    Instruction *instruction = arena_copy(arena, original, sizeof *original);
    if (original->access)
      instruction->access = arena_copy(arena, original->access, sizeof(Access));
    if (original->kind == DO_FORALL)
      instruction->kind = DO_LOOP;
    instruction->body = copy_block(arena, &original->body);
    instruction->otherwise = copy_block(arena, &original->otherwise);
    APPEND(arena, copy, instruction);
  }
  return copy;
}

static Spread spread_in_interior(const Finder *finder, Value *value) {
  return spread_of(finder->divergence, in_interior(finder->divergence, value));
}

static bool shares_source(Arena *arena, const Value *count, const Value *size) {
  for (int i = 0; i < size->operand_count; i++)
    if (shares_source(arena, count, size->operands[i]))
      return true;
  return is_pinned(size) && depends_on(arena, count, size);
}

// Whether some loop takes the subscript through a good part of its size.
static bool is_walked(const Finder *finder, const Access *access, int axis) {
  const Value *size = access->sizes[axis];
  FOR_EACH(loop, finder->loops) {
    const Value *count = loop->value;
    if (!count || count->range.high < FEWEST_STEPS ||
        !depends_on(finder->arena, access->indices[axis], loop->result))
      continue;
    if (shares_source(finder->arena, count, size) ||
        (is_constant(size) && 2 * count->range.low >= size->range.low))
      return true;
  }
  return false;
}

// ---- Tiles ----

// Whether nothing but this segment uses the array's elements.
static bool is_dead_outside(const Finder *finder, const Array *array) {
  if (array->home != HOME_LOCAL)
    return false;
  FOR_EACH(routine, finder->module->routines) {
    Usages usages = find_usages(finder->arena, &routine->body);
    const Usage *usage = usage_of(&usages, array);
    if (!usage)
      continue;
    FOR_EACH(mention, usage->mentions) {
      const Instruction *user = mention.instruction;
      if (user->kind != DO_CREATE && (user->kind != DO_LAUNCH || user->segment != finder->segment))
        return false;
    }
    return true;
  }
  return false;
}

int row_axis(const Access *access) {
  const Value *plane = access->indices[0];
  return access->array->rank > 2 && is_constant(plane) && plane->range.low >= 0 &&
         plane->range.low < access->sizes[0]->range.low;
}

// Whether two accesses agree in the subscripts from `first` to `last`.
static bool agree(const Access *left, const Access *right, int first, int last) {
  for (int i = first; i <= last; i++)
    if (unchecked(left->indices[i]) != unchecked(right->indices[i]))
      return false;
  return true;
}

// Moves to a new tile the accesses that agree with `tile.start` from subscript `first` to `last`.
static void add_tile(Finder *finder, const Usage *usage, int first, int last, LineTile tile) {
  Values *values = &finder->module->values;
  Array pattern = *usage->array;
  pattern.home = HOME_EXTERNAL;
  pattern.element_bytes /= finder->lines.channels;
  Array *array = new_array(finder->module, pattern);
  FOR_EACH(mention, usage->mentions) {
    Access *access = mention.instruction->access;
    if (access->array != usage->array || !agree(access, &tile.start, first, last))
      continue;
    access->array = array;
    for (int i = first; i <= last; i++) {
      access->indices[i] = value_int(values, 0);
      access->sizes[i] = value_int(values, 1);
    }
    tile.shape = *access;
  }
  tile.scalar_bytes = scalar_bytes(usage);
  APPEND(finder->arena, finder->lines.tiles, tile);
}

static bool can_transpose(const Finder *finder, const Access *access, int axis) {
  Value *row = access->indices[axis];
  return row->depth == finder->stage->result->depth &&
         is_predictable(finder->arena, row, row->depth) &&
         spread_in_interior(finder, row).variation == AFFINE && is_walked(finder, access, axis + 1);
}

// A whole row is written back, so no other iteration may have a claim to any of it.
static void tile_rows(Finder *finder, const Usage *usage, bool is_filled) {
  int axis = row_axis(usage->mentions.items[0].instruction->access);
  ValueList rows = {0};
  FOR_EACH(mention, usage->mentions) {
    const Access *access = mention.instruction->access;
    Value *row = unchecked(access->indices[axis]);
    if (row_axis(access) != axis)
      return;
    if (!list_has_value(&rows, row))
      APPEND(finder->arena, rows, row);
  }
  bool is_written = !only_loads(usage);
  if (rows.count > (is_written ? 1 : MAX_ROWS_OF_ONE_ARRAY))
    return;
  FOR_EACH(mention, usage->mentions) {
    const Access *access = mention.instruction->access;
    if (access->array != usage->array || !can_transpose(finder, access, axis))
      continue;
    Value *row = unchecked(access->indices[axis]);
    LineTile tile = {.start = *access, .is_read = !is_filled, .is_written = is_written};
    tile.start.index_count = axis + 1;
    tile.start.offset = NULL;
    tile.row = value_edge(&finder->module->values, EDGE_FAULT, row, access->sizes[axis]);
    tile.step = spread_in_interior(finder, row).stride;
    add_tile(finder, usage, 0, axis, tile);
  }
}

static void find_tiles(Finder *finder, const Usage *usage) {
  if (usage->array->rank < 2 || !scalar_bytes(usage) || usage->counts[DO_REDUCE])
    return;
  int axis = filled_axis(finder->arena, finder->stage, usage_of(&finder->usages, usage->array));
  const Access *first = usage->mentions.items[0].instruction->access;
  bool is_whole = finder->lines.channels == 1 || (axis == 1 && usage->array->rank == 2);
  if (axis >= 0 && is_whole && is_dead_outside(finder, usage->array))
    add_tile(finder, usage, axis, axis, (LineTile){.start = *first});
  else if (finder->lines.channels == 1)
    tile_rows(finder, usage, axis == 0);
}

// ---- The stage ----

typedef struct Census {
  bool has_columns, has_scattered, has_reductions;
} Census;

// Counts what the loops do to the arrays that stay where they are.
static Census take_census(Finder *finder, const Usages *usages) {
  Census census = {0};
  int depth = finder->stage->result->depth;
  FOR_EACH(usage, usages->all)
    FOR_EACH(mention, usage->mentions) {
      const Instruction *instruction = mention.instruction;
      Access access = access_in_interior(finder->divergence, instruction->access);
      census.has_reductions |= instruction->kind == DO_REDUCE;
      if (access.array != usage->array)
        continue;
      bool is_in_loop = false;
      for (int i = 0; i < access.index_count; i++)
        is_in_loop |= access.indices[i]->depth > depth;
      Variation variation = address_spread(finder->divergence, &access).variation;
      census.has_scattered |= is_in_loop && variation == DIVERGENT;
      census.has_columns |= is_in_loop && variation == AFFINE && access.index_count > 1 &&
                            is_walked(finder, instruction->access, row_axis(&access));
    }
  return census;
}

// Whether a serial loop is about as long as a forall beside it, and so would take most of the time.
static bool has_long_loop(Arena *arena, const Block *body) {
  bool is_found = false;
  FOR_EACH(loop, *body) {
    if (loop->kind != DO_LOOP)
      continue;
    if (contains_kind(&loop->body, DO_FORALL))
      return false;
    FOR_EACH(forall, *body)
      is_found |= forall->kind == DO_FORALL && loop->value &&
                  shares_source(arena, loop->value, forall->value);
  }
  return is_found;
}

static bool is_eligible(const Finder *finder) {
  if (finder->segment->stages.count > 1)
    return false;
  FOR_EACH(use, finder->segment->arrays) {
    if (use.shape->array->firing_items > 0)
      return false;
  }
  const Block *body = &finder->stage->body;
  const Instruction *inner = inner_forall(finder->stage);
  if (!contains_kind(body, DO_FORALL))
    return true;
  if (finder->stage->value->range.high < FEWEST_STEPS)
    return false;
  return inner ? !contains_kind(&inner->body, DO_FORALL) : has_long_loop(finder->arena, body);
}

const Lines *find_lines(Module *module, const Segment *segment, const Instruction *stage) {
  Arena *arena = module->arena;
  Finder finder = {.module = module, .arena = arena, .segment = segment, .stage = stage};
  if (!is_eligible(&finder))
    return NULL;
  Instruction *forall = finder.lines.forall = arena_copy(arena, stage, sizeof *stage);
  Channels channels = find_channels(arena, &module->values, stage);
  finder.lines.channels = channels.count;
  finder.usages = find_usages(arena, &stage->body);
  forall->body = copy_block(arena, &channels.forall->body);
  Block inside = flatten(arena, &forall->body);
  FOR_EACH(instruction, inside) {
    if (instruction->kind == DO_LOOP)
      APPEND(arena, finder.loops, instruction);
  }
  finder.divergence = analyse_divergence(arena, &module->values, forall, NULL, NULL);
  Usages usages = outer_usages(arena, forall);
  FOR_EACH(usage, usages.all)
    find_tiles(&finder, usage);

  Census census = take_census(&finder, &usages);
  bool has_tiles = finder.lines.tiles.count > 0;
  // A nest has its lanes across the inner forall, unless that runs against the grain of an array.
  bool pays = has_tiles || census.has_columns;
  if (contains_kind(&stage->body, DO_FORALL))
    pays = has_tiles && !census.has_scattered && (census.has_columns || !inner_forall(stage));
  if (!pays || census.has_reductions)
    return NULL;
  // Each declaration names its row, so that the interior is where that row exists.
  Block body = {0};
  Builder builder = {.module = module, .block = &body};
  FOR_EACH(tile, finder.lines.tiles)
    build(&builder,
          (Instruction){.kind = DO_DECLARE, .array = tile.shape.array, .value = tile.row});
  FOR_EACH(instruction, forall->body)
    APPEND(arena, body, instruction);
  forall->body = body;
  finder.lines.walks_columns = census.has_columns;
  return arena_copy(arena, &finder.lines, sizeof finder.lines);
}
