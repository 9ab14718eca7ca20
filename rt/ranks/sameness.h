// Checks that all ranks do the same job. All make each call, and all get the same error.
#ifndef RT_RANKS_SAMENESS_H
#define RT_RANKS_SAMENESS_H

#include "rt/app/command.h"
#include "rt/ranks/team.h"

// The program, and all in its command line that bears on the output. Devices and threads may
// differ.
bool hs_check_same_command(const hs_team *team, const hs_overlap *overlap,
                           const hs_command_line *command, hs_error *error);

// An input file or numbered sequence. It is read only if the ranks seem to have copies of it.
bool hs_check_same_input(const hs_team *team, const char *path, hs_error *error);

// The folder of an output: all of `path` up to its last slash.
bool hs_check_same_folder(const hs_team *team, const char *path, hs_error *error);

#endif
