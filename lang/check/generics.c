#include "lang/check/generics.h"

#include "lang/check/construct.h"
#include "lang/check/conversions.h"

#include <string.h>

static int index_of(NameList names, const char *name) {
  for (int i = 0; i < names.count; i++) {
    if (strcmp(names.items[i].text, name) == 0)
      return i;
  }
  return -1;
}

void check_generic_names(Diagnostics *diagnostics, NameList generics) {
  for (int i = 0; i < generics.count; i++) {
    Name name = generics.items[i];
    if (index_of(generics, name.text) < i)
      report_error(diagnostics, name.location, "there is already a generic type '%s'", name.text);
  }
}

bool check_type_count(Context *context, const AstCall *call, NameList generics) {
  if (call->types.count == 0 || call->types.count == generics.count)
    return true;
  if (generics.count == 0)
    fail(context, call->name.location, "'%s' is not generic", call->name.text);
  else
    fail(context, call->name.location, "'%s' takes %d type%s, not %d", call->name.text,
         generics.count, generics.count == 1 ? "" : "s", call->types.count);
  return false;
}

// The generic name that a pattern is, or is an array of; or -1.
static int generic_in(NameList generics, const AstType *pattern) {
  if (pattern && pattern->kind == AST_ARRAY)
    pattern = pattern->array.element;
  return pattern && pattern->kind == AST_NAMED ? index_of(generics, pattern->name) : -1;
}

bool can_infer_from(NameList generics, const AstType *pattern) {
  return generic_in(generics, pattern) >= 0;
}

// What the generic name in `pattern` must be for it to describe `type`, or NULL if nothing would.
static const Type *match(Arena *arena, const AstType *pattern, const Type *type) {
  int rank = pattern->kind == AST_ARRAY ? pattern->array.sizes.count : 0;
  if (type_rank(type) < rank || type->kind == TYPE_VOID || type->kind == TYPE_STRING)
    return NULL;
  for (; rank > 0; rank--)
    type = type->array.element;
  return type_portable(arena, type_with_edge(arena, type, EDGE_FAULT));
}

// The input decides first, then an array or a struct. Numbers meet in their common type.
static const Type *infer_one(Arena *arena, const Inference *inference, int generic) {
  if (inference->input && generic_in(inference->generics, inference->pattern) == generic)
    return match(arena, inference->pattern, inference->input);

  ExprList numbers = {0};
  int lanes = 1;
  for (int i = 0; i < inference->parameters.count; i++) {
    const AstType *pattern = inference->parameters.items[i].type;
    Expr *argument = inference->arguments.items[i];
    if (!argument || generic_in(inference->generics, pattern) != generic)
      continue;
    if (pattern->kind == AST_ARRAY || argument->type->kind != TYPE_NUMBER)
      return match(arena, pattern, argument->type);
    APPEND(arena, numbers, argument);
    lanes = argument->type->number.lanes > lanes ? argument->type->number.lanes : lanes;
  }
  return numbers.count ? type_number(common_scalar(numbers), lanes) : NULL;
}

static void report_undecided(Context *context, const Inference *inference, int generic) {
  Name callee = inference->callee;
  const char *name = inference->generics.items[generic].text;
  if (inference->input && generic_in(inference->generics, inference->pattern) == generic) {
    Location pattern = inference->pattern->location;
    fail(context, callee.location, "'%s' takes items of type %.*s, but gets %s", callee.text,
         pattern.length, pattern.source->text + pattern.offset,
         type_name(context->arena, inference->input));
    return;
  }
  fail(context, callee.location, "cannot infer the type '%s' of '%s'", name, callee.text);
  report_hint(context->diagnostics, "name it, as in %s<float>", callee.text);
}

bool infer_types(Context *context, Inference inference, TypeList *types) {
  types->capacity = types->count; // the written ones may be shared
  for (int generic = types->count; generic < inference.generics.count; generic++) {
    const Type *type = infer_one(context->arena, &inference, generic);
    if (!type) {
      report_undecided(context, &inference, generic);
      return false;
    }
    APPEND(context->arena, *types, type);
  }
  return true;
}

static bool sizes_identical(const Expr *one, const Expr *other) {
  if (!one || !other)
    return one == other;
  if (one->kind != EXPR_NUMBER || other->kind != EXPR_NUMBER)
    return one->kind != EXPR_NUMBER && other->kind != EXPR_NUMBER;
  return one->number.integer == other->number.integer;
}

bool types_identical(const Type *one, const Type *other) {
  if (!type_equal(one, other))
    return false;
  for (; one->kind == TYPE_ARRAY; one = one->array.element, other = other->array.element) {
    if (!sizes_identical(one->array.size, other->array.size))
      return false;
  }
  return one->kind != TYPE_NUMBER || one->number.is_bit == other->number.is_bit;
}

bool type_lists_identical(TypeList one, TypeList other) {
  for (int i = 0; i < one.count; i++) {
    if (!types_identical(one.items[i], other.items[i]))
      return false;
  }
  return true;
}

const char *instance_name(Arena *arena, const char *name, TypeList types) {
  for (int i = 0; i < types.count; i++)
    name = arena_format(arena, "%s%s%s%s", name, i == 0 ? "<" : ", ",
                        type_name(arena, types.items[i]), i == types.count - 1 ? ">" : "");
  return name;
}
