// A program's history is one file: a header, then a record for each subject and size class, each
// with its latest runs. Readers take no lock. A writer locks the folder, reads the file again, adds
// its own runs and renames a draft into place. All drafts share one name, so killed writers leave
// one file between them.
#include "rt/plan/history.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1, KEPT_RUNS = 5, CLASSES_PER_DOUBLING = 2 };

static const char SECTION[] = "history", DRAFT[] = "draft";

typedef struct Run {
  float size, seconds;
} Run;

typedef struct Record {
  uint64_t subject;
  int32_t size_class;
  uint32_t generation; // of the file, when this last changed
  uint32_t run_count;
  uint32_t unsaved;    // the runs that this process added; 0 in a file
  Run runs[KEPT_RUNS]; // the latest first
} Record;

typedef struct Contents {
  hs_hash checksum; // of the program's hash and of all that follows
  uint32_t version, generation;
  uint64_t count;
  Record records[HS_HISTORY_MOST_RECORDS];
} Contents;

struct hs_history {
  hs_hash program;
  char name[HS_HASH_TEXT_SIZE];
  int folder; // -1 if there is no cache
  bool has_changed;
  Contents contents;
};

static int at_most_kept(uint32_t runs) {
  return runs < KEPT_RUNS ? (int)runs : KEPT_RUNS;
}

// ---- Records ----

// A full history gives up the record that changed longest ago.
static Record *record_for(Contents *contents, uint64_t subject, int32_t size_class) {
  Record *stalest = contents->records, *end = contents->records + contents->count;
  for (Record *record = contents->records; record < end; record++) {
    if (record->subject == subject && record->size_class == size_class)
      return record;
    if (record->generation < stalest->generation)
      stalest = record;
  }
  Record *record = stalest;
  if (contents->count < HS_HISTORY_MOST_RECORDS)
    record = &contents->records[contents->count++];
  *record = (Record){.subject = subject, .size_class = size_class};
  return record;
}

static void add_run(const Contents *contents, Record *record, Run run) {
  memmove(record->runs + 1, record->runs, (KEPT_RUNS - 1) * sizeof run);
  record->runs[0] = run;
  record->run_count += record->run_count < INT_MAX;
  record->generation = contents->generation + 1;
}

// It still is after rounding to a float.
static bool is_storable(double value) {
  return value >= 1e-30F && value <= 1e30F;
}

void hs_history_record(hs_history *history, uint64_t subject, double size, double seconds) {
  if (!history || !is_storable(size) || !is_storable(seconds))
    return;
  int32_t size_class = (int32_t)lround(CLASSES_PER_DOUBLING * log2(size));
  Record *record = record_for(&history->contents, subject, size_class);
  add_run(&history->contents, record, (Run){(float)size, (float)seconds});
  record->unsaved++;
  history->has_changed = true;
}

// ---- Estimates ----

typedef struct Point {
  double size, seconds;
} Point;

// A disturbed run is nearly always a slower one, so of two middle values this takes the lesser.
static double lower_median(double *values, int count) {
  for (int i = 1; i < count; i++) {
    for (int j = i; j > 0 && values[j] < values[j - 1]; j--) {
      double lesser = values[j];
      values[j] = values[j - 1];
      values[j - 1] = lesser;
    }
  }
  return values[(count - 1) / 2];
}

static Point point_of(const Record *record) {
  double sizes[KEPT_RUNS] = {0}, rates[KEPT_RUNS] = {0};
  int count = at_most_kept(record->run_count);
  for (int i = 0; i < count; i++) {
    sizes[i] = record->runs[i].size;
    rates[i] = record->runs[i].seconds / sizes[i];
  }
  double size = lower_median(sizes, count);
  return (Point){size, size * lower_median(rates, count)};
}

// A record, or NULL, and its point.
typedef struct Neighbour {
  const Record *record;
  Point point;
} Neighbour;

static double ratio_between(double a, double b) {
  return a > b ? a / b : b / a;
}

// The subject's nearest record at or above `size`, or else below it.
static Neighbour neighbour_of(const Contents *contents, uint64_t subject, double size, bool above) {
  Neighbour nearest = {0};
  for (const Record *record = contents->records; record < contents->records + contents->count;
       record++) {
    if (record->subject != subject)
      continue;
    Point point = point_of(record);
    if ((point.size >= size) == above &&
        (!nearest.record || (point.size < nearest.point.size) == above))
      nearest = (Neighbour){record, point};
  }
  return nearest;
}

static int count_sizes(const Contents *contents, uint64_t subject) {
  int count = 0;
  for (uint64_t i = 0; i < contents->count; i++)
    count += contents->records[i].subject == subject;
  return count;
}

static double exponent_between(Point a, Point b) {
  return log(b.seconds / a.seconds) / log(b.size / a.size);
}

// Beyond the last known size, `edge`. A time that grew faster than the size goes on as a power, and
// any other as a fixed cost and a rate. Noise must not make a larger size look free, or a smaller
// one slower.
static double extrapolate(Point edge, Point inner, double size) {
  const double steepest = 2, least_growth = 0.25;
  double exponent = exponent_between(inner, edge);
  if (exponent >= 1)
    return edge.seconds * pow(size / edge.size, fmin(exponent, steepest));
  double rate = (edge.seconds - inner.seconds) / (edge.size - inner.size);
  rate = fmax(rate, size > edge.size ? least_growth * edge.seconds / edge.size : 0);
  return edge.seconds + rate * (size - edge.size);
}

hs_recollection hs_history_recall(const hs_history *history, uint64_t subject, double size) {
  hs_recollection nothing = {.distance = INFINITY};
  if (!history || !is_storable(size))
    return nothing;
  const Contents *contents = &history->contents;
  Neighbour below = neighbour_of(contents, subject, size, false);
  Neighbour above = neighbour_of(contents, subject, size, true);
  Neighbour nearest = above;
  if (!above.record || (below.record && size / below.point.size < above.point.size / size))
    nearest = below;
  if (!nearest.record)
    return nothing;
  Point point = nearest.point;
  double seconds = point.seconds * size / point.size;
  if (below.record && above.record) {
    seconds = point.seconds * pow(size / point.size, exponent_between(below.point, above.point));
  } else {
    // A slope between sizes that lie close together would be mostly noise.
    const double least_span = 1.9;
    double apart = above.record ? point.size * least_span : point.size / least_span;
    Neighbour inner = neighbour_of(contents, subject, apart, above.record != NULL);
    if (inner.record)
      seconds = extrapolate(point, inner.point, size);
  }
  Run latest = nearest.record->runs[0];
  double change = latest.seconds / latest.size / (point.seconds / point.size);
  return (hs_recollection){.seconds = seconds,
                           .latest_seconds = seconds * change,
                           .is_only_size = count_sizes(contents, subject) == 1,
                           .runs = (int)nearest.record->run_count,
                           .distance = ratio_between(size, point.size)};
}

// ---- The file ----

static size_t bytes_of(const Contents *contents) {
  return offsetof(Contents, records) + contents->count * sizeof(Record);
}

static hs_hash checksum_of(const hs_history *history, const Contents *contents) {
  hs_hash sum = history->program;
  hs_hash_bytes(&sum, (const char *)contents + sizeof sum, bytes_of(contents) - sizeof sum);
  return sum;
}

static bool is_sound(const Record *record) {
  bool are_storable = true;
  for (int i = 0; i < at_most_kept(record->run_count); i++)
    are_storable &= is_storable(record->runs[i].size) && is_storable(record->runs[i].seconds);
  return are_storable && record->run_count >= 1 && record->run_count <= INT_MAX && !record->unsaved;
}

static bool is_whole(const hs_history *history, const Contents *contents, ssize_t size) {
  if (size < (ssize_t)offsetof(Contents, records) || contents->version != FORMAT_VERSION ||
      contents->count > HS_HISTORY_MOST_RECORDS || (size_t)size != bytes_of(contents))
    return false;
  for (uint64_t i = 0; i < contents->count; i++) {
    if (!is_sound(&contents->records[i]))
      return false;
  }
  hs_hash sum = checksum_of(history, contents);
  return memcmp(&sum, &contents->checksum, sizeof sum) == 0;
}

// Leaves the contents empty unless the file is whole. Returns whether there is a file.
static bool load(const hs_history *history, Contents *contents) {
  int file = history->folder < 0
                 ? -1
                 : openat(history->folder, history->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0 || !is_whole(history, contents, read(file, contents, sizeof *contents))) {
    contents->generation = 0;
    contents->count = 0;
  }
  if (file >= 0)
    close(file);
  return file >= 0;
}

static void store(const hs_history *history, Contents *contents) {
  int folder = history->folder;
  contents->version = FORMAT_VERSION;
  contents->generation++;
  contents->checksum = checksum_of(history, contents);
  // A draft that was left behind may be a former history that someone still reads.
  unlinkat(folder, DRAFT, 0);
  int file = openat(folder, DRAFT, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0)
    return;
  bool is_written = write(file, contents, bytes_of(contents)) == (ssize_t)bytes_of(contents);
  // Renaming over a file makes ext4 start writing to the disk, which an exchange does not.
  if (close(file) == 0 && is_written &&
      renameat2(folder, DRAFT, folder, history->name, RENAME_EXCHANGE) != 0)
    renameat(folder, DRAFT, folder, history->name);
  unlinkat(folder, DRAFT, 0);
}

// ---- The folder ----

typedef struct Listed {
  double changed;
  char name[HS_HASH_TEXT_SIZE];
} Listed;

static int latest_first(const void *left, const void *right) {
  double a = ((const Listed *)left)->changed, b = ((const Listed *)right)->changed;
  return (a < b) - (a > b);
}

static int list_histories(int folder, Listed *files, int capacity) {
  int copy = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC), count = 0;
  DIR *listing = copy < 0 ? NULL : fdopendir(copy);
  if (!listing) {
    if (copy >= 0)
      close(copy);
    return 0;
  }
  for (struct dirent *entry = readdir(listing); entry && count < capacity;
       entry = readdir(listing)) {
    if (strlen(entry->d_name) == HS_HASH_TEXT_SIZE - 1)
      memcpy(files[count++].name, entry->d_name, HS_HASH_TEXT_SIZE);
  }
  closedir(listing);
  return count;
}

// A full folder loses the quarter that changed longest ago, so that few runs pay for this.
static void make_room(int folder) {
  enum { CAPACITY = 2 * HS_HISTORY_MOST_PROGRAMS, KEPT = HS_HISTORY_MOST_PROGRAMS * 3 / 4 };
  Listed *files = malloc(CAPACITY * sizeof *files);
  int count = files ? list_histories(folder, files, CAPACITY) : 0;
  if (count >= HS_HISTORY_MOST_PROGRAMS) {
    for (Listed *file = files; file < files + count; file++) {
      struct stat status = {0};
      fstatat(folder, file->name, &status, 0);
      file->changed = (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec;
    }
    qsort(files, (size_t)count, sizeof *files, latest_first);
    for (int i = KEPT; i < count; i++)
      unlinkat(folder, files[i].name, 0);
  }
  free(files);
}

// Waits for about 25 ms at most: the holder may be stopped, and one run's records are worth little.
// Where the file system has no locks, the checksum catches what two writers do to one draft.
static bool lock(int folder) {
  enum { FIRST_PAUSE = 100, PAUSE_STEP = 50, LAST_PAUSE = 1500 };
  for (useconds_t pause = FIRST_PAUSE; flock(folder, LOCK_EX | LOCK_NB) != 0; pause += PAUSE_STEP) {
    if (errno != EWOULDBLOCK)
      return true;
    if (pause > LAST_PAUSE)
      return false;
    usleep(pause);
  }
  return true;
}

static void merge_unsaved(const Contents *ours, Contents *stored) {
  for (const Record *record = ours->records; record < ours->records + ours->count; record++) {
    if (!record->unsaved)
      continue;
    Record *merged = record_for(stored, record->subject, record->size_class);
    for (int i = at_most_kept(record->unsaved) - 1; i >= 0; i--)
      add_run(stored, merged, record->runs[i]);
  }
}

static void save(const hs_history *history) {
  Contents *stored = malloc(sizeof *stored);
  if (stored && lock(history->folder)) {
    if (!load(history, stored))
      make_room(history->folder);
    merge_unsaved(&history->contents, stored);
    store(history, stored);
    flock(history->folder, LOCK_UN); // closing would not do: a child may share the descriptor
  }
  free(stored);
}

hs_history *hs_history_open(const hs_hash *program) {
  hs_history *history = malloc(sizeof *history);
  if (!history)
    return NULL;
  char path[PATH_MAX];
  history->program = *program;
  history->has_changed = false;
  hs_hash_text(program, history->name);
  history->folder = hs_cache_folder(SECTION, path, sizeof path)
                        ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                        : -1;
  load(history, &history->contents);
  return history;
}

void hs_history_close(hs_history *history) {
  if (history && history->folder >= 0) {
    if (history->has_changed)
      save(history);
    close(history->folder);
  }
  free(history);
}
