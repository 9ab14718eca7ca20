// Loaded with LD_PRELOAD, this makes one step of writing go wrong. A step is a call that creates,
// extends, renames or removes a file whose path begins with FAULT_PLACE. At step FAULT_STEP,
// counted from 1 in each process, a write does half of its work, FAULT_LOG gains a line, and by
// FAULT_KIND
//   kill: the process gets SIGKILL;
//   full: the disk is full from then on. Renaming, removing and overwriting are not steps here.
#undef _FORTIFY_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

typedef enum Fate { SUCCEEDS, FAILS_FIRST, FAILS_AGAIN } Fate;

static atomic_long steps;

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

static bool kills(void) {
  return strcmp(setting("FAULT_KIND"), "kill") == 0;
}

// `name` is taken as openat() takes it. If it is empty, the file is the descriptor's own.
static Fate fate_of(int descriptor, const char *name, const char *call) {
  char link[64] = "/proc/self/cwd", base[PATH_MAX] = "", path[2 * PATH_MAX];
  if (descriptor != AT_FDCWD)
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  if (*name != '/' && readlink(link, base, sizeof base - 1) < 0)
    return SUCCEEDS;
  snprintf(path, sizeof path, "%s%s%s", base, *base && *name ? "/" : "", name);
  const char *place = setting("FAULT_PLACE");
  if (!*place || strncmp(path, place, strlen(place)) != 0)
    return SUCCEEDS;
  long past = ++steps - strtol(setting("FAULT_STEP"), NULL, 10);
  if (past != 0)
    return past < 0 ? SUCCEEDS : FAILS_AGAIN;
  FILE *log = fopen(setting("FAULT_LOG"), "a");
  if (log) {
    fprintf(log, "%s %s\n", call, path + strlen(place));
    fclose(log);
  }
  return FAILS_FIRST;
}

static int strike(void) {
  if (kills())
    raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}

static ssize_t put(int descriptor, const void *data, size_t bytes) {
  return syscall(SYS_write, descriptor, data, bytes);
}

static bool extends(int descriptor, size_t bytes) {
  struct stat status;
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
         lseek(descriptor, 0, SEEK_CUR) + (off_t)bytes > status.st_size;
}

ssize_t writev(int descriptor, const struct iovec *pieces, int count) {
  size_t bytes = 0;
  for (int i = 0; i < count; i++)
    bytes += pieces[i].iov_len;
  Fate fate = extends(descriptor, bytes) ? fate_of(descriptor, "", "write") : SUCCEEDS;
  if (fate == SUCCEEDS)
    return syscall(SYS_writev, descriptor, pieces, count);
  size_t half = fate == FAILS_FIRST ? bytes / 2 : 0;
  for (size_t left = half; left > 0 && count-- > 0; pieces++) {
    size_t taken = pieces->iov_len < left ? pieces->iov_len : left;
    put(descriptor, pieces->iov_base, taken);
    left -= taken;
  }
  strike();
  return half ? (ssize_t)half : -1;
}

ssize_t write(int descriptor, const void *data, size_t bytes) {
  return extends(descriptor, bytes) ? writev(descriptor, &(struct iovec){(void *)data, bytes}, 1)
                                    : put(descriptor, data, bytes);
}

static int open_with(int folder, const char *name, int flags, va_list rest) {
  mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
  if (flags & O_CREAT && fate_of(folder, name, "create") != SUCCEEDS)
    return strike();
  return (int)syscall(SYS_openat, folder, name, flags, mode);
}

int openat(int folder, const char *name, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int descriptor = open_with(folder, name, flags, rest);
  va_end(rest);
  return descriptor;
}

int open(const char *name, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int descriptor = open_with(AT_FDCWD, name, flags, rest);
  va_end(rest);
  return descriptor;
}

int renameat2(int old_folder, const char *old, int new_folder, const char *new, unsigned flags) {
  if (kills() && fate_of(new_folder, new, "rename") != SUCCEEDS)
    return strike();
  return (int)syscall(SYS_renameat2, old_folder, old, new_folder, new, flags);
}

int renameat(int old_folder, const char *old, int new_folder, const char *new) {
  return renameat2(old_folder, old, new_folder, new, 0);
}

int rename(const char *old, const char *new) {
  return renameat2(AT_FDCWD, old, AT_FDCWD, new, 0);
}

int unlinkat(int folder, const char *name, int flags) {
  if (kills() && fate_of(folder, name, "remove") != SUCCEEDS)
    return strike();
  return (int)syscall(SYS_unlinkat, folder, name, flags);
}
