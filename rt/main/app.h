// A built program's command line, over anything that runs jobs.
#ifndef RT_MAIN_APP_H
#define RT_MAIN_APP_H

#include "rt/job.h"

// Parses the arguments, opens the files, runs, and reports. Returns the exit status.
int hs_app_main(const hs_interface *interface, const hs_runner *runner, int argc, char **argv);

typedef int hs_app_entry(const hs_interface *interface, const hs_runner *runner, int argc,
                         char **argv);

// Has `entry` stand in for the next call of hs_app_main(). This is how rt/ranks comes in, which
// other programs do not link.
void hs_app_divert(hs_app_entry *entry);

// The program's name in messages.
const char *hs_app_name(const hs_interface *interface, int argc, char **argv);

#endif
