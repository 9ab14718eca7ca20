// Builds programs with hsc, several at once, into a folder that lasts for one tuning.
#ifndef TUNE_BUILD_H
#define TUNE_BUILD_H

#include "rt/error.h"

#include <limits.h>

typedef struct Build {
  const char *const *words; // for hsc: sources and options, then NULL
  bool is_built;
  char executable[PATH_MAX];
  hs_error error; // its status is HS_OK if the build was cut off, or never started
} Build;

// Builds in order, on every core. Once any is built, none starts after `last_start`. All stop at
// `deadline` or an interrupt. The times are those of timing_now().
void build_all(const char *hsc, const char *folder, Build *builds, int count, double last_start,
               double deadline);

#endif
