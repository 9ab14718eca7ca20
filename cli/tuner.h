// `hsc devices` and `hsc tune`, which are a program of their own.
#ifndef CLI_TUNER_H
#define CLI_TUNER_H

#include "cli/files.h"

bool tuner_has_command(const char *word);
// Becomes that program. Returns only after a failure.
void tuner_start(Arena *arena, int argc, char **argv, hs_error *error);

#endif
