// How many steady states a round takes. Larger batches spread the cost of each call, and smaller
// ones keep the items that are live at once in the cache.
#ifndef RT_ENGINE_BATCH_H
#define RT_ENGINE_BATCH_H

#include "rt/engine/network.h"

// Sets each node's `batch` and each edge's `batch_items`. False after recording a failure.
bool hs_choose_batches(hs_context *context, hs_network *network);

// The items that a reader hands on in a round.
int64_t hs_batch_of_reader(const hs_context *context, const hs_node *reader);
// The most plain items that it should read from its file at once: a whole number of those batches.
int64_t hs_chunk_of_reader(const hs_context *context, const hs_node *reader);

#endif
