// A runner for a program that was built with variants. For each job it picks one alternative, has
// that one's engine run all of it, and records the time. All its jobs must have the same options.
#ifndef RT_APP_CHOOSER_H
#define RT_APP_CHOOSER_H

#include "rt/job.h"
#include "rt/plan/history.h"
#include "rt/program.h"

typedef struct hs_chooser {
  const hs_alternatives *alternatives;
  hs_runner engines[HS_MAX_ALTERNATIVES]; // each is made when it is first needed
  hs_history *history;                    // likewise
} hs_chooser;

// Call it before any thread is started.
hs_runner hs_chooser_create(hs_chooser *chooser, const hs_alternatives *alternatives);

// Stores the history, and destroys the engines. Returns false if one is left because it
// hs_engine_is_starting().
bool hs_chooser_destroy(hs_chooser *chooser);

#endif
