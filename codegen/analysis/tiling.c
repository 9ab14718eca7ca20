#include "codegen/analysis/tiling.h"

#include "codegen/analysis/usage.h"

enum {
  MAX_WINDOW_BYTES = 128 * 1024,
  MAX_SHUFFLED_BYTES = 16, // firings this close together are cheaper to shuffle where they lie
  FEWEST_READS = 12        // of each item, for aligned loads to repay a transposition
};

typedef struct Tiler {
  Module *module;
  const Value *firing;
  Usages usages;
  Tiling tiling;
  bool has_failed, pays;
  double reads; // of the input, in one firing
} Tiler;

const Tile *tile_of(const Tiling *tiling, const Array *array) {
  for (int i = 0; tiling && i < tiling->tiles.count; i++)
    if (tiling->tiles.items[i].tape == array)
      return &tiling->tiles.items[i];
  return NULL;
}

static bool is_advance(const Tiler *tiler, const Value *value, int rate) {
  if (rate == 1)
    return value == tiler->firing;
  return is_operation(value, OP_MULTIPLY) && value->operands[0] == tiler->firing &&
         is_integer_constant(value->operands[1], rate);
}

// Takes `start + firing * rate` out of a sum. Returns the rest, or NULL if that is no term of it.
static Value *within_firing(Tiler *tiler, Value *index, int rate, Value **start) {
  Values *values = &tiler->module->values;
  bool adds = is_operation(index, OP_ADD);
  for (int side = 0; adds && side < 2; side++) {
    Value *other = index->operands[1 - side];
    if (is_advance(tiler, index->operands[side], rate) && other->kind == VALUE_RESULT &&
        other->depth < tiler->firing->depth) {
      *start = other;
      return value_int(values, 0);
    }
  }
  int sides = adds ? 2 : is_operation(index, OP_SUBTRACT);
  for (int side = 0; side < sides; side++) {
    Value *rest = within_firing(tiler, index->operands[side], rate, start);
    if (rest)
      return value_binary(values, index->op, rest, index->operands[1 - side]);
  }
  return NULL;
}

static void retarget(Tiler *tiler, Instruction *instruction, double repeats) {
  Arena *arena = tiler->module->arena;
  Access *access = instruction->access = arena_copy(arena, instruction->access, sizeof(Access));
  const Array *tape = access->array;
  const Tile *known = tile_of(&tiler->tiling, tape);
  int bytes = known ? known->scalar_bytes : scalar_bytes(usage_of(&tiler->usages, tape));
  Tile tile = {tape, NULL, constant_bytes(access, 1), bytes, instruction->kind != DO_LOAD};
  access->indices[0] = within_firing(tiler, access->indices[0], tape->firing_items, &tile.start);
  tiler->has_failed |=
      !access->indices[0] || !bytes || tile.item_bytes <= 0 ||
      tile.item_bytes * tape->window_items > MAX_WINDOW_BYTES ||
      (known && (known->start != tile.start || known->is_output != tile.is_output));
  if (tiler->has_failed)
    return;
  if (!known)
    APPEND(arena, tiler->tiling.tiles, tile);
  int64_t stride = tile.item_bytes * tape->firing_items;
  tiler->reads += tile.is_output ? 0 : repeats;
  tiler->pays |= stride > MAX_SHUFFLED_BYTES || (stride > bytes && repeats > 1) ||
                 (bytes == 4 && tiler->reads * bytes >= FEWEST_READS * (double)stride);
}

static Block copy_block(Tiler *tiler, const Block *block, double repeats) {
  Arena *arena = tiler->module->arena;
  Block copy = {0};
  FOR_EACH(original, *block) {
    Instruction *instruction = arena_copy(arena, original, sizeof *original);
    double count = 1;
    if (original->kind == DO_LOOP)
      count = original->value ? (double)original->value->range.high : FEWEST_READS;
    instruction->body = copy_block(tiler, &original->body, repeats * count);
    instruction->otherwise = copy_block(tiler, &original->otherwise, repeats);
    tiler->has_failed |= original->kind == DO_FORALL;
    const Array *array = original->access ? original->access->array : NULL;
    if (array && array->firing_items > 0)
      retarget(tiler, instruction, repeats);
    APPEND(arena, copy, instruction);
  }
  return copy;
}

const Tiling *find_tiling(Module *module, const Instruction *stage) {
  if (stage->result->depth != 1) // the forall over firings became a loop, and this one is in it
    return NULL;
  Tiler tiler = {.module = module, .firing = stage->result};
  tiler.tiling.forall = arena_copy(module->arena, stage, sizeof *stage);
  tiler.usages = find_usages(module->arena, &stage->body);
  tiler.tiling.forall->body = copy_block(&tiler, &stage->body, 1);
  if (tiler.has_failed || !tiler.pays)
    return NULL;
  return arena_copy(module->arena, &tiler.tiling, sizeof tiler.tiling);
}

bool is_sum_over_window(Arena *arena, const Instruction *loop) {
  IdTable is_declared = {.arena = arena};
  bool reads_tape = false;
  bool sums = false;
  Block inside = flatten(arena, &loop->body);
  FOR_EACH(instruction, inside) {
    InstructionKind kind = instruction->kind;
    if (kind == DO_LOOP || kind == DO_FORALL || (instruction->access && kind != DO_LOAD))
      return false;
    if (kind == DO_DECLARE && instruction->cell)
      *id_slot(&is_declared, instruction->cell->id) = instruction;
    reads_tape |= instruction->access && instruction->access->array->firing_items > 0;
    sums |= kind == DO_SET && is_float(instruction->cell->type) &&
            !*id_slot(&is_declared, instruction->cell->id);
  }
  return reads_tape && sums;
}
