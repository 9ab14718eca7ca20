// hsc's command line, parsed.
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/natives.h"
#include "cli/target.h"
#include "codegen/codegen.h"

typedef enum Goal {
  GOAL_BUILD,
  GOAL_RUN,
  GOAL_INTERPRET,
  GOAL_CHECK,
  GOAL_EMIT_C,
  GOAL_EMIT_OPENCL,
  GOAL_EMIT_IR,
  GOAL_HELP,
  GOAL_VERSION
} Goal;

typedef struct Request {
  Goal goal;
  SourcePaths sources; // but for `library`
  GraphRequest graph;
  CodegenOptions codegen;
  Target target;
  Natives natives;
  const char *output; // or NULL
  // For `hsc run`: the program's name and its arguments, then NULL.
  int program_argc;
  char **program_argv;
} Request;

bool request_parse(Arena *arena, int argc, char **argv, Request *request, hs_error *error);
void request_print_help(FILE *stream);

#endif
