#include "tune/build.h"

#include "rt/device/cores.h"
#include "tune/process.h"
#include "tune/status.h"
#include "tune/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 32 };

static bool start(Process *process, const char *hsc, Build *build) {
  size_t count = 0;
  while (build->words[count])
    count++;
  const char **words = calloc(count + 4, sizeof *words);
  if (!words)
    return hs_fail(&build->error, HS_FAILED, "out of memory");
  words[0] = hsc;
  words[1] = "-o";
  words[2] = build->executable;
  memcpy(words + 3, build->words, count * sizeof *words);
  bool has_started = process_start(process, words, -1, &build->error);
  free(words);
  return has_started;
}

void build_all(const char *hsc, const char *folder, Build *builds, int count, double last_start,
               double deadline) {
  struct {
    Process process;
    Build *build;
  } places[MOST_AT_ONCE] = {0};
  int cores = hs_core_count(), place_count = cores < MOST_AT_ONCE ? cores : MOST_AT_ONCE;
  int next = 0, running = 0, built = 0;
  do {
    bool must_stop = timing_now() >= deadline || process_is_interrupted();
    for (int i = 0; i < place_count; i++) {
      Process *process = &places[i].process;
      if (process->id && (must_stop || process_has_ended(process))) {
        Build *build = places[i].build;
        build->is_built = process_finish(process, 0, must_stop ? &(hs_error){0} : &build->error);
        built += build->is_built;
        running--;
      }
      while (!process->id && next < count && !must_stop && (!built || timing_now() < last_start)) {
        Build *build = places[i].build = &builds[next++];
        snprintf(build->executable, sizeof build->executable, "%s/program-%d", folder, next);
        running += start(process, hsc, build);
        status_show("Building program %d of %d", next, count);
      }
    }
    usleep(running ? 10000 : 0);
  } while (running > 0);
  status_clear();
}
