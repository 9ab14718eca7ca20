// The steps that every use of the C compiler shares: a private folder, and commands that run in it.
#ifndef CLI_BUILD_H
#define CLI_BUILD_H

#include "cli/toolchain.h"

#include <signal.h>

typedef struct Build {
  Arena *arena;
  const Toolchain *toolchain;
  hs_error *error;
  const char *folder, *log;
  sigset_t endings, usual_mask;
  const char *complaint; // the output of a command that ran and failed, else NULL
  bool has_evidence;     // the folder holds the log of a failure, and stays
} Build;

// `more` ends with NULL.
void append_all(Arena *arena, Words *words, const char *const *more);
Words copy_words(Arena *arena, Words words);

// Signals that end hsc wait until the folder is gone. Ctrl-C still ends the compiler at once. A
// build that did not begin is ended too.
bool begin_build(Build *build);
void end_build(const Build *build);

// A failure of any step leaves an error, or else a complaint, which these two turn into one. The
// first shows it, since it is about the user's own C. `source` names generated code.
bool pass_on_complaint(const Build *build, const char *action, const char *name);
bool report_failure(Build *build, const char *source);

bool run_compiler(Build *build, Words command);

// These add to a command that links: the native files, compiled if need be; and those with `-l`.
bool append_native_files(Build *build, Words *command);
bool append_natives(Build *build, Words *command);

const char *unit_path(const Build *build, int unit, const char *extension);
bool write_unit(Build *build, int unit, const char *code);
// The compiler, with all that generated code needs.
Words command_for_units(const Build *build);
// Compiles as many at once as there are cores, and waits for all that it started.
bool compile_units(Build *build, Words start, int first, int end);
// The path of libhsrt.a, or NULL.
const char *find_runtime(Build *build);

#endif
