// A region is a run of stateless actors on plain items that fires as one, a steady state at a time.
// Its plan follows each item through one firing. Splitters, joiners and filters that only move
// items then cost nothing, and neither do firings whose items are dropped.
#ifndef CODEGEN_LOWER_REGION_H
#define CODEGEN_LOWER_REGION_H

#include "codegen/lower/fusion.h"

// Items are numbered: first those in the region's peek window, then those that its steps push.
// One firing of a filter that computes.
typedef struct Step {
  int actor;
  const int *window; // the items that it may peek at
  int first_pushed;  // the rest follow
  bool reads_input;  // its window is all in the region's
  bool writes_output;
} Step;

// A local array for the items of one type.
typedef struct Store {
  const Type *type;
  int length;
} Store;

struct Region {
  int first, last; // actors
  const Type *input, *output;
  Rates rates;
  int64_t steady_firings, initial_firings;
  int item_count;
  LIST(Step) steps;   // those whose items are needed, by actor
  const int *results; // the items that it pushes

  // The rest is filled in by place_items().
  LIST(Store) stores;
  int *positions;      // of each item in its store, or on the output if its step writes there
  bool copies_input;   // some need the input's items in a store, beside others
  bool copies_results; // no step writes the output
  bool results_are_input;
};

// How far beyond the items that it pops the actor peeks.
static inline int lookahead(const Actor *actor) {
  return actor->kind == ACTOR_FILTER ? actor->node->work.peek - actor->node->work.pop : 0;
}

// ---- region.c ----

// The longest region that starts at the actor, or NULL if the actor is as well off alone.
const Region *find_region(Lowering *lowering, int first);

// ---- region_rounds.c ----

// Whether the region delivers the same items as its actors would, and as early. It needs only its
// actors, rates and firings. `supply` is room for a number for each channel.
bool fires_whole(Lowering *lowering, const Region *region, int64_t *supply);

// ---- region_items.c ----

// Fills in the steps and results, given how often each actor fires. Returns false if the region is
// too large, or would run slower than its parts.
bool trace_items(Lowering *lowering, Arena *arena, Region *region, const int *firings);

// ---- region_memory.c ----

// Returns the bytes of all stores.
int64_t place_items(Lowering *lowering, Arena *arena, Region *region);
// Which of the region's stores holds the type, or -1.
int store_of(const Region *region, const Type *type);

// ---- region_kinds.c ----

// Steps that share their code. They differ only in where their items are, and in constants.
typedef struct Kind {
  LIST(const Step *) steps;
  LIST(int) actors;
  LIST(int) instances; // for each step, its actor's place among those
} Kind;

// Steps of one kind that follow each other.
typedef struct Stretch {
  int kind, first, count;
} Stretch;

typedef struct Kinds {
  LIST(Kind) all;
  LIST(Stretch) stretches;
} Kinds;

Kinds find_kinds(Lowering *lowering, const Region *region);
// The variables of the kind's actor number `instance`. Those that differ come from tables.
Scope *scope_of_kind(Lowering *lowering, const Kind *kind, Value *instance);

// ---- region_code.c ----

// Builds one firing. Of the tapes it takes only the items and the start.
void fire_region(Lowering *lowering, const Region *region, Tape input, Tape output);

#endif
