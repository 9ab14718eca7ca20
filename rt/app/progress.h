// A progress bar on standard error, if that is a terminal and the run lasts. The state here is
// global because the terminal is. While the bar is off, each call does nothing.
#ifndef RT_APP_PROGRESS_H
#define RT_APP_PROGRESS_H

#include "rt/job.h"

void hs_progress_start(int file_count);
// Clears the bar for good.
void hs_progress_stop(void);

void hs_progress_count_file(void);
// Returns a source that counts the items of `source` as they pass. Only the first that is given
// since `hs_progress_end_job` is followed; another is returned as it is.
const hs_source *hs_progress_follow(const hs_source *source);
void hs_progress_end_job(void);

// Whole lines may be written to the terminal between these two.
void hs_progress_hide(void);
void hs_progress_allow(void);
// Returns a stream that writes to `stream`, which is stdout or stderr, clearing the bar first. It
// lasts until the job ends.
FILE *hs_progress_guard(FILE *stream);

#endif
