#include "rt/app/clashes.h"

#include "rt/cache.h"
#include "rt/io/byte_output.h"
#include "rt/io/sequence.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A file that exists is known by its inode; another by its folder's inode and its name there.
typedef struct Use {
  dev_t device;
  ino_t inode;
  char leaf[NAME_MAX + 1];
  const char *name; // for messages
  bool is_output;
  bool is_used_up; // by reading: standard input, or a pipe
} Use;

// A link to a file that is yet to be written stands for that file.
static void identify_new(const char *path, struct stat *status, Use *use) {
  char target[PATH_MAX], folder[PATH_MAX];
  path = hs_follow_links(path, target) ? target : path;
  const char *slash = strrchr(path, '/');
  snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash - path) + 1 : 0, path);
  if (stat(folder, status) == 0) {
    snprintf(use->leaf, sizeof use->leaf, "%.*s", NAME_MAX, slash ? slash + 1 : path);
    return;
  }
  hs_hash hash = {0};
  hs_hash_string(&hash, path);
  hs_hash_text(&hash, use->leaf);
}

static const char *name_of(const char *path, bool is_output) {
  return path ? path : is_output ? "standard output" : "standard input";
}

// Returns false for a file that any number of streams can share, such as /dev/null.
static bool identify(const char *path, bool is_output, Use *use) {
  *use = (Use){.name = name_of(path, is_output), .is_output = is_output};
  struct stat status = {0};
  if ((path ? stat(path, &status) : fstat(is_output ? STDOUT_FILENO : STDIN_FILENO, &status)) ==
      0) {
    if (!S_ISREG(status.st_mode) && !S_ISBLK(status.st_mode) && !S_ISFIFO(status.st_mode))
      return false;
  } else if (path && is_output) {
    identify_new(path, &status, use);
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

// Standard input or output may be one of a sequence's files too.
static const char *findable_path(hs_file_use file) {
  return file.path ? file.path : file.is_output ? "/dev/stdout" : "/dev/stdin";
}

static bool gives(const char *pattern, int64_t number, const Use *wanted) {
  char path[PATH_MAX];
  Use member;
  return hs_sequence_path(pattern, number, path) && identify(path, true, &member) &&
         compare_files(&member, wanted) == 0;
}

// Whether a pattern gives the name of a file that does not exist yet. Any digits there may be its
// number.
static bool would_write(const char *pattern, const char *path) {
  enum { MOST_DIGITS = 18 };
  Use file;
  if (!identify(path, true, &file))
    return false;
  for (const char *start = file.leaf; *start; start++) {
    int64_t number = 0;
    for (int length = 0; length < MOST_DIGITS && isdigit((unsigned char)start[length]); length++) {
      number = 10 * number + (start[length] - '0');
      if (gives(pattern, number, &file))
        return true;
    }
  }
  return false;
}

static bool overlaps(hs_file_use sequence, hs_file_use other) {
  if (hs_sequence_overlaps(sequence.path, findable_path(other)))
    return true;
  if (!sequence.is_output || !other.is_output || !other.path)
    return false;
  char first[PATH_MAX];
  bool is_numbered = hs_is_sequence(other.path) && hs_sequence_path(other.path, 1, first);
  return would_write(sequence.path, is_numbered ? first : other.path);
}

// The files of a numbered sequence go by another name than the one given.
static bool check_sequences(const hs_file_use *files, size_t count, hs_error *error) {
  for (const hs_file_use *one = files; one < files + count; one++) {
    if (!hs_is_sequence(one->path))
      continue;
    for (const hs_file_use *other = files; other < files + count; other++) {
      if (other == one || !(one->is_output || other->is_output) || !overlaps(*one, *other))
        continue;
      const char *name = name_of(other->path, other->is_output);
      return one->is_output ? reject(one->path, name, other->is_output, error)
                            : reject(name, one->path, false, error);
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

const char *hs_report_path(const hs_command_line *command) {
  return command->folder && strcmp(command->folder, "-") != 0 ? command->folder : NULL;
}

bool hs_check_report_spares(const hs_command_line *command, const char *input, hs_error *error) {
  if (command->action != HS_EXPLAIN)
    return true;
  hs_file_use read = {strcmp(input, "-") != 0 ? input : NULL, false};
  hs_file_use report = {hs_report_path(command), true};
  Use one, other;
  bool is_same = identify(read.path, false, &one) && identify(report.path, true, &other) &&
                 compare_files(&one, &other) == 0;
  if (!is_same && !(hs_is_sequence(read.path) && overlaps(read, report)))
    return true;
  return hs_fail(error, HS_MISUSED, "the report (%s) would overwrite the input (%s)",
                 name_of(report.path, true), name_of(read.path, false));
}
