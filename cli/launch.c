// A cached build is never run where it lies. It is loaded, checked against its checksum, and run
// from memory, so that a cache that is damaged, being replaced or mounted noexec does no harm.
#include "cli/launch.h"

#include "rt/version.h"
#include "rt/workroom.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Executables by their code, and for each request a record of the files that led to that code.
static const char BUILDS[] = "builds", REQUESTS[] = "requests";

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

static hs_hash key_of(Arena *arena, const Toolchain *toolchain, Bytes subject) {
  hs_hash hash = {0};
  hs_hash_string(&hash, HS_VERSION);
  hs_hash_bytes(&hash, subject.data, subject.size);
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

// The key cannot follow the headers and libraries that native code depends on.
static bool uses_cache(const Toolchain *toolchain) {
  return !natives_are_given(toolchain->natives);
}

// ---- Records of requests ----

typedef struct Record {
  hs_hash build, contents;
  char paths[]; // each terminated
} Record;

static void hash_contents(hs_hash *hash, bool exists, Bytes contents) {
  hs_hash_bytes(hash, &exists, sizeof exists);
  hs_hash_bytes(hash, contents.data, contents.size);
}

static void remember_build(Arena *arena, const hs_hash *request, SourceList files,
                           const hs_hash *build) {
  size_t size = sizeof(Record);
  FOR_EACH(file, files)
    size += strlen(file.path) + 1;
  Record *record = arena_allocate(arena, size);
  record->build = *build;
  char *end = record->paths;
  FOR_EACH(file, files) {
    end = stpcpy(end, file.path) + 1;
    hash_contents(&record->contents, file.text != NULL, (Bytes){file.text, file.length});
  }
  hs_cache_store(REQUESTS, request, record, size);
}

// A pipe is never read here, as that would leave nothing for the front end.
static bool is_current(Arena *arena, const Record *record, size_t size) {
  hs_hash contents = {0};
  const char *end = (const char *)record + size;
  for (const char *path = record->paths; path < end; path += strlen(path) + 1) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    Bytes bytes = {0};
    if (exists && !(S_ISREG(status.st_mode) && files_read(arena, path, &bytes, &(hs_error){0})))
      return false;
    hash_contents(&contents, exists, bytes);
  }
  return memcmp(&contents, &record->contents, sizeof contents) == 0;
}

static bool recall_build(Arena *arena, const hs_hash *request, hs_hash *build) {
  size_t size = 0;
  Record *record = hs_cache_load(REQUESTS, request, &size);
  bool is_known = record && size >= sizeof *record && is_current(arena, record, size);
  if (is_known)
    *build = record->build;
  free(record);
  return is_known;
}

// ---- Running ----

static void execute_from_memory(Bytes executable, char **argv) {
  int descriptor = hs_may_write(executable.size) ? memfd_create(argv[0], MFD_CLOEXEC) : -1;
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
  hs_workroom_remove(folder);
  if (descriptor >= 0)
    fexecve(descriptor, argv, environ);
  hs_fail(error, HS_FAILED, "cannot start the program: %s", strerror(errno));
  if (descriptor >= 0)
    close(descriptor);
}

static void execute(Arena *arena, Bytes executable, char **argv, hs_error *error) {
  execute_from_memory(executable, argv);
  execute_from_file(arena, executable, argv, error);
}

void launch_if_unchanged(Arena *arena, const Toolchain *toolchain, const hs_hash *request,
                         char **argv) {
  hs_hash key = key_of(arena, toolchain, (Bytes){request, sizeof *request});
  if (!uses_cache(toolchain) || !recall_build(arena, &key, &key))
    return;
  size_t size = 0;
  void *cached = hs_cache_load(BUILDS, &key, &size);
  if (cached)
    execute(arena, (Bytes){cached, size}, argv, &(hs_error){0});
  free(cached);
}

void launch_program(Arena *arena, const Toolchain *toolchain, Words units, const Origins *origins,
                    char **argv, hs_error *error) {
  hs_hash key = {0};
  FOR_EACH(code, units)
    hs_hash_string(&key, code);
  hs_hash_bytes(&key, toolchain->attachment.data, toolchain->attachment.size);
  key = key_of(arena, toolchain, (Bytes){&key, sizeof key});
  Bytes executable = {0};
  void *cached = uses_cache(toolchain) ? hs_cache_load(BUILDS, &key, &executable.size) : NULL;
  executable.data = cached;
  if (!cached) {
    if (!toolchain_build(arena, toolchain, units, &executable, error))
      return;
    if (uses_cache(toolchain))
      hs_cache_store(BUILDS, &key, executable.data, executable.size);
  }
  if (origins && uses_cache(toolchain)) {
    hs_hash request = key_of(arena, toolchain, (Bytes){&origins->request, sizeof origins->request});
    remember_build(arena, &request, origins->files, &key);
  }
  execute(arena, executable, argv, error);
  free(cached);
}
