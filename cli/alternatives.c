#include "cli/alternatives.h"

#include "cli/entry.h"
#include "cli/interface.h"
#include "rt/explain/report.h"
#include "rt/plan/choice.h"
#include "rt/plan/occasion.h"

#include <string.h>

// Up to so many, every combination is built. Beyond it, only those that change one interface.
enum { MOST_COMBINATIONS = 6 };

typedef struct Finder {
  Arena *arena;
  Diagnostics *diagnostics;
  Checker *checker;
  const Request *request;
  const Toolchain *toolchain;
  LIST(VariantList) interfaces; // the variants that are offered for each
  VariantList seen;
  Alternatives found;
} Finder;

static bool add_new(Arena *arena, VariantList *list, const Variant *variant) {
  FOR_EACH(known, *list) {
    if (known == variant)
      return false;
  }
  APPEND(arena, *list, variant);
  return true;
}

// ---- What is offered ----

// The library must not make a program need a C library that its author never asked for.
static bool can_link(const Finder *finder, Offer offer) {
  return !offer.native || !offer.variant->location.source->is_library ||
         toolchain_defines(finder->arena, finder->toolchain, offer.native->name);
}

static void take_offer(Finder *finder, Offer offer) {
  if (!add_new(finder->arena, &finder->seen, offer.variant) || !can_link(finder, offer))
    return;
  int index = 0;
  while (index < finder->interfaces.count &&
         finder->interfaces.items[index].items[0]->interface != offer.variant->interface)
    index++;
  if (index == finder->interfaces.count)
    APPEND(finder->arena, finder->interfaces, (VariantList){0});
  APPEND(finder->arena, finder->interfaces.items[index], offer.variant);
}

static void take_offers(Finder *finder, const Node *node) {
  FOR_EACH(offer, node->offers)
    take_offer(finder, offer);
  FOR_EACH(child, node->children)
    take_offers(finder, child);
}

// ---- Graphs ----

static void survey(Arena *arena, const Node *node, VariantList *used, Alternative *alternative) {
  const Variant *variant = node->stream->variant;
  if (node->is_substitute) {
    alternative->is_for_gpu |= variant->device == DEVICE_GPU && !node->is_pinned;
    if (add_new(arena, used, variant))
      alternative->name = used->count == 1
                              ? variant->name
                              : arena_format(arena, "%s+%s", alternative->name, variant->name);
  }
  FOR_EACH(child, node->children)
    survey(arena, child, used, alternative);
}

static Alternative alternative_of(Arena *arena, GraphRequest request, const Graph *graph) {
  Alternative alternative = {.name = HS_PLAIN_VARIANT, .request = request, .graph = graph};
  survey(arena, graph->top, &(VariantList){0}, &alternative);
  return alternative;
}

// Two assignments give the same code if one asks for a variant where another hides its `add`.
static void try_assignment(Finder *finder, VariantList variants) {
  Arena *arena = finder->arena;
  if (!variants.count)
    return;
  GraphRequest request = finder->request->graph;
  request.variants = variants;
  const Graph *graph = graph_build(arena, finder->diagnostics, finder->checker, &request);
  if (!graph)
    return;
  Alternative alternative = alternative_of(arena, request, graph);
  FOR_EACH(known, finder->found) {
    if (strcmp(known.name, alternative.name) == 0)
      return;
  }
  if (!entry_is_same(arena, graph, finder->found.items[0].graph))
    report_warning(finder->diagnostics, variants.items[0]->location,
                   "'%s' is left out, since it changes the program's rates or files",
                   alternative.name);
  else if (finder->found.count == HS_MAX_ALTERNATIVES)
    report_warning(finder->diagnostics, variants.items[0]->location,
                   "'%s' is left out, since a program has at most %d alternatives",
                   alternative.name, HS_MAX_ALTERNATIVES);
  else
    APPEND(arena, finder->found, alternative);
}

static int count_combinations(const Finder *finder) {
  int count = 1;
  FOR_EACH(variants, finder->interfaces)
    count *= count > MOST_COMBINATIONS ? 1 : variants.count + 1;
  return count;
}

// `number` has a digit for each interface, which is 0 for its default.
static VariantList combination(const Finder *finder, int number) {
  VariantList chosen = {0};
  FOR_EACH(variants, finder->interfaces) {
    int digit = number % (variants.count + 1);
    number /= variants.count + 1;
    if (digit)
      APPEND(finder->arena, chosen, variants.items[digit - 1]);
  }
  return chosen;
}

Alternatives alternatives_find(Arena *arena, Diagnostics *diagnostics, Checker *checker,
                               const Request *request, const Toolchain *toolchain,
                               const Graph *graph) {
  Finder finder = {arena, diagnostics, checker, request, .toolchain = toolchain};
  APPEND(arena, finder.found, alternative_of(arena, request->graph, graph));
  take_offers(&finder, graph->top);
  int combinations = count_combinations(&finder);
  for (int number = 0; number < combinations && combinations <= MOST_COMBINATIONS; number++)
    try_assignment(&finder, combination(&finder, number));
  for (int i = 0; i < finder.interfaces.count && combinations > MOST_COMBINATIONS; i++) {
    FOR_EACH(variant, finder.interfaces.items[i])
      try_assignment(&finder, (VariantList){&variant, 1, 1});
  }
  return diagnostics_error_count(diagnostics) ? (Alternatives){0} : finder.found;
}

// ---- Choosing at compile time ----

bool alternatives_keep_named(Arena *arena, const Request *request, Alternatives *alternatives,
                             hs_error *error) {
  if (!request->variant)
    return true;
  const char *names = "";
  FOR_EACH(alternative, *alternatives) {
    names = arena_format(arena, "%s%s%s", names, *names ? ", " : "", alternative.name);
    if (strcmp(alternative.name, request->variant) == 0) {
      *alternatives = (Alternatives){alternatives->items + alternative_at, 1, 1};
      return true;
    }
  }
  return hs_fail(error, HS_MISUSED, "--variant: '%s' is none of this program's: %s",
                 request->variant, names);
}

// By the runs that had no options: those of streams if they tell, else those of lone items.
// Returns -1 if neither do.
static int choose_for_size(const Request *request, const hs_interface *interface,
                           const hs_alternatives *table) {
  hs_history *history = hs_history_open(&(hs_hash){table->identity[0], table->identity[1]});
  int chosen = -1;
  for (int is_lone_item = 0; is_lone_item < 2 && chosen < 0; is_lone_item++) {
    hs_occasion occasion = hs_occasion_of(interface, &(hs_settings){0}, NULL, is_lone_item);
    hs_field field = hs_occasion_field(&occasion, table);
    chosen = hs_choose_for_range(history, field.subjects, field.count, request->least_size,
                                 request->most_size);
    chosen = chosen < 0 ? chosen : field.indices[chosen];
  }
  hs_history_close(history);
  return chosen;
}

// The one that the whole program would run.
static int choose_for_report(const Request *request, const hs_interface *interface,
                             const hs_alternatives *table) {
  hs_job job = {.settings = {.devices = request->devices,
                             .split = request->split,
                             .threads = request->threads}};
  double usual = hs_dimensions_elements(hs_usual_size(interface));
  return hs_occasion_choose(
      table, interface, &job,
      &(hs_candidate){.size = request->most_size > 0 ? request->most_size : usual});
}

// ---- Code ----

static const char *code_of(const Module *module, Extent extent, Bytes *attachment) {
  const char *code = codegen_c(module, extent);
  if (extent != WHOLE_PROGRAM)
    attachment->data = codegen_attachment(module, &attachment->size);
  return code;
}

// A report on the source is about a run with no options.
static const Module *module_to_report(const Alternative *alternative) {
  return alternative->for_defaults ? alternative->for_defaults->module : alternative->module;
}

Words alternatives_code(Arena *arena, const Request *request, Alternatives alternatives,
                        Bytes *attachment) {
  const Alternative *first = alternatives.items;
  hs_interface *interface = interface_describe(arena, first->graph);
  interface->is_fast_math = request->codegen.fast_math;
  interface->platform = request->extent == WHOLE_PROGRAM ? request->platform : NULL;
  Words units = {0};
  bool has_main = request->goal != GOAL_LIBRARY;
  bool is_whole = request->extent == WHOLE_PROGRAM;
  if (has_main && alternatives.count == 1 && strcmp(first->name, HS_PLAIN_VARIANT) == 0 &&
      !(is_whole && first->for_defaults)) {
    const char *code = code_of(module_to_report(first), request->extent, attachment);
    APPEND(arena, units, entry_append(arena, code, interface));
    return units;
  }
  Words copies = {0};
  hs_alternative *items = NEW_ARRAY(arena, hs_alternative, alternatives.count);
  hs_hash identity = {0};
  FOR_EACH(alternative, alternatives) {
    APPEND(arena, units, codegen_c(alternative.module, WHOLE_PROGRAM));
    hs_hash_string(&identity, units.items[alternative_at]);
    const Alternative *copy = is_whole ? alternative.for_defaults : NULL;
    APPEND(arena, copies, copy ? codegen_c(copy->module, WHOLE_PROGRAM) : NULL);
    items[alternative_at] = (hs_alternative){.name = alternative.name,
                                             .has_kernels = *codegen_opencl(alternative.module),
                                             .is_for_gpu = alternative.is_for_gpu};
  }
  hs_alternatives table = {alternatives.count, items, {identity.low, identity.high}};
  int chosen = request->most_size > 0 ? choose_for_size(request, interface, &table) : -1;
  if (chosen < 0 && !is_whole)
    chosen = choose_for_report(request, interface, &table);
  if (chosen >= 0) {
    const char *code =
        is_whole && chosen < units.count
            ? units.items[chosen]
            : code_of(module_to_report(&alternatives.items[chosen]), request->extent, attachment);
    units = (Words){0};
    APPEND(arena, units, code);
    copies = (Words){copies.items + chosen, 1, 1};
    table = (hs_alternatives){.count = 1, .items = items + chosen};
  }
  return entry_join(arena, units, copies, interface, &table, has_main);
}
