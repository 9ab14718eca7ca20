// Keeps only the sites of faults that are still checked for, and numbers them again.
#include "codegen/ir/writer.h"
#include "codegen/opt/passes.h"
#include "lang/graph/wiring.h"

#include <string.h>

typedef struct Numberer {
  Module *module;
  const Site *old;
  TextTable numbers;
} Numberer;

static int number_of(Numberer *numberer, Site site) {
  Module *module = numberer->module;
  Arena *arena = numberer->numbers.arena;
  const char *key = arena_format(arena, "%p %ld %s", (const void *)site.location.source,
                                 (long)site.location.offset, site.message);
  int **number = (int **)text_slot(&numberer->numbers, key, (int64_t)strlen(key));
  if (!*number) {
    APPEND(module->arena, module->sites, site);
    *number = arena_copy(arena, &module->sites.count, sizeof(int));
  }
  return **number;
}

static void renumber(Numberer *numberer, const Block *block, bool is_in_stage) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_CHECK)
      instruction->site = number_of(numberer, numberer->old[instruction->site - 1]);
    if (instruction->kind == DO_CREATE && is_in_stage)
      instruction->site = number_of(
          numberer, (Site){instruction->location, "the array is too large for the memory"});
    renumber(numberer, &instruction->body, is_in_stage);
    renumber(numberer, &instruction->otherwise, is_in_stage);
    if (instruction->kind == DO_LAUNCH)
      renumber(numberer, &instruction->segment->stages, true);
  }
}

// The runtime blames a stall on a feedback loop, a filter with dynamic rates, or a receiver.
static void place_cluster(Numberer *numberer, Cluster *cluster, const bool *receives) {
  const Actor *actor = &numberer->module->graph->actors.items[cluster->first];
  if (cluster->work ? cluster->work->convention == BY_FLOW || receives[cluster->first]
                    : actor->node->stream->kind == STREAM_FEEDBACKLOOP)
    cluster->site = number_of(numberer, (Site){node_location(actor->node), ""});
}

void renumber_sites(Module *module) {
  Numberer numberer = {module, module->sites.items, {.arena = arena_create()}};
  module->sites.items = NULL;
  module->sites.count = module->sites.capacity = 0;
  FOR_EACH(routine, module->routines)
    renumber(&numberer, &routine->body, false);
  bool *receives = NEW_ARRAY(numberer.numbers.arena, bool, module->graph->actors.count);
  FOR_EACH(route, module->graph->routes)
    receives[route.receiver] = true;
  for (int i = 0; i < module->clusters.count; i++)
    place_cluster(&numberer, &module->clusters.items[i], receives);
  arena_destroy(numberer.numbers.arena);
}
