// Producers: stages that only compute temporary arrays for later stages of the same block. Such a
// stage can run later than it stands, in part, or more than once, which is what fusion does.
#ifndef CODEGEN_ANALYSIS_PRODUCER_H
#define CODEGEN_ANALYSIS_PRODUCER_H

#include "codegen/analysis/stage.h"

typedef struct Producer {
  Instruction *stage;
  int position;        // in its block
  int dimensions;      // of its nest, which lead each of its arrays
  ArrayList arrays;    // that it writes, each wholly
  LIST(Mention) loads; // of those, all in later stages of the block
} Producer;

// Whether the instruction at `position` is a producer. `usages` are those of the whole routine.
bool find_producer(Arena *arena, Usages *usages, const Block *block, int position,
                   Producer *producer);

// Whether nothing after the producer, up to and including the instruction at `position`, changes
// what it reads.
bool can_postpone(Arena *arena, const Producer *producer, const Block *block, int position);

#endif
