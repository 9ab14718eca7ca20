// hsc's command line, parsed.
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/natives.h"
#include "cli/target.h"
#include "codegen/codegen.h"
#include "rt/app/command.h"
#include "rt/plan/machine.h"

#define HSC_NAME "hsc"

typedef enum Goal {
  GOAL_BUILD,
  GOAL_LIBRARY,
  GOAL_RUN,
  GOAL_INTERPRET,
  GOAL_EXPLAIN,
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

// Whether hsc becomes a program that it builds.
static inline bool goal_is_run(Goal goal) {
  return goal == GOAL_RUN || goal == GOAL_EXPLAIN;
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
  bool is_for_mpi;
  Target target;
  Natives natives;
  const char *output; // or NULL
  Extent extent;      // of the C that is built
  // For --explain: the arguments that the sketch takes, and the options that build the program.
  Words report_words, build_words;
  const char *devices, *split; // or NULL
  int threads;
  // For `hsc run`: the program's name and its arguments, then NULL.
  int program_argc;
  char **program_argv;
} Request;

bool request_parse(Arena *arena, int argc, char **argv, Request *request, hs_error *error);
void request_print_help(FILE *stream);

#endif
