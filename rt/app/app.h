// A built program's command line, over anything that runs jobs.
#ifndef RT_APP_APP_H
#define RT_APP_APP_H

#include "rt/job.h"

// Parses the arguments, opens the files, runs, and reports. Returns the exit status.
int hs_app_main(const hs_interface *interface, const hs_runner *runner, int argc, char **argv);

#endif
