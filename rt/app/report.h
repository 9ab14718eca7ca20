// Messages on standard error, coloured if it is a terminal and NO_COLOR is not set.
#ifndef RT_APP_REPORT_H
#define RT_APP_REPORT_H

#include "rt/error.h"

// Prints `place: error: message`, with `program` for a missing place. Returns the exit status.
int hs_report_error(const char *program, const hs_error *error);
void hs_report_warning(const char *program, const char *message);

// Flushes standard output. Fails if anything printed there was lost, except to a closed pipe.
bool hs_flush_standard_output(hs_error *error);

#endif
