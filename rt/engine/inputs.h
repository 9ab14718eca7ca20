// A job's inputs: the top level's and each FileReader's. They outlast the runs of a benchmark.
// Functions that return false have recorded why.
#ifndef RT_ENGINE_INPUTS_H
#define RT_ENGINE_INPUTS_H

#include "rt/engine/intake.h"
#include "rt/engine/network.h"

// It starts zeroed, but for `context`.
typedef struct hs_inputs {
  hs_context *context;
  int count;
  hs_intake *intakes; // for each of the network's readers
  hs_fifo *backlogs;  // likewise: what was read, and not yet handed on
  hs_signal news;
} hs_inputs;

// Once the program has started: opens the job's files, and starts reading. For a benchmark it
// reads everything, and replays that for ever. A second call only empties the backlogs.
bool hs_inputs_open(hs_inputs *inputs, const hs_network *network);
void hs_inputs_close(hs_inputs *inputs);

// Lets each hungry reader hand on up to a batch, of what can be had without waiting. Sets
// `has_moved` if one did, or found the end of its input.
bool hs_inputs_offer(hs_inputs *inputs, const hs_network *network, bool *has_moved);
// Whether a reader is hungry; and a wait until one of those has something to offer.
bool hs_inputs_are_awaited(const hs_network *network);
void hs_inputs_wait(hs_inputs *inputs, const hs_network *network);

// Ends them all. Any thread may call it.
void hs_inputs_cancel(const hs_inputs *inputs);

#endif
