// Runs one stream across the ranks.
#ifndef RT_RANKS_STREAM_H
#define RT_RANKS_STREAM_H

#include "rt/app/tasks.h"
#include "rt/ranks/team.h"

// What every rank has, once the command line is checked.
typedef struct hs_venture {
  const char *name; // the program's, for messages
  hs_team team;
  const hs_overlap *overlap;
  const hs_runner *runner;
  hs_command_line command;
  hs_tasks tasks;
} hs_venture;

// All ranks call this, and all get the same error.
bool hs_share_stream(const hs_venture *venture, hs_error *error);

#endif
