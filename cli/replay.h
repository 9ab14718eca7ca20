// Looks at the start of a pipe without using it up.
//
// A process of its own reads the pipe and keeps what it reads. It passes that on twice: first to
// `preview`, for as long as that stays open, and then, with all that follows, to `whole`.
#ifndef CLI_REPLAY_H
#define CLI_REPLAY_H

#include "rt/error.h"

typedef struct Replay {
  int preview, whole; // descriptors to read; a program that hsc becomes inherits `whole`
} Replay;

// `path` is NULL for standard input.
bool replay_start(const char *path, Replay *replay, hs_error *error);

#endif
