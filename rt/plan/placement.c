// Dynamic programming along the order of the chores finds a good placement at once. A search by
// branch and bound then improves on it, for as long as it is allowed.
#include "rt/plan/placement.h"

#include "rt/plan/forecast.h"

#include <math.h>
#include <string.h>

enum { CPU = 0, MOST_VISITS = 4096 };
enum { UP, COMPUTE, DOWN, COMMANDS, RESOURCES };

static const double command_seconds = 6e-6;

typedef struct Loads {
  bool is_feeding;
  double longest; // of the devices' resources
  double total;
  double seconds[HS_MAX_DEVICES][RESOURCES];
} Loads;

typedef struct Search {
  const hs_lap *lap;
  // A cargo is costed with the last of its chores. These link the cargoes of each.
  int first_cargo[HS_MOST_CHORES], next_cargo[HS_MOST_CARGOES];
  int places[HS_MOST_CHORES];
  int visits_left;
  double least;
  int *best;
} Search;

static void begin_search(Search *search, const hs_lap *lap) {
  search->lap = lap;
  memset(search->first_cargo, -1, sizeof search->first_cargo);
  for (int i = 0; i < lap->cargo_count; i++) {
    const hs_cargo *cargo = &lap->cargoes[i];
    int last = cargo->readers ? 63 - __builtin_clzll(cargo->readers) : 0;
    last = cargo->producer > last ? cargo->producer : last;
    search->next_cargo[i] = search->first_cargo[last];
    search->first_cargo[last] = i;
  }
}

// ---- Costing ----

static void copy_loads(const hs_lap *lap, Loads *to, const Loads *from) {
  memcpy(to, from, offsetof(Loads, seconds) + lap->machine->count * sizeof *from->seconds);
}

static void charge(Loads *loads, int device, int resource, double seconds) {
  double sum = loads->seconds[device][resource] += seconds;
  loads->total += resource == COMMANDS ? 0 : seconds;
  if (device != CPU && sum > loads->longest)
    loads->longest = sum;
}

static void transfer(const hs_lap *lap, Loads *loads, const hs_cargo *cargo, int device, int way) {
  const hs_component *component = &lap->machine->devices[device];
  const hs_link *link = way == UP ? &component->up : &component->down;
  double seconds = cargo->times * (link->latency + cargo->bytes / link->bytes_per_second);
  charge(loads, device, way, seconds);
  charge(loads, device, way == UP ? DOWN : UP, seconds * hs_duplex_loss(component, link));
  charge(loads, device, COMMANDS, cargo->times * command_seconds);
}

// Data goes from one device to another through the host, and to each place only once.
static void deliver(const hs_lap *lap, Loads *loads, const hs_cargo *cargo, const int *places) {
  int source = cargo->producer == HS_FROM_HOST ? CPU : places[cargo->producer];
  unsigned missing = (unsigned)cargo->is_for_host << CPU;
  for (uint64_t readers = cargo->readers; readers; readers &= readers - 1)
    missing |= 1U << places[__builtin_ctzll(readers)];
  missing &= ~(1U << source);
  if (missing && source != CPU)
    transfer(lap, loads, cargo, source, DOWN);
  for (missing &= ~(1U << CPU); missing; missing &= missing - 1)
    transfer(lap, loads, cargo, __builtin_ctz(missing), UP);
}

// Adds a chore to those before it, and returns the time so far.
static double add_chore(const Search *search, Loads *loads, const int *places, int index) {
  const hs_lap *lap = search->lap;
  int device = places[index];
  charge(loads, device, COMPUTE, lap->chores[index].seconds[device]);
  if (device != CPU)
    charge(loads, device, COMMANDS, lap->chores[index].kernels * command_seconds);
  loads->is_feeding |= device != CPU;
  for (int i = search->first_cargo[index]; i >= 0; i = search->next_cargo[i])
    deliver(lap, loads, &lap->cargoes[i], places);
  double cpu = loads->seconds[CPU][COMPUTE] * (loads->is_feeding ? lap->cpu_slowing : 1);
  return cpu > loads->longest ? cpu : loads->longest;
}

static double seconds_of(const Search *search, const int *places) {
  Loads loads = {0};
  double seconds = 0;
  for (int i = 0; i < search->lap->chore_count; i++)
    seconds = add_chore(search, &loads, places, i);
  return seconds;
}

double hs_placement_seconds(const hs_lap *lap, const int *places) {
  Search search;
  begin_search(&search, lap);
  return seconds_of(&search, places);
}

// ---- Searching ----

static void consider(Search *search, const int *places, double seconds) {
  if (seconds < search->least) {
    search->least = seconds;
    memcpy(search->best, places, search->lap->chore_count * sizeof *places);
  }
}

static void try_each_device_alone(Search *search) {
  const hs_lap *lap = search->lap;
  for (int device = 0; device < lap->machine->count; device++) {
    for (int i = 0; i < lap->chore_count; i++) {
      unsigned able = lap->chores[i].able;
      search->places[i] = able >> device & 1 ? device : __builtin_ctz(able);
    }
    consider(search, search->places, seconds_of(search, search->places));
  }
}

// For each place of the latest chore, the path to it with the least time in all.
typedef struct Path {
  int places[HS_MOST_CHORES];
  double seconds;
  Loads loads;
} Path;

static void follow_paths(Search *search) {
  const hs_lap *lap = search->lap;
  Path paths[2][HS_MAX_DEVICES];
  paths[0][0] = (Path){0};
  unsigned ends = 1;
  for (int i = 0; i < lap->chore_count; i++) {
    for (unsigned able = lap->chores[i].able; able; able &= able - 1) {
      Path *next = &paths[(i + 1) % 2][__builtin_ctz(able)];
      for (unsigned left = ends; left; left &= left - 1) {
        Path *path = &paths[i % 2][__builtin_ctz(left)];
        Loads loads;
        copy_loads(lap, &loads, &path->loads);
        path->places[i] = __builtin_ctz(able);
        double seconds = add_chore(search, &loads, path->places, i);
        if (left != ends && loads.total >= next->loads.total)
          continue;
        memcpy(next->places, path->places, (i + 1) * sizeof *path->places);
        copy_loads(lap, &next->loads, &loads);
        next->seconds = seconds;
      }
    }
    ends = lap->chores[i].able;
  }
  for (; ends; ends &= ends - 1) {
    const Path *path = &paths[lap->chore_count % 2][__builtin_ctz(ends)];
    consider(search, path->places, path->seconds);
  }
}

// The best placement so far is followed first, so that a search which is cut short stays near it.
static void branch(Search *search, const Loads *before, int index) {
  const hs_lap *lap = search->lap;
  unsigned left = lap->chores[index].able;
  int device = search->best[index];
  while (search->visits_left-- > 0) {
    Loads loads;
    copy_loads(lap, &loads, before);
    search->places[index] = device;
    double seconds = add_chore(search, &loads, search->places, index);
    if (index == lap->chore_count - 1)
      consider(search, search->places, seconds);
    else if (seconds < search->least)
      branch(search, &loads, index + 1);
    left &= ~(1U << device);
    if (!left)
      return;
    device = __builtin_ctz(left);
  }
}

double hs_place(const hs_lap *lap, int places[HS_MOST_CHORES]) {
  if (lap->chore_count == 0)
    return 0;
  Search search = {.visits_left = MOST_VISITS, .least = INFINITY, .best = places};
  for (int i = 0; i < lap->chore_count; i++)
    places[i] = __builtin_ctz(lap->chores[i].able);
  begin_search(&search, lap);
  try_each_device_alone(&search);
  follow_paths(&search);
  branch(&search, &(Loads){0}, 0);
  return search.least;
}
