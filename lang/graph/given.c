#include "lang/graph/given.h"

#include "lang/check/types.h"

static int32_t literal_length(const Type *array) {
  const Expr *size = array->array.size;
  return size && size->kind == EXPR_NUMBER ? (int32_t)size->number.integer : 0;
}

// Each of its parts then holds a number, so no walk over it is longer than the text that gives it.
static bool has_literal_layout(const Type *type) {
  if (type->kind == TYPE_ARRAY)
    return literal_length(type) > 0 && has_literal_layout(type->array.element);
  if (type->kind != TYPE_STRUCT)
    return type->kind == TYPE_NUMBER;
  FOR_EACH(member, type->structure.members) {
    if (!has_literal_layout(member.type))
      return false;
  }
  return type->structure.members.count > 0;
}

bool type_can_be_given(const Type *type) {
  return type->kind == TYPE_STRING ||
         (type_edge(type) == EDGE_FAULT && has_literal_layout(type_element(type)));
}

bool type_is_given_as_list(const Type *type) {
  return (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT) && !type_is_complex(type) &&
         type_can_be_given(type);
}

void type_required_sizes(const Type *type, int32_t sizes[MAX_RANK]) {
  for (; type->kind == TYPE_ARRAY; type = type->array.element)
    *sizes++ = literal_length(type);
}
