// Tapes. Plain items lie in one array, so a peek is a load with a footprint like any other. Items
// that hold open arrays are a variable each, so passing one on copies nothing.
#include "codegen/lower/lowering.h"

typedef struct Side {
  Lowering *lowering;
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

static const char *next_part(Side *side) {
  return arena_format(side->lowering->arena, "%s->parts[%d]", side->name, side->part_count++);
}

static const Holder *external_array(void *self, const Type *element, int rank) {
  Side *side = self;
  Lowering *lowering = side->lowering;
  Arena *arena = lowering->arena;
  const char *part = next_part(side);
  Holder *holder =
      holder_create(lowering, element, rank, arena_format(arena, "%s.buffer", part), HOME_EXTERNAL);
  for (int i = 0; i < rank; i++)
    holder->size_cells[i] = external_size(lowering, arena_format(arena, "%s.sizes[%d]", part, i));
  return holder;
}

// Each open array in an item is a part, and so is each plain member beside them.
static const Place *external_item(Lowering *lowering, const Type *type, Side *side) {
  Arena *arena = lowering->arena;
  if (type->kind == TYPE_ARRAY && !type->array.size && !type_is_plain(type_element(type))) {
    Place *shelf = shelf_create(lowering, type, &(Joiner){external_array, side, MAX_OPEN_RANK});
    if (side->is_output)
      place_zero(lowering, shelf);
    return shelf;
  }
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
  if (type_is_plain(type)) {
    const char *buffer = arena_format(arena, "%s.buffer", next_part(side));
    Holder *box = plain_items(lowering, type, buffer, HOME_EXTERNAL);
    box->sizes[0] = value_int(lowering->values, 1);
    if (side->is_output)
      holder_resize(lowering, box, box->sizes);
    return place_index(lowering, items_place(lowering, type, box), value_int(lowering->values, 0),
                       (Location){0});
  }
  return place_of_holder(lowering, type, external_array(side, type_element(type), type_rank(type)));
}

ItemLayout item_layout(Lowering *lowering, const Type *type) {
  if (type_is_plain(type))
    return (ItemLayout){.bytes = type_bytes(lowering, type)};
  Side side = {.lowering = lowering, .name = "input"};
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
  Side parts = {.lowering = lowering, .name = side, .is_output = side && side[0] == 'o'};
  Place *items = new_group(lowering, type_array(lowering->arena, type, NULL, EDGE_FAULT));
  for (int i = 0; i < count; i++)
    APPEND(lowering->arena, items->members,
           side ? external_item(lowering, type, &parts) : place_create_item(lowering, type));
  return items;
}

const Place *state_items(Lowering *lowering, const Type *type, int count, const char *name) {
  Holder *holder = plain_items(lowering, type, name, HOME_STATE);
  holder->sizes[0] = value_int(lowering->values, count);
  holder_resize(lowering, holder, holder->sizes);
  return items_place(lowering, type, holder);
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
  if (!tape->cursor)
    return;
  Value *moved = build_get(&lowering->builder, tape->cursor);
  build_check(
      lowering,
      value_binary(lowering->values, OP_EQUAL, moved, value_int(lowering->values, tape->rate)),
      arena_format(lowering->arena, "the filter %s fewer than the %d it declares", verb,
                   tape->rate));
}

// `position` counts from the firing's first item.
static const Place *item_at(Lowering *lowering, const Tape *tape, Value *position) {
  Values *values = lowering->values;
  if (tape->map)
    position =
        place_read(lowering, place_index(lowering, tape->map, position, (Location){0})).at[0];
  Value *start = tape->start_cell ? build_get(&lowering->builder, tape->start_cell) : tape->start;
  position = value_binary(values, OP_ADD, start, position);
  if (tape->mask)
    position = value_binary(values, OP_AND, position, value_int(values, tape->mask));
  return place_index(lowering, tape->items, position, (Location){0});
}

// Counts a pop or a push, and returns its position. Does nothing where the rate is dynamic.
static Value *advance(Lowering *lowering, const Tape *tape, const char *verb) {
  Values *values = lowering->values;
  if (!tape->cursor)
    return NULL;
  Value *position = build_get(&lowering->builder, tape->cursor);
  build_set(&lowering->builder, tape->cursor,
            value_binary(values, OP_ADD, position, value_int(values, 1)));
  return checked_index(lowering, position, value_int(values, tape->rate),
                       arena_format(lowering->arena, "the filter %s more than the %d it declares",
                                    verb, tape->rate));
}

Value *tape_remaining(Lowering *lowering) {
  if (!lowering->input)
    return value_int(lowering->values, 0);
  return foreign_result(lowering, SCALAR_INT, "hs_flow_remaining(flow)");
}

// Peeks, or with no index pops.
static const Place *take_from_flow(Lowering *lowering, Value *index) {
  Values *values = lowering->values;
  if (lowering->is_in_finish)
    checked_index(lowering, index ? index : value_int(values, 0), tape_remaining(lowering),
                  index ? "finish peeks outside the items that remain"
                        : "finish pops more than the items that remain");
  else if (index)
    build_check(lowering, value_binary(values, OP_LESS_EQUAL, value_int(values, 0), index),
                "the filter peeks at a negative index");
  Parcel parcel = parcel_create(lowering, lowering->input->flow_type);
  Foreign call = {.lowering = lowering};
  parcel_take(&call, &parcel,
              index
                  ? arena_format(lowering->arena, "hs_flow_peek(context, flow, %s, %s)",
                                 foreign_value(&call, index), parcel.bytes)
                  : arena_format(lowering->arena, "hs_flow_pop(context, flow, %s)", parcel.bytes));
  last_instruction(lowering->builder.block)->call.routine->may_run_out = true;
  return parcel.item;
}

const Place *tape_peek(Lowering *lowering, Value *index) {
  const Tape *tape = lowering->input;
  if (!tape->cursor)
    return take_from_flow(lowering, index);
  Value *cursor = build_get(&lowering->builder, tape->cursor);
  Value *position = checked_index(
      lowering, value_binary(lowering->values, OP_ADD, cursor, index),
      value_int(lowering->values, tape->window),
      arena_format(lowering->arena, "the filter peeks outside its window of %d", tape->window));
  return tape->flow_type ? take_from_flow(lowering, index) : item_at(lowering, tape, position);
}

const Place *tape_pop(Lowering *lowering) {
  const Tape *tape = lowering->input;
  Value *position = advance(lowering, tape, "pops");
  return tape->flow_type ? take_from_flow(lowering, NULL) : item_at(lowering, tape, position);
}

void tape_push(Lowering *lowering, const Place *item) {
  const Tape *tape = lowering->output;
  Value *position = advance(lowering, tape, "pushes");
  if (!tape->flow_type) {
    place_assign(lowering, item_at(lowering, tape, position), item);
    return;
  }
  Parcel parcel = parcel_create(lowering, tape->flow_type);
  place_assign(lowering, parcel.item, item);
  parcel_give(&(Foreign){.lowering = lowering}, &parcel,
              arena_format(lowering->arena, "hs_flow_push(context, flow, %s)", parcel.bytes));
}
