// `hsc list`: the library's filters and their documentation.
#ifndef CLI_LIST_H
#define CLI_LIST_H

#include "cli/request.h"

// Prints on standard output. Reports any failure, and returns the exit status.
int list_perform(Arena *arena, const Request *request);

#endif
