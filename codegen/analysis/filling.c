#include "codegen/analysis/filling.h"

#include "codegen/ir/linear.h"

enum { MAX_ELEMENT_BYTES = 63 };

// A walk along one line, from one of its ends.
typedef struct Walk {
  Arena *arena;
  const Array *array;
  int along; // the subscript that moves
  bool is_backwards;
  int64_t filled;  // elements, from the end where it starts
  uint64_t bytes;  // a bit for each byte of the next element that is written
  uint64_t whole;  // those bits, for all of it
  Value *position; // the loop index that positions are counted from, or a zero
} Walk;

Value *unchecked(Value *index) {
  return index->kind == VALUE_EDGE && index->edge == EDGE_FAULT ? index->operands[0] : index;
}

// Whether `index` lies a constant number of places after `origin`, both counted from one end.
static bool find_lead(Value *index, Value *origin, const Value *size, bool is_backwards,
                      int64_t *lead) {
  if (!is_backwards)
    return constant_difference(index, origin, lead);
  Value sum = {.kind = VALUE_OPERATION, .op = OP_ADD, .operands = {index, origin}};
  bool is_known =
      constant_difference(without_floor(size), &sum, lead) || constant_difference(size, &sum, lead);
  *lead -= 1;
  return is_known;
}

// Returns false if the instruction may read what is not yet written. Only a sure store counts.
static bool follow_access(Walk *walk, const Instruction *instruction, bool is_sure) {
  const Access *access = instruction->access;
  if (!access || access->array != walk->array)
    return true;
  int64_t lead;
  bool is_known = find_lead(access->indices[walk->along], walk->position,
                            access->sizes[walk->along], walk->is_backwards, &lead);
  if (instruction->kind != DO_STORE)
    return is_known && lead < walk->filled + (walk->bytes == walk->whole);
  int64_t offset = constant_offset(access, 2);
  if (is_sure && is_known && lead == walk->filled && offset >= 0)
    walk->bytes |= ((UINT64_C(1) << scalar_info[instruction->value->type].bytes) - 1) << offset;
  return true;
}

static bool follow(Walk *walk, Instruction *instruction) {
  Block all = flatten(walk->arena, &(Block){&instruction, 1, 1});
  FOR_EACH(inner, all) {
    if (!follow_access(walk, inner, inner == instruction))
      return false;
  }
  return true;
}

static bool finishes_line(Walk walk, const Instruction *loop, const Value *size) {
  int64_t skipped;
  if ((loop->kind != DO_LOOP && loop->kind != DO_FORALL) || !loop->value ||
      loop->value->type != SCALAR_INT ||
      !constant_difference(without_floor(size), without_floor(loop->value), &skipped) ||
      skipped != walk.filled)
    return false;
  walk.position = loop->result;
  walk.bytes = 0;
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_EXIT || !follow(&walk, instruction))
      return false;
  }
  return walk.bytes == walk.whole;
}

// The first elements may be written one by one, ahead of the loop.
static bool fills_line(Walk walk, const Instruction *stage, const Value *size) {
  FOR_EACH(instruction, stage->body) {
    if (finishes_line(walk, instruction, size))
      return true;
    if (!follow(&walk, instruction))
      return false;
    if (walk.bytes == walk.whole) {
      walk.filled++;
      walk.bytes = 0;
    }
  }
  return false;
}

static bool owns_lines(const Instruction *stage, const Usage *usage, int axis) {
  const Access *first = usage->mentions.items[0].instruction->access;
  Value *line = unchecked(first->indices[axis]);
  FOR_EACH(mention, usage->mentions) {
    if (unchecked(mention.instruction->access->indices[axis]) != line)
      return false;
  }
  const Value *size = first->sizes[axis];
  bool has_all = without_floor(size) == without_floor(stage->value);
  for (int is_backwards = 0; is_backwards < 2; is_backwards++) {
    int64_t lead;
    if (find_lead(line, stage->result, size, is_backwards, &lead) &&
        (axis == 0 || (has_all && lead == 0)))
      return true;
  }
  return false;
}

int filled_axis(Arena *arena, const Instruction *stage, const Usage *usage) {
  if (usage->array->rank < 2 || !usage->counts[DO_STORE] ||
      usage->counts[DO_STORE] + usage->counts[DO_LOAD] != usage->mentions.count)
    return -1;
  const Access *first = usage->mentions.items[0].instruction->access;
  int64_t bytes = constant_bytes(first, 2);
  if (bytes <= 0 || bytes > MAX_ELEMENT_BYTES)
    return -1;
  Value zero = {.kind = VALUE_CONSTANT, .type = SCALAR_INT};
  for (int axis = 0; axis < 2; axis++) {
    Walk walk = {arena, usage->array, 1 - axis, .whole = (UINT64_C(1) << bytes) - 1,
                 .position = &zero};
    for (int way = 0; way < 2 && owns_lines(stage, usage, axis); way++) {
      walk.is_backwards = way;
      if (fills_line(walk, stage, first->sizes[walk.along]))
        return axis;
    }
  }
  return -1;
}
