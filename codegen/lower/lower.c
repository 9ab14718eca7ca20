// Lowers a whole program: the routine that starts it, then those of each cluster of actors.
#include "codegen/lower/lower.h"

#include "codegen/lower/lowering.h"

Routine *begin_routine(Lowering *lowering, RoutineKind kind, const char *name, const char *title) {
  Module *module = lowering->module;
  Routine *routine = NEW(lowering->arena, Routine);
  *routine = (Routine){.kind = kind, .name = name, .title = title};
  if (kind != ROUTINE_START)
    routine->name = arena_format(lowering->arena, "%s%d", name, module->routines.count);
  APPEND(lowering->arena, module->routines, routine);
  lowering->builder.block = &routine->body;
  lowering->builder.depth = 0;
  return routine;
}

// Actors are in the order of a depth-first walk. A branch that carries nothing has none.
static void find_scopes(const Graph *graph, Scope *scope, Scope **scopes, int *next) {
  while (*next < graph->actors.count && graph->actors.items[*next].kind != ACTOR_FILTER)
    ++*next;
  if (*next < graph->actors.count && graph->actors.items[*next].node == scope->node)
    scopes[(*next)++] = scope;
  for (int i = 0; i < scope->node->children.count; i++)
    find_scopes(graph, scope->children[i], scopes, next);
}

bool lower_module(Module *module, Diagnostics *diagnostics) {
  Arena *arena = module->arena;
  const Graph *graph = module->graph;
  int errors = diagnostics_error_count(diagnostics);
  Lowering lowering = {.module = module,
                       .arena = arena,
                       .values = &module->values,
                       .diagnostics = diagnostics,
                       .uses = uses_create(arena),
                       .builder = {.module = module, .location = graph->top->stream->location},
                       .statics = NEW_ARRAY(arena, const Place *, graph->static_count),
                       .scopes = NEW_ARRAY(arena, Scope *, graph->actors.count)};
  int next_actor = 0;
  find_scopes(graph, lower_start(&lowering), lowering.scopes, &next_actor);
  FOR_EACH(channel, graph->channels)
    APPEND(arena, module->layouts, item_layout(&lowering, channel.type));

  find_clusters(&lowering);
  for (int i = 0; i < module->clusters.count; i++) {
    Cluster *cluster = &module->clusters.items[i];
    const Actor *first = &graph->actors.items[cluster->first];
    if (!cluster->steady_firings) {
      cluster->initial_firings = first->initial_firings;
      cluster->steady_firings = first->steady_firings;
    }
    if (first->kind != ACTOR_FILTER && cluster->first == cluster->last)
      continue;
    lower_static_cluster(&lowering, cluster);
  }
  return diagnostics_error_count(diagnostics) == errors;
}
