// What vector code asks of a CPU, found by pricing its text as it is written. A stage's scalar
// operations say little of that: one instruction may do several, and widening, shuffling and
// gathering add others.
#ifndef CODEGEN_EMIT_EFFORT_H
#define CODEGEN_EMIT_EFFORT_H

#include "codegen/analysis/mix.h"
#include "codegen/ir/writer.h"

typedef struct Meter {
  const Writer *out;
  int words;     // of 4 bytes, in a register
  size_t priced; // of the text
  double times;  // that what is now being written runs, for one iteration of the forall
  Effort effort;
} Meter;

// What is written from now on runs so many times. Returns the number that held until now.
double meter_from_here(Meter *meter, double times);

// Whether the condition holds only for floats of a size that data seldom has.
bool is_rare(const Value *condition);

// These add what the text does not show.

// A loop of scalar code over so many lanes.
void meter_lanes(Meter *meter, int lanes);
// Turning so many registers' worth of rows into columns.
void meter_transposing(Meter *meter, double registers);
// The steps by which an iteration of the loop must follow the one before.
void meter_chain(Meter *meter, Arena *arena, const Instruction *loop);

#endif
