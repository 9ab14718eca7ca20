// Where each filter's work has ended up.
#include "codegen/outline/notes.h"

// The notes of a filter, or NULL for a splitter or joiner.
static Notes *notes_at(Module *module, int actor) {
  const Actor *at = &module->graph->actors.items[actor];
  return at->kind == ACTOR_FILTER ? notes_of(module, at->node->label) : NULL;
}

static void seat(Module *module, Notes *notes, Seat place) {
  Seat *last = notes->seats.count ? &notes->seats.items[notes->seats.count - 1] : NULL;
  if (last && last->segment == place.segment)
    *last = place;
  else
    APPEND(module->arena, notes->seats, place);
}

// Returns a seat in each launch.
static Seats seat_by_instructions(Module *module, const Routine *routine) {
  Seats launches = {0};
  Block all = flatten(module->arena, &routine->body);
  FOR_EACH(launch, all) {
    if (launch->kind != DO_LAUNCH)
      continue;
    Seat place = {.segment = launch->segment};
    FOR_EACH(earlier, launches)
      place.ordinal += earlier.segment->id == place.segment->id;
    FOR_EACH(stage, place.segment->stages) {
      place.stage = stage_at;
      Block inside = flatten(module->arena, &stage->body);
      const char *latest = NULL;
      FOR_EACH(instruction, inside) {
        if (instruction->filter != latest)
          seat(module, notes_of(module, instruction->filter), place);
        latest = instruction->filter;
      }
    }
    APPEND(module->arena, launches, place);
  }
  return launches;
}

// Filters that differ only in constants share the code of the first.
static void take_siblings_notes(Module *module, const Cluster *cluster, int actor) {
  const Actor *actors = module->graph->actors.items;
  Notes *notes = notes_at(module, actor);
  for (int other = cluster->first; other < actor && !notes->has_stage; other++)
    if (actors[other].node->stream == actors[actor].node->stream)
      *notes = *notes_at(module, other);
}

// A filter that only computes values leaves no instruction where it is inlined, so it goes with the
// filter after it.
static void seat_inlined(Module *module, const Cluster *cluster, Seats launches) {
  Seats next = {launches.items + launches.count - 1, 1, 1};
  for (int actor = cluster->last; actor >= cluster->first; actor--) {
    Notes *notes = notes_at(module, actor);
    if (notes && notes->seats.count)
      next = (Seats){notes->seats.items, 1, 1};
    else if (notes && notes->has_stage)
      notes->seats = next;
  }
}

void find_seats(Module *module) {
  FOR_EACH(cluster, module->clusters) {
    Seats launches = cluster.work ? seat_by_instructions(module, cluster.work) : (Seats){0};
    bool is_across_firings = cluster.work && cluster.work->is_batched && launches.count &&
                             notes_of(module, cluster.name)->has_stage;
    for (int actor = cluster.first; actor <= cluster.last && is_across_firings; actor++) {
      if (!notes_at(module, actor))
        continue;
      take_siblings_notes(module, &cluster, actor);
      notes_at(module, actor)->has_stage = true;
      notes_at(module, actor)->seats = launches;
    }
    if (launches.count)
      seat_inlined(module, &cluster, launches);
  }
}

int lanes_of(const Notes *notes) {
  int lanes = 1;
  FOR_EACH(place, notes->seats) {
    int own = place.segment->shapes[place.stage].lanes;
    lanes = own > lanes ? own : lanes;
  }
  return lanes;
}
