#include "cli/options.h"

#include "cli/interface_type.h"
#include "lang/check/types.h"
#include "rt/app/lists.h"
#include "rt/app/parameters.h"
#include "rt/app/scalars.h"

#include <string.h>

_Static_assert((int)HS_MAX_LIST_RANK == MAX_RANK, "any array can be an option");

static hs_option describe_form(Arena *arena, const Type *type) {
  if (type->kind == TYPE_NUMBER)
    return (hs_option){.scalar = (hs_scalar_type)type->number.scalar, .lanes = type->number.lanes};
  if (type_is_complex(type))
    return (hs_option){.scalar = HS_FLOAT, .lanes = 2, .is_complex = true};
  if (!type_is_given_as_list(type))
    return (hs_option){.is_string = type->kind == TYPE_STRING};
  hs_option list = {.element = interface_type(arena, type_element(type)), .rank = type_rank(type)};
  type_required_sizes(type, list.sizes);
  return list;
}

static const char *list_text(Arena *arena, const hs_option *option, const Given *given) {
  enum { ROOM = 100 };
  hs_option_value value = {.items = given->packed, .count = 1};
  for (int i = 0; i < option->rank; i++)
    value.count *= value.sizes[i] = (size_t)given->sizes[i];
  char *text = NEW_ARRAY(arena, char, ROOM);
  return hs_list_format(option, &value, text, ROOM) ? text : NULL;
}

hs_option option_describe(Arena *arena, Option option) {
  hs_option described = describe_form(arena, option.parameter->type);
  described.name = option.parameter->name;
  described.is_required = option.is_required;
  described.is_fixed = option.is_fixed;
  described.default_is_computed = option.default_is_computed;
  const Given *given = option.value;
  if (!given)
    return described;
  described.text = described.element ? list_text(arena, &described, given) : given->string;
  size_t bytes = hs_scalar_bytes(described.scalar);
  for (int lane = 0; lane < described.lanes; lane++)
    described.value[lane] =
        hs_scalar_load(described.scalar, (const char *)given->packed + lane * bytes);
  return described;
}

const Given *option_read(Arena *arena, const Type *type, const char *text) {
  hs_option option = describe_form(arena, type);
  hs_option_value value = {0};
  void *items = option.element ? arena_allocate(arena, hs_list_room(text)) : NULL;
  return hs_parameter_read(&option, text, items, &value) ? option_given(arena, &option, &value)
                                                         : NULL;
}

const Given *option_given(Arena *arena, const hs_option *option, const hs_option_value *value) {
  size_t bytes = hs_scalar_bytes(option->scalar);
  char *lanes = arena_allocate(arena, sizeof value->lanes);
  for (int lane = 0; lane < option->lanes; lane++)
    memcpy(lanes + lane * bytes, &value->lanes[lane], bytes);
  Given *given = NEW(arena, Given);
  *given = (Given){.string = value->text, .packed = option->element ? value->items : lanes};
  for (int i = 0; i < option->rank; i++)
    given->sizes[i] = (int32_t)value->sizes[i];
  return given;
}
