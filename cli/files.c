#include "cli/files.h"

#include "rt/io/byte_output.h"
#include "rt/workroom.h"

#include <errno.h>
#include <signal.h>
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
  char folder[PATH_MAX];
  return hs_workroom_create(folder, error) ? arena_format(arena, "%s", folder) : NULL;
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

// There is nothing to close after a failure.
static bool write_draft(hs_byte_output *output, const NewFile *file, hs_error *error) {
  if (!hs_output_open(output, file->path, error))
    return false;
  if (file->is_executable && output->temporary[0]) {
    mode_t mask = umask(0);
    umask(mask);
    fchmod(output->descriptor, 0777 & ~mask);
  }
  if (file->is_executable && isatty(output->descriptor)) {
    hs_fail(error, HS_MISUSED, "binary data is not written to a terminal; name a file with -o");
  } else {
    hs_output_write(output, file->bytes.data, file->bytes.size);
    if (hs_output_commit(output, 0, error) != HS_BROKE)
      return true;
  }
  hs_output_close(output, false, error);
  return false;
}

bool files_write_together(const NewFile *files, int count, hs_error *error) {
  if (count == 0)
    return true;
  signal(SIGXFSZ, SIG_IGN); // the write then fails, and is reported
  hs_byte_output output;
  if (!write_draft(&output, &files[count - 1], error))
    return false;
  bool are_written = files_write_together(files, count - 1, error);
  return hs_output_close(&output, are_written, error) && are_written;
}

bool files_write(const char *path, Bytes bytes, bool is_executable, hs_error *error) {
  return files_write_together(&(NewFile){path, bytes, is_executable}, 1, error);
}
