// How signals end a run. The state here is global because handlers are.
//
// SIGINT, SIGTERM and SIGHUP request a stop, so that the pipeline drains; so does SIGPIPE. A
// second signal, a second or more after the first, ends the process at once.
#ifndef RT_APP_SIGNALS_H
#define RT_APP_SIGNALS_H

#include "rt/io/stop.h"

// Installs the handlers. Returns the stop that they request, or NULL after a failure.
const hs_stop *hs_signals_catch(hs_error *error);

// From now on the first signal ends the process. `tidy`, unless it is NULL, runs in the handler.
void hs_signals_lose_patience(void (*tidy)(void));

enum { HS_MAX_PROTECTED_LISTS = 33 };

// Names unfinished files to remove if the process is ended at once. The list ends with NULL, may
// grow, and must last until it is forgotten.
void hs_signals_protect(char *const *paths);
void hs_signals_forget(char *const *paths);

// Whether a stop was requested, or printing has become pointless.
bool hs_signals_interrupted(void);

#endif
