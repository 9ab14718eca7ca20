// -e: finds the type of what flows into a pipeline, and compiles the pipeline for it.
#ifndef CLI_ONE_LINE_H
#define CLI_ONE_LINE_H

#include "cli/request.h"

// As compile_request, for a request that has a `pipeline`.
int one_line_perform(Arena *arena, const Request *request);

#endif
