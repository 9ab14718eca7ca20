// Finds outputs that would overwrite an input or each other, under whatever names.
#ifndef RT_APP_CLASHES_H
#define RT_APP_CLASHES_H

#include "rt/app/tasks.h"

typedef struct hs_file_use {
  const char *path; // NULL for standard input or output
  bool is_output;
} hs_file_use;

// `trace_path` is one more output, or NULL. `further` has the files that the program itself names.
bool hs_check_clashes(const hs_tasks *tasks, const char *trace_path, const hs_file_use *further,
                      int further_count, hs_error *error);

// Where --explain writes, or NULL for standard output.
const char *hs_report_path(const hs_command_line *command);
// Under --explain, fails if the report would replace an input, of which "-" is the standard one.
bool hs_check_report_spares(const hs_command_line *command, const char *input, hs_error *error);

#endif
