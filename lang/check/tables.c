#include "lang/check/tables.h"

#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/imports.h"
#include "lang/check/library.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char separators[] = " \t\r\n\f\v,";

// Looks in the working directory, as StreamIt does, and then beside the source.
static const char *find_table(Context *context, const Expr *path) {
  if (source_exists(context->checker, path->string))
    return path->string;
  const char *beside = path_beside(context->arena, path->location.source, path->string);
  return source_exists(context->checker, beside) ? beside : path->string;
}

// Returns whether the `length` bytes at `word` are one number of that type.
static bool parse_number(const char *word, size_t length, Scalar scalar, Number *number) {
  char *end;
  if (scalar == SCALAR_FLOAT) {
    *number = number_from_double(scalar, strtof(word, &end));
    return end + (tolower((unsigned char)*end) == 'f') == word + length && end > word;
  }
  long long value = strtoll(word, &end, 10);
  *number = number_from_integer(scalar, value);
  return end == word + length && value >= INT32_MIN && value <= INT32_MAX;
}

// Reads at most `most` numbers. Returns false after reporting errors.
static bool parse_numbers(Context *context, const Source *file, Scalar scalar, int64_t most,
                          Location location, ExprList *numbers) {
  const char *at = file->text + (strncmp(file->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  for (at += strspn(at, separators); *at && numbers->count < most; at += strspn(at, separators)) {
    size_t length = strcspn(at, separators);
    Number number;
    if (!parse_number(at, length, scalar, &number)) {
      fail(context, location, "word %d of %s is not %s", numbers->count + 1, file->path,
           scalar == SCALAR_FLOAT ? "a float" : "an int");
      return false;
    }
    APPEND(context->arena, *numbers, make_number(context, scalar, number, location));
    at += length;
  }
  return true;
}

Expr *read_table(Context *context, const Expr *path, Expr *count, Scalar scalar,
                 Location location) {
  if (path->kind != EXPR_STRING)
    return fail(context, path->location, "the file's name must be one string literal");
  count = to_int(context, count, "a size");
  if (is_poison(count))
    return count;
  Source file = {.path = find_table(context, path)};
  if (!read_source(context->checker, &file, path->location))
    return poison(context);

  int64_t wanted = count->kind == EXPR_NUMBER ? count->number.integer : -1;
  ExprList numbers = {0};
  if (!parse_numbers(context, &file, scalar, wanted > 0 ? wanted : INT32_MAX, location, &numbers))
    return poison(context);
  if (numbers.count < wanted || numbers.count == 0)
    return fail(context, location, "%s holds only %d numbers", file.path, numbers.count);

  const Type *element = type_number(scalar, 1);
  const Expr *size = make_integer(context, SCALAR_INT, numbers.count, location);
  Expr *table = make_expr(context, EXPR_ARRAY,
                          type_array(context->arena, element, size, EDGE_FAULT), location, numbers);
  if (numbers.count == wanted)
    return table;
  return call_library_for(context, "first_elements_", element, OPERANDS(context, table, count),
                          location);
}
