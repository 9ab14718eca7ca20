// The items that wait on a feedback loop's back edge when the program starts.
#include "codegen/lower/lowering.h"

#include <string.h>

static bool is_known(const Node *loop) {
  FOR_EACH(item, loop->enqueued) {
    if (!item)
      return false;
  }
  return true;
}

// Returns the end of what it wrote.
static unsigned char *pack(Lowering *lowering, const Constant *constant, const Type *type,
                           unsigned char *to) {
  if (type->kind == TYPE_STRUCT) {
    FOR_EACH(member, type->structure.members)
      to = pack(lowering, constant->members[member_at], member.type, to);
    return to;
  }
  int64_t bytes = type_bytes(lowering, type);
  if (type->kind == TYPE_ARRAY && bytes > 0)
    memcpy(to, constant->elements, (size_t)bytes);
  for (int lane = 0; type->kind == TYPE_NUMBER && lane < type->number.lanes; lane++)
    number_store(type->number.scalar, to + lane * bytes / type->number.lanes,
                 constant->lanes[lane]);
  return to + bytes;
}

static const Place *table_of_items(Lowering *lowering, const Node *loop) {
  const Type *type = loop->loop->output;
  unsigned char *bytes =
      arena_allocate(lowering->arena, (size_t)(type_bytes(lowering, type) * loop->enqueued.count));
  Constant table = {.type = type_array(lowering->arena, type, NULL, EDGE_FAULT),
                    .sizes = {loop->enqueued.count},
                    .elements = bytes};
  FOR_EACH(item, loop->enqueued)
    bytes = pack(lowering, item, type, bytes);
  for (int i = 1; type->kind == TYPE_ARRAY && i < MAX_RANK; type = type->array.element, i++)
    table.sizes[i] = type_length(lowering, type);
  return place_of_constant(lowering, &table, "enqueued");
}

const Place *create_enqueued(Lowering *lowering, const Node *loop) {
  const Type *type = loop->loop->output;
  if (type_is_plain(type))
    return is_known(loop) ? table_of_items(lowering, loop)
                          : state_items(lowering, type, loop->enqueued.count, "enqueued");
  Place *items = NEW(lowering->arena, Place);
  *items =
      (Place){.kind = PLACE_GROUP, .type = type_array(lowering->arena, type, NULL, EDGE_FAULT)};
  bool are_constants = is_known(loop);
  FOR_EACH(item, loop->enqueued)
    APPEND(lowering->arena, items->members,
           are_constants ? place_of_constant(lowering, item, "enqueued")
                         : place_create(lowering, type, "enqueued", HOME_STATE));
  return items;
}

static void assign_converted(Lowering *lowering, const Place *target, const Place *source) {
  if (source->type->kind != TYPE_NUMBER) {
    place_assign(lowering, target, source);
    return;
  }
  if (type_is_complex(target->type)) // the imaginary part is still 0
    target = place_member(lowering, target, 0);
  Lanes given = place_read(lowering, source);
  Lanes converted = {.count = target->type->number.lanes};
  for (int lane = 0; lane < converted.count; lane++)
    converted.at[lane] =
        value_cast(lowering->values, target->type->number.scalar, given.at[lane % given.count]);
  place_write(lowering, target, converted);
}

void lower_enqueue(Lowering *lowering, const Stmt *statement) {
  const Scope *scope = lowering->scope;
  const Place *value = lower_place(lowering, statement->value);
  if (!scope->enqueued || !scope->enqueued_count)
    return;
  Value *position = build_get(&lowering->builder, scope->enqueued_count);
  build_set(&lowering->builder, scope->enqueued_count,
            value_binary(lowering->values, OP_ADD, position, value_int(lowering->values, 1)));
  assign_converted(lowering, place_index(lowering, scope->enqueued, position, statement->location),
                   value);
}

void begin_enqueuing(Lowering *lowering, Scope *setup) {
  if (!is_known(setup->node))
    setup->enqueued_count = build_cell(&lowering->builder, "enqueued", SCALAR_INT);
}

void hand_over_enqueued(Lowering *lowering, const Scope *scope, int channel) {
  const Node *loop = scope->node;
  begin_routine(lowering, ROUTINE_START, "enqueue", loop->stream->name);
  lowering->builder.location = loop->stream->location;
  Value *position;
  enter_loop(&lowering->builder, DO_LOOP, value_int(lowering->values, loop->enqueued.count),
             &position);
  Parcel parcel = parcel_create(lowering, loop->loop->output);
  place_assign(lowering, parcel.item,
               place_index(lowering, scope->enqueued, position, (Location){0}));
  Foreign call = {.lowering = lowering};
  const char *number = foreign_value(&call, value_int(lowering->values, channel));
  build_foreign(&call, "hs_enqueue(context, %s, %s)", number, parcel_address(&call, &parcel));
}
