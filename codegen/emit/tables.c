// The whole C file, and the tables at its end that describe the graph to the runtime.
#include "codegen/emit/emit.h"
#include "codegen/emit/overlap.h"

#include <inttypes.h>
#include <string.h>

typedef LIST(Port) Ports;

static int actor_number(const Module *module, int actor) {
  return actor == OUTSIDE ? HS_OUTSIDE : module->actor_numbers[actor];
}

// A fused cluster has one port on each side, if any channel crosses there.
static Ports ports_of(const Module *module, const Cluster *cluster, bool is_input) {
  Ports ports = {0};
  for (int index = cluster->first; index <= cluster->last; index++) {
    const Actor *actor = &module->graph->actors.items[index];
    for (int i = 0; i < (is_input ? actor->inputs.count : actor->outputs.count); i++) {
      Port port = (is_input ? actor->inputs.items : actor->outputs.items)[i];
      if (port.channel != NO_CHANNEL)
        port.channel = module->channel_numbers[port.channel];
      if (cluster->work)
        port.weight = is_input ? cluster->rates.pop : cluster->rates.push;
      if (cluster->first == cluster->last || port.channel != NO_CHANNEL)
        APPEND(module->arena, ports, port);
    }
  }
  return ports;
}

static void emit_ports(const Module *module, Writer *out, const Cluster *cluster, bool is_input) {
  Ports ports = ports_of(module, cluster, is_input);
  Writer list = {.arena = module->arena};
  FOR_EACH(port, ports)
    write_text(&list, arena_format(module->arena, "%s{%d, %d}", port_at ? ", " : "",
                                   port.channel == NO_CHANNEL ? HS_NO_CHANNEL : port.channel,
                                   port.weight));
  const char *side = is_input ? "input" : "output";
  if (ports.count)
    write_line(out, ".%s_count = %d, .%ss = (const hs_port[]){%s},", side, ports.count, side,
               writer_text(&list));
}

static void emit_work(Writer *out, const char *field, const Routine *routine, Rates rates) {
  if (routine)
    write_line(out, ".%s = {.%s = %s, .instance = %s, .peek = %d, .pop = %d, .push = %d},", field,
               routine->convention == BY_FLOW ? "flow"
               : routine->is_serial           ? "serial"
                                              : "fire",
               routine->function, routine->instance, rates.peek, rates.pop, rates.push);
}

static bool block_may_fault(const Block *block) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_CHECK || instruction->kind == DO_CALL ||
        block_may_fault(&instruction->body) || block_may_fault(&instruction->otherwise) ||
        (instruction->kind == DO_LAUNCH && block_may_fault(&instruction->segment->stages)))
      return true;
  }
  return false;
}

static bool may_fault(const Routine *routine) {
  return routine && block_may_fault(&routine->body);
}

// A serial routine is one loop over its firings.
static double firing_cost(Arena *arena, const Routine *routine) {
  const double most = 1e12;
  double cost = 1;
  FOR_EACH(instruction, routine->body) {
    if (instruction->kind == DO_LOOP)
      cost += total_cost(arena, &instruction->body, instruction->result->depth);
  }
  return cost < most ? cost : most;
}

static void emit_filter(Module *module, Writer *out, const Cluster *cluster, const Node *node) {
  const Stream *stream = node->stream;
  emit_work(out, "work", cluster->work, cluster->rates);
  emit_work(out, "prework", cluster->prework, cluster->prework_rates);
  emit_work(out, "finish", cluster->finish, node->finish);
  write_line(out, ".has_effects = %d, .never_faults = %d,", cluster->prints,
             !may_fault(cluster->work) && !may_fault(cluster->prework) && !stream->handlers.count);
  write_line(out, ".grain = %s,", grain_of(module, cluster->work));
  if (may_overlap(module->arena, cluster->work))
    write_line(out, ".work.may_overlap = 1,");
  if (cluster->work->is_serial)
    write_line(out, ".work.operations = %.0f,", firing_cost(module->arena, cluster->work));
  if (cluster->work->convention == BY_FLOW)
    write_line(out, ".has_dynamic_input = %d, .has_dynamic_output = %d,",
               input_is_dynamic(&stream->work) || input_is_dynamic(&stream->prework),
               stream->work.push_is_dynamic || stream->prework.push_is_dynamic);
}

static const char *kind_of(const Cluster *cluster, const Actor *first) {
  static const char *const fans[] = {
      [ACTOR_DUPLICATE] = "HS_DUPLICATE", [ACTOR_SPLIT] = "HS_SPLIT", [ACTOR_JOIN] = "HS_JOIN"};
  if (cluster->work)
    return "HS_FILTER";
  if (first->kind != ACTOR_FILTER)
    return fans[first->kind];
  return first->node->stream->file == FILE_READER ? "HS_FILE_READER" : "HS_FILE_WRITER";
}

static void emit_actor(Module *module, Writer *out, const Cluster *cluster) {
  const Actor *first = &module->graph->actors.items[cluster->first];
  write_line(out, "{");
  write_line(out, ".kind = %s, .name = %s,", kind_of(cluster, first),
             quote(module->arena, cluster->name));
  emit_ports(module, out, cluster, true);
  emit_ports(module, out, cluster, false);
  write_line(out, ".initial_firings = %" PRId64 ", .steady_firings = %" PRId64 ",",
             cluster->initial_firings, cluster->steady_firings);
  if (cluster->site)
    write_line(out, ".site = %d,", cluster->site);
  if (cluster->work)
    emit_filter(module, out, cluster, first->node);
  FOR_EACH(actor, module->graph->files) {
    if (actor == cluster->first)
      write_line(out, ".file = %d,", actor_at);
  }
  write_line(out, "},");
}

static void emit_routes(const Module *module, Writer *out) {
  if (!module->deliveries.count)
    return;
  write_line(out, ".route_count = %d,", module->deliveries.count);
  write_line(out, ".routes = (const hs_route[]){");
  FOR_EACH(route, module->graph->routes) {
    Delivery delivery = module->deliveries.items[route_at];
    write_line(out, "{.sender = %d, .receiver = %d, .latency = %d, .handler = %s, .instance = %s,",
               actor_number(module, route.sender), actor_number(module, route.receiver),
               route.latency, delivery.handler->function, delivery.handler->instance);
    write_line(out, " .bytes = %d * sizeof(hs_scalar), .part_count = %d},", delivery.scalar_count,
               delivery.part_count);
  }
  write_line(out, "},");
}

static void emit_graph(Module *module, Writer *out) {
  write_line(out, ".actor_count = %d, .channel_count = %d,", module->clusters.count,
             module->channel_count);
  write_line(out, ".actors = (const hs_actor[]){");
  FOR_EACH(cluster, module->clusters)
    emit_actor(module, out, &cluster);
  write_line(out, "},");
  write_line(out, ".channels = (const hs_channel[]){");
  FOR_EACH(channel, module->graph->channels) {
    ItemLayout layout = module->layouts.items[channel_at];
    if (module->channel_numbers[channel_at] != NO_CHANNEL)
      write_line(out, "{%" PRId64 ", %d, %d, %d},", layout.bytes, layout.part_count,
                 actor_number(module, channel.producer), actor_number(module, channel.consumer));
  }
  write_line(out, "},");
  emit_routes(module, out);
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

const char *attach(Module *module, const char *text) {
  if (!text)
    return "NULL";
  Writer *attachment = &module->attachment;
  size_t start = attachment->length;
  write_text(attachment, text);
  write_text(attachment, " ");
  attachment->text[attachment->length - 1] = '\0';
  return arena_format(module->arena, "hs_attachment + %zu", start);
}

static void emit_kernel_source(Module *module, Writer *out) {
  const char *source = emit_opencl(module);
  if (!source[0])
    return;
  write_line(out, ".opencl_source =");
  if (module->extent != WHOLE_PROGRAM) {
    write_line(out, "    %s,", attach(module, source));
    return;
  }
  while (*source) {
    size_t length = strcspn(source, "\n") + 1;
    write_line(out, "    %s", quote(module->arena, arena_string(module->arena, source, length)));
    source += length;
  }
  write_line(out, ",");
}

static void emit_segments(Module *module, Writer *out) {
  module->descriptions = (TextTable){.arena = module->arena};
  module->attachment = (Writer){.arena = module->arena};
  if (module->extent != WHOLE_PROGRAM) {
    write_line(out, "HS_ATTACH(hs_attachment, \"%s\");", CODEGEN_ATTACHMENT);
    write_line(out, "HS_BEGIN_NO_EFFORT");
  }
  FOR_EACH(segment, module->segments)
    emit_segment(module, out, segment, module->extent);
  if (module->extent != WHOLE_PROGRAM)
    write_line(out, "HS_END_NO_EFFORT");
}

const char *emit_program(Module *module, void (*emit_outline)(Module *module, Writer *out)) {
  Writer out = {.arena = module->arena};
  write_line(&out, "// %s, compiled by hsc.",
             quote(module->arena, module->graph->top->stream->name));
  if (module->extent != WHOLE_PROGRAM)
    write_line(&out, "#define HS_SKETCH");
  write_line(&out, "#include \"codegen/support/host.h\"");
  write_line(&out, "#include \"codegen/support/scratch.h\"");
  write_line(&out, "#include \"codegen/support/span.h\"");
  write_line(&out, "#include \"codegen/support/table.h\"");
  if (module->options.optimise && module->segments.count && module->extent == WHOLE_PROGRAM) {
    write_line(&out, "#define HS_VECTOR_BYTES %d", module->options.vector_bytes);
    write_line(&out, "#include \"codegen/support/tile.h\"");
  }
  emit_segments(module, &out);
  emit_routines(module, &out);
  emit_outline(module, &out);

  write_blank_line(&out);
  write_line(&out, "extern const hs_interface hs_compiled_interface;");
  write_line(&out, "const hs_program hs_compiled_program = {");
  write_line(
      &out, ".interface = &hs_compiled_interface, .outline = &hs_program_outline, .fast_math = %d,",
      module->options.fast_math);
  write_line(
      &out,
      ".state_bytes = sizeof(struct state), .start = hs_start_program, .stop = hs_stop_program,");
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
