#include "rt/app/lists.h"

#include "rt/app/scalars.h"
#include "rt/io/numbers.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char SLASHES[] = "/;", SEPARATORS[] = ",/;";

// The option's dimensions and then its element's numbers, innermost first. 0 allows any size.
typedef struct Shape {
  int count;
  bool has_columns;
  size_t sizes[HS_MAX_LIST_RANK + 1];
} Shape;

static Shape shape_of(const hs_option *option, const size_t *sizes) {
  size_t columns = hs_type_columns(option->element);
  Shape shape = {.has_columns = columns > 1 || option->rank == 0};
  if (shape.has_columns)
    shape.sizes[shape.count++] = columns;
  for (int i = option->rank - 1; i >= 0; i--)
    shape.sizes[shape.count++] = sizes ? sizes[i] : (size_t)option->sizes[i];
  return shape;
}

// The type of an element's number. It counts from 0, and on into the next elements.
static hs_scalar_type scalar_at(const hs_type *type, size_t position) {
  while (type->kind == HS_TYPE_ARRAY || type->kind == HS_TYPE_STRUCT) {
    const hs_type *part = type->parts;
    if (type->kind == HS_TYPE_STRUCT)
      for (position %= hs_type_columns(type); position >= hs_type_columns(part); part++)
        position -= hs_type_columns(part);
    type = part;
  }
  return type->scalar;
}

// The number of slashes that go after so many numbers.
static int slashes_after(const Shape *shape, size_t numbers) {
  int slashes = 0;
  for (; slashes < shape->count && numbers % shape->sizes[slashes] == 0; slashes++)
    numbers /= shape->sizes[slashes];
  return slashes;
}

// ---- Reading ----

// Steps over a number and what follows it. Returns the number of slashes, or -1 at the end.
static int skip_number(const char **text) {
  *text += strcspn(*text, SEPARATORS);
  if (!**text)
    return -1;
  size_t slashes = strspn(*text, SLASHES);
  *text += slashes ? slashes : 1;
  return slashes > HS_MAX_LIST_RANK ? HS_MAX_LIST_RANK + 1 : (int)slashes;
}

// The first slashes of each length tell the sizes, and the rest must agree.
static bool find_shape(const char *text, Shape *shape) {
  size_t spans[HS_MAX_LIST_RANK + 1] = {0}, numbers = 1;
  int marked = 0, slashes;
  for (const char *at = text; (slashes = skip_number(&at)) >= 0; numbers++)
    for (; marked < slashes; marked++)
      spans[marked] = numbers;
  if (marked >= shape->count)
    return false;
  size_t span = 1;
  for (int i = 0; i < shape->count; i++) {
    size_t size = i < marked ? spans[i] / span : shape->sizes[i] ? shape->sizes[i] : numbers / span;
    if (size == 0 || size > numbers / span || (shape->sizes[i] && shape->sizes[i] != size))
      return false;
    span *= shape->sizes[i] = size;
  }
  size_t passed = 1;
  for (const char *at = text; (slashes = skip_number(&at)) >= 0; passed++) {
    int due = slashes_after(shape, passed);
    if (slashes != (due < marked ? due : marked))
      return false;
  }
  return span == numbers;
}

// `items` may be NULL. Returns the place of the first bad number, counting from 1, or else 0.
static size_t read_numbers(const hs_option *option, const char *text, unsigned char *items) {
  for (size_t position = 0;; position++) {
    hs_scalar_type type = scalar_at(option->element, position);
    hs_scalar number;
    if (hs_scalar_take(type, text, &number) != text + strcspn(text, SEPARATORS))
      return position + 1;
    if (items)
      items =
          (unsigned char *)memcpy(items, &number, hs_scalar_bytes(type)) + hs_scalar_bytes(type);
    if (skip_number(&text) < 0)
      return 0;
  }
}

size_t hs_list_room(const char *text) {
  return (strlen(text) / 2 + 1) * sizeof(hs_scalar);
}

bool hs_list_read(const hs_option *option, const char *text, void *items, hs_option_value *value) {
  Shape shape = shape_of(option, NULL);
  if (!find_shape(text, &shape) || read_numbers(option, text, items) != 0)
    return false;
  value->count = 1;
  for (int i = 0; i < option->rank; i++)
    value->count *= value->sizes[i] = shape.sizes[shape.count - 1 - i];
  return hs_list_fits(option, value);
}

// ---- Writing ----

typedef struct Text {
  char *start;
  size_t room, used;
} Text;

static Text begin_text(char *start, size_t room) {
  *start = '\0';
  return (Text){start, room, 0};
}

__attribute__((format(printf, 2, 3))) static void add(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (text->used < text->room)
    text->used +=
        (size_t)vsnprintf(text->start + text->used, text->room - text->used, format, arguments);
  va_end(arguments);
}

static void add_separator(Text *text, int slashes) {
  if (slashes == 0)
    add(text, ",");
  for (int i = 0; i < slashes; i++)
    add(text, "/");
}

bool hs_list_format(const hs_option *option, const hs_option_value *value, char *start,
                    size_t room) {
  Text text = begin_text(start, room);
  Shape shape = shape_of(option, value->sizes);
  const unsigned char *items = value->items;
  size_t numbers = value->count * hs_type_columns(option->element);
  for (size_t position = 0; position < numbers && text.used < room; position++) {
    hs_scalar_type type = scalar_at(option->element, position);
    char own[HS_SCALAR_TEXT_BYTES];
    hs_scalar_format(type, hs_scalar_load(type, items), own);
    items += hs_scalar_bytes(type);
    if (position > 0)
      add_separator(&text, slashes_after(&shape, position));
    add(&text, "%s", own);
  }
  return text.used < room;
}

void hs_list_placeholder(const hs_option *option, char *start, size_t room) {
  enum { MOST_LETTERS = 6 };
  Text text = begin_text(start, room);
  Shape shape = shape_of(option, NULL);
  size_t width = shape.has_columns ? shape.sizes[0] : 2;
  for (int row = 0; row < (shape.count > 1 ? 2 : 1); row++) {
    for (size_t i = 0; i < width && i < MOST_LETTERS; i++)
      add(&text, "%s%c", i ? "," : row ? "/" : "", hs_scalar_letter(scalar_at(option->element, i)));
    if (width > MOST_LETTERS || (shape.count == 1 && !shape.has_columns))
      add(&text, ",...");
    if (width > MOST_LETTERS)
      return;
  }
  if (shape.count > 2)
    add(&text, "//...");
}

void hs_list_describe(const hs_option *option, const char *given, char *start, size_t room) {
  static const char *const LEVELS[] = {"values between commas", "equal rows between slashes",
                                       "equal planes between double slashes"};
  Text text = begin_text(start, room);
  Shape shape = shape_of(option, NULL);
  for (int i = shape.count - 1; i >= 0; i--) {
    if (shape.sizes[i])
      add(&text, "%zu ", shape.sizes[i]);
    if (i < 3)
      add(&text, "%s", i == 0 && shape.sizes[0] == 1 ? "value" : LEVELS[i]);
    else
      add(&text, "equal parts between %d slashes", i);
    add(&text, "%s", i > 0 ? ", of " : "");
  }
  char wanted[HS_WANTED_BYTES];
  size_t bad = read_numbers(option, given, NULL);
  hs_scalar_describe(scalar_at(option->element, bad ? bad - 1 : 0), wanted);
  if (option->element->kind != HS_TYPE_STRUCT)
    add(&text, ", each %s", wanted);
  else if (bad)
    add(&text, ", with %s in place %zu", wanted, bad);
}
