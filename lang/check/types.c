#include "lang/check/types.h"

#include <string.h>

const Type *type_error(void) {
  static const Type type = {.kind = TYPE_ERROR};
  return &type;
}

const Type *type_void(void) {
  static const Type type = {.kind = TYPE_VOID};
  return &type;
}

const Type *type_string(void) {
  static const Type type = {.kind = TYPE_STRING};
  return &type;
}

const Type *type_bit(void) {
  static const Type type = {.kind = TYPE_NUMBER, .number = {SCALAR_INT, 1, true}};
  return &type;
}

#define NUMBER(scalar, lanes)                                                                      \
  {                                                                                                \
    .kind = TYPE_NUMBER, .number = { scalar, lanes, false }                                        \
  }
#define FAMILY(scalar)                                                                             \
  [scalar] = {NUMBER(scalar, 1), NUMBER(scalar, 2), NUMBER(scalar, 3), NUMBER(scalar, 4)}

const Type *type_number(Scalar scalar, int lanes) {
  static const Type types[SCALAR_COUNT][MAX_LANES] = {
      FAMILY(SCALAR_BOOLEAN), FAMILY(SCALAR_CHAR),  FAMILY(SCALAR_UCHAR),  FAMILY(SCALAR_SHORT),
      FAMILY(SCALAR_USHORT),  FAMILY(SCALAR_INT),   FAMILY(SCALAR_UINT),   FAMILY(SCALAR_LONG),
      FAMILY(SCALAR_ULONG),   FAMILY(SCALAR_FLOAT), FAMILY(SCALAR_DOUBLE),
  };
  return &types[scalar][lanes - 1];
}

const Type *type_complex(void) {
  static const Type part = NUMBER(SCALAR_FLOAT, 1);
  static const Member members[] = {{"real", &part}, {"imag", &part}};
  static const Type type = {.kind = TYPE_STRUCT,
                            .structure = {"complex", {(Member *)members, 2, 2}}};
  return &type;
}

// The name is a keyword, so no other struct has it.
bool type_is_complex(const Type *type) {
  return type->kind == TYPE_STRUCT && strcmp(type->structure.name, "complex") == 0;
}

const Type *type_array(Arena *arena, const Type *element, const Expr *size, Edge edge) {
  Type *type = NEW(arena, Type);
  *type = (Type){.kind = TYPE_ARRAY, .array = {element, size, edge}};
  return type;
}

int type_rank(const Type *type) {
  int rank = 0;
  for (; type->kind == TYPE_ARRAY; type = type->array.element)
    rank++;
  return rank;
}

const Type *type_element(const Type *type) {
  while (type->kind == TYPE_ARRAY)
    type = type->array.element;
  return type;
}

Edge type_edge(const Type *type) {
  return type->kind == TYPE_ARRAY ? type->array.edge : EDGE_FAULT;
}

static const Type *rebuild(Arena *arena, const Type *type, bool keeps_sizes, Edge edge) {
  if (type->kind != TYPE_ARRAY)
    return type;
  const Type *element = rebuild(arena, type->array.element, keeps_sizes, edge);
  return type_array(arena, element, keeps_sizes ? type->array.size : NULL, edge);
}

const Type *type_with_edge(Arena *arena, const Type *type, Edge edge) {
  return type_edge(type) == edge ? type : rebuild(arena, type, true, edge);
}

const Type *type_portable(Arena *arena, const Type *type) {
  for (const Type *level = type; level->kind == TYPE_ARRAY; level = level->array.element) {
    if (!level->array.size || level->array.size->kind != EXPR_NUMBER)
      return rebuild(arena, type, false, type->array.edge);
  }
  return type;
}

const Type *type_open_array(Arena *arena, const Type *element, int rank) {
  for (int i = 0; i < rank; i++)
    element = type_array(arena, element, NULL, EDGE_FAULT);
  return element;
}

const Type *type_with_length(Arena *arena, const Type *element, int length, Edge edge) {
  Expr *size = NEW(arena, Expr);
  *size = (Expr){.kind = EXPR_NUMBER, .type = type_number(SCALAR_INT, 1)};
  size->number.integer = length;
  return type_array(arena, element, size, edge);
}

bool type_is_plain(const Type *type) {
  switch (type->kind) {
  case TYPE_STRING:
    return false;
  case TYPE_ARRAY:
    return type->array.size && type_is_plain(type->array.element);
  case TYPE_STRUCT:
    FOR_EACH(member, type->structure.members) {
      if (!type_is_plain(member.type))
        return false;
    }
    return true;
  default:
    return true;
  }
}

// Structs are compared by content, because a copy whose sizes were evaluated is the same type.
static bool structs_equal(const Type *left, const Type *right) {
  if (strcmp(left->structure.name, right->structure.name) != 0 ||
      left->structure.members.count != right->structure.members.count)
    return false;
  for (int i = 0; i < left->structure.members.count; i++) {
    Member one = left->structure.members.items[i];
    Member other = right->structure.members.items[i];
    if (strcmp(one.name, other.name) != 0 || !type_equal(one.type, other.type))
      return false;
  }
  return true;
}

bool type_equal(const Type *left, const Type *right) {
  if (left == right)
    return true;
  if (left->kind != right->kind)
    return false;
  switch (left->kind) {
  case TYPE_NUMBER:
    return left->number.scalar == right->number.scalar && left->number.lanes == right->number.lanes;
  case TYPE_ARRAY:
    return type_equal(left->array.element, right->array.element);
  case TYPE_STRUCT:
    return structs_equal(left, right);
  default:
    return true;
  }
}

static const char *array_name(Arena *arena, const Type *type) {
  const char *name = type_name(arena, type_element(type));
  for (; type->kind == TYPE_ARRAY; type = type->array.element) {
    const Expr *size = type->array.size;
    if (size && size->kind == EXPR_NUMBER)
      name = arena_format(arena, "%s[%lld]", name, (long long)size->number.integer);
    else
      name = arena_format(arena, "%s[]", name);
  }
  return name;
}

const char *type_name(Arena *arena, const Type *type) {
  switch (type->kind) {
  case TYPE_VOID:
    return "void";
  case TYPE_STRING:
    return "String";
  case TYPE_STRUCT:
    return type->structure.name;
  case TYPE_ARRAY:
    return array_name(arena, type);
  case TYPE_NUMBER: {
    const char *scalar = type->number.is_bit ? "bit" : scalar_info[type->number.scalar].name;
    return type->number.lanes == 1 ? scalar
                                   : arena_format(arena, "%s%d", scalar, type->number.lanes);
  }
  default:
    return "<error>";
  }
}
