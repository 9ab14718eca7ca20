#include "codegen/outline/outline.h"

#include "codegen/analysis/mix.h"
#include "codegen/emit/emit.h"
#include "codegen/lower/fusion.h"
#include "codegen/outline/notes.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_WEIGHTS_SHOWN = 8 };

typedef struct Outliner {
  Module *module;
  Arena *arena;
  Writer *out;
  Writer streams;
  UsesCache *uses;
  int stream_count;
  TextTable actors;    // from each node to one of the actors in it
  TextTable portraits; // from each one's text to its name
  LIST(const Source *) sources;
} Outliner;

// Library files go by their place in the library, wherever that is installed.
static const char *file_name(const Source *source) {
  const char *name = source->path;
  for (const char *at = name; source->is_library && (at = strstr(at, "/stdlib/")); at++)
    name = at + 1;
  return name;
}

static bool is_library(const Node *node) {
  return node->stream->location.source && node->stream->location.source->is_library;
}

static const char *line_of(Outliner *outliner, Location location) {
  if (!location.source)
    return "{0}";
  bool is_known = false;
  FOR_EACH(source, outliner->sources)
    is_known |= source == location.source;
  if (!is_known)
    APPEND(outliner->arena, outliner->sources, location.source);
  return arena_format(outliner->arena, "{%s, %d}",
                      quote(outliner->arena, file_name(location.source)), location.line);
}

static void write_list(Writer *out, const char *count_field, const char *field, const char *type,
                       int count, const char *items) {
  if (count)
    write_line(out, ".%s_count = %d, .%s = (const %s[]){%s},", count_field, count, field, type,
               items);
}

// ---- Portraits ----

static const char *fan_text(Arena *arena, Weights weights) {
  bool are_alike = true;
  const char *list = "";
  FOR_EACH(weight, weights) {
    are_alike &= weight == weights.items[0];
    if (weight_at <= MOST_WEIGHTS_SHOWN)
      list = with_item(arena, list,
                       weight_at < MOST_WEIGHTS_SHOWN ? arena_format(arena, "%d", weight) : "...");
  }
  if (are_alike && weights.count)
    list = arena_format(arena, "%d", weights.items[0]);
  return quote(arena, arena_format(arena, "roundrobin(%s)", list));
}

static const char *use_text(Arena *arena, hs_buffer_use use) {
  return arena_format(arena, "{%s, %d, %d, %d, %d, %d}", quote(arena, use.name), use.access,
                      use.pattern, use.has_halo, use.before, use.after);
}

// A table's elements may have been folded into the code, or merged with those of other filters.
static bool is_unnoted_table(Use use, const Notes *notes) {
  const Variable *variable = use.variable;
  FOR_EACH(buffer, notes->buffers) {
    if (strcmp(buffer.use.name, variable->name) == 0)
      return false;
  }
  return variable->type->kind == TYPE_ARRAY && variable->storage != STORAGE_LOCAL &&
         !variable->is_mutated && use.kinds & USE_READ;
}

static void write_uses(Outliner *outliner, Writer *out, const Actor *actor, const Notes *notes) {
  Arena *arena = outliner->arena;
  const Node *node = actor->node;
  LIST(hs_buffer_use) uses = {0};
  if (actor->inputs.count && type_is_plain(node->input))
    APPEND(arena, uses,
           (hs_buffer_use){"input", HS_READ, HS_PATTERN_SPLIT,
                           !input_is_dynamic(&node->stream->work), 0,
                           node->work.peek - node->work.pop});
  FOR_EACH(buffer, notes->buffers)
    APPEND(arena, uses, buffer.use);
  const Uses *reads = uses_of_statement(outliner->uses, node->stream->work.function->body);
  FOR_EACH(read, reads->variables) {
    if (is_unnoted_table(read, notes))
      APPEND(arena, uses,
             (hs_buffer_use){read.variable->name, HS_READ, .pattern = HS_PATTERN_CONSTANT});
  }
  if (actor->outputs.count && type_is_plain(node->output))
    APPEND(arena, uses, (hs_buffer_use){"output", HS_WRITE, HS_PATTERN_SPLIT, true, 0, 0});
  const char *items = "";
  FOR_EACH(use, uses)
    items = with_item(arena, items, use_text(arena, use));
  write_list(out, "use", "uses", "hs_buffer_use", uses.count, items);
}

static void write_mix(Outliner *outliner, Writer *out, const Notes *notes) {
  const double *counts = notes->counts;
  double all = counts[HS_MIX_BRANCHES];
  for (int kind = HS_MIX_INTEGER; kind <= HS_MIX_STORES; kind++)
    all += counts[kind];
  if (all > 0)
    write_line(out, ".mix = %s, .operations = %.3g,",
               mix_text(outliner->arena, mix_from_counts(counts, all)), all < 1e30 ? all : 1e30);
  const char *items = "";
  FOR_EACH(location, notes->divergent)
    items = with_item(outliner->arena, items, line_of(outliner, location));
  write_list(out, "divergent", "divergent", "hs_line", notes->divergent.count, items);
}

static void write_filter(Outliner *outliner, Writer *out, int number) {
  Arena *arena = outliner->arena;
  Module *module = outliner->module;
  const Actor *actor = &module->graph->actors.items[number];
  const Work *work = &actor->node->stream->work;
  Rates rates = actor->node->work;
  const Notes *notes = notes_of(module, actor->node->label);
  write_line(out, ".peek = %d, .pop = %d, .push = %d,",
             input_is_dynamic(work) ? HS_DYNAMIC_RATE : rates.peek,
             input_is_dynamic(work) ? HS_DYNAMIC_RATE : rates.pop,
             work->push_is_dynamic ? HS_DYNAMIC_RATE : rates.push);
  write_line(out, ".is_splittable = %d, .has_state = %d, .lanes = %d,",
             is_splittable(module, number), has_state(actor), lanes_of(notes));
  write_mix(outliner, out, notes);
  write_uses(outliner, out, actor, notes);
  Obstacles obstacles = find_obstacles(module, number);
  const char *items = "";
  FOR_EACH(obstacle, obstacles)
    items = with_item(arena, items,
                      arena_format(arena, "{%d, %s, %s, %s}", obstacle.loss,
                                   line_of(outliner, obstacle.location),
                                   quote(arena, obstacle.cause), quote(arena, obstacle.remedy)));
  write_list(out, "obstacle", "obstacles", "hs_obstacle", obstacles.count, items);
}

static const char *portrait_of(Outliner *outliner, const Node *node, int actor) {
  static const char *const kinds[] = {[STREAM_FILTER] = "HS_STREAM_FILTER",
                                      [STREAM_PIPELINE] = "HS_STREAM_PIPELINE",
                                      [STREAM_SPLITJOIN] = "HS_STREAM_SPLITJOIN",
                                      [STREAM_FEEDBACKLOOP] = "HS_STREAM_FEEDBACKLOOP"};
  Arena *arena = outliner->arena;
  const Stream *stream = node->stream;
  Writer out = {.arena = arena, .indent = 1};
  write_line(&out, "%s, %s, %s, %s, %s, %d,", kinds[stream->kind], quote(arena, stream->name),
             quote(arena, type_name(arena, node->input)),
             quote(arena, type_name(arena, node->output)), line_of(outliner, stream->location),
             is_library(node));
  if (stream->kind == STREAM_FILTER)
    write_filter(outliner, &out, actor);
  else if (stream->kind != STREAM_PIPELINE)
    write_line(&out, ".split = %s, .join = %s,",
               node->is_duplicate ? "\"duplicate\"" : fan_text(arena, node->split),
               fan_text(arena, node->join));
  const char *items = "";
  FOR_EACH(offer, node->offers)
    items = with_item(arena, items, quote(arena, offer.variant->name));
  write_list(&out, "variant", "variants", "char *const", node->offers.count, items);

  void **name = text_slot(&outliner->portraits, out.text, (int64_t)out.length);
  if (!*name) {
    *name = arena_format(arena, "hs_portrait%d", outliner->portraits.count);
    write_line(outliner->out, "static const hs_portrait %s = {", (const char *)*name);
    write_text(outliner->out, out.text);
    write_line(outliner->out, "};");
  }
  return *name;
}

// ---- Streams ----

static void list_actors(Outliner *outliner) {
  const Graph *graph = outliner->module->graph;
  for (Actor *actor = graph->actors.items; actor < graph->actors.items + graph->actors.count;
       actor++)
    for (const Node *const *node = &actor->node; *node; node = &(*node)->parent)
      *text_slot(&outliner->actors, node, sizeof(const Node *)) = actor;
}

static void write_stream(Outliner *outliner, const Node *node, int parent) {
  Module *module = outliner->module;
  Arena *arena = outliner->arena;
  const Actor *own = *text_slot(&outliner->actors, arena_copy(arena, &node, sizeof(const Node *)),
                                sizeof(const Node *));
  if (!own && node->parent)
    return; // its branch is switched off
  int number = outliner->stream_count++;
  int actor =
      own && node->stream->kind == STREAM_FILTER ? (int)(own - module->graph->actors.items) : -1;
  const char *more = "";
  if (actor >= 0) {
    Seats seats = notes_of(module, node->label)->seats;
    const char *items = "";
    FOR_EACH(seat, seats)
      items = with_item(
          arena, items,
          arena_format(arena, "{%d, %d, %d}", seat.segment->id, seat.ordinal, seat.stage));
    more = arena_format(arena, ", %d, %" PRId64, module->actor_numbers[actor],
                        module->graph->actors.items[actor].steady_firings);
    if (seats.count)
      more = arena_format(arena, "%s, %d, (const hs_seat[]){%s}", more, seats.count, items);
  }
  write_line(&outliner->streams, "{&%s, %d, %d, %d%s},", portrait_of(outliner, node, actor), parent,
             is_library(node) && node->added_by ? node->added_by->location.line : 0,
             node->parent && node->parent->loop == node, more);
  FOR_EACH(child, node->children)
    write_stream(outliner, child, number);
}

// ---- Listings ----

static const char *numbered_listing(Arena *arena, const Segment *segment) {
  static const char unnumbered[] = "segment0";
  Writer out = {.arena = arena};
  const char *name = arena_format(arena, "segment%d", segment->id), *rest = segment->listing;
  for (const char *at; (at = strstr(rest, unnumbered)); rest = at + strlen(unnumbered)) {
    write_text(&out, arena_string(arena, rest, (size_t)(at - rest)));
    write_text(&out, name);
  }
  write_text(&out, rest);
  return writer_text(&out);
}

static void write_listings(Outliner *outliner) {
  Module *module = outliner->module;
  Arena *arena = outliner->arena;
  Writer *out = outliner->out;
  write_line(out, ".source_count = %d, .sources = (const hs_listing[]){", outliner->sources.count);
  FOR_EACH(source, outliner->sources)
    write_line(out, "{%s, %s},", quote(arena, file_name(source)), attach(module, source->text));
  write_line(out, "},");
  write_line(out, ".segment_code = (const char *const[]){");
  FOR_EACH(segment, module->segments)
    write_line(out, "%s,", attach(module, numbered_listing(arena, segment)));
  write_line(out, "},");
  write_line(out, ".actor_code = (const char *const[]){");
  FOR_EACH(cluster, module->clusters)
    write_line(out, "%s,", attach(module, cluster.work ? cluster.work->listing : NULL));
  write_line(out, "},");
}

void emit_outline(Module *module, Writer *out) {
  Outliner outliner = {.module = module,
                       .arena = module->arena,
                       .out = out,
                       .streams = {.arena = module->arena, .indent = 2},
                       .uses = uses_create(module->arena),
                       .actors.arena = module->arena,
                       .portraits.arena = module->arena};
  write_blank_line(out);
  write_line(out, "// ---- For --explain ----");
  list_actors(&outliner);
  write_stream(&outliner, module->graph->top, -1);
  write_line(out, "static const hs_outline hs_program_outline = {");
  write_line(out, ".is_sketch = %d,", module->extent != WHOLE_PROGRAM);
  write_line(out, ".stream_count = %d, .streams = (const hs_stream_outline[]){",
             outliner.stream_count);
  write_text(out, writer_text(&outliner.streams));
  write_line(out, "},");
  if (module->extent == SKETCH_WITH_LISTINGS)
    write_listings(&outliner);
  write_line(out, "};");
}
