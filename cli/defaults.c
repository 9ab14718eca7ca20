#include "cli/defaults.h"

#include "cli/entry.h"

static bool has_list_default(const Graph *graph) {
  FOR_EACH(option, graph->options)
    if (type_is_given_as_list(option.parameter->type) && option.value && !option.is_fixed)
      return true;
  return false;
}

// It must honour every other option, and have the same rates and files.
static bool can_stand_in(Arena *arena, const Graph *copy, const Graph *graph) {
  FOR_EACH(option, copy->options) {
    bool is_list = type_is_given_as_list(option.parameter->type);
    if (option.is_fixed && !is_list && !graph->options.items[option_at].is_fixed)
      return false;
  }
  Graph alike = *copy;
  alike.options = graph->options;
  return entry_is_same(arena, &alike, graph);
}

void defaults_add_graphs(Arena *arena, Checker *checker, Alternatives alternatives) {
  for (Alternative *at = alternatives.items; at < alternatives.items + alternatives.count; at++) {
    if (!has_list_default(at->graph))
      continue;
    Alternative copy = *at;
    copy.request.fixes_lists = true;
    copy.graph = graph_build(arena, diagnostics_create(arena, NULL), checker, &copy.request);
    if (copy.graph && can_stand_in(arena, copy.graph, at->graph))
      at->for_defaults = arena_copy(arena, &copy, sizeof copy);
  }
}

void defaults_compile(Arena *arena, const CodegenOptions *options, Alternatives alternatives) {
  for (Alternative *at = alternatives.items; at < alternatives.items + alternatives.count; at++) {
    Alternative *copy = at->for_defaults;
    if (!copy)
      continue;
    Diagnostics *diagnostics = diagnostics_create(arena, NULL);
    copy->module = codegen_compile(arena, diagnostics, copy->graph, options);
    if (!copy->module || diagnostics_error_count(diagnostics))
      at->for_defaults = NULL;
  }
}
