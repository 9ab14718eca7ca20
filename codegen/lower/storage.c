// Making places: how each type of the language is held in cells and arrays.
#include "codegen/ir/range.h"
#include "codegen/lower/lowering.h"

// A short array of structs that hold open arrays can be a variable for each element, so that
// assigning one copies nothing.
enum { MAX_GROUP_LENGTH = 256 };

// Whether an array keeps the sizes that its type says.
typedef enum Sizing { ANY_SIZES, KEPT_SIZES, MEMBER_SIZES } Sizing;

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
               "the size of '%s' must be a constant here", type_name(lowering->arena, type));
  return 0;
}

void declared_sizes(Lowering *lowering, const Type *type, Value **sizes) {
  for (; type->kind == TYPE_ARRAY; type = type->array.element)
    *sizes++ = type->array.size ? lower_scalar(lowering, type->array.size)
                                : value_int(lowering->values, 0);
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

static Cell *create_size(Lowering *lowering, Home home) {
  Cell *size = create_cell(lowering, "size", home, SCALAR_INT);
  size->range.low = 0;
  return size;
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
      holder->size_cells[dimension] = create_size(lowering, home);
    }
  }
  Place *place = place_of_holder(lowering, type, holder);
  place->edge = type->array.edge;
  if (place->edge == EDGE_PADDED)
    place->padding = place_create(lowering, element, "padding", home);
  return place;
}

static bool is_harmless(const Expr *expr) {
  FOR_EACH(operand, expr->operands) {
    if (!is_harmless(operand))
      return false;
  }
  return expr->kind == EXPR_NUMBER || expr->kind == EXPR_OPERATOR ||
         (expr->kind == EXPR_VARIABLE && expr->variable->storage != STORAGE_LOCAL &&
          expr->variable->storage != STORAGE_FIELD);
}

static bool can_be_group(Lowering *lowering, const Type *type) {
  int64_t elements = 1;
  for (; type->kind == TYPE_ARRAY && elements <= MAX_GROUP_LENGTH; type = type->array.element) {
    if (type->array.edge != EDGE_FAULT || !type->array.size || !is_harmless(type->array.size))
      return false;
    Builder outside = lowering->builder;
    lowering->builder.block = &(Block){0};
    Value *size = lower_scalar(lowering, type->array.size);
    lowering->builder = outside;
    if (!is_constant(size) || size->range.low <= 0)
      return false;
    elements *= (int64_t)size->range.low;
  }
  return elements <= MAX_GROUP_LENGTH;
}

typedef struct Shelving {
  Lowering *lowering;
  const char *name;
  Home home;
} Shelving;

static const Holder *make_board(void *self, const Type *element, int rank) {
  const Shelving *shelving = self;
  Lowering *lowering = shelving->lowering;
  Holder *holder = holder_create(lowering, element, rank, shelving->name, shelving->home);
  for (int i = 0; i < rank; i++)
    holder->size_cells[i] = create_size(lowering, shelving->home);
  return holder;
}

static const Place *create_shelf(Lowering *lowering, const Type *type, const char *name, Home home,
                                 Sizing sizing) {
  Joiner joiner = {make_board, &(Shelving){lowering, name, home}, MAX_IR_RANK};
  Place *shelf = shelf_create(lowering, type, &joiner);
  shelf->has_fixed_sizes = sizing == MEMBER_SIZES && type->array.size;
  shelf->edge = type->array.edge;
  if (shelf->edge == EDGE_PADDED)
    shelf->padding = place_create(lowering, type_element(type), "padding", home);
  return shelf;
}

static const Place *create(Lowering *lowering, const Type *type, const char *name, Home home,
                           Sizing sizing) {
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
    return create_array(lowering, type, name, home, sizing == MEMBER_SIZES);
  if (type->kind == TYPE_ARRAY && (sizing == ANY_SIZES || !can_be_group(lowering, type)))
    return create_shelf(lowering, type, name, home, sizing);
  Place *group = new_place(lowering, PLACE_GROUP, type);
  if (type->kind == TYPE_STRUCT) {
    FOR_EACH(member, type->structure.members)
      APPEND(lowering->arena, group->members,
             create(lowering, member.type, member.name, home, MEMBER_SIZES));
  }
  for (int i = type->kind == TYPE_ARRAY ? type_length(lowering, type) : 0; i > 0; i--)
    APPEND(lowering->arena, group->members,
           create(lowering, type->array.element, name, home, sizing));
  return group;
}

const Place *place_create(Lowering *lowering, const Type *type, const char *name, Home home) {
  return create(lowering, type, name, home, ANY_SIZES);
}

const Place *place_create_item(Lowering *lowering, const Type *type) {
  return create(lowering, type, "item", HOME_LOCAL, KEPT_SIZES);
}

static bool is_assigned_in(Lowering *lowering, const Function *function, const Variable *variable) {
  if (!function)
    return false;
  FOR_EACH(use, uses_of_statement(lowering->uses, function->body)->variables) {
    if (use.variable == variable)
      return use.is_assigned;
  }
  return false;
}

static bool is_ever_assigned(Lowering *lowering, const Variable *variable) {
  if (variable->storage != STORAGE_FIELD)
    return is_assigned_in(lowering, lowering->frame->function, variable);
  const Stream *stream = lowering->scope->node->stream;
  const Function *functions[] = {stream->setup, stream->prework.function, stream->work.function,
                                 stream->finish.function};
  bool found = false;
  for (size_t i = 0; i < sizeof functions / sizeof(const Function *); i++)
    found |= is_assigned_in(lowering, functions[i], variable);
  FOR_EACH(handler, stream->handlers)
    found |= is_assigned_in(lowering, handler, variable);
  return found;
}

static bool holds_structs_with_arrays(const Type *type) {
  return type->kind == TYPE_ARRAY && !type_is_plain(type_element(type));
}

const Place *place_create_variable(Lowering *lowering, const Variable *variable, Home home) {
  bool is_kept = holds_structs_with_arrays(variable->type) && !is_ever_assigned(lowering, variable);
  return create(lowering, variable->type, variable->name, home, is_kept ? KEPT_SIZES : ANY_SIZES);
}

// A group's length is part of its storage, so the copy's type must say it.
static const Type *sized_like(Lowering *lowering, const Type *type, const Place *place) {
  while (place->kind == PLACE_CHOICE && place->members.count)
    place = place->members.items[0];
  if (!holds_structs_with_arrays(type))
    return type;
  if (place->kind != PLACE_GROUP || !place->members.count)
    return type_array(lowering->arena, type->array.element, NULL, type->array.edge);
  const Type *element = sized_like(lowering, type->array.element, place->members.items[0]);
  return type_with_length(lowering->arena, element, place->members.count, type->array.edge);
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
  const Place *copy =
      create(lowering, sized_like(lowering, type, place), name, HOME_LOCAL, KEPT_SIZES);
  place_assign(lowering, copy, place);
  return copy;
}

const Place *place_copy_freely(Lowering *lowering, const Place *place, const Type *type,
                               const char *name) {
  if (!holds_structs_with_arrays(type))
    return place_copy(lowering, place, type, name);
  const Place *copy = place_create(lowering, type, name, HOME_LOCAL);
  place_assign(lowering, copy, place);
  return copy;
}

const Place *place_copy_for(Lowering *lowering, const Place *place, const Function *function,
                            const Variable *variable) {
  if (holds_structs_with_arrays(variable->type) && is_assigned_in(lowering, function, variable))
    return place_copy_freely(lowering, place, variable->type, variable->name);
  return place_copy(lowering, place, variable->type, variable->name);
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
  } else if (place->kind == PLACE_SHELF) {
    shelf_zero(lowering, place);
  } else if (place->type->kind == TYPE_STRING) {
    assign_text(lowering, place, place_of_text(lowering, ""));
  } else if (place->kind == PLACE_CELLS) {
    for (int lane = 0; lane < place->type->number.lanes; lane++)
      build_set(&lowering->builder, place->cells[lane],
                value_integer(lowering->values, place->cells[lane]->type, 0));
  } else {
    Value *sizes[MAX_IR_RANK] = {0};
    declared_sizes(lowering, place->type, sizes);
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

// Takes a struct's members, or an array's elements, from `*next`.
static const Place *group_of_constants(Lowering *lowering, const Type *type, const int32_t *sizes,
                                       const Constant *const **next, const char *name) {
  Place *group = new_place(lowering, PLACE_GROUP, type);
  int count = type->kind == TYPE_STRUCT ? type->structure.members.count : sizes[0];
  for (int i = 0; i < count; i++)
    APPEND(lowering->arena, group->members,
           type_rank(type) > 1
               ? group_of_constants(lowering, type->array.element, sizes + 1, next, name)
               : place_of_constant(lowering, *(*next)++, name));
  group->sizes = sizes;
  return group;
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
  const Constant *const *members = constant->members;
  return group_of_constants(lowering, type, constant->sizes, &members, name);
}
