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

// The numbers between the commas, in rows of one width. False if it is not such a list.
static bool parse_rows(Arena *arena, Scalar scalar, const char *text, Listing *listing) {
  *listing = (Listing){.numbers = NEW_ARRAY(arena, Number, strlen(text) / 2 + 1)};
  int32_t *rows = &listing->sizes[0], *width = &listing->sizes[1];
  do {
    text = parse_scalar(scalar, text, &listing->numbers[listing->count++]);
    if (!text || (*text && !strchr(",/;", *text)))
      return false;
    *width = *rows == 0 ? listing->count : *width;
    bool ends_row = *text != ',';
    *rows += ends_row;
    if (ends_row && listing->count != (int64_t)*rows * *width)
      return false;
  } while (*text++);
  return true;
}

ListType option_list_type(const Type *type) {
  ListType list = {.element = type};
  while (list.rank < MAX_LIST_RANK && list.element->kind == TYPE_ARRAY) {
    const Expr *size = list.element->array.size;
    list.sizes[list.rank++] = size && size->kind == EXPR_NUMBER ? (int32_t)size->number.integer : 0;
    list.element = list.element->array.element;
  }
  return list;
}

// The one type of the numbers that -D lists for a type, or NULL.
static const Type *listed_type(const Type *type) {
  if (type_is_complex(type))
    return type_number(SCALAR_FLOAT, 1);
  const Type *element = option_list_type(type).element;
  if (type->kind == TYPE_ARRAY && type->array.edge == EDGE_FAULT)
    return type_is_scalar(element) ? element : NULL;
  return type->kind == TYPE_NUMBER ? type : NULL;
}

bool option_is_listed(const Type *type) {
  return listed_type(type) != NULL;
}

// A table whose width is declared may come as one long row.
static bool take_shape(ListType list, Listing *listing) {
  int32_t *sizes = listing->sizes;
  if (list.rank == 1)
    sizes[1] = 1;
  else if (sizes[0] == 1 && list.sizes[1] && listing->count % list.sizes[1] == 0)
    sizes[1] = list.sizes[1];
  sizes[0] = listing->count / sizes[1];
  return (!list.sizes[0] || list.sizes[0] == sizes[0]) &&
         (!list.sizes[1] || list.sizes[1] == sizes[1]);
}

bool listing_parse(Arena *arena, const Type *type, const char *text, Listing *listing) {
  const Type *listed = listed_type(type);
  ListType list = option_list_type(type);
  if (!listed || !parse_rows(arena, listed->number.scalar, text, listing) ||
      (list.rank < 2 && listing->sizes[0] > 1))
    return false;
  if (list.rank > 0)
    return take_shape(list, listing);
  return listing->count == 1 || listing->count == (type_is_complex(type) ? 2 : type->number.lanes);
}

Listing listing_of_option(Arena *arena, const Type *type, const Constant *given) {
  int rank = option_list_type(type).rank;
  Listing listing = {.count = rank ? 1 : type_is_complex(type) ? 2 : type->number.lanes};
  for (int i = 0; i < rank; i++)
    listing.count *= listing.sizes[i] = given->sizes[i];
  listing.numbers = NEW_ARRAY(arena, Number, listing.count);
  Scalar scalar = listed_type(type)->number.scalar;
  for (int i = 0; i < listing.count; i++)
    listing.numbers[i] = rank             ? number_load(scalar, (const char *)given->elements +
                                                                    (size_t)i * scalar_info[scalar].bytes)
                         : given->members ? given->members[i]->lanes[0]
                                          : given->lanes[i];
  return listing;
}

Value listing_value(Machine *machine, Location location, const Type *type, Listing listing) {
  Value value = {0};
  if (type->kind == TYPE_ARRAY) {
    ListType list = option_list_type(type);
    Scalar scalar = list.element->number.scalar;
    value.object = object_array(machine, location, list.element, list.rank, listing.sizes);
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
