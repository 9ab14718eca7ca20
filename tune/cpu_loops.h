// Loops that each keep one part of a core busy.
#ifndef TUNE_CPU_LOOPS_H
#define TUNE_CPU_LOOPS_H

#include <stddef.h>
#include <stdint.h>

enum { LOOP_TABLE_LENGTH = 1 << 14, LOOP_PIECE_BYTES = 256 * 1024 };

// What one thread works on.
typedef struct Workspace {
  unsigned char *memory; // aligned to any vector
  size_t pieces, next;   // of `memory`, which has at least two
  uint32_t table[LOOP_TABLE_LENGTH];
} Workspace;

// Works for some tens of microseconds, and returns how many instructions, accesses or bytes it did.
typedef double Loop(Workspace *workspace);

typedef struct VectorLoops {
  Loop *integers, *floats, *doubles, *divisions, *memory;
} VectorLoops;

// Those with the widest vectors that this CPU has, as hsc's own target has them.
const VectorLoops *cpu_vector_loops(void);

Loop cpu_loop_gather, cpu_loop_scatter, cpu_loop_serial;

#endif
