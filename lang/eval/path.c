#include "lang/eval/path.h"

#include "lang/check/types.h"

#include <string.h>

// Where a path leads: to `value`, or into it if `packed` or `array` is set.
typedef struct Cell {
  Value *value;
  unsigned char *packed; // a number in an array
  Object *array;         // some of its dimensions are subscripted
  int lane;              // the first in `value`
  int depth;             // how many dimensions of `array`
  size_t row;            // which of the rows at that depth
} Cell;

static void check_room(Machine *machine, const Expr *part, int step_count) {
  if (step_count == MAX_PATH_STEPS)
    machine_fault(machine, part->location, "arrays and structs are nested too deeply here");
}

void path_trace_parts(Machine *machine, const Expr *expr, Path *path, Value *temporary) {
  // The tree holds the last subscript outermost, but the first is evaluated first.
  const Expr *parts[MAX_PATH_STEPS];
  int left = 0;
  for (; expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER; expr = expr->operands.items[0]) {
    check_room(machine, expr, left);
    parts[left++] = expr;
  }
  int count = 0;
  if (expr->kind != EXPR_VARIABLE) {
    *temporary = evaluate(machine, expr);
    path->root = temporary;
  } else {
    Slot *slot = machine_slot(machine, expr->variable);
    path->root = slot->reference ? slot->reference->root : &slot->value;
    for (; slot->reference && count < slot->reference->count; count++)
      path->steps[count] = slot->reference->steps[count];
  }
  while (left > 0) {
    const Expr *part = parts[--left];
    check_room(machine, part, count);
    int32_t index = part->kind == EXPR_MEMBER
                        ? part->member
                        : (int32_t)evaluate_leaf(machine, part->operands.items[1]).integer;
    path->steps[count++] = (Step){part, index};
  }
  path->count = count;
}

static int64_t modulo(int64_t value, int64_t period) {
  int64_t remainder = value % period;
  return remainder < 0 ? remainder + period : remainder;
}

// The index that stands in for one that is out of range. Padding is the caller's to handle.
static int32_t fold_index(Machine *machine, const Step *step, int32_t size, Edge edge) {
  if (edge == EDGE_FAULT)
    machine_fault(machine, step->expr->location, "index %d is out of range: the size is %d",
                  step->index, size);
  if (size == 0)
    machine_fault(machine, step->expr->location, "this reads a view of an empty array");
  if (edge == EDGE_CLAMPED || size == 1)
    return step->index < 0 ? 0 : size - 1;
  if (edge == EDGE_WRAPPED)
    return (int32_t)modulo(step->index, size);
  int64_t period = 2 * ((int64_t)size - 1);
  int64_t phase = modulo(step->index, period);
  return (int32_t)(phase < size ? phase : period - phase);
}

// Follows as many steps as subscript the cell's array, and returns the step after them.
__attribute__((always_inline)) static inline const Step *
follow_array(Machine *machine, const Step *step, const Step *end, Cell *cell) {
  Value *view = cell->value;
  Edge edge = step->expr->operands.items[0]->type->array.edge;
  Object *array = view->object;
  bool is_outside = false;
  size_t offset = 0;
  int depth = 0;
  for (; depth < array->rank && step < end; depth++, step++) {
    int32_t index = step->index;
    int32_t size = array->sizes[depth];
    if (index < 0 || index >= size) {
      is_outside = edge == EDGE_PADDED;
      index = is_outside ? 0 : fold_index(machine, step, size, edge);
    }
    offset = offset * size + index;
  }
  if (depth < array->rank)
    *cell = (Cell){.value = view, .array = array, .depth = depth, .row = offset};
  else if (is_outside)
    cell->value = &view->padding->items[0];
  else if (array->packed_bytes)
    cell->packed = object_bytes(array) + offset * array->packed_bytes;
  else
    cell->value = &array->items[offset];
  return step;
}

// Inlined, the cell stays in registers.
__attribute__((always_inline)) static inline Cell follow(Machine *machine, const Path *path,
                                                         bool writes) {
  Cell cell = {.value = path->root};
  const Step *end = path->steps + path->count;
  for (const Step *step = path->steps; step < end;) {
    const Type *whole = step->expr->operands.items[0]->type;
    if (whole->kind == TYPE_NUMBER) {
      if (step->index < 0 || step->index >= whole->number.lanes)
        fold_index(machine, step, whole->number.lanes, EDGE_FAULT);
      cell.lane = step->index;
      if (cell.packed)
        cell.packed += step->index * scalar_info[whole->number.scalar].bytes;
      break;
    }
    if (writes)
      value_own(machine, cell.value);
    if (whole->kind == TYPE_STRUCT)
      cell.value = &cell.value->object->items[(step++)->index];
    else
      step = follow_array(machine, step, end, &cell);
  }
  return cell;
}

Number path_load_part(Machine *machine, const Path *path, const Type *type) {
  Cell cell = follow(machine, path, false);
  return cell.packed ? number_load(type->number.scalar, cell.packed) : cell.value->lanes[cell.lane];
}

Value path_load(Machine *machine, const Path *path, const Type *type) {
  Cell cell = follow(machine, path, false);
  Value value = {0};
  if (cell.packed) {
    lanes_load(type, cell.packed, value.lanes);
  } else if (cell.array) {
    value.object = object_array(machine, (Location){0}, type_element(type),
                                cell.array->rank - cell.depth, cell.array->sizes + cell.depth);
    size_t count = value.object->count;
    object_copy_items(machine, value.object, 0, cell.array, cell.row * count, count);
  } else {
    value = value_share(cell.value);
    value.lanes[0] = value.lanes[cell.lane];
  }
  return value;
}

const int32_t *path_sizes(Machine *machine, const Path *path) {
  Cell cell = follow(machine, path, false);
  return cell.array ? cell.array->sizes + cell.depth : cell.value->object->sizes;
}

void path_check(Machine *machine, const Path *path) {
  follow(machine, path, false);
}

void path_store_part(Machine *machine, const Path *path, const Type *type, Number number) {
  Cell cell = follow(machine, path, true);
  if (cell.packed)
    number_store(type->number.scalar, cell.packed, number);
  else
    cell.value->lanes[cell.lane] = number;
}

void check_same_size(Machine *machine, const Location *location, int32_t expected, int32_t found) {
  if (expected != found)
    machine_fault(machine, *location, "array sizes differ: %d is needed, but this has %d", expected,
                  found);
}

// A struct's member keeps the sizes that its declaration gave it.
static void check_member_sizes(Machine *machine, const Expr *member, const Object *old,
                               const Object *new, const Location *location) {
  const Type *type = member->operands.items[0]->type->structure.members.items[member->member].type;
  for (int depth = 0; type->kind == TYPE_ARRAY; depth++, type = type->array.element)
    if (type->array.size)
      check_same_size(machine, location, old->sizes[depth], new->sizes[depth]);
}

void path_store(Machine *machine, const Path *path, const Type *type, Value value,
                const Location *location) {
  Cell cell = follow(machine, path, true);
  if (cell.packed) {
    lanes_store(type, cell.packed, value.lanes);
  } else if (type->kind == TYPE_NUMBER) {
    memcpy(cell.value->lanes + cell.lane, value.lanes, sizeof(Number) * type->number.lanes);
  } else if (cell.array) {
    Object *row = value.object;
    for (int depth = 0; depth < row->rank; depth++)
      check_same_size(machine, location, cell.array->sizes[cell.depth + depth], row->sizes[depth]);
    object_copy_items(machine, cell.array, cell.row * row->count, row, 0, row->count);
    value_release(machine, &value);
  } else {
    const Expr *last = path->count ? path->steps[path->count - 1].expr : NULL;
    if (last && last->kind == EXPR_MEMBER)
      check_member_sizes(machine, last, cell.value->object, value.object, location);
    value_replace(machine, cell.value, value);
  }
}
