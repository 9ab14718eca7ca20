#include "rt/app/clashes.h"

#include "rt/io/sequence.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A file that exists is known by its inode; another by its folder's inode and its name there.
typedef struct Use {
  dev_t device;
  ino_t inode;
  const char *leaf;
  const char *name; // for messages
  bool is_output;
  bool is_used_up; // by reading: standard input, or a pipe
} Use;

// Returns false for a file that any number of streams can share, such as /dev/null.
static bool identify(const char *path, bool is_output, Use *use) {
  const char *standard = is_output ? "standard output" : "standard input";
  *use = (Use){.leaf = "", .name = path ? path : standard, .is_output = is_output};
  struct stat status = {0};
  if ((path ? stat(path, &status) : fstat(is_output ? STDOUT_FILENO : STDIN_FILENO, &status)) ==
      0) {
    if (!S_ISREG(status.st_mode) && !S_ISBLK(status.st_mode) && !S_ISFIFO(status.st_mode))
      return false;
  } else if (path && is_output) {
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash - path) + 1 : 0, path);
    use->leaf = stat(folder, &status) == 0 && slash ? slash + 1 : path;
  } else {
    return false;
  }
  use->is_used_up = !path || S_ISFIFO(status.st_mode);
  use->device = status.st_dev;
  use->inode = status.st_ino;
  return true;
}

static int compare_files(const Use *a, const Use *b) {
  if (a->device != b->device)
    return a->device < b->device ? -1 : 1;
  if (a->inode != b->inode)
    return a->inode < b->inode ? -1 : 1;
  return strcmp(a->leaf, b->leaf);
}

// Among the uses of one file, inputs come first.
static int compare_uses(const void *left, const void *right) {
  const Use *a = left, *b = right;
  int order = compare_files(a, b);
  return order ? order : a->is_output - b->is_output;
}

static bool reject(const char *output, const char *other, bool is_other_output, hs_error *error) {
  if (is_other_output)
    return hs_fail(error, HS_MISUSED, "two outputs would both be written to %s", output);
  return hs_fail(error, HS_MISUSED, "the output (%s) is also an input (%s); give it another name",
                 output, other);
}

static bool check_sorted(const Use *uses, size_t count, hs_error *error) {
  for (size_t i = 1; i < count; i++) {
    const Use *earlier = &uses[i - 1], *use = &uses[i];
    if (compare_files(earlier, use) != 0)
      continue;
    if (!use->is_output && use->is_used_up && earlier->is_used_up)
      return hs_fail(error, HS_MISUSED, "two inputs would both be read from %s", use->name);
    if (use->is_output)
      return reject(use->name, earlier->name, earlier->is_output, error);
  }
  return true;
}

// The files of a numbered sequence go by another name than the one given.
static bool check_sequences(const hs_file_use *files, size_t count, hs_error *error) {
  for (const hs_file_use *one = files; one < files + count; one++) {
    if (!hs_is_sequence(one->path))
      continue;
    for (const hs_file_use *other = files; other < files + count; other++) {
      if (other == one || !other->path || !(one->is_output || other->is_output) ||
          !hs_sequence_overlaps(one->path, other->path))
        continue;
      return one->is_output ? reject(one->path, other->path, other->is_output, error)
                            : reject(other->path, one->path, false, error);
    }
  }
  return true;
}

static bool check_identities(const hs_file_use *files, size_t file_count, hs_error *error) {
  Use *uses = calloc(file_count + 1, sizeof *uses);
  if (!uses)
    return hs_fail(error, HS_FAILED, "out of memory");
  size_t count = 0;
  for (size_t i = 0; i < file_count; i++)
    count += identify(files[i].path, files[i].is_output, &uses[count]);
  qsort(uses, count, sizeof *uses, compare_uses);
  bool is_clear = check_sorted(uses, count, error);
  free(uses);
  return is_clear;
}

bool hs_check_clashes(const hs_tasks *tasks, const char *trace_path, const hs_file_use *further,
                      int further_count, hs_error *error) {
  hs_file_use *files = calloc(2 * (size_t)tasks->count + 1 + further_count, sizeof *files);
  if (!files)
    return hs_fail(error, HS_FAILED, "out of memory");
  size_t count = 0;
  for (int i = 0; i < tasks->count; i++) {
    if (tasks->reads)
      files[count++] = (hs_file_use){tasks->items[i].input, false};
    if (tasks->writes)
      files[count++] = (hs_file_use){tasks->items[i].output, true};
  }
  if (trace_path)
    files[count++] = (hs_file_use){trace_path, true};
  for (int i = 0; i < further_count; i++)
    files[count++] = further[i];
  bool is_clear = check_identities(files, count, error) && check_sequences(files, count, error);
  free(files);
  return is_clear;
}
