// Runs a whole graph with the interpreter. Channels are unbounded queues, and splitters and joiners
// move one item at a time. spec/control.md says how far each filter goes.
#ifndef LANG_GRAPH_RUN_H
#define LANG_GRAPH_RUN_H

#include "lang/graph/instances.h"

// Stands for the top level's input or output, among the indices of the graph's files.
enum { TOP_FILE = -1 };

// Where a run's items come from and go.
typedef struct World {
  void *self;
  // Waits for items, and pushes up to `most` of them. Returns false if there are no more.
  bool (*read)(void *self, int file, Queue *queue, int64_t most);
  // Pops all the items. Returns false to abandon the run.
  bool (*write)(void *self, int file, Queue *queue);
  // Called often, and before each read. Returns false to abandon the run.
  bool (*check_prints)(void *self, bool flushes);
  // Whether a program with no input should come to its end.
  bool (*is_interrupted)(void *self);
  float (*input_rate)(void *self);
} World;

typedef struct Run Run;

// Both must be called inside machine_try().

// Runs the statics and every setup. `iterations` limits the steady states, unless it is negative.
Run *run_create(Arena *arena, Machine *machine, const Start *start, World world,
                int64_t iterations);
// Returns false after a fault, which is in the machine; the items that came before it are written.
bool run_to_end(Run *run);

#endif
