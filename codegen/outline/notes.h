// What --explain says of each filter. Notes are taken while a filter's code is still its own, and
// completed once it has been fused.
#ifndef CODEGEN_OUTLINE_NOTES_H
#define CODEGEN_OUTLINE_NOTES_H

#include "codegen/ir/build.h"
#include "rt/outline.h"

typedef struct BufferNote {
  hs_buffer_use use;
  Location location; // of the access that decided its pattern
} BufferNote;

typedef struct Obstacle {
  hs_loss loss;
  Location location;
  const char *cause, *remedy;
} Obstacle;

typedef LIST(Obstacle) Obstacles;

typedef struct Seat {
  const Segment *segment;
  int ordinal, stage;
} Seat;

typedef LIST(Seat) Seats;

typedef struct Notes {
  bool has_stage;
  LIST(BufferNote) buffers;
  double counts[HS_MIX_KINDS];
  LIST(Location) divergent;
  Obstacle demotion;    // of its first forall that runs in order; or it has no cause
  Location serial_loop; // its costliest loop outside the stages, or nowhere
  double serial_cost;
  Seats seats;
} Notes;

// ---- notes.c ----

// The notes under an instruction's `filter`: a node's label, or a cluster's name.
Notes *notes_of(Module *module, const char *filter);
// A pass that changes nothing. It comes before the first that fuses.
bool take_notes(Module *module, Routine *routine);

// ---- seats.c ----

// Completes the notes of each filter, once segments are formed and numbered.
void find_seats(Module *module);
// The widest vectors of its stages.
int lanes_of(const Notes *notes);

// ---- obstacles.c ----

bool is_splittable(Module *module, int actor);
Obstacles find_obstacles(Module *module, int actor);

#endif
