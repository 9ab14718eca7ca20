#include "codegen/emit/series.h"

static bool keeps_to_own_rows(Arena *arena, const Segment *segment) {
  const Instruction *last = last_instruction(&segment->stages);
  FOR_EACH(use, segment->arrays) {
    if (use.role == ROLE_REDUCE)
      return false;
  }
  Block inside = flatten(arena, &segment->stages);
  FOR_EACH(instruction, inside) {
    const Access *access = instruction->access;
    int number = access ? segment_array_number(segment, access->array) : -1;
    Role role = number < 0 ? ROLE_INTERNAL : segment->arrays.items[number].role;
    if (role != ROLE_READ && role != ROLE_INTERNAL &&
        (access->index_count == 0 || access->indices[0] != last->result))
      return false;
  }
  return true;
}

static bool has_steady_sizes(const Instruction *launch, int depth) {
  FOR_EACH(use, launch->segment->arrays) {
    for (int i = 0; i < use.shape->array->rank; i++)
      if (use.shape->sizes[i]->depth >= depth)
        return false;
  }
  return launch->value->depth < depth;
}

// Only checks that fail at once, if at all, may stand before the launch: one that failed later
// would hide the faults of the launches that are still held back.
static const Instruction *only_launch(const Block *body, int depth) {
  FOR_EACH(instruction, *body) {
    bool is_last = instruction_at == body->count - 1;
    if (is_last && instruction->kind == DO_LAUNCH)
      return instruction;
    if (is_last && instruction->kind == DO_LOOP && instruction->value)
      return only_launch(&instruction->body, depth);
    if (instruction->kind != DO_DECLARE && instruction->kind != DO_GET &&
        (instruction->kind != DO_CHECK || instruction->value->depth >= depth))
      return NULL;
  }
  return NULL;
}

const Instruction *find_series(Arena *arena, const Instruction *loop) {
  int depth = loop->result->depth;
  const Instruction *launch = loop->value ? only_launch(&loop->body, depth) : NULL;
  return launch && has_steady_sizes(launch, depth) && keeps_to_own_rows(arena, launch->segment)
             ? launch
             : NULL;
}
