// Shelves: arrays of structs that hold open arrays, where a variable for each element will not do.
//
// Each plain part of the struct has one IR array, a board, whose first dimensions are those of the
// arrays around the part. A board is as large as the largest array that has been put on it, so an
// array's own sizes, its extents, lie on a board too. An array inside the struct is again a shelf.
#include "codegen/lower/lowering.h"

enum { EXTENTS, CONTENTS };

static const Location trusted;

static Place *new_place(Lowering *lowering, Place pattern) {
  return arena_copy(lowering->arena, &pattern, sizeof pattern);
}

// ---- Making them ----

static const Place *create_board(Lowering *lowering, const Type *type, int level,
                                 const Joiner *joiner) {
  int rank = level + type_rank(type);
  if (rank > joiner->most_dimensions) {
    report_error(lowering->diagnostics, lowering->builder.location,
                 "with those of the arrays around it, a member here has more than %d dimensions",
                 joiner->most_dimensions);
    rank = joiner->most_dimensions;
  }
  return place_of_holder(lowering, type, joiner->make(joiner->self, type_element(type), rank));
}

static const Type *extents_type(Lowering *lowering, int rank) {
  return type_with_length(lowering->arena, type_number(SCALAR_INT, 1), rank, EDGE_FAULT);
}

static const Place *create_part(Lowering *lowering, const Type *type, int level,
                                const Joiner *joiner) {
  if (level > 0 && type_is_plain(type))
    return create_board(lowering, type, level, joiner);
  Place *part = new_place(lowering, (Place){.kind = PLACE_GROUP, .type = type});
  if (type->kind == TYPE_STRUCT) {
    FOR_EACH(member, type->structure.members)
      APPEND(lowering->arena, part->members, create_part(lowering, member.type, level, joiner));
    return part;
  }
  part->kind = PLACE_SHELF;
  part->level = level;
  part->has_fixed_sizes = level > 0 && type->array.size;
  const Type *extents = extents_type(lowering, type_rank(type));
  APPEND(lowering->arena, part->members, create_board(lowering, extents, level, joiner));
  APPEND(lowering->arena, part->members,
         create_part(lowering, type_element(type), level + type_rank(type), joiner));
  return part;
}

Place *shelf_create(Lowering *lowering, const Type *type, const Joiner *joiner) {
  return (Place *)create_part(lowering, type, 0, joiner);
}

// ---- Reading them ----

static const Place *extent(Lowering *lowering, const Place *shelf, int dimension) {
  Value *index = value_int(lowering->values, shelf->subscript_count + dimension);
  return place_index(lowering, shelf->members.items[EXTENTS], index, trusted);
}

Value *shelf_size(Lowering *lowering, const Place *shelf, int dimension) {
  Value *size = place_read(lowering, extent(lowering, shelf, dimension)).at[0];
  return value_binary(lowering->values, OP_MAX, size, value_int(lowering->values, 0));
}

static const Place *with_subscript(Lowering *lowering, const Place *part, Value *index) {
  Place *next = new_place(lowering, *part);
  if (part->kind == PLACE_MEMORY && part->subscript_count < part->holder->array->rank)
    next->subscripts[next->subscript_count++] = (Subscript){index, trusted};
  next->members.items = NULL;
  next->members.count = next->members.capacity = 0;
  FOR_EACH(member, part->members)
    APPEND(lowering->arena, next->members, with_subscript(lowering, member, index));
  return next;
}

Subscript shelf_locate(Lowering *lowering, const Place *shelf, Subscript subscript) {
  Value *size = shelf_size(lowering, shelf, 0);
  if (!subscript.location.source || shelf->edge == EDGE_FAULT) {
    subscript.index = checked_subscript(lowering, subscript, size);
  } else if (shelf->edge != EDGE_PADDED) {
    subscript.index = viewed_index(lowering, shelf->edge, subscript.index, size);
  }
  return subscript;
}

const Place *shelf_index(Lowering *lowering, const Place *shelf, Subscript subscript) {
  Values *values = lowering->values;
  Value *index = subscript.index;
  Place *row = new_place(lowering, (Place){.kind = PLACE_SHELF,
                                           .type = shelf->type->array.element,
                                           .level = shelf->level,
                                           .subscript_count = shelf->subscript_count + 1,
                                           .edge = shelf->edge,
                                           .padding = shelf->padding,
                                           .selector = shelf->selector});
  if (shelf->padding && subscript.location.source) {
    Value *inside = value_inside(values, index, shelf_size(lowering, shelf, 0));
    row->selector = row->selector ? value_binary(values, OP_AND, row->selector, inside) : inside;
  }
  const Place *contents = with_subscript(lowering, shelf->members.items[CONTENTS], index);
  if (row->type->kind == TYPE_ARRAY) {
    APPEND(lowering->arena, row->members, shelf->members.items[EXTENTS]);
    APPEND(lowering->arena, row->members, contents);
    return row;
  }
  if (!row->selector)
    return contents;
  Place *choice = new_place(lowering, (Place){.kind = PLACE_CHOICE, .type = row->type});
  choice->selector = value_cast(values, SCALAR_INT, row->selector);
  APPEND(lowering->arena, choice->members, shelf->padding);
  APPEND(lowering->arena, choice->members, contents);
  return choice;
}

// ---- Making room ----

// Copies the part of a board that lies within `sizes` to one that is no smaller.
static void move_board(Lowering *lowering, const Place *to, const Place *from,
                       Value *const *sizes) {
  Builder outside = lowering->builder;
  for (int i = 0; i < from->holder->array->rank; i++) {
    Value *index;
    enter_loop(&lowering->builder, DO_LOOP, sizes[i], &index);
    to = place_index(lowering, to, index, trusted);
    from = place_index(lowering, from, index, trusted);
  }
  place_assign(lowering, to, from);
  lowering->builder = outside;
}

static const Place *whole_board(Lowering *lowering, const Place *board) {
  const Type *type =
      type_open_array(lowering->arena, type_element(board->type), board->holder->array->rank);
  return place_of_holder(lowering, type, board->holder);
}

// The sizes that a board needs, where `wanted` has those of the arrays around it, or NULL.
static void find_needs(Lowering *lowering, const Place *board, Value *const *wanted,
                       Value **needs) {
  int rank = board->holder->array->rank, own = rank - type_rank(board->type);
  const Type *row = board->type;
  for (int i = 0; i < rank; i++) {
    needs[i] = i < own && wanted[i] ? wanted[i] : value_int(lowering->values, 0);
    if (i >= own) {
      needs[i] = value_int(lowering->values, type_length(lowering, row));
      row = row->array.element;
    }
  }
}

static void widen(Lowering *lowering, const Place *part, Value *const *wanted) {
  FOR_EACH(member, part->members)
    widen(lowering, member, wanted);
  if (part->kind != PLACE_MEMORY)
    return;
  Values *values = lowering->values;
  const Place *board = whole_board(lowering, part);
  Value *sizes[MAX_IR_RANK] = {0}, *needs[MAX_IR_RANK] = {0};
  Value *is_short = value_boolean(values, false);
  find_needs(lowering, part, wanted, needs);
  for (int i = 0; i < board->holder->array->rank; i++) {
    sizes[i] = place_size(lowering, board, i);
    is_short =
        value_binary(values, OP_OR, is_short, value_binary(values, OP_LESS, sizes[i], needs[i]));
    needs[i] = value_binary(values, OP_MAX, sizes[i], needs[i]);
  }
  Builder outside = enter_if(&lowering->builder, is_short);
  const Place *larger = place_create(lowering, board->type, "larger", HOME_LOCAL);
  holder_resize(lowering, larger->holder, needs);
  move_board(lowering, larger, board, sizes);
  place_assign(lowering, board, larger);
  lowering->builder = outside;
}

static void wipe(Lowering *lowering, const Place *part) {
  FOR_EACH(member, part->members)
    wipe(lowering, member);
  Value *none[MAX_IR_RANK];
  for (int i = 0; i < MAX_IR_RANK; i++)
    none[i] = value_int(lowering->values, 0);
  if (part->kind == PLACE_MEMORY)
    holder_resize(lowering, part->holder, none);
}

void shelf_resize(Lowering *lowering, const Place *shelf, Value *const *sizes) {
  Value *wanted[MAX_IR_RANK] = {0};
  int rank = type_rank(shelf->type);
  for (int i = 0; i < rank && shelf->level + i < MAX_IR_RANK; i++)
    wanted[shelf->level + i] = sizes[i];
  if (shelf->level == 0)
    widen(lowering, shelf->members.items[EXTENTS], wanted);
  widen(lowering, shelf->members.items[CONTENTS], wanted);
  for (int i = 0; i < rank; i++)
    place_write(lowering, extent(lowering, shelf, i), (Lanes){1, {sizes[i]}});
}

// ---- Zeros ----

static bool has_sized_shelf(const Place *part) {
  bool found = part->kind == PLACE_SHELF && part->type->array.size;
  for (int i = 0; part->kind == PLACE_GROUP && i < part->members.count; i++)
    found |= has_sized_shelf(part->members.items[i]);
  return found;
}

// New boards are full of zeros, which leaves only the sizes that types give.
static void take_sizes(Lowering *lowering, const Place *part) {
  for (int i = 0; part->kind == PLACE_GROUP && i < part->members.count; i++)
    take_sizes(lowering, part->members.items[i]);
  if (part->kind != PLACE_SHELF || (part->level > 0 && !part->type->array.size))
    return;
  Values *values = lowering->values;
  Value *sizes[MAX_IR_RANK] = {0};
  int rank = type_rank(part->type);
  declared_sizes(lowering, part->type, sizes);
  for (int i = 0; i < rank; i++)
    build_check(lowering, value_binary(values, OP_LESS_EQUAL, value_int(values, 0), sizes[i]),
                "an array has a negative size");
  shelf_resize(lowering, part, sizes);
  if (!has_sized_shelf(part->members.items[CONTENTS]))
    return;
  Builder outside = lowering->builder;
  for (int i = 0; i < rank; i++) {
    Value *index;
    enter_loop(&lowering->builder, DO_LOOP, sizes[i], &index);
    part = place_index(lowering, part, index, trusted);
  }
  take_sizes(lowering, part);
  lowering->builder = outside;
}

void shelf_zero(Lowering *lowering, const Place *shelf) {
  wipe(lowering, shelf);
  take_sizes(lowering, shelf);
}
