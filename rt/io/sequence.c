#include "rt/io/sequence.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A pattern's parts are its folder, a prefix from `name`, the field from `field`, and `suffix`.
typedef struct Pattern {
  const char *name, *field, *suffix;
  int digits;
} Pattern;

static bool parse(const char *path, Pattern *pattern) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  for (const char *at = strchr(name, '%'); at; at = strchr(at + 1, '%')) {
    size_t length = strspn(at + 1, "0123456789");
    const char *letter = at + 1 + length;
    if (*letter != 'd' || length > 3)
      continue;
    // Neither "my%20dog", from a URL, nor "50%done" is numbered.
    if (at[1] == '0' || (length < 2 && !islower((unsigned char)letter[1]))) {
      *pattern = (Pattern){name, at, letter + 1, (int)strtol(at + 1, NULL, 10)};
      return true;
    }
  }
  return false;
}

bool hs_is_sequence(const char *path) {
  Pattern pattern;
  struct stat status;
  return path && parse(path, &pattern) && lstat(path, &status) != 0;
}

bool hs_sequence_path(const char *pattern, int64_t number, char path[PATH_MAX]) {
  Pattern parts;
  return parse(pattern, &parts) &&
         snprintf(path, PATH_MAX, "%.*s%0*" PRId64 "%s", (int)(parts.field - pattern), pattern,
                  parts.digits, number, parts.suffix) < PATH_MAX;
}

// Returns -1 unless the pattern gives exactly this name.
static int64_t number_of(const Pattern *pattern, const char *name) {
  size_t prefix = (size_t)(pattern->field - pattern->name), suffix = strlen(pattern->suffix);
  size_t length = strlen(name);
  char digits[NAME_MAX + 1], again[PATH_MAX];
  if (length <= prefix + suffix || !isdigit((unsigned char)name[prefix]))
    return -1;
  snprintf(digits, sizeof digits, "%.*s", (int)(length - prefix - suffix), name + prefix);
  int64_t number = strtoll(digits, NULL, 10);
  bool matches = hs_sequence_path(pattern->name, number, again) && strcmp(again, name) == 0;
  return matches && number < INT64_MAX / 2 ? number : -1;
}

static int compare_numbers(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a > b) - (a < b);
}

static bool append(hs_sequence_numbers *numbers, int64_t number) {
  if ((numbers->count & (numbers->count - 1)) == 0) {
    int64_t *values = realloc(numbers->values, (2 * numbers->count + 1) * sizeof *values);
    if (!values)
      return false;
    numbers->values = values;
  }
  numbers->values[numbers->count++] = number;
  return true;
}

bool hs_sequence_list(const char *pattern, hs_sequence_numbers *numbers) {
  *numbers = (hs_sequence_numbers){0};
  Pattern parts;
  if (!parse(pattern, &parts))
    return true;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%.*s.", (int)(parts.name - pattern), pattern);
  DIR *folder = opendir(path);
  if (!folder)
    return false;
  bool has_room = true;
  for (struct dirent *entry = readdir(folder); entry && has_room; entry = readdir(folder)) {
    int64_t number = number_of(&parts, entry->d_name);
    has_room = number < 0 || append(numbers, number);
  }
  closedir(folder);
  if (numbers->count)
    qsort(numbers->values, numbers->count, sizeof *numbers->values, compare_numbers);
  errno = ENOMEM;
  return has_room;
}

// ---- Overlaps ----

typedef struct Identity {
  uint64_t device, inode;
} Identity;

static int compare_identities(const void *left, const void *right) {
  return memcmp(left, right, sizeof(Identity));
}

// The existing files of a sequence, or the one file of a plain path, sorted. Free the result.
static Identity *identify(const char *path, size_t *count) {
  hs_sequence_numbers numbers = {.count = 1};
  bool is_sequence = hs_is_sequence(path);
  if (is_sequence)
    hs_sequence_list(path, &numbers);
  Identity *files = calloc(numbers.count + 1, sizeof *files);
  *count = 0;
  for (size_t i = 0; files && i < numbers.count; i++) {
    char member[PATH_MAX];
    struct stat status;
    if ((!is_sequence || hs_sequence_path(path, numbers.values[i], member)) &&
        stat(is_sequence ? member : path, &status) == 0)
      files[(*count)++] = (Identity){status.st_dev, status.st_ino};
  }
  free(numbers.values);
  if (files)
    qsort(files, *count, sizeof *files, compare_identities);
  return files;
}

bool hs_sequence_overlaps(const char *left, const char *right) {
  if (!left || !right || !(hs_is_sequence(left) || hs_is_sequence(right)))
    return false;
  size_t left_count = 0, right_count = 0;
  Identity *lefts = identify(left, &left_count), *rights = identify(right, &right_count);
  bool overlaps = false;
  for (size_t i = 0; rights && i < left_count && !overlaps; i++)
    overlaps = bsearch(&lefts[i], rights, right_count, sizeof *rights, compare_identities) != NULL;
  free(lefts);
  free(rights);
  return overlaps;
}
