// `hsc --explain`: builds a sketch of the program, which then explains itself.
#ifndef CLI_SKETCH_H
#define CLI_SKETCH_H

#include "cli/request.h"

// The sketch's arguments, which also tell it how to run the whole program.
char **sketch_arguments(Arena *arena, const Request *request);

#endif
