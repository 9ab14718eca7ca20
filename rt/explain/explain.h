// A program's --explain: surveys it as its command line asks, and shows or writes the report.
#ifndef RT_EXPLAIN_EXPLAIN_H
#define RT_EXPLAIN_EXPLAIN_H

#include "rt/app/command.h"

bool hs_explain(const hs_command_line *command, const hs_runner *runner, hs_error *error);

#endif
