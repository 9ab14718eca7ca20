// Counts through the graph between two filters, which gives messages their timing. Here, unlike in
// the schedule, splitters and joiners make whole rounds, as they do in StreamIt.
#ifndef RT_ENGINE_PATH_H
#define RT_ENGINE_PATH_H

#include "rt/engine/network.h"

typedef struct hs_hop {
  const hs_edge *edge;
  int from, to; // among the path's nodes
} hs_hop;

// Every edge on some way from an upstream filter, which is node 0, to a downstream one, node 1.
typedef struct hs_path {
  hs_hop *hops; // in the order of their producers
  int hop_count, node_count;
  bool goes_back, has_rounds;
  bool has_finish; // before its last filter
  int64_t *steps;  // working memory for each node
} hs_path;

// It has no hops if there is no way. False if memory ran out; it must be destroyed even then.
bool hs_path_create(hs_path *path, const hs_network *network, const hs_node *upstream,
                    const hs_node *downstream, bool may_go_back);
void hs_path_destroy(hs_path *path);

// The most downstream firings that need no more than `firings` upstream ones.
int64_t hs_path_allowed(const hs_path *path, int64_t firings);
// The fewest upstream firings that `firings` downstream ones need.
int64_t hs_path_needed(const hs_path *path, int64_t firings);

#endif
