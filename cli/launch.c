// A cached build is never run where it lies. It is loaded, checked against its checksum, and run
// from memory, so that a cache that is damaged, being replaced or mounted noexec does no harm.
#include "cli/launch.h"

#include "rt/cache.h"
#include "rt/version.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char CACHE_SECTION[] = "builds";

// ---- The key ----

// Adds what changes when a file, or anything in a folder, is replaced.
static void hash_identity(Arena *arena, hs_hash *hash, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return;
  int64_t identity[] = {(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                        status.st_mtim.tv_nsec};
  hs_hash_bytes(hash, identity, sizeof identity);
  DIR *listing = S_ISDIR(status.st_mode) ? opendir(path) : NULL;
  if (!listing)
    return;
  for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
    if (entry->d_name[0] != '.')
      hash_identity(arena, hash, arena_format(arena, "%s/%s", path, entry->d_name));
  }
  closedir(listing);
}

static void hash_compiler(Arena *arena, hs_hash *hash, const char *name) {
  const char *folders = getenv("PATH");
  while (folders && *folders && !strchr(name, '/')) {
    size_t length = strcspn(folders, ":");
    const char *path = arena_format(arena, "%.*s/%s", (int)length, folders, name);
    if (access(path, X_OK) == 0)
      name = path;
    folders += length + (folders[length] == ':');
  }
  if (access(name, X_OK) == 0)
    hash_identity(arena, hash, name);
}

// One home folder may serve several machines.
static void hash_processor(hs_hash *hash) {
  FILE *file = fopen("/proc/cpuinfo", "re");
  if (!file)
    return;
  static const char *const KEYS[] = {"model", "flags", "Features", "CPU part"};
  char *line = NULL;
  size_t capacity = 0;
  while (getline(&line, &capacity, file) > 1) {
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
      if (strncmp(line, KEYS[i], strlen(KEYS[i])) == 0)
        hs_hash_string(hash, line);
    }
  }
  free(line);
  fclose(file);
}

static hs_hash key_of(Arena *arena, const Toolchain *toolchain, const char *code) {
  hs_hash hash = {0};
  hs_hash_string(&hash, HS_VERSION);
  hs_hash_string(&hash, code);
  FOR_EACH(word, toolchain->command)
    hs_hash_string(&hash, word);
  hash_compiler(arena, &hash, toolchain->command.items[0]);
  hash_identity(arena, &hash, "/proc/self/exe");
  hash_identity(arena, &hash, arena_format(arena, "%s/libhsrt.a", toolchain->home));
  hash_identity(arena, &hash, arena_format(arena, "%s/include", toolchain->home));
  if (toolchain->target.is_native)
    hash_processor(&hash);
  return hash;
}

// ---- Running ----

static void execute_from_memory(Bytes executable, char **argv) {
  int descriptor = memfd_create(argv[0], MFD_CLOEXEC);
  if (descriptor < 0)
    return;
  if (write(descriptor, executable.data, executable.size) == (ssize_t)executable.size)
    fexecve(descriptor, argv, environ);
  close(descriptor);
}

// For systems that forbid running from memory.
static void execute_from_file(Arena *arena, Bytes executable, char **argv, hs_error *error) {
  const char *folder = files_make_private_folder(arena, error);
  if (!folder)
    return;
  const char *path = arena_format(arena, "%s/program", folder);
  int descriptor = files_write(path, executable, true, error) ? open(path, O_PATH | O_CLOEXEC) : -1;
  files_remove_folder(folder);
  if (descriptor >= 0)
    fexecve(descriptor, argv, environ);
  hs_fail(error, HS_FAILED, "cannot start the program: %s", strerror(errno));
  if (descriptor >= 0)
    close(descriptor);
}

void launch_program(Arena *arena, const Toolchain *toolchain, const char *code, char **argv,
                    hs_error *error) {
  hs_hash key = key_of(arena, toolchain, code);
  Bytes executable = {0};
  // The key cannot follow the headers and libraries that native code depends on.
  bool uses_cache = !natives_are_given(toolchain->natives);
  void *cached = uses_cache ? hs_cache_load(CACHE_SECTION, &key, &executable.size) : NULL;
  executable.data = cached;
  if (!cached) {
    if (!toolchain_build(arena, toolchain, code, &executable, error))
      return;
    if (uses_cache)
      hs_cache_store(CACHE_SECTION, &key, executable.data, executable.size);
  }
  execute_from_memory(executable, argv);
  execute_from_file(arena, executable, argv, error);
  free(cached);
}
