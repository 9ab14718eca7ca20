// A label's drafts are numbered from 0, and a writer takes the first number that is free. So no
// folder is ever listed, and killed writers leave no more drafts than have been open at once.
#include "rt/drafts.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fits(int length) {
  errno = ENAMETOOLONG;
  return length >= 0 && length < PATH_MAX;
}

static bool name_draft(const char *target, const char *label, int number, char path[PATH_MAX]) {
  enum { MOST_LABEL_BYTES = 64 };
  const char *slash = strrchr(target, '/');
  int folder = slash ? (int)(slash - target) + 1 : 0;
  int length = (int)strnlen(label, MOST_LABEL_BYTES);
  while (length > 0 && (label[length] & 0xc0) == 0x80) // some file systems take only UTF-8
    length--;
  return fits(
      snprintf(path, PATH_MAX, "%.*s.%.*s.hsc-%d.part", folder, target, length, label, number));
}

static bool is_at(int descriptor, const char *path) {
  struct stat opened, named;
  errno = ENOENT;
  return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// Returns false if there is no file to judge. Where locks do not work, every draft is left alone.
static bool remove_if_abandoned(const char *path) {
  int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_at(descriptor, path))
    unlink(path);
  close(descriptor);
  return true;
}

// Until it is locked, another writer may take a new draft for abandoned. That gives EEXIST too.
static int claim(const char *path, mode_t mode) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0)
    return -1;
  if ((flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
      is_at(descriptor, path))
    return descriptor;
  close(descriptor);
  errno = EEXIST;
  return -1;
}

int hs_draft_create(const char *target, const char *label, mode_t mode, char path[PATH_MAX]) {
  for (int number = 0; name_draft(target, label, number, path) && remove_if_abandoned(path);)
    number++;
  for (int number = 0; name_draft(target, label, number, path); number++) {
    int descriptor = claim(path, mode);
    if (descriptor >= 0 || errno != EEXIST)
      return descriptor;
  }
  return -1;
}

bool hs_draft_set_aside(int descriptor, char path[PATH_MAX]) {
  struct stat status;
  char aside[PATH_MAX];
  int stem = (int)(strlen(path) - strlen(".part"));
  if (fstat(descriptor, &status) != 0 ||
      !fits(snprintf(aside, sizeof aside, "%.*s-%ju.part", stem, path, (uintmax_t)status.st_ino)) ||
      rename(path, aside) != 0)
    return false;
  memcpy(path, aside, strlen(aside) + 1);
  return true;
}

// A network's file system may report a failed write only on closing. Closing a copy keeps the lock.
static bool flush(int descriptor) {
  int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  return copy < 0 || close(copy) == 0;
}

bool hs_draft_finish(int descriptor, const char *path, const char *target) {
  if (flush(descriptor) && is_at(descriptor, path) && (!target || rename(path, target) == 0))
    return close(descriptor) == 0;
  hs_draft_discard(descriptor, path);
  return false;
}

void hs_draft_discard(int descriptor, const char *path) {
  int cause = errno;
  if (is_at(descriptor, path))
    unlink(path);
  close(descriptor);
  errno = cause;
}
