// Keeps only the sites of faults that are still checked for, and numbers them again.
#include "codegen/opt/passes.h"

#include <string.h>

static int number_of(Module *module, Site site) {
  FOR_EACH(known, module->sites) {
    if (known.location.source == site.location.source &&
        known.location.offset == site.location.offset && strcmp(known.message, site.message) == 0)
      return known_at + 1;
  }
  APPEND(module->arena, module->sites, site);
  return module->sites.count;
}

static void renumber(Module *module, const Site *old, const Block *block, bool is_in_stage) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_CHECK || (instruction->kind == DO_CREATE && is_in_stage)) {
      Site site = {instruction->location, "the array is too large for the memory"};
      instruction->site =
          number_of(module, instruction->kind == DO_CHECK ? old[instruction->site - 1] : site);
    }
    renumber(module, old, &instruction->body, is_in_stage);
    renumber(module, old, &instruction->otherwise, is_in_stage);
    if (instruction->kind == DO_LAUNCH)
      renumber(module, old, &instruction->segment->stages, true);
  }
}

void renumber_sites(Module *module) {
  const Site *old = module->sites.items;
  module->sites.items = NULL;
  module->sites.count = 0;
  FOR_EACH(routine, module->routines)
    renumber(module, old, &routine->body, false);
}
