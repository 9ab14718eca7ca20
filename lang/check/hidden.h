// random() and iter(), written out as hidden fields of the filter and the code that updates them.
#ifndef LANG_CHECK_HIDDEN_H
#define LANG_CHECK_HIDDEN_H

#include "lang/check/state.h"

// Each returns poison after reporting that there is no filter here.
Expr *use_random(Context *context, Location location);
Expr *use_iter(Context *context, Location location);

// Whether a top-level function reaches random(). Each filter then has its own instance of it.
bool draws_random(Arena *arena, const Entity *function);

// Whether code here may call random(), or such a function. If not, it reports that `name` does.
bool check_may_draw(Context *context, Name name);

#endif
