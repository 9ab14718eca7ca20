// A call with a stack of its own, which can pause and go on later, all on one thread.
#ifndef RT_ENGINE_COROUTINE_H
#define RT_ENGINE_COROUTINE_H

#include <stdbool.h>

typedef struct hs_coroutine hs_coroutine;

// NULL if memory ran out.
hs_coroutine *hs_coroutine_create(void (*body)(void *argument), void *argument);
// It must not be paused. Accepts NULL.
void hs_coroutine_destroy(hs_coroutine *self);

// Goes on with the body if it is paused, and else calls it anew. True if it pauses.
bool hs_coroutine_run(hs_coroutine *self);
// Called from within the body.
void hs_coroutine_pause(hs_coroutine *self);

#endif
