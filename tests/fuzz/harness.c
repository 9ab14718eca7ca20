#include "tests/fuzz/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static char folder[PATH_MAX / 2];
static int files[FUZZ_SLOTS];
static FILE *sink;
static bool is_confined; // libFuzzer itself opens files between inputs

void fuzz_fail(const char *file, int line, const char *condition) {
  fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
  abort();
}

// ---- Inputs ----

void take_bytes(Input *input, void *bytes, size_t size) {
  size_t taken = size < input->size ? size : input->size;
  memset(mempcpy(bytes, input->bytes, taken), 0, size - taken);
  *input = (Input){input->bytes + taken, input->size - taken};
}

unsigned take_byte(Input *input) {
  uint8_t byte;
  take_bytes(input, &byte, 1);
  return byte;
}

Input take_until(Input *input, uint8_t separator) {
  const uint8_t *found = memchr(input->bytes, separator, input->size);
  Input first = {input->bytes, found ? (size_t)(found - input->bytes) : input->size};
  size_t taken = first.size + (found != NULL);
  *input = (Input){input->bytes + taken, input->size - taken};
  return first;
}

// ---- Files ----

const char *fuzz_folder(void) {
  return folder;
}

FILE *fuzz_sink(void) {
  return sink;
}

// The file is in memory, and a link gives it the name.
const char *fuzz_file(int slot, const char *name, Input contents) {
  static char paths[FUZZ_SLOTS][PATH_MAX];
  char target[32];
  snprintf(paths[slot], PATH_MAX, "%s/%s", folder, name);
  snprintf(target, sizeof target, "/proc/self/fd/%d", files[slot]);
  REQUIRE(symlink(target, paths[slot]) == 0 || errno == EEXIST);
  REQUIRE(pwrite(files[slot], contents.bytes, contents.size, 0) == (ssize_t)contents.size);
  REQUIRE(ftruncate(files[slot], (off_t)contents.size) == 0);
  return paths[slot];
}

void fuzz_pipe(Input contents) {
  int ends[2];
  REQUIRE(pipe2(ends, O_NONBLOCK) == 0);
  REQUIRE(write(ends[1], contents.bytes, contents.size) >= 0);
  REQUIRE(dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
  close(ends[0]);
  close(ends[1]);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status;
  (void)kind;
  (void)place;
  return remove(path);
}

static void remove_folder(void) {
  enum { OPEN_FOLDERS = 8 };
  nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

// ---- Confinement, by the linker's --wrap ----

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static bool is_hidden(const char *path) {
  bool is_inside = starts_with(path, folder) || starts_with(path, FUZZ_LIBRARY) ||
                   starts_with(path, FUZZ_PLATFORM);
  if (!is_confined || (is_inside && !strstr(path, "../..")))
    return false;
  errno = ENOENT;
  return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-non-const-*)
FILE *__real_fopen(const char *path, const char *mode);

FILE *__wrap_fopen(const char *path, const char *mode) {
  // libFuzzer saves an input that fails from the middle of its run.
  bool is_finding = mode[0] == 'w' && strstr(path, "/found/");
  return !is_finding && is_hidden(path) ? NULL : __real_fopen(path, mode);
}

int __wrap_posix_spawnp(pid_t *process, const char *program,
                        const posix_spawn_file_actions_t *actions,
                        const posix_spawnattr_t *attributes, char **arguments, char **environment) {
  (void)process;
  (void)program;
  (void)actions;
  (void)attributes;
  (void)arguments;
  (void)environment;
  return ENOENT;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-non-const-*)

// ---- libFuzzer's entry ----

static void prepare(void) {
  const char *temporary = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "%s/hsc-fuzz-XXXXXX", temporary ? temporary : "/tmp");
  REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
  REQUIRE(setenv("XDG_CACHE_HOME", folder, true) == 0);
  for (int slot = 0; slot < FUZZ_SLOTS; slot++)
    files[slot] = memfd_create("input", 0);
  sink = fopen("/dev/null", "w");
  REQUIRE(sink);
}

static int lowest_free_descriptor(void) {
  int descriptor = dup(STDERR_FILENO);
  close(descriptor);
  return descriptor;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (!sink)
    prepare();
  int free_descriptor = lowest_free_descriptor();
  is_confined = true;
  fuzz_one((Input){bytes, size});
  is_confined = false;
  REQUIRE(lowest_free_descriptor() == free_descriptor);
  return 0;
}
