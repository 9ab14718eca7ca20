// The command lines of `hsc devices` and `hsc tune`, parsed.
#ifndef TUNE_OPTIONS_H
#define TUNE_OPTIONS_H

#include "rt/engine/selection.h"

typedef enum Command { COMMAND_DEVICES, COMMAND_TUNE } Command;

// A text that was not given is NULL.
typedef struct Options {
  const char *hsc; // the compiler's path
  Command command;
  bool wants_help, wants_version;
  const char *platform;
  double budget; // in seconds
  hs_selection devices;
  const char *profile, *suite;
  bool evaluates;
  const char *strategy;
} Options;

// After the program's name come the compiler's path, the command, and the user's words.
bool options_parse(int argc, char **argv, Options *options, hs_error *error);
void options_print_help(FILE *stream, Command command);

#endif
