#include "rt/plan/reuse.h"

enum { CPU = 0 };

static uint64_t users_of(const hs_cargo *cargo) {
  return cargo->readers | (cargo->producer == HS_FROM_HOST ? 0 : (uint64_t)1 << cargo->producer);
}

// The bytes of the arrays that any of these chores use.
static double bytes_used(const hs_lap *lap, uint64_t chores) {
  double bytes = 0;
  for (int i = 0; i < lap->cargo_count; i++)
    bytes += users_of(&lap->cargoes[i]) & chores ? lap->cargoes[i].bytes : 0;
  return bytes;
}

// A new value of an array is another cargo, so nothing overwrites one between its users.
uint64_t hs_reuse_signature(const hs_lap *lap, const int *places) {
  const hs_component *cpu = &lap->machine->devices[CPU];
  double cache = (double)(cpu->shared_cache_bytes + cpu->units * cpu->unit_cache_bytes);
  uint64_t on_cpu = 0;
  for (int i = 0; i < lap->chore_count; i++)
    on_cpu |= (uint64_t)(places[i] == CPU) << i;
  hs_hash hash = {0};
  for (int i = 0; i < lap->cargo_count; i++) {
    uint64_t users = users_of(&lap->cargoes[i]) & on_cpu;
    for (; users & (users - 1); users &= users - 1) {
      int pair[] = {i, __builtin_ctzll(users), __builtin_ctzll(users & (users - 1))};
      uint64_t between = ((uint64_t)1 << pair[2]) - ((uint64_t)1 << pair[1]);
      if (bytes_used(lap, between & on_cpu) <= cache)
        hs_hash_bytes(&hash, pair, sizeof pair);
    }
  }
  return hash.low;
}

double hs_placement_count(const hs_lap *lap) {
  double count = 1;
  for (int i = 0; i < lap->chore_count; i++)
    count *= __builtin_popcount(lap->chores[i].able);
  return count;
}

void hs_placement_at(const hs_lap *lap, int64_t number, int *places) {
  for (int i = 0; i < lap->chore_count; i++) {
    unsigned able = lap->chores[i].able;
    int choices = __builtin_popcount(able);
    for (int64_t skipped = number % choices; skipped > 0; skipped--)
      able &= able - 1;
    places[i] = __builtin_ctz(able);
    number /= choices;
  }
}
