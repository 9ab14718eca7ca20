#include "cli/interface.h"

#include "cli/interface_type.h"
#include "cli/options.h"
#include "lang/check/types.h"

#include <string.h>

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
  } else if (type_is_plain(element) && type_rank(type) <= HS_MAX_RANK) {
    item.kind = sample ? HS_ITEM_YUV : HS_ITEM_ARRAY;
    item.rank = sample ? 2 : type_rank(type);
  } else {
    item.kind = HS_ITEM_STRUCT;
  }
  if (item.kind != HS_ITEM_STRUCT) {
    item.type = interface_type(arena, item.kind == HS_ITEM_PLAIN ? type : element);
    item.bytes = hs_type_bytes(item.type);
  }
  if (element->kind == TYPE_NUMBER) {
    item.scalar = (hs_scalar_type)element->number.scalar;
    item.lanes = element->number.lanes;
  }
  return item;
}

// ---- Inputs and outputs ----

// Where items enter or leave the graph.
typedef struct Gate {
  const Actor *actor; // NULL on a void side
  int64_t steady_items;
} Gate;

static Gate top_level_gate(const Graph *graph, bool is_output) {
  FOR_EACH(channel, graph->channels) {
    if ((is_output ? channel.consumer : channel.producer) != OUTSIDE)
      continue;
    const Actor *actor = &graph->actors.items[is_output ? channel.producer : channel.consumer];
    Port port = is_output ? actor->outputs.items[0] : actor->inputs.items[0];
    return (Gate){actor, actor->steady_firings * port.weight};
  }
  return (Gate){0};
}

static Gate file_gate(const Graph *graph, int index) {
  const Actor *actor = &graph->actors.items[graph->files.items[index]];
  return (Gate){actor, actor->steady_firings};
}

static bool has_dynamic_rates(const Graph *graph) {
  FOR_EACH(channel, graph->channels) {
    if (channel.is_dynamic)
      return true;
  }
  return false;
}

// An input whose rate is tied to the output's comes before one that only may lead to it.
static hs_origin find_origin(const Graph *graph, Gate output) {
  hs_origin origin = {.input = HS_NO_INPUT};
  for (int index = HS_TOP_LEVEL_INPUT; output.actor && index < graph->files.count; index++) {
    Gate input = index < 0 ? top_level_gate(graph, false) : file_gate(graph, index);
    if (!input.actor || (index >= 0 && input.actor->node->stream->file != FILE_READER))
      continue;
    if (input.actor->part == output.actor->part && input.steady_items && output.steady_items)
      return (hs_origin){index, input.steady_items, output.steady_items};
    if (origin.input == HS_NO_INPUT && (index < 0 || has_dynamic_rates(graph)))
      origin.input = index;
  }
  return origin;
}

static hs_file describe_file(Arena *arena, const Graph *graph, int index) {
  Gate gate = file_gate(graph, index);
  const Node *node = gate.actor->node;
  const Source *source = node->added_by ? node->added_by->location.source : NULL;
  bool is_output = node->stream->file == FILE_WRITER;
  return (hs_file){.item = describe_item(arena, is_output ? node->input : node->output),
                   .is_output = is_output,
                   .is_headerless = source && source->is_streamit,
                   .origin = find_origin(graph, is_output ? gate : (Gate){0})};
}

hs_interface *interface_describe(Arena *arena, const Graph *graph) {
  hs_option *options = NEW_ARRAY(arena, hs_option, graph->options.count);
  for (int index = 0; index < graph->options.count; index++)
    options[index] = option_describe(arena, graph->options.items[index]);
  hs_file *files = NEW_ARRAY(arena, hs_file, graph->files.count);
  for (int index = 0; index < graph->files.count; index++)
    files[index] = describe_file(arena, graph, index);
  Gate output = top_level_gate(graph, true);
  hs_interface *interface = NEW(arena, hs_interface);
  *interface = (hs_interface){.name = graph->top->stream->name,
                              .input = describe_item(arena, graph->top->input),
                              .output = describe_item(arena, graph->top->output),
                              .steady_input = top_level_gate(graph, false).steady_items,
                              .steady_output = output.steady_items,
                              .option_count = graph->options.count,
                              .options = options,
                              .file_count = graph->files.count,
                              .files = files,
                              .origin = find_origin(graph, output)};
  return interface;
}
