#include "lang/graph/listing.h"

#include "lang/check/types.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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

bool option_is_listed(const Type *type) {
  return listed_type(type) != NULL;
}

int32_t option_list_length(const Type *type) {
  const Expr *size = type->array.size;
  return size && size->kind == EXPR_NUMBER ? (int32_t)size->number.integer : 0;
}

bool listing_parse(Arena *arena, const Type *type, const char *text, Listing *listing) {
  const Type *listed = listed_type(type);
  int count = listed ? parse_list(arena, listed->number.scalar, text, &listing->numbers) : 0;
  listing->count = count;
  if (count == 0)
    return false;
  if (type->kind != TYPE_ARRAY)
    return count == 1 || count == (type_is_complex(type) ? 2 : type->number.lanes);
  return option_list_length(type) == 0 || option_list_length(type) == count;
}

Listing listing_of_option(Arena *arena, const Type *type, const Constant *given) {
  bool is_array = type->kind == TYPE_ARRAY;
  Listing listing = {.count = is_array                ? given->sizes[0]
                              : type_is_complex(type) ? 2
                                                      : type->number.lanes};
  listing.numbers = NEW_ARRAY(arena, Number, listing.count);
  Scalar scalar = listed_type(type)->number.scalar;
  for (int i = 0; i < listing.count; i++)
    listing.numbers[i] = is_array         ? number_load(scalar, (const char *)given->elements +
                                                                    (size_t)i * scalar_info[scalar].bytes)
                         : given->members ? given->members[i]->lanes[0]
                                          : given->lanes[i];
  return listing;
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
