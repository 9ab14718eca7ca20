// Keeps several firings of one filter in flight, each on a stack of its own. One that must wait for
// a launch's result pauses, and the host starts the next. One that comes to a long serial loop
// moves to a worker for it. They end in any order, but their items and faults come out in order.
#ifndef RT_ENGINE_CREW_H
#define RT_ENGINE_CREW_H

#include "rt/engine/network.h"

typedef struct hs_crew hs_crew;
struct hs_actors;

bool hs_crew_is_wanted(const hs_context *context, const hs_node *node);
// NULL if memory ran out.
hs_crew *hs_crew_create(struct hs_actors *actors, hs_node *node);
// Runs the firings in flight to their ends, and drops their items. Accepts NULL.
void hs_crew_destroy(hs_crew *crew);

// Starts firings up to the count `to`, and takes the node's `done` past those that have ended. It
// waits for one only when more input would be of no use. False after recording a failure.
bool hs_crew_advance(hs_crew *crew, int64_t to);

// These are for the firing that is running, which `context->firing` names.

// Lets others run until the fence has passed.
void hs_firing_await(hs_firing *firing, const hs_fence *fence);
// Keeps a fault until the firings before have ended.
void hs_firing_fault(hs_firing *firing, int site);

#endif
