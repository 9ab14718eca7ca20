#include "lang/graph/constants.h"

#include "lang/check/types.h"
#include "lang/eval/path.h"
#include "lang/eval/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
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

// Each returns the end of the number, or NULL.

static const char *parse_boolean(const char *text, Number *number) {
  static const char *const words[] = {"false", "true", "0", "1"};
  for (int index = 0; index < 4; index++) {
    number->integer = index % 2;
    if (strncmp(text, words[index], strlen(words[index])) == 0)
      return text + strlen(words[index]);
  }
  return NULL;
}

static const char *parse_float(Scalar type, const char *text, Number *number) {
  char *end;
  errno = 0;
  double real = type == SCALAR_FLOAT ? strtof(text, &end) : strtod(text, &end);
  *number = number_from_double(type, real);
  return end == text || (errno == ERANGE && isinf(real)) ? NULL : end;
}

static const char *parse_integer(Scalar type, const char *text, Number *number) {
  bool is_negative = *text == '-';
  const char *digits = text + (is_negative || *text == '+');
  if (!isdigit((unsigned char)*digits))
    return NULL;
  char *end;
  errno = 0;
  bool is_hex = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
  int base = is_hex ? 16 : 10;
  Number wide = {.integer =
                     is_negative ? strtoll(text, &end, base) : (int64_t)strtoull(text, &end, base)};
  *number = number_convert(OP_SATURATE, is_negative ? SCALAR_LONG : SCALAR_ULONG, type, wide);
  return errno || number->integer != wide.integer ? NULL : end;
}

// Returns what follows the number, or NULL.
static const char *parse_scalar(Scalar scalar, const char *text, Number *number) {
  if (scalar == SCALAR_BOOLEAN)
    return parse_boolean(text, number);
  return scalar_info[scalar].is_float ? parse_float(scalar, text, number)
                                      : parse_integer(scalar, text, number);
}

// Returns how many numbers there are between the commas, or 0 if it is not such a list.
static int parse_list(Arena *arena, Scalar scalar, const char *text, Number **numbers) {
  *numbers = NEW_ARRAY(arena, Number, strlen(text) / 2 + 1);
  for (int count = 1;; count++) {
    Number number = {0};
    text = parse_scalar(scalar, text, &number);
    if (!text || (*text && *text != ','))
      return 0;
    (*numbers)[count - 1] = number;
    if (!*text++)
      return count;
  }
}

// The one type of the numbers that -D lists for a type, or NULL.
static const Type *listed_type(const Type *type) {
  if (type_is_complex(type))
    return type_number(SCALAR_FLOAT, 1);
  if (type->kind == TYPE_ARRAY && type->array.edge == EDGE_FAULT)
    return type_is_scalar(type->array.element) ? type->array.element : NULL;
  return type->kind == TYPE_NUMBER ? type : NULL;
}

bool constant_is_definable(const Type *type) {
  return listed_type(type) != NULL;
}

bool constant_parse(Arena *arena, const Type *type, const char *text, Listing *listing) {
  const Type *listed = listed_type(type);
  int count = listed ? parse_list(arena, listed->number.scalar, text, &listing->numbers) : 0;
  listing->count = count;
  if (count == 0)
    return false;
  if (type->kind != TYPE_ARRAY)
    return count == 1 || count == (type_is_complex(type) ? 2 : type->number.lanes);
  const Expr *size = type->array.size;
  return !size || size->kind != EXPR_NUMBER || size->number.integer == count;
}

Value listing_value(Machine *machine, Location location, const Type *type, Listing listing) {
  Value value = {0};
  if (type->kind == TYPE_ARRAY) {
    Scalar scalar = type->array.element->number.scalar;
    value.object = object_array(machine, location, type->array.element, 1, &listing.count);
    for (int i = 0; i < listing.count; i++)
      number_store(scalar, object_bytes(value.object) + (size_t)i * scalar_info[scalar].bytes,
                   listing.numbers[i]);
  } else if (type_is_complex(type)) {
    value = evaluate_zero(machine, type, location);
    for (int i = 0; i < listing.count; i++)
      value.object->items[i].lanes[0] = listing.numbers[i];
  } else {
    for (int lane = 0; lane < type->number.lanes; lane++)
      value.lanes[lane] = listing.numbers[lane % listing.count];
  }
  return value;
}
