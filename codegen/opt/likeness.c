// Shapes are values in a store of their own, so that equal ones are equal pointers.
#include "codegen/opt/likeness.h"

#include "codegen/analysis/channels.h"

enum { MAX_OFFSET = 1 << 12, OFFSET_BITS = 15 };

Likenesses *find_likenesses(Module *module, Arena *arena, ImageStage *stage) {
  Likenesses *likenesses = NEW(arena, Likenesses);
  *likenesses = (Likenesses){module,           stage,
                             {.arena = arena}, {.arena = arena},
                             {.arena = arena}, {{.arena = arena}, {.arena = arena}}};
  FOR_EACH(load, stage->foralls[COLUMNS]->body) {
    if (load->kind != DO_LOAD || !is_input(stage, load->access->array))
      continue;
    table_set(&likenesses->loads, load->result, load);
    for (int i = 0; i < load->access->index_count && i < AXIS_COUNT; i++) {
      Value *subscript = load->access->indices[i];
      void **edge = id_slot(&likenesses->edges[i], load->access->array->id);
      if (!*edge && subscript->kind == VALUE_EDGE && subscript->edge != EDGE_FAULT)
        *edge = subscript;
    }
  }
  return likenesses;
}

// A subscript that is known to be inside has lost its edge, which those of its neighbours keep.
static Edge edge_of(Likenesses *likenesses, const Access *access, int dimension) {
  const Value *subscript = access->indices[dimension];
  if (subscript->kind != VALUE_EDGE && dimension < AXIS_COUNT)
    subscript = *id_slot(&likenesses->edges[dimension], access->array->id);
  return subscript && subscript->kind == VALUE_EDGE ? subscript->edge : EDGE_CLAMPED;
}

static Value *without_edge(const Access *access, int dimension) {
  Value *subscript = access->indices[dimension];
  bool has_edge =
      subscript->kind == VALUE_EDGE && subscript->operands[1] == access->sizes[dimension];
  return has_edge ? subscript->operands[0] : subscript;
}

static const Value *shape_with(Likenesses *likenesses, const Value *shape, int64_t number) {
  Value *key = value_integer(&likenesses->shapes, SCALAR_LONG, number);
  if (!shape)
    return key;
  return value_intern(&likenesses->shapes, (Value){.kind = VALUE_OPERATION,
                                                   .type = SCALAR_DOUBLE,
                                                   .op = OP_BITS,
                                                   .operand_count = 2,
                                                   .operands = {(Value *)shape, key}});
}

// Adds the operands, with how each lies relative to the least of them, to `whole`.
static bool combine(Likenesses *likenesses, Likeness *whole, Value *const *operands, int count) {
  const Likeness *parts[MAX_IR_RANK + 1];
  for (int i = 0; i < count; i++) {
    parts[i] = likeness_of(likenesses, operands[i]);
    if (!parts[i])
      return false;
    whole->has_loads |= parts[i]->has_loads;
    for (int axis = 0; axis < OFFSET_COUNT; axis++) {
      if (parts[i]->has[axis] &&
          (!whole->has[axis] || parts[i]->offsets[axis] < whole->offsets[axis]))
        whole->offsets[axis] = parts[i]->offsets[axis];
      whole->has[axis] |= parts[i]->has[axis];
    }
  }
  for (int i = 0; i < count; i++) {
    int64_t place = 0;
    for (int axis = 0; axis < OFFSET_COUNT; axis++)
      place = (place << OFFSET_BITS) +
              (parts[i]->has[axis] ? parts[i]->offsets[axis] - whole->offsets[axis] : 0);
    whole->shape =
        shape_with(likenesses, shape_with(likenesses, whole->shape, parts[i]->shape->id), place);
  }
  return true;
}

static bool liken_load(Likenesses *likenesses, const Instruction *load, Likeness *likeness) {
  const Access *access = load->access;
  Value *operands[MAX_IR_RANK + 1];
  likeness->shape = shape_with(likenesses, shape_with(likenesses, NULL, -1), access->array->id);
  for (int i = 0; i < access->index_count; i++) {
    operands[i] = without_edge(access, i);
    if (edge_of(likenesses, access, i) == EDGE_FAULT ||
        access->sizes[i]->depth >= likenesses->stage->depth)
      return false;
    likeness->shape = shape_with(likenesses, likeness->shape, edge_of(likenesses, access, i));
  }
  if (!is_constant(access->offset) || access->array->scalar == SCALAR_COUNT ||
      !combine(likenesses, likeness, operands, access->index_count))
    return false;
  int channel = (int)access->offset->range.low / scalar_info[access->array->scalar].bytes;
  if (channel_count(access->array) > 1 && channel_count(access->array) <= MAX_LANES &&
      !likeness->has[CHANNEL]) {
    likeness->has[CHANNEL] = true;
    likeness->offsets[CHANNEL] = channel;
  } else {
    likeness->shape = shape_with(likenesses, likeness->shape, channel);
  }
  likeness->has_loads = true;
  return true;
}

// Whether the value is the size or the square of a difference.
static bool ignores_order(const Value *value) {
  bool squares = is_operation(value, OP_MULTIPLY) && value->operands[0] == value->operands[1];
  return (squares || is_operation(value, OP_ABS)) &&
         is_operation(value->operands[0], OP_SUBTRACT) && !value->operands[0]->wraps;
}

static bool comes_before(const Likeness *one, const Likeness *other) {
  for (int axis = 0; one && other && one->shape == other->shape && axis < OFFSET_COUNT; axis++)
    if (one->offsets[axis] != other->offsets[axis])
      return one->offsets[axis] < other->offsets[axis];
  return false;
}

static bool liken(Likenesses *likenesses, Value *value, Likeness *likeness) {
  ImageStage *stage = likenesses->stage;
  const Instruction *load = table_get(&likenesses->loads, value);
  if (load)
    return liken_load(likenesses, load, likeness);
  if (value->depth < stage->depth || is_pinned(value)) {
    likeness->shape = shape_with(likenesses, shape_with(likenesses, NULL, -2), value->id);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
      likeness->is_position |= likeness->has[axis] = value == stage->foralls[axis]->result;
    return value->depth < stage->depth || likeness->is_position;
  }
  if (value->kind == VALUE_EDGE && value->edge == EDGE_FAULT)
    return false;
  bool moves = is_operation(value, OP_ADD) && value->operands[1]->depth < stage->depth;
  const Likeness *moved = moves ? likeness_of(likenesses, value->operands[0]) : NULL;
  likeness->is_position = moved && moved->is_position;
  if (likeness->is_position && is_constant(value->operands[1])) {
    *likeness = *moved;
    int *offset = &likeness->offsets[moved->has[ROWS] ? ROWS : COLUMNS];
    Wide sum = *offset + value->operands[1]->range.low;
    *offset = (int)sum;
    return sum >= -MAX_OFFSET && sum <= MAX_OFFSET;
  }
  int64_t kind =
      ((value->kind * SCALAR_COUNT + value->type) * OP_COUNT + value->op) * 8L + value->edge;
  likeness->shape = shape_with(likenesses, NULL, kind);
  Value *operands[3] = {value->operands[0], value->operands[1], value->operands[2]};
  if (!ignores_order(value))
    return combine(likenesses, likeness, operands, value->operand_count);
  // So the weight of one pixel for another is seen to be that of the other for the one.
  operands[0] = value->operands[0]->operands[0];
  operands[1] = value->operands[0]->operands[1];
  int first =
      comes_before(likeness_of(likenesses, operands[1]), likeness_of(likenesses, operands[0]));
  likeness->shape = shape_with(likenesses, likeness->shape, -3);
  return combine(likenesses, likeness, (Value *[]){operands[first], operands[!first]}, 2);
}

const Likeness *likeness_of(Likenesses *likenesses, Value *value) {
  Likeness *likeness = table_get(&likenesses->known, value);
  if (!likeness) {
    likeness = NEW(likenesses->known.arena, Likeness);
    if (!liken(likenesses, value, likeness))
      likeness->shape = NULL;
    table_set(&likenesses->known, value, likeness);
  }
  return likeness->shape ? likeness : NULL;
}

Value *build_at(Builder *builder, Likenesses *likenesses, Value *value,
                Value *const indices[AXIS_COUNT], ValueTable *built) {
  Values *values = &builder->module->values;
  Value *known = value->depth < likenesses->stage->depth ? value : table_get(built, value);
  if (known)
    return known;
  const Instruction *load = table_get(&likenesses->loads, value);
  if (load) {
    Access access = *load->access;
    for (int i = 0; i < access.index_count; i++)
      access.indices[i] =
          value_edge(values, edge_of(likenesses, load->access, i),
                     build_at(builder, likenesses, without_edge(load->access, i), indices, built),
                     access.sizes[i]);
    known = build_load(builder, &access, value->type);
  } else if (is_pinned(value)) {
    known = indices[value == likenesses->stage->foralls[ROWS]->result ? ROWS : COLUMNS];
  } else {
    Value *operands[3] = {0};
    for (int i = 0; i < value->operand_count; i++)
      operands[i] = build_at(builder, likenesses, value->operands[i], indices, built);
    known = value_rebuild(values, value, operands);
  }
  table_set(built, value, known);
  return known;
}
