// The command lines of `hsc devices` and `hsc tune`, parsed.
#ifndef TUNE_OPTIONS_H
#define TUNE_OPTIONS_H

#include "rt/engine/selection.h"

typedef enum Command { COMMAND_DEVICES, COMMAND_TUNE } Command;

enum { MOST_WORDS = 256 };

typedef struct Words {
  int count;
  const char *words[MOST_WORDS];
} Words;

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
  // For one program.
  Words sources, building;
  const char *size, *device_list;
  bool is_exhaustive;
} Options;

// After the program's name come the compiler's path, the command, and the user's words.
bool options_parse(int argc, char **argv, Options *options, hs_error *error);
void options_print_help(FILE *stream, Command command);

#endif
