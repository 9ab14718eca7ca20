#include "codegen/opt/new_stage.h"

#include "codegen/ir/range.h"

static bool find_image_stage(Arena *arena, Instruction *forall, ImageStage *stage) {
  Instruction *columns = inner_forall(forall);
  if (!columns || columns->value->depth >= forall->result->depth ||
      contains_kind(&columns->body, DO_FORALL))
    return false;
  *stage = (ImageStage){{forall, columns}, outer_usages(arena, forall), forall->result->depth};
  return true;
}

static bool rewrite_in(Module *module, Block *block, StageRewriter *rewriter) {
  FOR_EACH(instruction, *block) {
    ImageStage stage;
    if (instruction->kind != DO_FORALL) {
      if (rewrite_in(module, &instruction->body, rewriter) ||
          rewrite_in(module, &instruction->otherwise, rewriter))
        return true;
    } else if (find_image_stage(module->arena, instruction, &stage)) {
      Block rebuilt = {0};
      for (int i = 0; i < instruction_at; i++)
        APPEND(module->arena, rebuilt, block->items[i]);
      Builder ahead = {module, &rebuilt, stage.depth - 1, instruction->location,
                       instruction->filter};
      if (!rewriter(&ahead, &stage))
        continue;
      for (int i = instruction_at; i < block->count; i++)
        APPEND(module->arena, rebuilt, block->items[i]);
      *block = rebuilt;
      return true;
    }
  }
  return false;
}

bool rewrite_image_stage(Module *module, Routine *routine, StageRewriter *rewriter) {
  return routine->kind != ROUTINE_HELPER && rewrite_in(module, &routine->body, rewriter);
}

bool is_input(ImageStage *stage, const Array *array) {
  return only_loads(usage_of(&stage->usages, array));
}

static void check_size(Builder *builder, Value *size) {
  Module *module = builder->module;
  Value *most = value_integer(&module->values, SCALAR_LONG, INT32_MAX);
  APPEND(module->arena, module->sites,
         (Site){builder->location,
                "the image with its margins is too large: it has more than 2147483647 elements"});
  build(builder, (Instruction){.kind = DO_CHECK,
                               .value = value_binary(&module->values, OP_LESS_EQUAL, size, most),
                               .site = module->sites.count});
}

Value *checked_count(Builder *builder, Value *count) {
  Values *values = &builder->module->values;
  count = value_binary(values, OP_MAX, count, value_integer(values, count->type, 0));
  if (count->type == SCALAR_INT)
    return count;
  check_size(builder, count);
  Value *most = value_integer(values, SCALAR_LONG, INT32_MAX);
  return value_cast(values, SCALAR_INT, value_binary(values, OP_MIN, count, most));
}

Value *longer_axis(Builder *builder, const ImageStage *stage, int axis, Value *extra) {
  Values *values = &builder->module->values;
  Value *count = stage->foralls[axis]->value;
  Value *zero = value_integer(values, SCALAR_LONG, 0);
  if (extra == zero)
    return checked_count(builder, count);
  count = value_cast(values, SCALAR_LONG, count);
  return checked_count(builder, value_select(values, value_binary(values, OP_LESS, zero, count),
                                             value_binary(values, OP_ADD, count, extra), zero));
}

Access declare_image(Builder *builder, const char *name, Scalar scalar, int channels,
                     Value *const sizes[AXIS_COUNT]) {
  Values *values = &builder->module->values;
  Array pattern = {.name = name, .home = HOME_LOCAL, .rank = AXIS_COUNT, .scalar = scalar};
  pattern.element_bytes = channels * scalar_info[scalar].bytes;
  pattern.range = range_of_type(scalar);
  pattern.is_shared_work = true;
  Access shape = {.array = new_array(builder->module, pattern), .sizes = {sizes[0], sizes[1]}};
  check_size(builder, value_binary(values, OP_MULTIPLY, value_cast(values, SCALAR_LONG, sizes[0]),
                                   value_cast(values, SCALAR_LONG, sizes[1])));
  build(builder, (Instruction){.kind = DO_DECLARE, .array = shape.array});
  build_access(builder, DO_CREATE, &shape, NULL)->is_overwritten = true;
  return shape;
}

Builder enter_image(Builder *builder, Value *const sizes[AXIS_COUNT], Value *indices[AXIS_COUNT]) {
  Builder outside = enter_loop(builder, DO_FORALL, sizes[ROWS], &indices[ROWS]);
  enter_loop(builder, DO_FORALL, sizes[COLUMNS], &indices[COLUMNS]);
  return outside;
}

void bind_pixel(Builder *builder, const ImageStage *stage, Value *const indices[AXIS_COUNT],
                int kept_axis) {
  Arena *arena = builder->module->arena;
  for (int axis = 0; axis < AXIS_COUNT; axis++)
    build(builder, (Instruction){.kind = DO_BIND,
                                 .result = stage->foralls[axis]->result,
                                 .value = indices[axis]});
  for (int level = 0; level < AXIS_COUNT; level++) {
    FOR_EACH(check, stage->foralls[level]->body) {
      bool is_kept = check->kind == DO_CHECK && is_predictable(arena, check->value, stage->depth);
      for (int axis = 0; is_kept && axis < AXIS_COUNT; axis++)
        is_kept =
            axis == kept_axis || !depends_on(arena, check->value, stage->foralls[axis]->result);
      if (is_kept)
        APPEND(arena, *builder->block, check);
    }
  }
}

Access channel_at(Values *values, Access image, Value *const indices[AXIS_COUNT], int channel) {
  image.index_count = AXIS_COUNT;
  image.indices[ROWS] = indices[ROWS];
  image.indices[COLUMNS] = indices[COLUMNS];
  image.offset = value_int(values, (int64_t)channel * scalar_info[image.array->scalar].bytes);
  return image;
}
