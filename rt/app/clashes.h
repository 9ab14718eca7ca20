// Finds outputs that would overwrite an input or each other, under whatever names.
#ifndef RT_APP_CLASHES_H
#define RT_APP_CLASHES_H

#include "rt/app/tasks.h"

// `trace_path` is one more output, or NULL.
bool hs_check_clashes(const hs_tasks *tasks, const char *trace_path, hs_error *error);

#endif
