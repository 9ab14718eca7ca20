// Lowers a whole program: the routines that start it, then those of each cluster of actors.
#include "codegen/lower/lower.h"

#include "codegen/ir/writer.h"
#include "codegen/lower/lowering.h"

Routine *begin_routine(Lowering *lowering, RoutineKind kind, const char *name, const char *title) {
  Module *module = lowering->module;
  Routine *routine = NEW(lowering->arena, Routine);
  *routine = (Routine){.kind = kind, .title = title};
  routine->name = arena_format(lowering->arena, "%s%d", name, module->routines.count);
  APPEND(lowering->arena, module->routines, routine);
  lowering->builder.block = &routine->body;
  lowering->builder.depth = 0;
  return routine;
}

static void list_scopes(TextTable *by_node, Scope *scope) {
  *text_slot(by_node, &scope->node, sizeof(const Node *)) = scope;
  for (int i = 0; i < scope->node->children.count; i++)
    list_scopes(by_node, scope->children[i]);
}

static void find_scopes(Lowering *lowering, Scope *top) {
  const Graph *graph = lowering->module->graph;
  TextTable by_node = {.arena = lowering->arena};
  list_scopes(&by_node, top);
  for (int actor = 0; actor < graph->actors.count; actor++) {
    const Node *const *node = &graph->actors.items[actor].node;
    lowering->scopes[actor] = *text_slot(&by_node, node, sizeof(const Node *));
    lowering->scopes[actor]->actor = actor;
  }
}

static void number_graph(Module *module) {
  const Graph *graph = module->graph;
  int *actors = module->actor_numbers = NEW_ARRAY(module->arena, int, graph->actors.count);
  module->channel_numbers = NEW_ARRAY(module->arena, int, graph->channels.count);
  FOR_EACH(cluster, module->clusters)
    for (int actor = cluster.first; actor <= cluster.last; actor++)
      actors[actor] = cluster_at;
  FOR_EACH(channel, graph->channels) {
    bool is_inside = channel.producer != OUTSIDE && channel.consumer != OUTSIDE &&
                     actors[channel.producer] == actors[channel.consumer];
    module->channel_numbers[channel_at] = is_inside ? NO_CHANNEL : module->channel_count++;
  }
}

static bool is_plain(const Graph *graph, Port port) {
  return port.channel == NO_CHANNEL || type_is_plain(graph->channels.items[port.channel].type);
}

bool has_plain_items(const Graph *graph, int first, int last) {
  bool are_plain = true;
  FOR_EACH(port, graph->actors.items[first].inputs)
    are_plain &= is_plain(graph, port);
  FOR_EACH(port, graph->actors.items[last].outputs)
    are_plain &= is_plain(graph, port);
  return are_plain;
}

static void lower_cluster(Lowering *lowering, Cluster *cluster) {
  const Actor *first = &lowering->module->graph->actors.items[cluster->first];
  if (cluster->first == cluster->last &&
      (first->kind != ACTOR_FILTER || first->node->stream->file != FILE_NONE))
    return;
  cluster->prework_rates = first->node->prework;
  if (lowering->circuits[cluster->first])
    lower_circuit(lowering, cluster);
  else if (is_ordinary(lowering, first))
    lower_static_cluster(lowering, cluster);
  else
    lower_lone_filter(lowering, cluster);
  cluster->work->is_batched =
      cluster->work->convention == BY_TAPES &&
      has_plain_items(lowering->module->graph, cluster->first, cluster->last);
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
                       .circuits = NEW_ARRAY(arena, const Circuit *, graph->actors.count),
                       .scopes = NEW_ARRAY(arena, Scope *, graph->actors.count)};
  find_scopes(&lowering, lower_start(&lowering));
  FOR_EACH(channel, graph->channels)
    APPEND(arena, module->layouts, item_layout(&lowering, channel.type));

  find_circuits(&lowering);
  find_clusters(&lowering);
  merge_circuits(&lowering);
  number_graph(module);
  FOR_EACH(channel, graph->channels) {
    int number = module->channel_numbers[channel_at];
    if (channel.initial_items && number != NO_CHANNEL)
      hand_over_enqueued(&lowering, lowering.scopes[channel.consumer], number);
  }
  for (int i = 0; i < module->clusters.count; i++)
    lower_cluster(&lowering, &module->clusters.items[i]);
  lower_handlers(&lowering);
  return diagnostics_error_count(diagnostics) == errors;
}
