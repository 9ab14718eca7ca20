// Child processes, and the signals that tell hsc-tune to stop waiting for them.
#ifndef TUNE_PROCESS_H
#define TUNE_PROCESS_H

#include "rt/error.h"

#include <sys/types.h>

// From now on SIGINT, SIGTERM and SIGHUP only set the flag below, once each; or no longer so.
void process_catch_interrupts(bool catches);
bool process_is_interrupted(void);

typedef struct Process {
  pid_t id; // 0 if there is none
  int log;  // a file in memory, with what it wrote to standard error
} Process;

// Starts `words`, which end with NULL, in a process group of their own, where a terminal's
// interrupt does not reach. `channel` becomes standard input and output, unless it is -1.
bool process_start(Process *process, const char *const *words, int channel, hs_error *error);

// Does not wait.
bool process_has_ended(const Process *process);

// Waits for its end until `deadline`, a time of timing_now(), and then ends it. Unless it ended
// with status 0, the error is the first line of its log, or says how it ended.
bool process_finish(Process *process, double deadline, hs_error *error);

#endif
