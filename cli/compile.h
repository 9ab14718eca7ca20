// Takes a request's sources through each phase that its goal needs.
#ifndef CLI_COMPILE_H
#define CLI_COMPILE_H

#include "cli/chain.h"
#include "cli/request.h"

// `chain` is NULL without -e; `input` is as for chain_declare. Reports any failure, and returns the
// exit status. For `hsc run`, the process becomes the program instead.
int compile_request(Arena *arena, const Request *request, const Chain *chain, const char *input);

#endif
