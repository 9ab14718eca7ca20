// The files that a command line asks to read and write, checked before any is touched.
#ifndef RT_APP_TASKS_H
#define RT_APP_TASKS_H

#include "rt/app/command.h"

// One stream. A path is NULL for standard input or output, and for a side that is void.
typedef struct hs_task {
  const char *input;
  char *output;
  const hs_format *output_format; // NULL where it follows the input's
} hs_task;

typedef struct hs_tasks {
  int count;
  hs_task *items;
  bool reads, writes;
} hs_tasks;

// Lists the tasks, refuses any use that would lose data, and makes the folder of `-o`. Release
// the list even after a failure.
bool hs_tasks_create(hs_tasks *tasks, const hs_command *command, hs_error *error);
void hs_tasks_release(hs_tasks *tasks);

#endif
