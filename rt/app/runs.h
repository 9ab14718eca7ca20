// Runs a program on each of its tasks, and reports on each in order.
#ifndef RT_APP_RUNS_H
#define RT_APP_RUNS_H

#include "rt/app/tasks.h"

// `program` names it in messages. Returns the exit status.
int hs_run_tasks(const char *program, const hs_command_line *command, const hs_tasks *tasks,
                 const hs_runner *runner, const hs_stop *interrupt);

#endif
