// Tapes. Plain items lie in one array, so a peek is a load with a footprint like any other. Items
// that hold open arrays are a variable each, so passing one on copies nothing.
#include "codegen/lower/lowering.h"

typedef struct Side {
  const char *name; // of the hs_tape in C, or NULL when parts are only counted
  bool is_output;
  int part_count;
} Side;

static Cell *external_size(Lowering *lowering, const char *expression) {
  Cell *cell = new_cell(lowering->module, expression, HOME_EXTERNAL, SCALAR_INT);
  cell->range.low = 0;
  return cell;
}

// An array of plain items, whose first size the caller fills in.
static Holder *plain_items(Lowering *lowering, const Type *type, const char *name, Home home) {
  Holder *holder = holder_create(lowering, type_element(type), type_rank(type) + 1, name, home);
  for (int i = 1; type->kind == TYPE_ARRAY; type = type->array.element, i++)
    holder->sizes[i] = value_int(lowering->values, type_length(lowering, type));
  return holder;
}

static const Place *items_place(Lowering *lowering, const Type *type, const Holder *holder) {
  return place_of_holder(lowering, type_array(lowering->arena, type, NULL, EDGE_FAULT), holder);
}

static Place *new_group(Lowering *lowering, const Type *type) {
  return arena_copy(lowering->arena, &(Place){.kind = PLACE_GROUP, .type = type}, sizeof(Place));
}

// Each open array in an item is a part, and so is each plain member beside them.
static const Place *external_item(Lowering *lowering, const Type *type, Side *side) {
  Arena *arena = lowering->arena;
  if (!type_is_plain(type) && (type->kind == TYPE_STRUCT || !type_is_plain(type_element(type)))) {
    Place *group = new_group(lowering, type);
    bool is_struct = type->kind == TYPE_STRUCT;
    int count = is_struct ? type->structure.members.count : type_length(lowering, type);
    for (int i = 0; i < count; i++) {
      const Type *member = is_struct ? type->structure.members.items[i].type : type->array.element;
      APPEND(arena, group->members, external_item(lowering, member, side));
    }
    return group;
  }
  const char *part = arena_format(arena, "%s->parts[%d]", side->name, side->part_count++);
  const char *buffer = arena_format(arena, "%s.buffer", part);
  if (type_is_plain(type)) {
    Holder *box = plain_items(lowering, type, buffer, HOME_EXTERNAL);
    box->sizes[0] = value_int(lowering->values, 1);
    if (side->is_output)
      holder_resize(lowering, box, box->sizes);
    return place_index(lowering, items_place(lowering, type, box), value_int(lowering->values, 0),
                       (Location){0});
  }
  Holder *holder =
      holder_create(lowering, type_element(type), type_rank(type), buffer, HOME_EXTERNAL);
  for (int i = 0; i < holder->array->rank; i++)
    holder->size_cells[i] = external_size(lowering, arena_format(arena, "%s.sizes[%d]", part, i));
  return place_of_holder(lowering, type, holder);
}

ItemLayout item_layout(Lowering *lowering, const Type *type) {
  if (type_is_plain(type))
    return (ItemLayout){.bytes = type_bytes(lowering, type)};
  Side side = {.name = "input"};
  external_item(lowering, type, &side);
  return (ItemLayout){.part_count = side.part_count};
}

static const Place *plain_tape(Lowering *lowering, const Type *type, int count, const char *side) {
  Arena *arena = lowering->arena;
  Holder *holder;
  if (side) {
    holder = plain_items(lowering, type, arena_format(arena, "%s->buffer", side), HOME_EXTERNAL);
    Cell *length = external_size(lowering, arena_format(arena, "%s->length", side));
    holder->sizes[0] = build_get(&lowering->builder, length);
  } else {
    holder = plain_items(lowering, type, "channel", HOME_LOCAL);
    holder->sizes[0] = value_int(lowering->values, count);
    holder_resize(lowering, holder, holder->sizes)->is_overwritten = true;
  }
  return items_place(lowering, type, holder);
}

const Place *tape_items(Lowering *lowering, const Type *type, int count, const char *side) {
  if (type_is_plain(type))
    return plain_tape(lowering, type, count, side);
  Side parts = {.name = side, .is_output = side && side[0] == 'o'};
  Place *items = new_group(lowering, type_array(lowering->arena, type, NULL, EDGE_FAULT));
  for (int i = 0; i < count; i++)
    APPEND(lowering->arena, items->members,
           side ? external_item(lowering, type, &parts)
                : place_create(lowering, type, "item", HOME_LOCAL));
  return items;
}

Value *tape_offset(Lowering *lowering, const char *side) {
  const char *expression = arena_format(lowering->arena, "%s->offset", side);
  return build_get(&lowering->builder, external_size(lowering, expression));
}

Tape *tape_open(Lowering *lowering, const Place *items, Value *start, int window, int rate) {
  Tape tape = {.items = items,
               .start = start,
               .window = window,
               .rate = rate,
               .cursor = build_cell(&lowering->builder, "cursor", SCALAR_INT)};
  return arena_copy(lowering->arena, &tape, sizeof tape);
}

void tape_close(Lowering *lowering, const Tape *tape, const char *verb) {
  Value *moved = build_get(&lowering->builder, tape->cursor);
  build_check(
      lowering,
      value_binary(lowering->values, OP_EQUAL, moved, value_int(lowering->values, tape->rate)),
      arena_format(lowering->arena, "the filter %s fewer than the %d it declares", verb,
                   tape->rate));
}

static const Place *item_at(Lowering *lowering, const Tape *tape, Value *position, int limit,
                            const char *message) {
  position = checked_index(lowering, position, value_int(lowering->values, limit), message);
  if (tape->map)
    position =
        place_read(lowering, place_index(lowering, tape->map, position, (Location){0})).at[0];
  position = value_binary(lowering->values, OP_ADD, tape->start, position);
  return place_index(lowering, tape->items, position, (Location){0});
}

// Only a recursive helper is lowered away from its filter's tapes.
static const Place *refuse(Lowering *lowering, const Type *type) {
  report_error(lowering->diagnostics, lowering->builder.location,
               "using a tape in a recursive helper is not supported yet");
  return place_create(lowering, type, "item", HOME_LOCAL);
}

static const Place *advance(Lowering *lowering, const Tape *tape, const char *verb) {
  Value *position = build_get(&lowering->builder, tape->cursor);
  build_set(&lowering->builder, tape->cursor,
            value_binary(lowering->values, OP_ADD, position, value_int(lowering->values, 1)));
  return item_at(lowering, tape, position, tape->rate,
                 arena_format(lowering->arena, "the filter %s more than the %d it declares", verb,
                              tape->rate));
}

const Place *tape_peek(Lowering *lowering, Value *index) {
  const Tape *tape = lowering->input;
  if (!tape)
    return refuse(lowering, lowering->scope->node->input);
  const char *message =
      arena_format(lowering->arena, "the filter peeks outside its window of %d", tape->window);
  Value *cursor = build_get(&lowering->builder, tape->cursor);
  return item_at(lowering, tape, value_binary(lowering->values, OP_ADD, cursor, index),
                 tape->window, message);
}

const Place *tape_pop(Lowering *lowering) {
  if (!lowering->input)
    return refuse(lowering, lowering->scope->node->input);
  return advance(lowering, lowering->input, "pops");
}

void tape_push(Lowering *lowering, const Place *item) {
  if (!lowering->output)
    refuse(lowering, item->type);
  else
    place_assign(lowering, advance(lowering, lowering->output, "pushes"), item);
}
