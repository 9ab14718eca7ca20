// The whole C file, and the tables at its end that describe the graph to the runtime.
#include "codegen/emit/emit.h"
#include "rt/program.h"

#include <inttypes.h>
#include <string.h>

// Clusters are the runtime's actors, and the channels between them its channels.
typedef struct Numbering {
  int *actors, *channels;
  int channel_count;
} Numbering;

const char *runtime_scalar(Scalar type) {
  static const char *const names[SCALAR_COUNT] = {"HS_BOOLEAN", "HS_CHAR",  "HS_UCHAR", "HS_SHORT",
                                                  "HS_USHORT",  "HS_INT",   "HS_UINT",  "HS_LONG",
                                                  "HS_ULONG",   "HS_FLOAT", "HS_DOUBLE"};
  return names[type];
}

static int actor_number(const Numbering *numbering, int actor) {
  return actor == OUTSIDE ? HS_OUTSIDE : numbering->actors[actor];
}

static Numbering number_graph(const Module *module) {
  const Graph *graph = module->graph;
  Numbering numbering = {NEW_ARRAY(module->arena, int, graph->actors.count),
                         NEW_ARRAY(module->arena, int, graph->channels.count), 0};
  FOR_EACH(cluster, module->clusters)
    for (int actor = cluster.first; actor <= cluster.last; actor++)
      numbering.actors[actor] = cluster_at;
  FOR_EACH(channel, graph->channels) {
    bool is_inside = channel.producer != OUTSIDE && actor_number(&numbering, channel.producer) ==
                                                        actor_number(&numbering, channel.consumer);
    numbering.channels[channel_at] = is_inside ? HS_NO_CHANNEL : numbering.channel_count++;
  }
  return numbering;
}

// `weight` replaces the ports' own unless it is negative.
static const char *ports_text(Arena *arena, const Numbering *numbering, const Port *ports,
                              int count, int weight) {
  Writer list = {.arena = arena};
  for (int i = 0; i < count; i++)
    write_text(&list,
               arena_format(arena, "%s{%d, %d}", i ? ", " : "",
                            ports[i].channel == NO_CHANNEL ? HS_NO_CHANNEL
                                                           : numbering->channels[ports[i].channel],
                            weight < 0 ? ports[i].weight : weight));
  return count ? arena_format(arena, "(const hs_port[]){%s}", writer_text(&list)) : "NULL";
}

static void emit_work(Writer *out, const char *field, const Routine *routine, Rates rates) {
  if (routine)
    write_line(out, ".%s = {%s, %d, %d, %d},", field, routine->name, rates.peek, rates.pop,
               rates.push);
}

static void emit_actor(const Module *module, Writer *out, const Numbering *numbering,
                       const Cluster *cluster) {
  static const char *const kinds[] = {[ACTOR_FILTER] = "HS_FILTER",
                                      [ACTOR_DUPLICATE] = "HS_DUPLICATE",
                                      [ACTOR_SPLIT] = "HS_SPLIT",
                                      [ACTOR_JOIN] = "HS_JOIN"};
  Arena *arena = module->arena;
  const Actor *first = &module->graph->actors.items[cluster->first];
  const Actor *last = &module->graph->actors.items[cluster->last];
  write_line(out, "{");
  write_line(out, ".kind = %s, .name = %s, .has_effects = %d,",
             kinds[cluster->work ? ACTOR_FILTER : first->kind], quote(arena, cluster->name),
             cluster->prints);
  write_line(out, ".input_count = %d, .inputs = %s,", first->inputs.count,
             ports_text(arena, numbering, first->inputs.items, first->inputs.count,
                        cluster->work ? cluster->rates.pop : -1));
  write_line(out, ".output_count = %d, .outputs = %s,", last->outputs.count,
             ports_text(arena, numbering, last->outputs.items, last->outputs.count,
                        cluster->work ? cluster->rates.push : -1));
  write_line(out, ".initial_firings = %" PRId64 ", .steady_firings = %" PRId64 ",",
             cluster->initial_firings, cluster->steady_firings);
  emit_work(out, "work", cluster->work, cluster->rates);
  emit_work(out, "prework", cluster->prework, first->node->prework);
  write_line(out, "},");
}

static void emit_graph(const Module *module, Writer *out) {
  Numbering numbering = number_graph(module);
  write_line(out, ".actor_count = %d, .channel_count = %d,", module->clusters.count,
             numbering.channel_count);
  write_line(out, ".actors = (const hs_actor[]){");
  FOR_EACH(cluster, module->clusters)
    emit_actor(module, out, &numbering, &cluster);
  write_line(out, "},");
  write_line(out, ".channels = (const hs_channel[]){");
  FOR_EACH(channel, module->graph->channels) {
    ItemLayout layout = module->layouts.items[channel_at];
    if (numbering.channels[channel_at] != HS_NO_CHANNEL)
      write_line(out, "{%" PRId64 ", %d, %d, %d},", layout.bytes, layout.part_count,
                 actor_number(&numbering, channel.producer),
                 actor_number(&numbering, channel.consumer));
  }
  write_line(out, "},");
}

static void emit_sites(const Module *module, Writer *out) {
  write_line(out, ".sites = (const hs_site[]){");
  FOR_EACH(site, module->sites) {
    const Source *source = site.location.source;
    write_line(out, "{%s, %d, %d, %s},", quote(module->arena, source ? source->path : ""),
               site.location.line, site.location.column, quote(module->arena, site.message));
  }
  write_line(out, "},");
}

static void emit_kernel_source(Module *module, Writer *out) {
  const char *source = emit_opencl(module);
  if (!source[0])
    return;
  write_line(out, ".opencl_source =");
  while (*source) {
    size_t length = strcspn(source, "\n") + 1;
    write_line(out, "    %s", quote(module->arena, arena_string(module->arena, source, length)));
    source += length;
  }
  write_line(out, ",");
}

const char *emit_program(Module *module) {
  Writer out = {.arena = module->arena};
  write_line(&out, "// %s, compiled by hsc.",
             quote(module->arena, module->graph->top->stream->name));
  write_line(&out, "#include \"codegen/support/scratch.h\"");
  write_line(&out, "#include \"codegen/support/span.h\"");
  write_line(&out, "#include \"codegen/support/table.h\"");
  if (module->options.optimise && module->segments.count) {
    write_line(&out, "#define HS_VECTOR_BYTES %d", module->options.vector_bytes);
    write_line(&out, "#include \"codegen/support/tile.h\"");
  }
  FOR_EACH(segment, module->segments)
    emit_segment(module, &out, segment);
  emit_routines(module, &out);

  write_blank_line(&out);
  write_line(&out, "extern const hs_interface hs_compiled_interface;");
  write_line(&out, "const hs_program hs_compiled_program = {");
  write_line(&out, ".interface = &hs_compiled_interface, .fast_math = %d,",
             module->options.fast_math);
  write_line(&out, ".state_bytes = sizeof(struct state), .start = start, .stop = stop,");
  emit_graph(module, &out);
  write_line(&out, ".segment_count = %d,", module->segments.count);
  write_line(&out, ".segments = (const hs_segment *const[]){");
  FOR_EACH(segment, module->segments)
    write_line(&out, "&segment%d,", segment->id);
  write_line(&out, "},");
  emit_sites(module, &out);
  emit_kernel_source(module, &out);
  write_line(&out, "};");
  return writer_text(&out);
}
