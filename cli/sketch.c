#include "cli/sketch.h"

#include <limits.h>
#include <stdlib.h>

static void add(Arena *arena, Words *words, const char *name, const char *value) {
  APPEND(arena, *words, arena_format(arena, "%s=%s", name, value));
}

// A path with a dash in front would be taken for an option.
static void add_files(Arena *arena, Words *words, const char *const *paths, int count) {
  for (int i = 0; i < count; i++)
    add(arena, words, HS_WHOLE_FLAG,
        arena_format(arena, "%s%s", *paths[i] == '-' ? "./" : "", paths[i]));
}

char **sketch_arguments(Arena *arena, const Request *request) {
  Words words = {0};
  APPEND(arena, words, HSC_NAME);
  FOR_EACH(word, request->report_words)
    APPEND(arena, words, word);
  char self[PATH_MAX];
  add(arena, &words, HS_WHOLE_FLAG, realpath("/proc/self/exe", self) ? self : HSC_NAME);
  add(arena, &words, HS_WHOLE_FLAG, "run");
  FOR_EACH(word, request->build_words)
    add(arena, &words, HS_WHOLE_FLAG, word);
  if (request->pipeline)
    add(arena, &words, HS_WHOLE_FLAG, arena_format(arena, "-e=%s", request->pipeline));
  add_files(arena, &words, request->natives.files.items, request->natives.files.count);
  add_files(arena, &words, request->sources.files.items, request->sources.files.count);
  APPEND(arena, words, NULL);
  return (char **)words.items;
}
