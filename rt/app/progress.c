#include "rt/app/progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { DELAY_MILLISECONDS = 500, TICK_MILLISECONDS = 100, BAR_CELLS = 30, USUAL_COLUMNS = 80 };

// Global because a process has one terminal.
static struct {
  bool is_on;
  pthread_t thread;
  struct timespec start;
  int file_count;
  FILE *guards[2]; // for stdout and stderr
  const hs_source *followed;
  hs_source counting; // stands in for it
  atomic_int files_done;
  atomic_llong items_done, items_left; // of the followed source; -1 are left if that is unknown

  pthread_mutex_t lock; // over the terminal, and what follows
  pthread_cond_t stopping;
  bool is_stopping, is_drawn;
  bool is_mid_line; // the program has printed a part of a line, which the bar must not overwrite
} bar = {.lock = PTHREAD_MUTEX_INITIALIZER};

// ---- Drawing ----

static void clear(void) {
  if (bar.is_drawn)
    fputs("\r\033[K", stderr);
  bar.is_drawn = false;
}

static double seconds_so_far(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)(now.tv_sec - bar.start.tv_sec) + 1e-9 * (double)(now.tv_nsec - bar.start.tv_nsec);
}

// Returns false if there is nothing to tell.
static bool describe(char *line, size_t size) {
  long long items = bar.items_done, left = bar.items_left;
  int files = bar.files_done;
  char count[64], time_left[64] = "";
  if (bar.file_count > 1)
    snprintf(count, sizeof count, "%d of %d files", files, bar.file_count);
  else
    snprintf(count, sizeof count, "%lld item%s", items, items == 1 ? "" : "s");
  if (bar.file_count == 1 && (left < 0 || items + left <= 1)) {
    snprintf(line, size, "%s", count);
    return items > 1;
  }
  double part = items > 1 && left >= 0 ? (double)items / (double)(items + left) : 0;
  double done = files < bar.file_count ? (files + part) / bar.file_count : 1;
  if (done > 0) {
    long long seconds = (long long)(seconds_so_far() * (1 - done) / done) + 1;
    snprintf(time_left, sizeof time_left, ", %lld:%02lld left", seconds / 60, seconds % 60);
  }
  char cells[BAR_CELLS + 1] = {0};
  for (int i = 0; i < BAR_CELLS; i++)
    cells[i] = i + 1 <= done * BAR_CELLS ? '#' : '.';
  snprintf(line, size, "%3d%% [%s] %s%s", (int)(100 * done), cells, count, time_left);
  return true;
}

static void draw(void) {
  pid_t foreground = tcgetpgrp(STDERR_FILENO);
  char line[256];
  if (bar.is_mid_line || (foreground > 0 && foreground != getpgrp()) ||
      !describe(line, sizeof line))
    return;
  // A line that wrapped could not be cleared.
  struct winsize window = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  fprintf(stderr, "\r%.*s\033[K", (window.ws_col ? window.ws_col : USUAL_COLUMNS) - 1, line);
  bar.is_drawn = true;
}

static void *keep_drawing(void *unused) {
  pthread_mutex_lock(&bar.lock);
  for (long pause = DELAY_MILLISECONDS; !bar.is_stopping; pause = TICK_MILLISECONDS) {
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    long nanoseconds = due.tv_nsec + pause * 1000000;
    due = (struct timespec){due.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    if (pthread_cond_timedwait(&bar.stopping, &bar.lock, &due) != 0 && !bar.is_stopping)
      draw();
  }
  clear();
  pthread_mutex_unlock(&bar.lock);
  return unused;
}

void hs_progress_start(int file_count) {
  const char *terminal = getenv("TERM");
  if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0))
    return;
  bar.file_count = file_count;
  clock_gettime(CLOCK_MONOTONIC, &bar.start);
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&bar.stopping, &attributes);
  pthread_condattr_destroy(&attributes);
  bar.is_on = pthread_create(&bar.thread, NULL, keep_drawing, NULL) == 0;
}

void hs_progress_stop(void) {
  if (!bar.is_on)
    return;
  pthread_mutex_lock(&bar.lock);
  bar.is_stopping = true;
  pthread_cond_signal(&bar.stopping);
  pthread_mutex_unlock(&bar.lock);
  pthread_join(bar.thread, NULL);
  bar.is_on = false;
}

// ---- Counting ----

static void count_items(size_t count) {
  bar.items_left = bar.followed->remaining(bar.followed->self);
  bar.items_done += (long long)count;
}

static hs_outcome read_item(void *self, void *const *parts, hs_error *error) {
  hs_outcome outcome = bar.followed->read(self, parts, error);
  count_items(outcome == HS_DONE);
  return outcome;
}

static hs_outcome read_plain(void *self, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  hs_outcome outcome = bar.followed->read_plain(self, items, limit, count, error);
  count_items(outcome == HS_DONE ? *count : 0);
  return outcome;
}

const hs_source *hs_progress_follow(const hs_source *source) {
  if (!bar.is_on || !source || (bar.followed && bar.followed != source))
    return source;
  if (!bar.followed) {
    bar.followed = source;
    bar.counting = *source;
    bar.counting.read = read_item;
    bar.counting.read_plain = read_plain;
  }
  return &bar.counting;
}

void hs_progress_end_job(void) {
  bar.followed = NULL;
  if (bar.file_count > 1)
    bar.items_done = 0;
  for (int i = 0; i < 2; i++) {
    if (bar.guards[i])
      fclose(bar.guards[i]);
    bar.guards[i] = NULL;
  }
}

void hs_progress_count_file(void) {
  bar.files_done++;
}

// ---- Other text ----

void hs_progress_hide(void) {
  pthread_mutex_lock(&bar.lock);
  clear();
}

void hs_progress_allow(void) {
  pthread_mutex_unlock(&bar.lock);
}

static ssize_t write_guarded(void *stream, const char *data, size_t bytes) {
  hs_progress_hide();
  size_t written = fwrite(data, 1, bytes, stream);
  fflush(stream);
  if (bytes)
    bar.is_mid_line = data[bytes - 1] != '\n';
  hs_progress_allow();
  return (ssize_t)written;
}

FILE *hs_progress_guard(FILE *stream) {
  if (!bar.is_on || !stream || !isatty(fileno(stream)))
    return stream;
  FILE **guard = &bar.guards[stream == stderr];
  if (!*guard) {
    *guard = fopencookie(stream, "w", (cookie_io_functions_t){.write = write_guarded});
    if (*guard)
      setvbuf(*guard, NULL, _IOLBF, 0);
  }
  return *guard ? *guard : stream;
}
