#include "tune/suite.h"

#include "rt/app/arguments.h"
#include "rt/explain/phrases.h"
#include "tune/status.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Between the ends, all but small sides are multiples of 8, as those of real pictures mostly are.
static long side_at(double least, double most, int step) {
  double side = least * pow(most / least, (double)step / (SUITE_SIZES - 1));
  bool is_exact = step == 0 || step == SUITE_SIZES - 1 || side < 128 || most < 2 * least;
  return is_exact ? lround(side) : 8 * lround(side / 8);
}

static bool parse_range(const char *range, hs_dimensions *least, hs_dimensions *most) {
  const char *dots = strstr(range, "..");
  char first[SIZE_TEXT_BYTES];
  if (!dots || (size_t)(dots - range) >= sizeof first)
    return false;
  snprintf(first, sizeof first, "%.*s", (int)(dots - range), range);
  hs_error ignored = {0};
  bool is_ordered = hs_parse_dimensions("", first, least, &ignored) &&
                    hs_parse_dimensions("", dots + 2, most, &ignored) &&
                    least->count == most->count;
  for (int i = 0; is_ordered && i < least->count; i++)
    is_ordered = least->sizes[i] > 0 && least->sizes[i] <= most->sizes[i];
  return is_ordered;
}

bool sizes_parse(Sizes *sizes, const char *range, hs_error *error) {
  hs_dimensions least, most;
  if (!parse_range(range, &least, &most))
    return hs_fail(error, HS_FAILED,
                   "its sizes must go from small to large, as in 64x64..4096x4096, not '%.60s'",
                   range);
  *sizes = (Sizes){0};
  for (int step = 0; step < SUITE_SIZES; step++) {
    char *text = sizes->texts[sizes->count];
    for (int i = 0, length = 0; i < least.count && length < SIZE_TEXT_BYTES; i++)
      length += snprintf(text + length, SIZE_TEXT_BYTES - length, "%s%ld", i > 0 ? "x" : "",
                         side_at((double)least.sizes[i], (double)most.sizes[i], step));
    sizes->count += step == 0 || strcmp(text, sizes->texts[sizes->count - 1]) != 0;
  }
  return true;
}

static bool read_sizes(Program *program, hs_error *error) {
  FILE *file = fopen(program->source, "re");
  if (!file)
    return hs_fail(error, HS_FAILED, "%s", strerror(errno));
  char line[256], range[128];
  bool is_found = false;
  while (!is_found && fscanf(file, " %255[^\r\n]", line) == 1) {
    int mark = strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    is_found = sscanf(line + mark, " // Sizes: %127s", range) == 1;
  }
  fclose(file);
  return is_found ? sizes_parse(&program->sizes, range, error)
                  : hs_fail(error, HS_FAILED, "it has no line such as // Sizes: 64x64..4096x4096");
}

// XML has no way to hold anything else.
static bool is_text(const char *name) {
  for (int length = 0; *name; name += length) {
    length = hs_character_length(name);
    if (length == 0 || (unsigned char)*name < ' ')
      return false;
  }
  return true;
}

static bool read_program(Program *program, const char *folder, const char *name, hs_error *error) {
  int length = (int)(strlen(name) - strlen(".hs"));
  *program = (Program){0};
  // The start keeps a folder that is named like an option from being taken for one.
  if (snprintf(program->name, sizeof program->name, "%.*s", length, name) >=
          (int)sizeof program->name ||
      snprintf(program->source, PATH_MAX, "%s%s/%s", *folder == '-' ? "./" : "", folder, name) >=
          PATH_MAX)
    return hs_fail(error, HS_FAILED, "its name is too long");
  if (!is_text(name))
    return hs_fail(error, HS_FAILED, "its name is not printable UTF-8 text");
  return read_sizes(program, error);
}

static int is_source(const struct dirent *entry) {
  const char *dot = strrchr(entry->d_name, '.');
  return entry->d_name[0] != '.' && dot && strcmp(dot, ".hs") == 0;
}

bool suite_read(Suite *suite, const char *folder, hs_error *error) {
  *suite = (Suite){0};
  struct dirent **entries;
  int count = scandir(folder, &entries, is_source, alphasort);
  if (count < 0)
    return hs_fail(error, HS_FAILED, "cannot read %s: %s", folder, strerror(errno));
  suite->programs = calloc(count + 1, sizeof *suite->programs);
  for (int i = 0; i < count; i++) {
    hs_error reason = {0};
    const char *name = entries[i]->d_name;
    if (suite->programs && read_program(&suite->programs[suite->count], folder, name, &reason))
      suite->count++;
    else if (suite->programs)
      status_warn("%s is skipped: %s", name, reason.message);
    free(entries[i]);
  }
  free(entries);
  if (!suite->programs)
    return hs_fail(error, HS_FAILED, "out of memory");
  return suite->count > 0 || hs_fail(error, HS_FAILED, "%s has no program to time", folder);
}
