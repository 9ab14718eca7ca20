#include "cli/files.h"

#include "rt/io/byte_output.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *files_find_home(Arena *arena, hs_error *error) {
  char folder[PATH_MAX];
  if (!realpath("/proc/self/exe", folder)) {
    hs_fail(error, HS_FAILED, "cannot find hsc's own file: %s", strerror(errno));
    return NULL;
  }
  const char *executable = arena_format(arena, "%s", folder);
  for (int level = 0; level < 2 && strrchr(folder, '/'); level++) {
    *strrchr(folder, '/') = '\0';
    const char *home = arena_format(arena, "%s/lib/hsc", folder);
    if (access(arena_format(arena, "%s/stdlib", home), F_OK) == 0)
      return home;
  }
  hs_fail(error, HS_FAILED, "cannot find lib/hsc beside %s, or in the directory above", executable);
  return NULL;
}

const char *files_make_private_folder(Arena *arena, hs_error *error) {
  const char *parents[] = {getenv("TMPDIR"), "/tmp"};
  for (int i = 0; i < 2; i++) {
    if (!parents[i] || parents[i][0] != '/')
      continue;
    char *folder = arena_format(arena, "%s/hsc-XXXXXX", parents[i]);
    if (mkdtemp(folder))
      return folder;
  }
  hs_fail(error, HS_FAILED, "cannot create a temporary directory: %s; set TMPDIR", strerror(errno));
  return NULL;
}

void files_remove_folder(const char *folder) {
  DIR *listing = opendir(folder);
  if (!listing)
    return;
  for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
    unlinkat(dirfd(listing), entry->d_name, 0);
  closedir(listing);
  rmdir(folder);
}

bool files_read(Arena *arena, const char *path, Bytes *bytes, hs_error *error) {
  FILE *file = fopen(path, "rbe");
  struct stat status;
  bool is_read = file && fstat(fileno(file), &status) == 0;
  if (is_read) {
    void *data = arena_allocate(arena, status.st_size);
    *bytes = (Bytes){data, status.st_size};
    is_read = fread(data, 1, bytes->size, file) == bytes->size;
  }
  if (!is_read)
    hs_fail(error, HS_FAILED, "cannot read %s: %s", path, strerror(errno));
  if (file)
    fclose(file);
  return is_read;
}

bool files_write(const char *path, Bytes bytes, bool is_executable, hs_error *error) {
  hs_byte_output output;
  if (!hs_output_open(&output, path, error))
    return false;
  if (is_executable && output.temporary[0]) {
    mode_t mask = umask(0);
    umask(mask);
    fchmod(output.descriptor, 0777 & ~mask);
  }
  hs_output_write(&output, bytes.data, bytes.size);
  bool is_written = hs_output_commit(&output, 0, error) != HS_BROKE;
  return hs_output_close(&output, is_written, error) && is_written;
}
