// Runs filters that find their rates as they go, and every finish. Items are copied to and from
// windows in host memory. A firing that lacks input pauses, and its effects wait until it ends.
// Functions that return false or NULL have recorded why.
#ifndef RT_ENGINE_DYNAMIC_H
#define RT_ENGINE_DYNAMIC_H

#include "rt/engine/post.h"

typedef struct hs_dynamic hs_dynamic;

hs_dynamic *hs_dynamic_create(hs_context *context, hs_node *node, hs_post *post, void *state);
// Abandons a firing that is paused. Accepts NULL.
void hs_dynamic_destroy(hs_dynamic *self);

// Fires until `firings` are done, it lacks input, or its node has pushed `enough`. Sets `has_moved`
// if anything ran.
bool hs_dynamic_advance(hs_dynamic *self, int64_t firings, bool *has_moved);
// Abandons a firing that is paused, and runs the finish on all that remains.
bool hs_dynamic_finish(hs_dynamic *self);

// During one of its calls: the firings that are complete.
int64_t hs_dynamic_firings(const hs_dynamic *self);

#endif
