#include "cli/interface.h"

#include "lang/check/types.h"

#include <string.h>

_Static_assert((int)HS_BOOLEAN == SCALAR_BOOLEAN && (int)HS_DOUBLE == SCALAR_DOUBLE &&
                   sizeof(hs_scalar) == sizeof(Number),
               "the runtime and the compiler describe scalars alike");

// Of a plain type whose sizes are literals.
static size_t plain_bytes(const Type *type) {
  if (type->kind == TYPE_NUMBER)
    return (size_t)scalar_info[type->number.scalar].bytes * type->number.lanes;
  if (type->kind == TYPE_ARRAY)
    return (size_t)type->array.size->number.integer * plain_bytes(type->array.element);
  size_t bytes = 0;
  FOR_EACH(member, type->structure.members)
    bytes += plain_bytes(member.type);
  return bytes;
}

// Returns the type of a plane's samples, or NULL if this is no YUV frame.
static const Type *yuv_sample(const Type *type) {
  static const char *const names[] = {"y", "u", "v"};
  if (type->kind != TYPE_STRUCT || type->structure.members.count != 3)
    return NULL;
  const Type *sample = type_element(type->structure.members.items[0].type);
  if (!type_equal(sample, type_number(SCALAR_UCHAR, 1)) &&
      !type_equal(sample, type_number(SCALAR_USHORT, 1)))
    return NULL;
  for (int index = 0; index < 3; index++) {
    Member plane = type->structure.members.items[index];
    if (strcmp(plane.name, names[index]) != 0 || type_rank(plane.type) != 2 ||
        plane.type->array.size || plane.type->array.element->array.size ||
        !type_equal(type_element(plane.type), sample))
      return NULL;
  }
  return sample;
}

static hs_item_type describe_item(Arena *arena, const Type *type) {
  hs_item_type item = {.kind = HS_ITEM_VOID, .name = type_name(arena, type)};
  if (type->kind == TYPE_VOID)
    return item;
  const Type *sample = yuv_sample(type);
  const Type *element = sample ? sample : type_element(type);
  if (type_is_plain(type)) {
    item.kind = HS_ITEM_PLAIN;
    item.bytes = plain_bytes(type);
  } else if (type_is_plain(element) && type_rank(type) <= HS_MAX_RANK) {
    item.kind = sample ? HS_ITEM_YUV : HS_ITEM_ARRAY;
    item.rank = sample ? 2 : type_rank(type);
    item.bytes = plain_bytes(element);
  } else {
    item.kind = HS_ITEM_STRUCT;
  }
  if (element->kind == TYPE_NUMBER) {
    item.scalar = (hs_scalar_type)element->number.scalar;
    item.lanes = element->number.lanes;
  }
  return item;
}

static hs_option describe_option(Option option) {
  const Type *type = option.parameter->type;
  hs_option described = {.name = option.parameter->name,
                         .is_required = !option.value && !option.default_is_computed,
                         .is_fixed = option.is_fixed,
                         .default_is_computed = option.default_is_computed};
  if (type->kind != TYPE_NUMBER)
    return described;
  described.scalar = (hs_scalar_type)type->number.scalar;
  described.lanes = type->number.lanes;
  for (int lane = 0; option.value && lane < described.lanes; lane++)
    described.value[lane].integer = option.value->lanes[lane].integer;
  return described;
}

const hs_interface *interface_describe(Arena *arena, const Graph *graph) {
  hs_option *options = NEW_ARRAY(arena, hs_option, graph->options.count);
  for (int index = 0; index < graph->options.count; index++)
    options[index] = describe_option(graph->options.items[index]);
  hs_interface *interface = NEW(arena, hs_interface);
  *interface = (hs_interface){.name = graph->top->stream->name,
                              .input = describe_item(arena, graph->top->input),
                              .output = describe_item(arena, graph->top->output),
                              .option_count = graph->options.count,
                              .options = options};
  FOR_EACH(channel, graph->channels) {
    if (channel.producer == OUTSIDE) {
      const Actor *first = &graph->actors.items[channel.consumer];
      interface->steady_input = first->steady_firings * first->inputs.items[0].weight;
    }
    if (channel.consumer == OUTSIDE) {
      const Actor *last = &graph->actors.items[channel.producer];
      interface->steady_output = last->steady_firings * last->outputs.items[0].weight;
    }
  }
  return interface;
}
