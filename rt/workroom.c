#include "rt/workroom.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { ROOM_FOR_NAME = 64, STALE_SECONDS = 24 * 60 * 60 };

#define PREFIX "hsc-workroom-"
static const char TEMPLATE[] = PREFIX "XXXXXX";

static void remove_at(int parent, const char *name) {
  int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *listing = folder < 0 ? NULL : fdopendir(folder);
  if (!listing) {
    if (folder >= 0)
      close(folder);
    return;
  }
  for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
    unlinkat(folder, entry->d_name, 0);
  closedir(listing);
  unlinkat(parent, name, AT_REMOVEDIR);
}

// Age decides, since a failed build's log is kept for reading, and a killed one's compiler goes on.
static bool is_stale(int parent, const char *name) {
  struct stat status;
  return strlen(name) == strlen(TEMPLATE) && strncmp(name, PREFIX, strlen(PREFIX)) == 0 &&
         fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && status.st_uid == geteuid() &&
         time(NULL) - status.st_mtime > STALE_SECONDS;
}

static void remove_stale(const char *parent) {
  DIR *listing = opendir(parent);
  if (!listing)
    return;
  for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
    if (is_stale(dirfd(listing), entry->d_name))
      remove_at(dirfd(listing), entry->d_name);
  }
  closedir(listing);
}

bool hs_workroom_create(char folder[PATH_MAX], hs_error *error) {
  const char *parents[] = {getenv("TMPDIR"), "/tmp"};
  for (int i = 0; i < 2; i++) {
    if (!parents[i] || parents[i][0] != '/')
      continue;
    remove_stale(parents[i]);
    snprintf(folder, PATH_MAX - ROOM_FOR_NAME, "%s/%s", parents[i], TEMPLATE);
    if (mkdtemp(folder))
      return true;
  }
  return hs_fail(error, HS_FAILED, "cannot create a temporary directory: %s; set TMPDIR",
                 strerror(errno));
}

void hs_workroom_remove(const char *folder) {
  remove_at(AT_FDCWD, folder);
}
