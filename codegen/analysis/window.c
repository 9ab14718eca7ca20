#include "codegen/analysis/window.h"

#include "codegen/ir/linear.h"

enum { MAX_STRIDE = 1024 };

typedef struct Slide {
  const Value *axis, *index, *step; // the step is the index as an int
  int depth;
  ValueTable accepted;
  Wide stride;
} Slide;

static bool slides(Slide *slide, const Value *value);

static bool sum_slides(Slide *slide, const Linear *sum, Wide along) {
  Wide stepping = factor_in(sum, slide->step);
  if (!along || !stepping || stepping % along ||
      (slide->stride && slide->stride != stepping / along))
    return false;
  slide->stride = stepping / along;
  for (int i = 0; i < sum->count; i++) {
    const Value *term = sum->terms[i].value;
    if (term != slide->axis && term != slide->step && !slides(slide, term))
      return false;
  }
  return true;
}

static bool slides(Slide *slide, const Value *value) {
  if (value->depth < slide->depth || table_get(&slide->accepted, value))
    return true;
  Linear sum = value->type == SCALAR_INT ? linear_of(value) : (Linear){0};
  Wide along = factor_in(&sum, slide->axis);
  bool holds = true;
  if (!sum.overflowed && (along || factor_in(&sum, slide->step)))
    holds = sum_slides(slide, &sum, along);
  else if (is_pinned(value))
    holds = value->kind == VALUE_INDEX && value != slide->index && value != slide->axis;
  else
    for (int i = 0; holds && i < value->operand_count; i++)
      holds = slides(slide, value->operands[i]);
  if (holds)
    table_set(&slide->accepted, value, slide);
  return holds;
}

int window_stride(Arena *arena, Values *values, const Instruction *nest, const Instruction *loop,
                  const Value *axis, int depth) {
  if (!loop->value || loop->value->depth >= depth)
    return 0;
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_EXIT)
      return 0;
  }
  Slide slide = {axis, loop->result, value_cast(values, SCALAR_INT, loop->result), depth,
                 .accepted.arena = arena};
  Block all = flatten(arena, &(Block){(Instruction **)&nest, 1, 1});
  FOR_EACH(instruction, all) {
    ValueList operands = operands_of(arena, instruction);
    FOR_EACH(operand, operands) {
      if (!slides(&slide, operand))
        return 0;
    }
    if (instruction->kind == DO_LOAD || instruction->kind == DO_GET)
      table_set(&slide.accepted, instruction->result, &slide);
  }
  return slide.stride >= -MAX_STRIDE && slide.stride <= MAX_STRIDE ? (int)slide.stride : 0;
}
