// Parcels: local copies of an item, in the form in which the runtime takes or gives it by address.
#include "codegen/ir/writer.h"
#include "codegen/lower/lowering.h"

#include <inttypes.h>

static const Place *create_box(Lowering *lowering, const Type *type, Parcel *parcel) {
  const Place *items = tape_items(lowering, type, 1, NULL);
  APPEND(lowering->arena, parcel->parts, items->holder);
  return place_index(lowering, items, value_int(lowering->values, 0), (Location){0});
}

static void add_boards(Lowering *lowering, const Place *part, Parcel *parcel) {
  FOR_EACH(member, part->members)
    add_boards(lowering, member, parcel);
  if (part->kind == PLACE_MEMORY)
    APPEND(lowering->arena, parcel->parts, part->holder);
}

// The parts come in the order that item_layout() counts them.
static const Place *create_parts(Lowering *lowering, const Type *type, Parcel *parcel) {
  if (type_is_plain(type))
    return create_box(lowering, type, parcel);
  if (type->kind == TYPE_ARRAY && !type->array.size) {
    const Place *array = place_create(lowering, type, "item", HOME_LOCAL);
    add_boards(lowering, array, parcel);
    return array;
  }
  Place *group = NEW(lowering->arena, Place);
  *group = (Place){.kind = PLACE_GROUP, .type = type};
  bool is_struct = type->kind == TYPE_STRUCT;
  int count = is_struct ? type->structure.members.count : type_length(lowering, type);
  for (int i = 0; i < count; i++) {
    const Type *member = is_struct ? type->structure.members.items[i].type : type->array.element;
    APPEND(lowering->arena, group->members, create_parts(lowering, member, parcel));
  }
  return group;
}

Parcel parcel_create(Lowering *lowering, const Type *type) {
  Parcel parcel = {.is_plain = type_is_plain(type)};
  if (type_is_scalar(type))
    parcel.item = place_create(lowering, type, "item", HOME_LOCAL);
  else
    parcel.item = create_parts(lowering, type, &parcel);
  parcel.bytes = parcel.is_plain
                     ? arena_format(lowering->arena, "%" PRId64, type_bytes(lowering, type))
                     : arena_format(lowering->arena, "%d * sizeof(hs_part)", parcel.parts.count);
  return parcel;
}

static const char *plain_address(Foreign *call, const Parcel *parcel, char sign) {
  if (parcel->parts.count)
    return foreign_array(call, sign, parcel->parts.items[0]->array);
  return arena_format(call->lowering->arena, "&%s", foreign_cell(call, parcel->item->cells[0]));
}

const char *parcel_address(Foreign *call, const Parcel *parcel) {
  Arena *arena = call->lowering->arena;
  if (parcel->is_plain)
    return plain_address(call, parcel, '^');
  const char *parts = "";
  FOR_EACH(part, parcel->parts) {
    const char *sizes = "";
    for (int i = 0; i < part->array->rank && part->size_cells[i]; i++)
      sizes = with_item(arena, sizes, foreign_cell(call, part->size_cells[i]));
    parts = with_item(arena, parts,
                      arena_format(arena, "{%s, {%s}}", foreign_array(call, '#', part->array),
                                   sizes[0] ? sizes : "0"));
  }
  return arena_format(arena, "((const hs_part[]){%s})", parts);
}

void parcel_give(Foreign *call, const Parcel *parcel, const char *address) {
  const char *own = parcel_address(call, parcel);
  if (parcel->is_plain)
    build_foreign(call, "hs_copy_item(%s, %s, %s)", address, own, parcel->bytes);
  else
    build_foreign(call, "hs_copy_parts(context, %s, %s, %d)", address, own, parcel->parts.count);
}

void parcel_take(Foreign *call, const Parcel *parcel, const char *address) {
  Arena *arena = call->lowering->arena;
  if (parcel->is_plain) {
    build_foreign(call, "hs_copy_item(%s, %s, %s)", plain_address(call, parcel, '@'), address,
                  parcel->bytes);
    return;
  }
  Writer taking = {.arena = arena};
  FOR_EACH(part, parcel->parts) {
    write_text(&taking, arena_format(arena, "hs_buffer_assign(context, &%s, parts[%d].buffer); ",
                                     foreign_array(call, '#', part->array), part_at));
    for (int i = 0; i < part->array->rank && part->size_cells[i]; i++)
      write_text(&taking, arena_format(arena, "%s = parts[%d].sizes[%d]; ",
                                       foreign_cell(call, part->size_cells[i]), part_at, i));
  }
  build_foreign(call, "{ const hs_part *parts = %s; if (parts) { %s} parts != NULL; }", address,
                writer_text(&taking));
}
