// Runs a program on each of its tasks, and reports on each in order.
#ifndef RT_APP_RUNS_H
#define RT_APP_RUNS_H

#include "rt/app/tasks.h"

// `program` names it in messages. Returns the exit status. Wrong usage, which would recur with
// every file, is left in `misuse` and not reported, unless that is NULL.
int hs_run_tasks(const char *program, const hs_command_line *command, const hs_tasks *tasks,
                 const hs_runner *runner, const hs_stop *interrupt, hs_error *misuse);

// Runs one job, and writes its trace to `trace_path` unless that is NULL.
bool hs_run_traced(const hs_runner *runner, const char *trace_path, hs_job *job,
                   hs_job_result *result, hs_error *error);

#endif
