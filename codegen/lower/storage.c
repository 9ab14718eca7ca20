// Making places: how each type of the language is held in cells and arrays.
#include "codegen/analysis/range.h"
#include "codegen/lower/lowering.h"

// An array of structs that hold open arrays is a variable for each element.
enum { MAX_GROUP_LENGTH = 256 };

static Place *new_place(Lowering *lowering, PlaceKind kind, const Type *type) {
  Place *place = NEW(lowering->arena, Place);
  place->kind = kind;
  place->type = type;
  return place;
}

int32_t type_length(Lowering *lowering, const Type *type) {
  Value *size = type->array.size ? lower_scalar(lowering, type->array.size) : NULL;
  if (size && is_constant(size) && size->range.low >= 0)
    return (int32_t)size->range.low;
  report_error(lowering->diagnostics, lowering->builder.location,
               "'%s' with a size that is not a constant is not supported yet here",
               type_name(lowering->arena, type));
  return 0;
}

int64_t type_bytes(Lowering *lowering, const Type *type) {
  int64_t bytes = 0;
  if (type->kind == TYPE_NUMBER)
    bytes = (int64_t)scalar_info[type->number.scalar].bytes * type->number.lanes;
  if (type->kind == TYPE_ARRAY)
    bytes = type_length(lowering, type) * type_bytes(lowering, type->array.element);
  if (type->kind == TYPE_STRUCT)
    FOR_EACH(member, type->structure.members)
      bytes += type_bytes(lowering, member.type);
  if (bytes <= INT32_MAX)
    return bytes;
  report_error(lowering->diagnostics, lowering->builder.location,
               "'%s' is too large: an item or element is limited to 2 GiB",
               type_name(lowering->arena, type));
  return 0;
}

static Scalar common_scalar(const Type *type) {
  type = type_element(type);
  if (type->kind == TYPE_NUMBER)
    return type->number.scalar;
  Scalar common = SCALAR_COUNT;
  FOR_EACH(member, type->structure.members) {
    Scalar scalar = common_scalar(member.type);
    if (member_at > 0 && scalar != common)
      return SCALAR_COUNT;
    common = scalar;
  }
  return common;
}

static Cell *create_cell(Lowering *lowering, const char *name, Home home, Scalar type) {
  if (home == HOME_LOCAL)
    return build_cell(&lowering->builder, name, type);
  return new_cell(lowering->module, name, home, type);
}

Holder *holder_create(Lowering *lowering, const Type *element, int rank, const char *name,
                      Home home) {
  Array pattern = {.name = name, .home = home, .rank = rank, .scalar = common_scalar(element)};
  pattern.element_bytes = (int)type_bytes(lowering, element);
  if (pattern.scalar != SCALAR_COUNT)
    pattern.range = range_of_type(pattern.scalar);
  Holder *holder = NEW(lowering->arena, Holder);
  holder->array = new_array(lowering->module, pattern);
  if (home == HOME_LOCAL)
    build(&lowering->builder, (Instruction){.kind = DO_DECLARE, .array = holder->array});
  return holder;
}

Place *place_of_holder(Lowering *lowering, const Type *type, const Holder *holder) {
  Place *place = new_place(lowering, PLACE_MEMORY, type);
  place->holder = holder;
  place->offset = value_int(lowering->values, 0);
  return place;
}

static const Place *create_array(Lowering *lowering, const Type *type, const char *name, Home home,
                                 bool is_member) {
  const Type *element = type_element(type);
  Holder *holder = holder_create(lowering, element, type_rank(type), name, home);
  int dimension = 0;
  for (const Type *row = type; row != element; row = row->array.element, dimension++) {
    if (is_member && row->array.size) {
      holder->sizes[dimension] = value_int(lowering->values, type_length(lowering, row));
    } else {
      holder->size_cells[dimension] = create_cell(lowering, "size", home, SCALAR_INT);
      holder->size_cells[dimension]->range.low = 0;
    }
  }
  Place *place = place_of_holder(lowering, type, holder);
  place->edge = type->array.edge;
  if (place->edge == EDGE_PADDED)
    place->padding = place_create(lowering, element, "padding", home);
  return place;
}

static const Place *create(Lowering *lowering, const Type *type, const char *name, Home home,
                           bool is_member) {
  if (type->kind == TYPE_NUMBER) {
    Place *place = new_place(lowering, PLACE_CELLS, type);
    for (int lane = 0; lane < type->number.lanes; lane++)
      place->cells[lane] = create_cell(lowering, name, home, type->number.scalar);
    return place;
  }
  if (type->kind == TYPE_STRING)
    return place_of_holder(lowering, type,
                           holder_create(lowering, type_number(SCALAR_UCHAR, 1), 1, name, home));
  if (type->kind == TYPE_ARRAY && type_is_plain(type_element(type)))
    return create_array(lowering, type, name, home, is_member);
  Place *group = new_place(lowering, PLACE_GROUP, type);
  if (type->kind == TYPE_STRUCT) {
    FOR_EACH(member, type->structure.members)
      APPEND(lowering->arena, group->members,
             create(lowering, member.type, member.name, home, true));
  } else if (type->kind == TYPE_ARRAY) {
    int32_t length = type_length(lowering, type);
    if (length > MAX_GROUP_LENGTH || type->array.edge != EDGE_FAULT)
      report_error(lowering->diagnostics, lowering->builder.location,
                   "a view, or more than %d, of structs that hold open arrays is not supported yet",
                   MAX_GROUP_LENGTH);
    for (int i = 0; i < length && i < MAX_GROUP_LENGTH; i++)
      APPEND(lowering->arena, group->members,
             create(lowering, type->array.element, name, home, is_member));
  }
  return group;
}

const Place *place_create(Lowering *lowering, const Type *type, const char *name, Home home) {
  return create(lowering, type, name, home, false);
}

// A group's length is part of its storage, so the copy's type must say it.
static const Type *sized_like(Lowering *lowering, const Type *type, const Place *place) {
  while (place->kind == PLACE_CHOICE && place->members.count)
    place = place->members.items[0];
  if (type->kind != TYPE_ARRAY || place->kind != PLACE_GROUP)
    return type;
  Expr *length = NEW(lowering->arena, Expr);
  *length = (Expr){.kind = EXPR_NUMBER, .type = type_number(SCALAR_INT, 1)};
  length->number.integer = place->members.count;
  const Type *element = type->array.element;
  if (place->members.count)
    element = sized_like(lowering, element, place->members.items[0]);
  return type_array(lowering->arena, element, length, type->array.edge);
}

static bool is_choice_of_wholes(const Place *place) {
  FOR_EACH(option, place->members) {
    if (option->kind != PLACE_GROUP && !place_is_whole_array(option))
      return false;
  }
  return true;
}

// A forall cannot share a buffer, so a copy under a branch would be a real one in each iteration.
// Copying every option unconditionally costs nothing for as long as the copies are only read.
const Place *place_copy(Lowering *lowering, const Place *place, const Type *type,
                        const char *name) {
  if (place->kind == PLACE_CHOICE && lowering->forall_depth > 0 && is_choice_of_wholes(place)) {
    Place *choice = new_place(lowering, PLACE_CHOICE, type);
    choice->selector = place->selector;
    FOR_EACH(option, place->members)
      APPEND(lowering->arena, choice->members, place_copy(lowering, option, type, name));
    return choice;
  }
  const Place *copy = place_create(lowering, sized_like(lowering, type, place), name, HOME_LOCAL);
  place_assign(lowering, copy, place);
  return copy;
}

Instruction *holder_resize(Lowering *lowering, const Holder *holder, Value *const *sizes) {
  Values *values = lowering->values;
  Access shape = {.array = holder->array};
  Value *zero = value_int(values, 0);
  Value *limit = value_integer(values, SCALAR_LONG, INT32_MAX);
  Value *past_limit = value_integer(values, SCALAR_LONG, (Wide)INT32_MAX + 1);
  Value *elements = value_integer(values, SCALAR_LONG, 1);
  for (int i = 0; i < holder->array->rank; i++) {
    build_check(lowering, value_binary(values, OP_LESS_EQUAL, zero, sizes[i]),
                "an array has a negative size");
    shape.sizes[i] = value_binary(values, OP_MAX, sizes[i], zero);
    elements = value_binary(values, OP_MULTIPLY, value_binary(values, OP_MIN, elements, past_limit),
                            value_cast(values, SCALAR_LONG, shape.sizes[i]));
    if (holder->size_cells[i])
      build_set(&lowering->builder, holder->size_cells[i], shape.sizes[i]);
  }
  build_check(lowering, value_binary(values, OP_LESS_EQUAL, elements, limit),
              "the array is too large: it has more than 2147483647 elements");
  return build_access(&lowering->builder, DO_CREATE, &shape, NULL);
}

void place_zero(Lowering *lowering, const Place *place) {
  if (place->kind == PLACE_GROUP) {
    FOR_EACH(member, place->members)
      place_zero(lowering, member);
  } else if (place->type->kind == TYPE_STRING) {
    assign_text(lowering, place, place_of_text(lowering, ""));
  } else if (place->kind == PLACE_CELLS) {
    for (int lane = 0; lane < place->type->number.lanes; lane++)
      build_set(&lowering->builder, place->cells[lane],
                value_integer(lowering->values, place->cells[lane]->type, 0));
  } else {
    Value *sizes[MAX_IR_RANK] = {0};
    const Type *row = place->type;
    for (int i = 0; i < place->holder->array->rank; i++, row = row->array.element)
      sizes[i] = row->array.size ? lower_scalar(lowering, row->array.size)
                                 : value_int(lowering->values, 0);
    holder_resize(lowering, place->holder, sizes);
  }
}

const Place *place_of_values(Lowering *lowering, const Type *type, Lanes values) {
  Place *place = new_place(lowering, PLACE_VALUES, type);
  place->values = values;
  return place;
}

static const Place *place_of_table(Lowering *lowering, const Constant *constant, const char *name) {
  const Type *type = constant->type;
  Holder *holder = holder_create(lowering, type_element(type), type_rank(type), name, HOME_STATE);
  Array *array = holder->array;
  array->is_constant = true;
  array->initial = constant->elements;
  array->initial_bytes = array->element_bytes;
  for (int i = 0; i < array->rank; i++) {
    holder->sizes[i] = value_int(lowering->values, constant->sizes[i]);
    array->initial_bytes *= constant->sizes[i];
  }
  if (array->scalar != SCALAR_COUNT && !is_float(array->scalar)) {
    array->range = (Range){0, 0};
    for (int64_t at = 0; at < array->initial_bytes; at += scalar_info[array->scalar].bytes) {
      Number number = number_load(array->scalar, (const char *)array->initial + at);
      Range one = value_constant(lowering->values, array->scalar, number)->range;
      array->range = range_union(array->range, one);
    }
  }
  return place_of_holder(lowering, type, holder);
}

const Place *place_of_constant(Lowering *lowering, const Constant *constant, const char *name) {
  const Type *type = constant->type;
  if (type->kind == TYPE_NUMBER) {
    Lanes lanes = {.count = type->number.lanes};
    for (int lane = 0; lane < lanes.count; lane++)
      lanes.at[lane] = value_constant(lowering->values, type->number.scalar, constant->lanes[lane]);
    return place_of_values(lowering, type, lanes);
  }
  if (type->kind == TYPE_STRING)
    return place_of_text(lowering, constant->string);
  if (type->kind == TYPE_ARRAY && type_is_plain(type_element(type)))
    return place_of_table(lowering, constant, name);
  Place *group = new_place(lowering, PLACE_GROUP, type);
  if (type_rank(type) > 1) {
    report_error(lowering->diagnostics, lowering->builder.location,
                 "'%s': a field or parameter of type '%s' is not supported yet", name,
                 type_name(lowering->arena, type));
    return group;
  }
  int count = type->kind == TYPE_STRUCT ? type->structure.members.count : constant->sizes[0];
  for (int i = 0; i < count; i++)
    APPEND(lowering->arena, group->members,
           place_of_constant(lowering, constant->members[i], name));
  return group;
}
