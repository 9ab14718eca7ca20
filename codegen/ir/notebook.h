// What a module remembers of each filter for --explain. Any phase may write here, and
// codegen/outline reads it.
#ifndef CODEGEN_IR_NOTEBOOK_H
#define CODEGEN_IR_NOTEBOOK_H

#include "codegen/ir/ir.h"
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

// The notes under an instruction's `filter`: a node's label, or a cluster's name.
Notes *notes_of(Module *module, const char *filter);

#endif
