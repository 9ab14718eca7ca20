#include "cli/interface_type.h"

#include "lang/check/types.h"

_Static_assert((int)HS_BOOLEAN == SCALAR_BOOLEAN && (int)HS_DOUBLE == SCALAR_DOUBLE &&
                   sizeof(hs_scalar) == sizeof(Number),
               "the runtime and the compiler describe scalars alike");

static hs_type describe_type(Arena *arena, const Type *type) {
  if (type_is_complex(type))
    return (hs_type){.kind = HS_TYPE_COMPLEX, .scalar = HS_FLOAT, .count = 2};
  if (type->kind == TYPE_NUMBER)
    return (hs_type){.kind = type->number.is_bit ? HS_TYPE_BIT : HS_TYPE_NUMBER,
                     .scalar = (hs_scalar_type)type->number.scalar,
                     .count = type->number.lanes};
  if (type->kind == TYPE_ARRAY)
    return (hs_type){.kind = HS_TYPE_ARRAY,
                     .count = (int)type->array.size->number.integer,
                     .parts = interface_type(arena, type->array.element)};
  int count = type->structure.members.count;
  hs_type *fields = NEW_ARRAY(arena, hs_type, count);
  for (int index = 0; index < count; index++) {
    fields[index] = describe_type(arena, type->structure.members.items[index].type);
    fields[index].field = type->structure.members.items[index].name;
  }
  return (hs_type){.kind = HS_TYPE_STRUCT, .count = count, .parts = fields};
}

const hs_type *interface_type(Arena *arena, const Type *type) {
  hs_type described = describe_type(arena, type);
  return arena_copy(arena, &described, sizeof described);
}
