// random() and iter(), written out as hidden fields of the filter and the code that updates them.
#ifndef LANG_CHECK_HIDDEN_H
#define LANG_CHECK_HIDDEN_H

#include "lang/check/state.h"

// Each returns poison after reporting that there is no filter here.
Expr *use_random(Context *context, Location location);
Expr *use_iter(Context *context, Location location);

// Sets draws_random on each top-level function that reaches random().
void find_random_functions(Checker *checker);

// Whether code here may call random(), or such a function. If not, it reports that `name` does.
bool check_may_draw(Context *context, Name name);

#endif
