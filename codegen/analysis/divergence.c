#include "codegen/analysis/divergence.h"

#include "codegen/analysis/stage.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"

enum { MAX_STRIDE = 1 << 20, MAX_APRON_STRIDE = 12 };

static const Spread divergent = {DIVERGENT, 0};

static int depth_of(const Divergence *divergence) {
  return divergence->forall->result->depth;
}

static Spread with_stride(Wide stride) {
  if (stride > MAX_STRIDE || stride < -MAX_STRIDE)
    return divergent;
  return (Spread){stride ? AFFINE : UNIFORM, (int64_t)stride};
}

static Spread find_spread(Divergence *divergence, Value *value) {
  if (is_pinned(value)) {
    if (value == divergence->forall->result)
      return divergence->tiling ? divergent : with_stride(1);
    return table_get(&divergence->divergent_results, value) ? divergent : with_stride(0);
  }
  Spread operands[3] = {0};
  Variation widest = UNIFORM;
  for (int i = 0; i < value->operand_count; i++) {
    operands[i] = spread_of(divergence, value->operands[i]);
    widest = operands[i].variation > widest ? operands[i].variation : widest;
  }
  if (widest != AFFINE)
    return (Spread){widest, 0};
  if (value->kind == VALUE_EDGE && value->edge == EDGE_FAULT)
    return operands[0];
  if (is_operation(value, OP_ADD))
    return with_stride((Wide)operands[0].stride + operands[1].stride);
  if (is_operation(value, OP_SUBTRACT))
    return with_stride((Wide)operands[0].stride - operands[1].stride);
  if (is_operation(value, OP_NEGATE))
    return with_stride(-operands[0].stride);
  if (is_operation(value, OP_MULTIPLY) && is_constant(value->operands[1]))
    return with_stride(operands[0].stride * value->operands[1]->range.low);
  return divergent;
}

Spread spread_of(Divergence *divergence, Value *value) {
  if (value->depth < depth_of(divergence))
    return with_stride(0);
  Spread *known = table_get(&divergence->spreads, value);
  if (!known) {
    Spread spread = find_spread(divergence, value);
    known = arena_copy(divergence->arena, &spread, sizeof spread);
    table_set(&divergence->spreads, value, known);
  }
  return *known;
}

Spread address_spread(Divergence *divergence, const Access *access) {
  Spread offset = spread_of(divergence, access->offset);
  if (offset.variation == DIVERGENT)
    return divergent;
  Wide stride = offset.stride;
  for (int i = 0; i < access->index_count; i++) {
    Spread index = spread_of(divergence, access->indices[i]);
    int64_t pitch = constant_bytes(access, i + 1);
    if (index.variation == DIVERGENT || (index.variation == AFFINE && pitch < 0) ||
        spread_of(divergence, access->sizes[i]).variation != UNIFORM)
      return divergent;
    if (index.variation == AFFINE && stride != 0)
      return divergent;
    stride += (Wide)index.stride * pitch;
  }
  return with_stride(stride);
}

static bool becomes_wide_border(Divergence *divergence, Value *index, Value *size, int apron) {
  if (size->depth >= depth_of(divergence) ||
      !is_predictable(divergence->arena, index, depth_of(divergence)))
    return false;
  Spread spread = spread_of(divergence, index);
  if (spread.variation != AFFINE)
    return false;
  FOR_EACH(border, divergence->borders) {
    if (border.index == index && border.size == size && border.apron <= apron)
      return true;
  }
  APPEND(divergence->arena, divergence->borders, (Border){index, size, spread.stride, apron});
  return true;
}

static bool becomes_border(Divergence *divergence, Value *index, Value *size) {
  return becomes_wide_border(divergence, index, size, 0);
}

// A threshold that is an int need not widen the bytes that it is compared with.
static void confine_threshold(Divergence *divergence, Value **threshold, const Value *other) {
  Values *values = divergence->values;
  Scalar type = other->type;
  if ((*threshold)->depth >= depth_of(divergence) || other->depth < depth_of(divergence))
    return;
  if (other->range.low > (*threshold)->range.low)
    *threshold =
        value_binary(values, OP_MAX, *threshold, value_integer(values, type, other->range.low - 1));
  if (other->range.high < (*threshold)->range.high)
    *threshold = value_binary(values, OP_MIN, *threshold,
                              value_integer(values, type, other->range.high + 1));
}

// Makes borders so that the interior has `affine` past the start or short of the end, as `place`
// says, by at least `gap`. With both sides not negative, their difference cannot wrap.
static bool keeps_apart(Divergence *divergence, Value *affine, Value *bound, Place place, int gap) {
  Values *values = divergence->values;
  if (place == NOWHERE_NEAR || bound->depth >= depth_of(divergence))
    return false;
  if (place == NEAR_END)
    return becomes_border(divergence, affine, bound);
  Value *most = value_int(values, INT32_MAX);
  Value *beyond = value_binary(values, OP_SUBTRACT, affine, bound);
  return becomes_border(divergence, affine, most) &&
         becomes_border(divergence,
                        value_binary(values, OP_SUBTRACT, beyond, value_int(values, gap)), most);
}

// What a comparison, a minimum or a maximum gives if operand `side` is surely the greater, or
// surely the lesser.
static Value *decided(Values *values, Operator op, Value *const *operands, int side,
                      bool is_greater) {
  bool is_rising = side == is_greater;
  if (op == OP_MIN || op == OP_MAX)
    return operands[is_rising == (op == OP_MAX)];
  return value_boolean(values, op == OP_NOT_EQUAL || (op != OP_EQUAL && is_rising));
}

// `operands` are the value's own as they are in the interior. Returns NULL unless it is one of the
// ways in which programs test for, clamp to, mirror at or wrap around a row's ends.
static Value *away_from_edges(Divergence *divergence, const Value *value, Value *const *operands) {
  Values *values = divergence->values;
  Operator op = value->op;
  if (value->kind != VALUE_OPERATION || operands[0]->type != SCALAR_INT)
    return NULL;
  Value *zero = value_int(values, 0);
  if (op == OP_ABS)
    return place_of(&divergence->margins, value->operands[0], zero) == NEAR_START &&
                   keeps_apart(divergence, operands[0], zero, NEAR_START, 0)
               ? operands[0]
               : NULL;
  if (op == OP_REMAINDER &&
      place_of(&divergence->margins, divergence->forall->result, value->operands[1]) == NEAR_END) {
    Value *lower = value_binary(values, OP_SUBTRACT, operands[0], operands[1]);
    if (place_of(&divergence->margins, value->operands[0], value->operands[1]) == NEAR_END)
      return becomes_border(divergence, operands[0], operands[1]) ? operands[0] : NULL;
    return place_of(&divergence->margins, value->operands[0], value->operands[1]) == NEAR_START &&
                   keeps_apart(divergence, operands[0], operands[1], NEAR_START, 0) &&
                   becomes_border(divergence, lower, operands[1])
               ? lower
               : NULL;
  }
  if (!(operations[op].traits & COMPARES) && op != OP_MIN && op != OP_MAX)
    return NULL;
  for (int side = 0; side < 2; side++) {
    if (spread_of(divergence, operands[side]).variation != AFFINE)
      continue;
    Place place = place_of(&divergence->margins, value->operands[side], value->operands[!side]);
    bool allows_equal = op == OP_MIN || op == OP_MAX || op == (side ? OP_LESS_EQUAL : OP_LESS);
    if (keeps_apart(divergence, operands[side], operands[!side], place, !allows_equal))
      return decided(values, op, operands, side, place == NEAR_START);
  }
  return NULL;
}

static Value *find_interior(Divergence *divergence, Value *value) {
  if (value->depth < depth_of(divergence)) {
    Input input = {value, value_stand_in(divergence->values, value)};
    APPEND(divergence->arena, divergence->inputs, input);
    return input.inside;
  }
  Value *operands[3] = {value, value, value};
  for (int i = 0; i < value->operand_count; i++)
    operands[i] = in_interior(divergence, value->operands[i]);
  if (value->kind != VALUE_OPERATION && becomes_border(divergence, operands[0], operands[1]))
    return value->kind == VALUE_EDGE ? operands[0] : value_boolean(divergence->values, true);
  Value *inner = away_from_edges(divergence, value, operands);
  if (inner)
    return inner;
  if (value->kind == VALUE_OPERATION && (operations[value->op].traits & COMPARES) &&
      !is_float(operands[0]->type)) {
    confine_threshold(divergence, &operands[0], operands[1]);
    confine_threshold(divergence, &operands[1], operands[0]);
  }
  return value_rebuild(divergence->values, value, operands);
}

Value *in_interior(Divergence *divergence, Value *value) {
  if (!value || is_constant(value) || is_pinned(value))
    return value;
  Value *known = table_get(&divergence->interiors, value);
  if (!known) {
    known = find_interior(divergence, value);
    table_set(&divergence->interiors, value, known);
  }
  return known;
}

// The column without its edge, if the row's apron stands in for that; else NULL.
static Value *column_in_apron(Divergence *divergence, const Access *access) {
  const Segment *segment = divergence->segment;
  int number = segment ? segment_array_number(segment, access->array) : -1;
  if (number < 0 || !segment->arrays.items[number].apron)
    return NULL;
  SegmentArray use = segment->arrays.items[number];
  const Value *column = access->indices[1];
  if (column->kind != VALUE_EDGE || column->edge != use.edge ||
      column->operands[1] != access->sizes[1] || column->depth < depth_of(divergence) ||
      spread_of(divergence, in_interior(divergence, access->indices[0])).variation != UNIFORM)
    return NULL;
  Value *index = in_interior(divergence, column->operands[0]);
  Spread spread = spread_of(divergence, index);
  // It must be dense or shuffled: a gather's element numbers are unsigned.
  int64_t bytes = spread.stride * access->array->element_bytes;
  bool is_shuffled = bytes > 0 && bytes <= MAX_APRON_STRIDE &&
                     bytes <= MAX_LANES * scalar_info[access->array->scalar].bytes;
  return is_shuffled && is_constant(access->offset) &&
                 becomes_wide_border(divergence, index, in_interior(divergence, access->sizes[1]),
                                     use.apron)
             ? index
             : NULL;
}

Access access_in_interior(Divergence *divergence, const Access *access) {
  Access inner = *access;
  Value *column = column_in_apron(divergence, access);
  for (int i = 0; i < access->index_count; i++)
    inner.indices[i] = column && i == 1 ? column : in_interior(divergence, access->indices[i]);
  inner.offset = in_interior(divergence, access->offset);
  return inner;
}

Value *at_index_zero(Divergence *divergence, Value *value) {
  if (value == divergence->forall->result)
    return value_int(divergence->values, 0);
  if (!depends_on(divergence->arena, value, divergence->forall->result))
    return value;
  if (value->kind == VALUE_EDGE && value->edge == EDGE_FAULT)
    return at_index_zero(divergence, value->operands[0]);
  Value *operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++)
    operands[i] = at_index_zero(divergence, value->operands[i]);
  return value_rebuild(divergence->values, value, operands);
}

static bool varies(Divergence *divergence, Value *value) {
  return value && spread_of(divergence, in_interior(divergence, value)).variation != UNIFORM;
}

bool needs_mask(Divergence *divergence, const Instruction *instruction) {
  if (instruction->kind == DO_LOOP)
    FOR_EACH(inner, instruction->body) {
      if (inner->kind == DO_EXIT && varies(divergence, inner->value))
        return true;
    }
  return (instruction->kind == DO_IF || instruction->kind == DO_LOOP) &&
         varies(divergence, instruction->value);
}

CellLanes *cell_lanes(Divergence *divergence, const Cell *cell) {
  CellLanes **lanes = (CellLanes **)id_slot(&divergence->cells, cell->id);
  if (!*lanes)
    *lanes = NEW(divergence->arena, CellLanes);
  return *lanes;
}

bool is_lane_array(Divergence *divergence, const Array *array) {
  return *id_slot(&divergence->lane_arrays, array->id) != NULL ||
         tile_of(divergence->tiling, array);
}

Value *divergent_value(Divergence *divergence, Scalar type, Range range) {
  Value *value = value_result(divergence->values, type, range, depth_of(divergence));
  table_set(&divergence->divergent_results, value, value);
  return value;
}

static void mark_result(Divergence *divergence, Value *result, bool is_divergent) {
  if (is_divergent && !table_get(&divergence->divergent_results, result)) {
    table_set(&divergence->divergent_results, result, result);
    divergence->changed = true;
  }
}

static void visit(Divergence *divergence, const Block *block, const Instruction *region) {
  FOR_EACH(instruction, *block) {
    CellLanes *lanes = instruction->cell ? cell_lanes(divergence, instruction->cell) : NULL;
    bool differs = false;
    ValueList operands = operands_of(divergence->arena, instruction);
    if (instruction->kind == DO_LOAD && column_in_apron(divergence, instruction->access)) {
      differs = true;
      operands.count = 0;
    }
    FOR_EACH(operand, operands)
      differs |= varies(divergence, operand);
    if (instruction->kind == DO_DECLARE && lanes) {
      lanes->region = region;
    } else if (instruction->kind == DO_DECLARE) {
      *id_slot(&divergence->lane_arrays, instruction->array->id) = divergence;
    } else if (instruction->kind == DO_GET && lanes) {
      lanes->range = range_union(lanes->range, instruction->result->range);
      mark_result(divergence, instruction->result, lanes->is_divergent);
    } else if (instruction->kind == DO_SET && lanes) {
      Range stored = in_interior(divergence, instruction->value)->range;
      Range most = instruction->cell->range;
      lanes->range = range_union(lanes->range, range_contains(most, stored) ? stored : most);
      differs |= region != lanes->region;
      divergence->changed |= differs && !lanes->is_divergent;
      lanes->is_divergent |= differs;
    } else if (instruction->kind == DO_LOAD) {
      mark_result(divergence, instruction->result,
                  differs || is_lane_array(divergence, instruction->access->array));
    }
    const Instruction *inner = needs_mask(divergence, instruction) ? instruction : region;
    visit(divergence, &instruction->body, inner);
    visit(divergence, &instruction->otherwise, inner);
  }
}

Divergence *analyse_divergence(Arena *arena, Values *values, const Instruction *forall,
                               const Tiling *tiling, const Segment *segment) {
  Divergence *divergence = NEW(arena, Divergence);
  *divergence = (Divergence){.arena = arena,
                             .values = values,
                             .forall = forall,
                             .tiling = tiling,
                             .segment = segment,
                             .margins = find_margins(arena, forall),
                             .interiors = {.arena = arena},
                             .divergent_results = {.arena = arena},
                             .cells = {.arena = arena},
                             .lane_arrays = {.arena = arena}};
  do {
    divergence->changed = false;
    divergence->spreads = (ValueTable){.arena = arena};
    visit(divergence, &forall->body, NULL);
  } while (divergence->changed);
  return divergence;
}
