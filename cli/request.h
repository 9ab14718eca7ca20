// hsc's command line, parsed.
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/natives.h"
#include "cli/target.h"
#include "codegen/codegen.h"
#include "rt/plan/machine.h"

#define HSC_NAME "hsc"

typedef enum Goal {
  GOAL_BUILD,
  GOAL_RUN,
  GOAL_INTERPRET,
  GOAL_CHECK,
  GOAL_EMIT_C,
  GOAL_EMIT_OPENCL,
  GOAL_EMIT_IR,
  GOAL_LIST,
  GOAL_LIST_MARKDOWN,
  GOAL_LIST_EXAMPLES,
  GOAL_HELP,
  GOAL_VERSION
} Goal;

static inline bool goal_is_list(Goal goal) {
  return goal == GOAL_LIST || goal == GOAL_LIST_MARKDOWN || goal == GOAL_LIST_EXAMPLES;
}

typedef struct Request {
  Goal goal;
  const char *home; // see files_find_home; parsing sets neither this nor `sources.library`
  SourcePaths sources;
  const char *pipeline;       // the text of -e, or NULL
  const char *word;           // what `hsc list` looks for, or NULL
  const hs_machine *platform; // to plan for, or NULL
  hs_hash identity;           // of the options and sources, but not the program's arguments
  GraphRequest graph;
  CodegenOptions codegen;
  double least_size, most_size; // the elements of an input item, by --size; or 0
  const char *variant;          // or NULL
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
