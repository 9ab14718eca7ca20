#include "cli/natives.h"

#include <stdlib.h>
#include <string.h>

static bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcmp(dot, extension) == 0;
}

bool natives_is_source_name(const char *path) {
  return has_extension(path, ".c");
}

bool natives_is_file_name(const char *path) {
  return natives_is_source_name(path) || has_extension(path, ".o") || has_extension(path, ".a") ||
         has_extension(path, ".so");
}

bool natives_is_shared_name(const char *path) {
  return has_extension(path, ".so");
}

bool natives_are_given(const Natives *natives) {
  return natives->files.count || natives->libraries.count;
}

// -Xlinker, unlike -Wl, leaves commas in a path alone.
static void append_search_path(Arena *arena, const char *folder, Words *command) {
  char *absolute = realpath(folder, NULL);
  if (!absolute)
    return;
  APPEND(arena, *command, "-Xlinker");
  APPEND(arena, *command, arena_format(arena, "-rpath=%s", absolute));
  free(absolute);
}

void natives_append_libraries(Arena *arena, const Natives *natives, Words *command) {
  FOR_EACH(path, natives->files) {
    const char *slash = strrchr(path, '/');
    if (natives_is_shared_name(path))
      append_search_path(arena, slash ? arena_string(arena, path, slash - path + 1) : ".", command);
  }
  FOR_EACH(folder, natives->folders) {
    APPEND(arena, *command, arena_format(arena, "-L%s", folder));
    append_search_path(arena, folder, command);
  }
  FOR_EACH(library, natives->libraries)
    APPEND(arena, *command, arena_format(arena, "-l%s", library));
}

// The name that follows the first of `phrases` in the log, or NULL. Linkers differ in their words.
static const char *name_after(Arena *arena, const char *log, const char *const *phrases) {
  for (; *phrases; phrases++) {
    const char *found = strstr(log, *phrases);
    if (!found)
      continue;
    found += strlen(*phrases);
    found += strspn(found, "`'");
    return arena_string(arena, found, strcspn(found, "':; \n"));
  }
  return NULL;
}

bool natives_explain_failure(Arena *arena, const char *log, hs_error *error) {
  const char *library =
      name_after(arena, log, (const char *[]){"cannot find -l", "unable to find library -l", NULL});
  const char *missing = name_after(
      arena, log, (const char *[]){"undefined reference to ", "undefined symbol: ", NULL});
  const char *repeated = name_after(
      arena, log, (const char *[]){"multiple definition of ", "duplicate symbol: ", NULL});
  if (library)
    hs_fail(error, HS_FAILED, "cannot find the library -l%s; install it, or give -L DIR", library);
  else if (missing && strncmp(missing, "hs_", 3) != 0)
    hs_fail(error, HS_FAILED,
            "nothing defines the C function '%s'; give hsc its C source, its object file or "
            "-l LIBRARY",
            missing);
  else if (repeated)
    hs_fail(error, HS_FAILED, "'%s' is defined twice%s", repeated,
            strcmp(repeated, "main") == 0 ? "; hsc writes the program's own" : "");
  else
    return false;
  return true;
}
