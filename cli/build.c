#include "cli/build.h"

#include "rt/device/cores.h"
#include "rt/workroom.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const NATIVE_FLAGS[] = {"-O2", "-ffp-contract=off", "-fPIC", "-c", NULL};

void append_all(Arena *arena, Words *words, const char *const *more) {
  for (; *more; more++)
    APPEND(arena, *words, *more);
}

Words copy_words(Arena *arena, Words words) {
  Words copy = {0};
  FOR_EACH(word, words)
    APPEND(arena, copy, word);
  return copy;
}

// Starts a command with its output in `log`. Returns an errno value, or 0.
static int start_logged(const Words *command, const char *log, const sigset_t *mask, pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  signal(SIGCHLD, SIG_DFL); // if our parent ignores it, there is no status to wait for
  int cause = posix_spawnp(child, command->items[0], &actions, &attributes,
                           (char *const *)command->items, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

static bool is_interrupted(const sigset_t *endings) {
  sigset_t pending;
  sigpending(&pending);
  sigandset(&pending, &pending, endings);
  return !sigisemptyset(&pending);
}

bool begin_build(Build *build) {
  sigemptyset(&build->endings);
  const int endings[] = {SIGINT, SIGTERM, SIGHUP};
  for (int i = 0; i < 3; i++) {
    struct sigaction action;
    if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&build->endings, endings[i]);
  }
  pthread_sigmask(SIG_BLOCK, &build->endings, &build->usual_mask);
  build->folder = files_make_private_folder(build->arena, build->error);
  if (build->folder)
    build->log = arena_format(build->arena, "%s/compiler.log", build->folder);
  return build->folder != NULL;
}

void end_build(const Build *build) {
  if (build->folder && !build->has_evidence)
    hs_workroom_remove(build->folder);
  pthread_sigmask(SIG_SETMASK, &build->usual_mask, NULL);
}

typedef struct Run {
  const char *log;
  const char *program;
  pid_t child;
  int cause; // an errno value, if it did not start
} Run;

static Run start_compiler(const Build *build, Words command, const char *log) {
  Run run = {.log = log, .program = command.items[0]};
  APPEND(build->arena, command, NULL);
  run.cause = start_logged(&command, log, &build->usual_mask, &run.child);
  return run;
}

// A failure leaves either an error or a complaint, whose log becomes the build's.
static bool await_compiler(Build *build, Run run) {
  int status = 0, cause = run.cause;
  while (!cause && waitpid(run.child, &status, 0) < 0)
    cause = errno == EINTR ? 0 : errno;
  if (cause && run.program != build->toolchain->compiler.items[0])
    return hs_fail(build->error, HS_FAILED, "cannot run '%s': %s; install binutils", run.program,
                   strerror(cause));
  if (cause)
    return hs_fail(build->error, HS_FAILED,
                   "cannot run the C compiler '%s': %s; install gcc or clang, or set CC",
                   build->toolchain->compiler.items[0], strerror(cause));
  if (is_interrupted(&build->endings))
    return hs_fail(build->error, HS_FAILED, "interrupted");
  Bytes log = {0};
  if (status != 0 && files_read(build->arena, run.log, &log, build->error)) {
    build->complaint = arena_string(build->arena, log.data, log.size);
    build->log = run.log;
  }
  return status == 0;
}

bool run_compiler(Build *build, Words command) {
  return await_compiler(build, start_compiler(build, command, build->log));
}

// ---- The user's own C code, about which the C compiler may speak ----

bool pass_on_complaint(const Build *build, const char *action, const char *name) {
  if (build->complaint)
    fputs(build->complaint, stderr);
  return hs_fail(build->error, HS_FAILED, "cannot %s %s", action, name);
}

static bool compile_native(Build *build, const char *source, const char *object) {
  Arena *arena = build->arena;
  Words command = copy_words(arena, build->toolchain->compiler);
  append_all(arena, &command, NATIVE_FLAGS);
  FOR_EACH(folder, build->toolchain->natives->include)
    APPEND(arena, command, arena_format(arena, "-I%s", folder));
  append_all(arena, &command, (const char *[]){"-o", object, source, NULL});
  return run_compiler(build, command) || pass_on_complaint(build, "compile", source);
}

bool append_native_files(Build *build, Words *command) {
  Arena *arena = build->arena;
  const Natives *natives = build->toolchain->natives;
  for (int index = 0; index < natives->files.count; index++) {
    const char *path = natives->files.items[index];
    char *found = realpath(path, NULL);
    if (!found)
      return hs_fail(build->error, HS_FAILED, "cannot read %s: %s", path, strerror(errno));
    const char *object = arena_format(arena, "%s", found);
    free(found);
    if (natives_is_source_name(path)) {
      object = arena_format(arena, "%s/native%d.o", build->folder, index);
      if (!compile_native(build, *path == '-' ? arena_format(arena, "./%s", path) : path, object))
        return false;
    }
    APPEND(arena, *command, object);
  }
  return true;
}

bool append_natives(Build *build, Words *command) {
  if (!append_native_files(build, command))
    return false;
  natives_append_libraries(build->arena, build->toolchain->natives, command);
  return true;
}

// ---- Generated code ----

bool report_failure(Build *build, const char *source) {
  const Toolchain *toolchain = build->toolchain;
  if (!build->complaint || natives_explain_failure(build->arena, build->complaint, build->error))
    return false;
  if (natives_are_given(toolchain->natives) && !strstr(build->complaint, source))
    return pass_on_complaint(build, "link", "the native code");
  build->has_evidence = true;
  return hs_fail(build->error, HS_FAILED,
                 "internal error: the C compiler '%s' failed on the generated code; see %s",
                 toolchain->command.items[0], build->log);
}

const char *unit_path(const Build *build, int unit, const char *extension) {
  return arena_format(build->arena, "%s/program%.0d.%s", build->folder, unit, extension);
}

bool write_unit(Build *build, int unit, const char *code) {
  return files_write(unit_path(build, unit, "c"), (Bytes){code, strlen(code)}, false, build->error);
}

const char *find_runtime(Build *build) {
  const char *path = arena_format(build->arena, "%s/libhsrt.a", build->toolchain->home);
  if (access(path, R_OK) == 0)
    return path;
  hs_fail(build->error, HS_FAILED, "cannot read %s: %s", path, strerror(errno));
  return NULL;
}

Words command_for_units(const Build *build) {
  Words command = copy_words(build->arena, build->toolchain->command);
  APPEND(build->arena, command, arena_format(build->arena, "-I%s/include", build->toolchain->home));
  return command;
}

bool compile_units(Build *build, Words start, int first, int end) {
  Arena *arena = build->arena;
  Run *runs = NEW_ARRAY(arena, Run, end);
  int cores = hs_core_count(), started = first;
  bool is_well = true;
  for (int awaited = first; awaited < (is_well ? end : started); awaited++) {
    for (; is_well && started < end && started < awaited + cores; started++) {
      Words command = copy_words(arena, start);
      append_all(arena, &command,
                 (const char *[]){"-c", "-o", unit_path(build, started, "o"),
                                  unit_path(build, started, "c"), NULL});
      runs[started] = start_compiler(build, command, unit_path(build, started, "log"));
    }
    is_well &= await_compiler(build, runs[awaited]);
  }
  return is_well;
}
