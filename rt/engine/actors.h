// One run's instance of the program: its filters' state, and the firing of its actors.
// Functions that return false have recorded why.
#ifndef RT_ENGINE_ACTORS_H
#define RT_ENGINE_ACTORS_H

#include "rt/engine/crew.h"
#include "rt/engine/dynamic.h"
#include "rt/engine/round_robin.h"

// What a node needs in order to fire. What another kind needs is NULL.
typedef struct hs_performer {
  hs_round_robin *round_robin;
  hs_dynamic *dynamic;  // for a dynamic rate or a finish
  hs_crew *crew;        // for firings that overlap
  hs_buffer *turn;      // of a serial filter that runs on workers: see serial.h
  int lane;             // of its commands on the CPU
  int64_t moves_before; // the sweep's count when it last came here
} hs_performer;

typedef struct hs_actors {
  hs_context *context;
  hs_network network;
  hs_post post;
  hs_performer *performers; // for each node
  const hs_node *current;   // NULL while the program starts
  unsigned char *state;
  int64_t first_item; // what launches call the item of a filter's first firing
  bool has_started;
  bool is_admitting; // this round let items in
} hs_actors;

// Starts the program. It must be destroyed even if that fails.
bool hs_actors_create(hs_actors *actors, hs_context *context);
// Waits for everything in flight, then stops the program.
void hs_actors_destroy(hs_actors *actors);

// Takes every node but readers and writers as near to its target as items and messages allow. Sets
// `has_moved` if any ran.
bool hs_actors_sweep(hs_actors *actors, bool *has_moved);
// The same for one node.
bool hs_actors_advance(hs_actors *actors, hs_node *node, bool *has_moved);

static inline hs_performer *hs_actors_performer(const hs_actors *actors, const hs_node *node) {
  return &actors->performers[node - actors->network.nodes];
}

// Drops the items that nothing will use, since one input has ended while others go on. It relies on
// each node's hope, so there must be no limit.
void hs_actors_discard_unused(hs_actors *actors);

// The filter whose finish is to run next, or NULL.
hs_node *hs_actors_next_to_finish(const hs_actors *actors);
bool hs_actors_finish(hs_actors *actors, hs_node *node);

#endif
