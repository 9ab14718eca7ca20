// The files that a command line asks to read and write, checked before any is touched.
#ifndef RT_APP_TASKS_H
#define RT_APP_TASKS_H

#include "rt/app/command.h"

// One stream. A path is NULL for standard input or output, and for a side that is void.
typedef struct hs_file_pair {
  const char *input;
  char *output;
  const hs_format *output_format; // NULL where it follows the input's
} hs_file_pair;

typedef struct hs_tasks {
  int count;
  hs_file_pair *items;
  bool reads, writes;
} hs_tasks;

// Lists the tasks, refuses any use that would lose data, and makes the folder of `-o`. Release
// the list even after a failure.
bool hs_tasks_create(hs_tasks *tasks, const hs_command_line *command, hs_error *error);
void hs_tasks_release(hs_tasks *tasks);

// Makes those checks of `-o DIR INPUT...` that do not depend on the program, over all the inputs.
bool hs_tasks_check_folder(const hs_command_line *command, hs_error *error);

// ---- Checks on one file, whose `path` is NULL for standard input or output ----

// Unless `*format` is given, sets it by the name, or leaves it NULL to follow the input's.
bool hs_choose_output_format(const char *path, const hs_item_type *item, const hs_format **format,
                             hs_error *error);
// Only text may come from or go to a terminal. `format` is NULL if it is not known.
bool hs_check_input_terminal(const char *path, const hs_format *format, hs_error *error);
bool hs_check_output_terminal(const char *path, const hs_format *format, hs_error *error);

#endif
