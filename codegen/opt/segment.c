// Forming segments. A stage takes with it each producer that only it and its other producers read,
// a few rows at a time. The runtime then hands their rows over in line buffers on the CPU, and each
// device recomputes its own halo.
#include "codegen/analysis/producer.h"
#include "codegen/opt/passes.h"

#include <string.h>

typedef struct Former {
  Module *module;
  Arena *arena;
  Usages usages;
  IdTable is_internal;
} Former;

// Whether a range of the consumer's rows reads a range of about as many rows.
static bool reads_nearby_rows(Arena *arena, Mention load) {
  const Value *row = load.instruction->access->indices[0];
  const Value *index = load.stage->result;
  if ((row->kind == VALUE_EDGE && row->edge == EDGE_WRAPPED) || !depends_on(arena, row, index) ||
      !is_predictable(arena, row, index->depth))
    return false;
  return load.forall != load.stage && !depends_on(arena, row, load.forall->result);
}

static bool joins(Former *former, const Block *block, int position, int root, const Block *stages,
                  Producer *producer) {
  if (stages->count == MAX_STAGES ||
      !find_producer(former->arena, &former->usages, block, position, producer) ||
      producer->dimensions < 2)
    return false;
  FOR_EACH(load, producer->loads) {
    if (position_in_block(stages, load.stage) < 0 || !reads_nearby_rows(former->arena, load))
      return false;
  }
  return can_postpone(former->arena, producer, block, root);
}

static void add_arrays(Former *former, Segment *segment, int number) {
  Instruction *stage = segment->stages.items[number];
  Usages usages = outer_usages(former->arena, stage);
  FOR_EACH(usage, usages.all) {
    if (segment_array_number(segment, usage->array) >= 0)
      continue;
    SegmentArray use;
    find_role(former->arena, stage, usage, &use);
    if (*id_slot(&former->is_internal, usage->array->id)) {
      use.role = ROLE_INTERNAL;
      use.producer = number;
    }
    APPEND(former->arena, segment->arrays, use);
  }
}

static const char *with_filter(Arena *arena, const char *name, const char *filter) {
  if (!name || !filter)
    return name ? name : filter;
  bool is_named = strstr(arena_format(arena, "+%s+", name), arena_format(arena, "+%s+", filter));
  return is_named ? name : arena_format(arena, "%s+%s", name, filter);
}

// Of the filters that share a segment, one on the CPU has its way, and then one that is pinned.
static int precedence(const Node *node) {
  return !node || !node->device ? 0 : node->device == DEVICE_CPU ? 3 : 1 + node->is_pinned;
}

static void find_placer(const Graph *graph, Segment *segment, const Block *all) {
  FOR_EACH(actor, graph->actors) {
    for (int i = 0; i < all->count && precedence(actor.node) > precedence(segment->placer); i++) {
      if (all->items[i]->filter == actor.node->label)
        segment->placer = actor.node;
    }
  }
}

static void describe(Former *former, Segment *segment) {
  segment->scalars = loop_inputs(former->arena, &segment->stages);
  for (int i = 0; i < segment->stages.count; i++)
    add_arrays(former, segment, i);
  Block all = flatten(former->arena, &segment->stages);
  FOR_EACH(instruction, all) {
    if (instruction->access)
      segment->name = with_filter(former->arena, segment->name, instruction->filter);
  }
  find_placer(former->module->graph, segment, &all);
  if (!segment->name)
    segment->name = "start";
}

// Takes the stage at `root` and its producers out of `remaining`, and puts a launch there.
static void form_at(Former *former, const Block *block, Block *remaining, int root) {
  Instruction *last = block->items[root];
  Block backwards = {0};
  APPEND(former->arena, backwards, last);
  for (int position = root - 1; position >= 0 && former->module->options.optimise; position--) {
    Producer producer;
    if (!joins(former, block, position, root, &backwards, &producer))
      continue;
    APPEND(former->arena, backwards, producer.stage);
    remaining->items[position] = NULL;
    FOR_EACH(array, producer.arrays)
      *id_slot(&former->is_internal, array->id) = array;
  }
  Segment *segment = NEW(former->arena, Segment);

  APPEND(former->arena, former->module->segments, segment);
  for (int i = backwards.count - 1; i >= 0; i--)
    APPEND(former->arena, segment->stages, backwards.items[i]);
  describe(former, segment);
  add_aprons(former->module, segment);
  Instruction launch = {
      .kind = DO_LAUNCH, .location = last->location, .value = last->value, .segment = segment};
  remaining->items[root] = arena_copy(former->arena, &launch, sizeof launch);
}

static void form_in(Former *former, Block *block) {
  Block remaining = *block;
  remaining.items = arena_copy(former->arena, block->items, sizeof(Instruction *) * block->count);
  for (int position = block->count - 1; position >= 0; position--)
    if (remaining.items[position] && remaining.items[position]->kind == DO_FORALL)
      form_at(former, block, &remaining, position);
  FOR_EACH(instruction, remaining) {
    if (!instruction)
      continue;
    form_in(former, &instruction->body);
    form_in(former, &instruction->otherwise);
    if (instruction->kind == DO_CREATE &&
        *id_slot(&former->is_internal, instruction->access->array->id))
      remaining.items[instruction_at] = NULL;
  }
  compact(&remaining);
  *block = (Block){remaining.items, remaining.count, remaining.count};
}

void form_segments(Module *module, Routine *routine) {
  Arena *arena = module->arena;
  Former former = {module, arena, find_usages(arena, &routine->body), {.arena = arena}};
  form_in(&former, &routine->body);
}
