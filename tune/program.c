#include "tune/program.h"

#include "tune/measure.h"
#include "tune/platform.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void add_option(const char **words, int *count, const char *name, const char *value) {
  if (!value)
    return;
  words[(*count)++] = name;
  words[(*count)++] = value;
}

bool tune_program(const Options *options, hs_error *error) {
  for (int i = 0; i < options->sources.count; i++)
    if (access(options->sources.words[i], R_OK) != 0)
      return hs_fail(error, HS_FAILED, "cannot read %s: %s", options->sources.words[i],
                     strerror(errno));
  hs_machine machine;
  if (!hs_machine_recall(&machine)) {
    hs_opencl_catalog catalog;
    measure_machine(&machine, &catalog);
    platform_save(&machine);
  }
  char budget[32];
  snprintf(budget, sizeof budget, "%g", options->budget);
  const char *words[2 * MOST_WORDS + 10] = {options->hsc, "run"};
  int count = 2;
  for (int i = 0; i < options->building.count; i++)
    words[count++] = options->building.words[i];
  for (int i = 0; i < options->sources.count; i++)
    words[count++] = options->sources.words[i];
  add_option(words, &count, "--hs-tune", budget);
  add_option(words, &count, "--hs-size", options->size);
  add_option(words, &count, "--hs-devices", options->device_list);
  if (options->is_exhaustive)
    words[count++] = "--hs-tune-all";
  execv(options->hsc, (char *const *)words);
  return hs_fail(error, HS_FAILED, "cannot run %s: %s", options->hsc, strerror(errno));
}
