// Using places: subscripts, members, reads, writes and assignments.
#include "codegen/lower/lowering.h"

void build_check(Lowering *lowering, Value *condition, const char *message) {
  if (is_integer_constant(condition, 1))
    return;
  Module *module = lowering->module;
  APPEND(module->arena, module->sites, (Site){lowering->builder.location, message});
  build(&lowering->builder,
        (Instruction){.kind = DO_CHECK, .value = condition, .site = module->sites.count});
}

Value *checked_index(Lowering *lowering, Value *index, Value *size, const char *message) {
  build_check(lowering, value_inside(lowering->values, index, size), message);
  return value_edge(lowering->values, EDGE_FAULT, index, size);
}

Value *viewed_index(Lowering *lowering, Edge edge, Value *index, Value *size) {
  checked_index(lowering, value_int(lowering->values, 0), size,
                "this reads a view of an empty array");
  return value_edge(lowering->values, edge, index, size);
}

Value *checked_subscript(Lowering *lowering, Subscript subscript, Value *size) {
  if (!subscript.location.source)
    return subscript.index;
  Location outer = lowering->builder.location;
  lowering->builder.location = subscript.location;
  Value *index = checked_index(lowering, subscript.index, size, "an index is out of range");
  lowering->builder.location = outer;
  return index;
}

static Place *derive(Lowering *lowering, const Place *place, const Type *type) {
  Place *derived = arena_copy(lowering->arena, place, sizeof *place);
  derived->type = type;
  return derived;
}

static Place *new_choice(Lowering *lowering, const Type *type, Value *selector) {
  return derive(lowering, &(Place){.kind = PLACE_CHOICE, .selector = selector}, type);
}

static Builder enter_option(Lowering *lowering, const Place *choice, int option) {
  return enter_if(&lowering->builder, value_binary(lowering->values, OP_EQUAL, choice->selector,
                                                   value_int(lowering->values, option)));
}

static bool is_inside_element(const Place *place) {
  return place->subscript_count == place->holder->array->rank;
}

bool place_is_whole_array(const Place *place) {
  return place->kind == PLACE_MEMORY && place->subscript_count == 0;
}

static Value *holder_size(Lowering *lowering, const Holder *holder, int dimension) {
  if (holder->sizes[dimension])
    return holder->sizes[dimension];
  return build_get(&lowering->builder, holder->size_cells[dimension]);
}

static const Place *move_within(Lowering *lowering, const Place *place, const Type *type,
                                Value *bytes) {
  Place *part = derive(lowering, place, type);
  part->offset = value_binary(lowering->values, OP_ADD, place->offset, bytes);
  return part;
}

const Place *place_member(Lowering *lowering, const Place *place, int member) {
  const Type *type = place->type->structure.members.items[member].type;
  if (place->kind == PLACE_GROUP)
    return place->members.items[member];
  if (place->kind == PLACE_CHOICE) {
    Place *choice = new_choice(lowering, type, place->selector);
    FOR_EACH(option, place->members)
      APPEND(lowering->arena, choice->members, place_member(lowering, option, member));
    return choice;
  }
  int64_t bytes = 0;
  for (int i = 0; i < member; i++)
    bytes += type_bytes(lowering, place->type->structure.members.items[i].type);
  Place *outer = derive(lowering, place, place->type);
  if (place->padding)
    outer->padding = place_member(lowering, place->padding, member);
  return move_within(lowering, outer, type, value_int(lowering->values, bytes));
}

static const Type *indexed_type(const Type *type) {
  return type->kind == TYPE_ARRAY ? type->array.element : type_number(type->number.scalar, 1);
}

static const Place *lane_of(Lowering *lowering, const Place *number, int lane) {
  Place *place = derive(lowering, number, indexed_type(number->type));
  place->values = (Lanes){1, {number->values.at[lane]}};
  place->cells[0] = number->cells[lane];
  return place;
}

static const Place *select_index(Lowering *lowering, const Place *place, Subscript subscript);

// A shelf that is not chosen may lack the element, or not be there at all. `is_chosen` covers the
// choices around this one.
static const Place *select_in_options(Lowering *lowering, const Place *place, Subscript subscript,
                                      Value *is_chosen) {
  Values *values = lowering->values;
  if (place->kind == PLACE_SHELF) {
    Cell *index = build_cell(&lowering->builder, "index", SCALAR_INT);
    Builder outside = enter_if(&lowering->builder, is_chosen);
    build_set(&lowering->builder, index, shelf_locate(lowering, place, subscript).index);
    lowering->builder = outside;
    subscript.index = build_get(&lowering->builder, index);
    return shelf_index(lowering, place, subscript);
  }
  if (place->kind != PLACE_CHOICE)
    return select_index(lowering, place, subscript);
  Place *choice = new_choice(lowering, indexed_type(place->type), place->selector);
  FOR_EACH(option, place->members) {
    Value *is_this = value_binary(values, OP_EQUAL, place->selector, value_int(values, option_at));
    APPEND(lowering->arena, choice->members,
           select_in_options(lowering, option, subscript,
                             value_binary(values, OP_AND, is_chosen, is_this)));
  }
  return choice;
}

// An array's own subscripts are checked where it is accessed, because only then are its sizes sure.
static const Place *select_index(Lowering *lowering, const Place *place, Subscript subscript) {
  const Type *type = indexed_type(place->type);
  if (place->kind == PLACE_CHOICE)
    return select_in_options(lowering, place, subscript, value_boolean(lowering->values, true));
  if (place->kind == PLACE_SHELF)
    return shelf_index(lowering, place, shelf_locate(lowering, place, subscript));
  if (place->kind == PLACE_MEMORY && !is_inside_element(place)) {
    Place *row = derive(lowering, place, type);
    row->subscripts[row->subscript_count++] = subscript;
    return row;
  }
  Value *size = place_size(lowering, place, 0);
  Value *index = checked_subscript(lowering, subscript, size);
  if (place->kind == PLACE_MEMORY) {
    Place *outer = derive(lowering, place, place->type);
    if (place->padding)
      outer->padding = select_index(lowering, place->padding, subscript);
    Value *pitch = value_int(lowering->values, type_bytes(lowering, type));
    return move_within(lowering, outer, type,
                       value_binary(lowering->values, OP_MULTIPLY, index, pitch));
  }
  Place *choice = new_choice(lowering, type, index);
  for (int i = 0; i < size->range.low; i++) {
    const Place *option =
        place->kind == PLACE_GROUP ? place->members.items[i] : lane_of(lowering, place, i);
    if (is_integer_constant(index, i))
      return option;
    APPEND(lowering->arena, choice->members, option);
  }
  return choice;
}

const Place *place_index(Lowering *lowering, const Place *place, Value *index, Location location) {
  Subscript subscript = {index, location};
  if (place->kind == PLACE_MEMORY && place->edge == EDGE_FAULT && !is_inside_element(place))
    checked_subscript(lowering, subscript, place_size(lowering, place, 0));
  return select_index(lowering, place, subscript);
}

Value *place_size(Lowering *lowering, const Place *place, int dimension) {
  if (place->type->kind == TYPE_NUMBER)
    return value_int(lowering->values, place->type->number.lanes);
  if (place->kind == PLACE_CHOICE) {
    Cell *size = build_cell(&lowering->builder, "size", SCALAR_INT);
    size->range.low = 0;
    FOR_EACH(option, place->members) {
      Builder outside = enter_option(lowering, place, option_at);
      build_set(&lowering->builder, size, place_size(lowering, option, dimension));
      lowering->builder = outside;
    }
    return build_get(&lowering->builder, size);
  }
  if (place->kind == PLACE_SHELF)
    return shelf_size(lowering, place, dimension);
  if (place->kind == PLACE_GROUP) {
    if (place->sizes)
      return value_int(lowering->values, place->sizes[dimension]);
    if (dimension > 0 && place->members.count > 0)
      return place_size(lowering, place->members.items[0], dimension - 1);
    return value_int(lowering->values, place->members.count);
  }
  if (!is_inside_element(place))
    return holder_size(lowering, place->holder, place->subscript_count + dimension);
  const Type *type = place->type;
  while (dimension-- > 0)
    type = type->array.element;
  return value_int(lowering->values, type_length(lowering, type));
}

// Checks the subscripts. For a padded view, `*inside` is then whether they are all inside.
static Access resolve(Lowering *lowering, const Place *place, Value **inside) {
  Values *values = lowering->values;
  Access access = {.array = place->holder->array,
                   .index_count = place->subscript_count,
                   .offset = place->offset,
                   .name = place->name};
  for (int i = 0; i < access.array->rank; i++)
    access.sizes[i] = holder_size(lowering, place->holder, i);
  for (int i = 0; i < access.index_count; i++) {
    Value *index = place->subscripts[i].index;
    Value *size = access.sizes[i];
    if (place->edge == EDGE_FAULT || !place->subscripts[i].location.source) {
      access.indices[i] = checked_subscript(lowering, place->subscripts[i], size);
    } else if (place->edge == EDGE_PADDED && inside) {
      *inside = value_binary(values, OP_AND, *inside, value_inside(values, index, size));
      access.indices[i] = value_edge(values, EDGE_FAULT, index, size);
    } else {
      access.indices[i] = viewed_index(lowering, place->edge, index, size);
    }
  }
  return access;
}

static Access lane_access(Lowering *lowering, const Place *place, Access access, int lane) {
  int bytes = lane * scalar_info[place->type->number.scalar].bytes;
  access.offset =
      value_binary(lowering->values, OP_ADD, access.offset, value_int(lowering->values, bytes));
  return access;
}

static Lanes load_lanes(Lowering *lowering, const Place *place, const Access *access) {
  Lanes lanes = {.count = place->type->number.lanes};
  for (int lane = 0; lane < lanes.count; lane++) {
    Access scalar = lane_access(lowering, place, *access, lane);
    lanes.at[lane] = build_load(&lowering->builder, &scalar, place->type->number.scalar);
  }
  return lanes;
}

static Lanes read_memory(Lowering *lowering, const Place *place) {
  Value *inside = value_boolean(lowering->values, true);
  Access access = resolve(lowering, place, &inside);
  if (!place->padding)
    return load_lanes(lowering, place, &access);
  const Place *result = place_copy(lowering, place->padding, place->type, "padded");
  Builder outside = enter_if(&lowering->builder, inside);
  place_write(lowering, result, load_lanes(lowering, place, &access));
  lowering->builder = outside;
  return place_read(lowering, result);
}

Lanes place_read(Lowering *lowering, const Place *place) {
  if (place->kind == PLACE_VALUES)
    return place->values;
  if (place->kind == PLACE_MEMORY)
    return read_memory(lowering, place);
  if (place->kind != PLACE_CELLS)
    place = place_copy(lowering, place, place->type, "chosen");
  Lanes lanes = {.count = place->type->number.lanes};
  for (int lane = 0; lane < lanes.count; lane++)
    lanes.at[lane] = build_get(&lowering->builder, place->cells[lane]);
  return lanes;
}

// Stores the values, or with an operator other than OP_COUNT combines them with what is there.
static void change(Lowering *lowering, const Place *place, Operator op, Lanes values) {
  Builder *builder = &lowering->builder;
  if (place->kind == PLACE_CHOICE) {
    FOR_EACH(option, place->members) {
      Builder outside = enter_option(lowering, place, option_at);
      change(lowering, option, op, values);
      *builder = outside;
    }
  } else if (place->kind == PLACE_MEMORY) {
    Access access = resolve(lowering, place, NULL);
    for (int lane = 0; lane < values.count; lane++) {
      Access scalar = lane_access(lowering, place, access, lane);
      build_access(builder, op == OP_COUNT ? DO_STORE : DO_REDUCE, &scalar, values.at[lane])->op =
          op;
    }
  } else {
    for (int lane = 0; lane < values.count; lane++) {
      Value *value = values.at[lane];
      if (op != OP_COUNT)
        value = value_binary(lowering->values, op, build_get(builder, place->cells[lane]), value);
      build_set(builder, place->cells[lane], value);
    }
  }
}

void place_write(Lowering *lowering, const Place *place, Lanes values) {
  change(lowering, place, OP_COUNT, values);
}

void place_reduce(Lowering *lowering, const Place *place, Operator op, Lanes values) {
  change(lowering, place, op, values);
}

static void check_same_size(Lowering *lowering, Value *needed, Value *given) {
  build_check(lowering, value_binary(lowering->values, OP_EQUAL, needed, given),
              "array sizes differ in this assignment");
}

static void assign_elements(Lowering *lowering, const Place *target, const Place *source) {
  Value *length = place_size(lowering, target, 0);
  if (target->kind == PLACE_GROUP) {
    FOR_EACH(member, target->members) {
      Value *index = value_int(lowering->values, member_at);
      place_assign(lowering, member, place_index(lowering, source, index, (Location){0}));
    }
    return;
  }
  bool is_in_stage = lowering->forall_depth > 0 || lowering->is_in_firings;
  Value *index;
  Builder outside =
      enter_loop(&lowering->builder, is_in_stage ? DO_FORALL : DO_LOOP, length, &index);
  place_assign(lowering, place_index(lowering, target, index, (Location){0}),
               place_index(lowering, source, index, (Location){0}));
  lowering->builder = outside;
}

static void assign_shelf(Lowering *lowering, const Place *target, const Place *source) {
  Value *sizes[MAX_IR_RANK] = {0};
  const Type *row = target->type;
  for (int i = 0; row->kind == TYPE_ARRAY; i++, row = row->array.element) {
    sizes[i] = place_size(lowering, source, i);
    if (target->has_fixed_sizes)
      check_same_size(lowering, value_int(lowering->values, type_length(lowering, row)), sizes[i]);
  }
  shelf_resize(lowering, target, sizes);
  assign_elements(lowering, target, source);
  if (target->padding && source->padding)
    place_assign(lowering, target->padding, source->padding);
}

static void assign_array(Lowering *lowering, const Place *target, const Place *source) {
  bool is_whole = place_is_whole_array(target);
  int rank = type_rank(target->type);
  Value *sizes[MAX_IR_RANK] = {0};
  for (int i = 0; i < rank; i++) {
    sizes[i] = place_size(lowering, source, i);
    if (!is_whole || !target->holder->size_cells[i])
      check_same_size(lowering, place_size(lowering, target, i), sizes[i]);
  }
  if (is_whole && source->kind == PLACE_MEMORY && !is_inside_element(source)) {
    Access access = resolve(lowering, source, NULL);
    build_access(&lowering->builder, DO_COPY, &access, NULL)->array = target->holder->array;
    for (int i = 0; i < rank; i++)
      if (target->holder->size_cells[i])
        build_set(&lowering->builder, target->holder->size_cells[i], sizes[i]);
  } else {
    if (is_whole)
      holder_resize(lowering, target->holder, sizes)->is_overwritten = true;
    assign_elements(lowering, target, source);
  }
  if (is_whole && target->padding && source->padding && !is_inside_element(source))
    place_assign(lowering, target->padding, source->padding);
}

void place_assign(Lowering *lowering, const Place *target, const Place *source) {
  if (source->kind == PLACE_CHOICE || target->kind == PLACE_CHOICE) {
    const Place *choice = source->kind == PLACE_CHOICE ? source : target;
    FOR_EACH(option, choice->members) {
      Builder outside = enter_option(lowering, choice, option_at);
      place_assign(lowering, choice == source ? target : option,
                   choice == source ? option : source);
      lowering->builder = outside;
    }
  } else if (target->type->kind == TYPE_NUMBER) {
    place_write(lowering, target, place_read(lowering, source));
  } else if (target->kind == PLACE_SHELF && target->subscript_count == 0) {
    assign_shelf(lowering, target, source);
  } else if (target->type->kind == TYPE_ARRAY) {
    assign_array(lowering, target, source);
  } else if (target->type->kind == TYPE_STRING) {
    assign_text(lowering, target, source);
  } else if (target->type->kind == TYPE_STRUCT) {
    for (int i = 0; i < target->type->structure.members.count; i++)
      place_assign(lowering, place_member(lowering, target, i), place_member(lowering, source, i));
  }
}

bool place_equal(const Place *left, const Place *right) {
  if (left->kind != right->kind || !type_equal(left->type, right->type) ||
      left->cells[0] != right->cells[0] || left->selector != right->selector ||
      left->holder != right->holder || left->offset != right->offset ||
      left->subscript_count != right->subscript_count ||
      left->members.count != right->members.count || left->kind == PLACE_VALUES)
    return false;
  for (int i = 0; left->kind == PLACE_MEMORY && i < left->subscript_count; i++)
    if (left->subscripts[i].index != right->subscripts[i].index)
      return false;
  FOR_EACH(member, left->members) {
    if (!place_equal(member, right->members.items[member_at]))
      return false;
  }
  return true;
}
