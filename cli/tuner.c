#include "cli/tuner.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool tuner_has_command(const char *word) {
  return strcmp(word, "devices") == 0 || strcmp(word, "tune") == 0;
}

void tuner_start(Arena *arena, int argc, char **argv, hs_error *error) {
  const char *home = files_find_home(arena, error);
  if (!home)
    return;
  char self[PATH_MAX];
  char **words = NEW_ARRAY(arena, char *, argc + 2);
  words[0] = arena_format(arena, "%s/hsc-tune", home);
  words[1] = realpath("/proc/self/exe", self);
  for (int i = 1; i < argc; i++)
    words[i + 1] = argv[i];
  execv(words[0], words);
  hs_fail(error, HS_FAILED, "cannot start %s: %s", words[0], strerror(errno));
}
