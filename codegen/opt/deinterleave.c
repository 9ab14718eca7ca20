// A stencil that mixes the channels of interleaved pixels would part them at every tap. A stage
// ahead of it parts them once, into planes that become line buffers.
#include "codegen/analysis/channels.h"
#include "codegen/ir/linear.h"
#include "codegen/opt/new_stage.h"
#include "codegen/opt/passes.h"

enum { FEWEST_PLACES = 3, LONGEST_STEP = 2 };

// Whether the subscript is the stage's own index, doubled, moved or kept within the edges.
static bool follows(Arena *arena, const ImageStage *stage, const Value *subscript, int axis) {
  if (subscript->kind == VALUE_EDGE && !(subscript->edge == EDGE_WRAPPED && axis == ROWS))
    subscript = subscript->operands[0];
  Linear sum = linear_of(subscript);
  Wide step = factor_in(&sum, stage->foralls[axis]->result);
  return step >= 1 && step <= LONGEST_STEP && is_predictable(arena, subscript, stage->depth) &&
         !depends_on(arena, subscript, stage->foralls[!axis]->result);
}

static bool is_stencil(Arena *arena, ImageStage *stage, const Usage *usage) {
  int channels = channel_count(usage->array);
  if (usage->array->rank != AXIS_COUNT || channels < 2 || channels > MAX_LANES ||
      !is_input(stage, usage->array))
    return false;
  int places[MAX_LANES] = {0};
  bool has_enough = false;
  FOR_EACH(mention, usage->mentions) {
    const Access *access = mention.instruction->access;
    if (!is_constant(access->offset))
      return false;
    bool is_in_loop = false;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
      if (!follows(arena, stage, access->indices[axis], axis) ||
          access->sizes[axis]->depth >= stage->depth)
        return false;
      is_in_loop |= access->indices[axis]->depth >= stage->depth + AXIS_COUNT;
    }
    int channel = (int)access->offset->range.low / scalar_info[usage->array->scalar].bytes;
    has_enough |= is_in_loop || ++places[channel] >= FEWEST_PLACES;
  }
  return has_enough;
}

static void build_planes(Builder *builder, Access source, Array **planes) {
  Values *values = &builder->module->values;
  const Array *array = source.array;
  int channels = channel_count(array);
  Access images[MAX_LANES];
  for (int channel = 0; channel < channels; channel++) {
    images[channel] = declare_image(builder, "plane", array->scalar, 1, source.sizes);
    planes[channel] = images[channel].array;
    planes[channel]->range = array->range;
    planes[channel]->copied_channel = channel + 1;
  }
  Value *at[AXIS_COUNT];
  Builder outside = enter_image(builder, source.sizes, at);
  for (int channel = 0; channel < channels; channel++) {
    Access from = channel_at(values, source, at, channel);
    Access to = channel_at(values, images[channel], at, 0);
    build_access(builder, DO_STORE, &to, build_load(builder, &from, array->scalar));
  }
  *builder = outside;
}

// Looks back through the block for planes that still hold the array's channels.
static bool find_planes(Arena *arena, const Block *block, const Array *array, Array **planes) {
  for (int position = block->count - 1; position >= 0; position--) {
    Block inside = flatten(arena, &(Block){block->items + position, 1, 1});
    int found = 0;
    FOR_EACH(instruction, inside) {
      Array *own = instruction->access ? instruction->access->array : NULL;
      if (instruction->kind == DO_CALL || array_written(instruction) == array)
        return false;
      if (instruction->kind != DO_STORE || !own || !own->copied_channel)
        continue;
      bool copies = false;
      FOR_EACH(load, inside)
        copies |= load->kind == DO_LOAD && load->result == instruction->value &&
                  load->access->array == array;
      planes[own->copied_channel - 1] = own;
      found += copies;
    }
    if (block->items[position]->kind == DO_FORALL && found == channel_count(array))
      return true;
  }
  return false;
}

static void deinterleave(Builder *builder, const Usage *usage) {
  const Array *array = usage->array;
  Array *planes[MAX_LANES];
  if (!find_planes(builder->module->arena, builder->block, array, planes))
    build_planes(builder, *usage->mentions.items[0].instruction->access, planes);
  FOR_EACH(mention, usage->mentions) {
    Access *access = mention.instruction->access;
    access->array = planes[access->offset->range.low / scalar_info[array->scalar].bytes];
    access->offset = value_int(&builder->module->values, 0);
  }
}

static bool deinterleave_inputs(Builder *ahead, ImageStage *stage) {
  Module *module = ahead->module;
  FOR_EACH(usage, stage->usages.all) {
    if (!is_stencil(module->arena, stage, usage))
      continue;
    if (find_channels(module->arena, &module->values, stage->foralls[COLUMNS]).count > 1)
      return false;
    deinterleave(ahead, usage);
    return true;
  }
  return false;
}

bool copy_to_planes(Module *module, Routine *routine) {
  return rewrite_image_stage(module, routine, deinterleave_inputs);
}
