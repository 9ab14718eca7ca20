// Each channel's stores are sliced out, and the slices are compared.
#include "codegen/analysis/channels.h"

#include "codegen/analysis/divergence.h"
#include "codegen/analysis/slice.h"
#include "codegen/analysis/stage.h"

typedef struct Comparison {
  Arena *arena;
  const Value *index; // the forall's
  bool walks_lines;   // it may choose a pixel by any subscript
  int count, channel; // the first channel is compared with `channel`
  ValueTable loads;   // the instruction that gives each loaded value
  ValueTable twins;   // of the first channel's values
  IdTable twin_cells, is_written, planes;
} Comparison;

int channel_count(const Array *array) {
  return array->scalar == SCALAR_COUNT ? 1
                                       : array->element_bytes / scalar_info[array->scalar].bytes;
}

static bool is_of_pixel(const Comparison *comparison, const Access *access) {
  for (int i = comparison->walks_lines ? 0 : access->index_count - 1; i < access->index_count; i++)
    if (depends_on(comparison->arena, access->indices[i], comparison->index))
      return true;
  return false;
}

static bool is_plane(const Comparison *comparison, const Array *array) {
  return comparison->walks_lines && array->plane_count;
}

static int channels_in(const Comparison *comparison, const Array *array) {
  return is_plane(comparison, array) ? array->plane_count : channel_count(array);
}

static int channel_of(const Comparison *comparison, const Access *access) {
  if (is_plane(comparison, access->array))
    return access->array->plane;
  if (!is_constant(access->offset) || access->array->scalar == SCALAR_COUNT)
    return -1;
  return (int)access->offset->range.low / scalar_info[access->array->scalar].bytes;
}

static bool are_twins(Comparison *comparison, const Value *first, Value *other);

// Each plane has one partner in each channel, which no other plane has.
static bool pair_planes(Comparison *comparison, Array *first, Array *other) {
  Planes **planes = (Planes **)id_slot(&comparison->planes, first->id);
  Planes **others = (Planes **)id_slot(&comparison->planes, other->id);
  if (!*planes)
    *planes = arena_copy(comparison->arena, &(Planes){{first}}, sizeof(Planes));
  if (!*others && !(*planes)->of[comparison->channel]) {
    *others = *planes;
    (*planes)->of[comparison->channel] = other;
  }
  return (*planes)->of[comparison->channel] == other && first->scalar == other->scalar;
}

static bool are_twin_accesses(Comparison *comparison, const Access *first, const Access *other) {
  bool are_planes = is_plane(comparison, first->array) && is_of_pixel(comparison, first);
  if (are_planes ? !pair_planes(comparison, first->array, other->array)
                 : first->array != other->array)
    return false;
  for (int i = 0; i < first->index_count; i++)
    if (!are_twins(comparison, first->indices[i], other->indices[i]))
      return false;
  if (!is_of_pixel(comparison, first))
    return are_twins(comparison, first->offset, other->offset);
  return channels_in(comparison, first->array) == comparison->count &&
         channel_of(comparison, first) == 0 && channel_of(comparison, other) == comparison->channel;
}

static bool are_twins(Comparison *comparison, const Value *first, Value *other) {
  if (!first || !other || is_constant(first) || first->depth < comparison->index->depth)
    return first == other;
  const Value *known = table_get(&comparison->twins, first);
  if (known)
    return known == other;
  const Instruction *load = table_get(&comparison->loads, first);
  const Instruction *other_load = table_get(&comparison->loads, other);
  bool match = load ? other_load && are_twin_accesses(comparison, load->access, other_load->access)
                    : !is_pinned(first) && first->kind == other->kind && first->op == other->op &&
                          first->edge == other->edge && first->type == other->type;
  for (int i = 0; match && i < first->operand_count; i++)
    match = are_twins(comparison, first->operands[i], other->operands[i]);
  if (match)
    table_set(&comparison->twins, first, other);
  return match;
}

// Loads from what the forall leaves alone may come in any order. They are compared where used.
static const Instruction *next_ordered(Comparison *comparison, const Block *block, int *at) {
  while (*at < block->count) {
    const Instruction *instruction = block->items[(*at)++];
    if (instruction->kind != DO_LOAD || !table_get(&comparison->loads, instruction->result))
      return instruction;
  }
  return NULL;
}

static bool are_twin_blocks(Comparison *comparison, const Block *first, const Block *other);

static bool are_twin_instructions(Comparison *comparison, const Instruction *first,
                                  const Instruction *other) {
  if (first->kind != other->kind || !are_twins(comparison, first->value, other->value) ||
      (first->access && !are_twin_accesses(comparison, first->access, other->access)))
    return false;
  if (first->cell) {
    void **twin = id_slot(&comparison->twin_cells, first->cell->id);
    if (first->kind == DO_DECLARE && first->cell->type == other->cell->type)
      *twin = other->cell;
    if (*twin != other->cell)
      return false;
  }
  if (first->result) {
    // The first channel's code runs for all, so what it assumes must hold for all.
    if (first->result->range.low > other->result->range.low ||
        first->result->range.high < other->result->range.high)
      return false;
    table_set(&comparison->twins, first->result, other->result);
  }
  return are_twin_blocks(comparison, &first->body, &other->body) &&
         are_twin_blocks(comparison, &first->otherwise, &other->otherwise);
}

static bool are_twin_blocks(Comparison *comparison, const Block *first, const Block *other) {
  for (int first_at = 0, other_at = 0;;) {
    const Instruction *left = next_ordered(comparison, first, &first_at);
    const Instruction *right = next_ordered(comparison, other, &other_at);
    if (!left || !right)
      return left == right;
    if (!are_twin_instructions(comparison, left, right))
      return false;
  }
}

// Finds the channels of what the forall stores, and notes its loads.
static bool survey(Comparison *comparison, const Block *inside) {
  FOR_EACH(instruction, *inside) {
    InstructionKind kind = instruction->kind;
    if (kind == DO_FORALL || kind == DO_REDUCE || (kind == DO_DECLARE && instruction->array))
      return false;
    if (kind != DO_STORE)
      continue;
    const Access *access = instruction->access;
    if (!is_of_pixel(comparison, access) || channel_of(comparison, access) < 0 ||
        (comparison->count && comparison->count != channels_in(comparison, access->array)))
      return false;
    comparison->count = channels_in(comparison, access->array);
    *id_slot(&comparison->is_written, access->array->id) = comparison;
  }
  FOR_EACH(instruction, *inside) {
    if (instruction->kind != DO_LOAD)
      continue;
    if (!*id_slot(&comparison->is_written, instruction->access->array->id))
      table_set(&comparison->loads, instruction->result, instruction);
    else if (!is_of_pixel(comparison, instruction->access))
      return false;
  }
  return comparison->count > 1 && comparison->count <= MAX_LANES;
}

// Every channel has all the checks, so none may depend on a channel.
static Block channel_slice(const Comparison *comparison, const Block *body, const Block *inside) {
  Arena *arena = comparison->arena;
  Block roots = {0};
  FOR_EACH(instruction, *inside) {
    if (instruction->kind == DO_CHECK ||
        (instruction->kind == DO_STORE &&
         channel_of(comparison, instruction->access) == comparison->channel))
      APPEND(arena, roots, instruction);
  }
  return slice(arena, body, &roots);
}

static bool has_only_neighbours(const Comparison *comparison, Values *values,
                                const Instruction *forall) {
  Arena *arena = comparison->arena;
  Divergence *divergence = analyse_divergence(arena, values, forall, NULL, NULL);
  Block inside = flatten(arena, &forall->body);
  FOR_EACH(instruction, inside) {
    const Access *access = instruction->access;
    const Value *column = NULL;
    if (access && is_of_pixel(comparison, access)) {
      Access inner = access_in_interior(divergence, access);
      if (address_spread(divergence, &inner).stride != access->array->element_bytes)
        return false;
      column = access->indices[access->index_count - 1];
    }
    ValueList operands = operands_of(arena, instruction);
    FOR_EACH(operand, operands) {
      bool is_column = column && operand_at == access->index_count - 1;
      if (!is_column && depends_on(arena, in_interior(divergence, operand), forall->result))
        return false;
    }
  }
  return true;
}

// Returns a copy of the forall that does only the first channel, if all are alike; else NULL.
static Instruction *first_of_twins(Comparison *comparison, const Instruction *forall) {
  Arena *arena = comparison->arena;
  comparison->index = forall->result;
  comparison->loads.arena = comparison->is_written.arena = comparison->planes.arena = arena;
  Block inside = flatten(arena, &forall->body);
  if (!survey(comparison, &inside))
    return NULL;
  Instruction *first = arena_copy(arena, forall, sizeof *forall);
  first->body = channel_slice(comparison, &forall->body, &inside);
  for (comparison->channel = 1; comparison->channel < comparison->count; comparison->channel++) {
    Block other = channel_slice(comparison, &forall->body, &inside);
    comparison->twins = (ValueTable){.arena = arena};
    comparison->twin_cells = (IdTable){.arena = arena};
    table_set(&comparison->twins, forall->result, forall->result);
    if (!are_twin_blocks(comparison, &first->body, &other))
      return NULL;
  }
  return first;
}

Channels find_channels(Arena *arena, Values *values, const Instruction *forall) {
  Comparison comparison = {.arena = arena};
  Instruction *first = first_of_twins(&comparison, forall);
  return first && has_only_neighbours(&comparison, values, first)
             ? (Channels){comparison.count, first}
             : (Channels){1, forall};
}

Channels find_channels_of_lines(Arena *arena, const Instruction *stage, PlanesList *images) {
  Channels none = {1, stage};
  Comparison comparison = {.arena = arena, .walks_lines = true};
  Instruction *first =
      contains_kind(&stage->body, DO_LOOP) ? first_of_twins(&comparison, stage) : NULL;
  if (!first)
    return none;
  Usages usages = find_usages(arena, &first->body);
  FOR_EACH(usage, usages.all) {
    int pixels = 0;
    FOR_EACH(mention, usage->mentions)
      pixels += is_of_pixel(&comparison, mention.instruction->access);
    if (pixels && pixels < usage->mentions.count)
      return none;
    const Planes *planes = *id_slot(&comparison.planes, usage->array->id);
    if (pixels)
      APPEND(arena, *images, planes ? *planes : (Planes){{usage->array}});
  }
  return (Channels){comparison.count, first};
}
