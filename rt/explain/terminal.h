// The report, interactive in a terminal.
#ifndef RT_EXPLAIN_TERMINAL_H
#define RT_EXPLAIN_TERMINAL_H

#include "rt/explain/report.h"

// Returns false with no error, and having shown nothing, if the terminal cannot do it.
bool hs_terminal_run(hs_report *report, hs_error *error);

#endif
