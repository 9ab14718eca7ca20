// One run's instance of the graph: its channels and its filters' state.
#ifndef RT_ENGINE_ACTORS_H
#define RT_ENGINE_ACTORS_H

#include "rt/engine/round_robin.h"
#include "rt/engine/schedule.h"

typedef struct hs_actors {
  hs_context *context;
  hs_schedule schedule;
  hs_fifo *fifos;                // for each channel
  hs_round_robin **round_robins; // for each actor; NULL for the other kinds
  unsigned char *state;
  bool has_started;
} hs_actors;

// Starts the program. False after recording a failure; it must be destroyed even then.
bool hs_actors_create(hs_actors *actors, hs_context *context, int64_t iterations);
// Waits for everything in flight, then stops the program.
void hs_actors_destroy(hs_actors *actors);

// Takes one actor to its target in the schedule. False after a failure.
bool hs_actors_advance(hs_actors *actors, int index);

#endif
