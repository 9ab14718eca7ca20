#include "lang/graph/constants.h"

#include "lang/check/types.h"
#include "lang/eval/path.h"
#include "lang/eval/text.h"

#include <string.h>

static void copy_contents(Arena *arena, Constant *constant, const Value *value) {
  const Type *type = constant->type;
  const Object *object = value->object;
  memcpy(constant->sizes, object->sizes, sizeof constant->sizes);
  if (type->kind == TYPE_ARRAY && type_is_plain(type_element(type))) {
    unsigned char *elements = arena_allocate(arena, value_packed_bytes(type, value));
    value_pack(type, value, elements);
    constant->elements = elements;
    return;
  }
  constant->members = NEW_ARRAY(arena, const Constant *, object->count);
  for (size_t index = 0; index < object->count; index++) {
    const Type *member =
        type->kind == TYPE_ARRAY ? type_element(type) : type->structure.members.items[index].type;
    constant->members[index] = constant_from_value(arena, member, &object->items[index]);
  }
}

const Constant *constant_from_value(Arena *arena, const Type *type, const Value *value) {
  Constant *constant = NEW(arena, Constant);
  if (value->object && value->object->memo)
    *constant = *(const Constant *)value->object->memo;
  constant->type = type;
  if (!value->object) {
    memcpy(constant->lanes, value->lanes, sizeof(Number) * type->number.lanes);
  } else if (type->kind == TYPE_STRING) {
    constant->string = arena_format(arena, "%s", text_of(value));
  } else if (!value->object->memo) {
    copy_contents(arena, constant, value);
    value->object->memo = constant;
  }
  return constant;
}

Value given_to_value(Machine *machine, Location location, const Type *type, const Given *given) {
  if (type->kind == TYPE_STRING)
    return text_join(machine, given->string, "");
  Value value = type->kind == TYPE_ARRAY ? zero_array(machine, location, type_element(type),
                                                      type_rank(type), given->sizes)
                                         : evaluate_zero(machine, type, location);
  value_unpack(machine, type, &value, given->packed);
  return value;
}

const Given *given_from_value(Arena *arena, const Type *type, const Value *value) {
  Given *given = NEW(arena, Given);
  if (type->kind == TYPE_STRING) {
    given->string = arena_format(arena, "%s", text_of(value));
    return given;
  }
  if (type->kind == TYPE_ARRAY)
    memcpy(given->sizes, value->object->sizes, sizeof given->sizes);
  unsigned char *packed = arena_allocate(arena, value_packed_bytes(type, value));
  value_pack(type, value, packed);
  given->packed = packed;
  return given;
}

bool enqueued_converts(const Type *from, const Type *to) {
  if (from->kind != TYPE_NUMBER)
    return type_equal(from, to);
  if (to->kind != TYPE_NUMBER)
    return from->number.lanes == 1 && type_is_complex(to);
  return from->number.lanes == 1 || from->number.lanes == to->number.lanes;
}

Value enqueued_convert(Machine *machine, Location location, const Type *from, const Type *to,
                       Value value) {
  if (from->kind != TYPE_NUMBER) {
    for (int depth = 0; to->kind == TYPE_ARRAY; depth++, to = to->array.element)
      if (to->array.size)
        check_same_size(machine, &location, (int32_t)to->array.size->number.integer,
                        value.object->sizes[depth]);
    return value;
  }
  Value item = evaluate_zero(machine, to, location);
  if (to->kind != TYPE_NUMBER) {
    item.object->items[0].lanes[0] =
        number_convert(OP_CAST, from->number.scalar, SCALAR_FLOAT, value.lanes[0]);
    return item;
  }
  for (int lane = 0; lane < to->number.lanes; lane++)
    item.lanes[lane] = number_convert(OP_CAST, from->number.scalar, to->number.scalar,
                                      value.lanes[from->number.lanes > 1 ? lane : 0]);
  return item;
}
