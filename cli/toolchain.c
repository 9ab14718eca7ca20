#include "cli/toolchain.h"

#include "codegen/codegen.h"
#include "rt/device/cores.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Generated code is already vectorised, and relies on wrapping and on unfused floats.
static const char *const FLAGS[] = {"-std=gnu11",
                                    "-O2",
                                    "-ffp-contract=off",
                                    "-fno-math-errno",
                                    "-fno-strict-aliasing",
                                    "-fwrapv",
                                    "-fno-tree-vectorize",
                                    "-w",
                                    "-pipe",
                                    "-Wl,--strip-debug",
                                    NULL};
static const char *const NATIVE_FLAGS[] = {"-O2", "-ffp-contract=off", "-fPIC", "-c", NULL};
static const char *const LIBRARIES[] = {"-lpng", "-lm", "-ldl", "-pthread", NULL};

static void append_all(Arena *arena, Words *words, const char *const *more) {
  for (; *more; more++)
    APPEND(arena, *words, *more);
}

static Words split_words(Arena *arena, const char *text) {
  Words words = {0};
  for (text += strspn(text, " \t\n"); *text; text += strspn(text, " \t\n")) {
    char *word = arena_allocate(arena, strlen(text) + 1), *end = word, quote = 0;
    for (; *text && (quote || !strchr(" \t\n", *text)); text++) {
      if (*text == quote)
        quote = 0;
      else if (!quote && (*text == '"' || *text == '\''))
        quote = *text;
      else
        *end++ = *text;
    }
    APPEND(arena, words, word);
  }
  return words;
}

static Words copy_words(Arena *arena, Words words) {
  Words copy = {0};
  FOR_EACH(word, words)
    APPEND(arena, copy, word);
  return copy;
}

Toolchain toolchain_create(Arena *arena, const char *home, const Target *target,
                           const Natives *natives) {
  Toolchain toolchain = {.home = home, .target = *target, .natives = natives};
  const char *compiler = getenv("CC");
  if (compiler && strchr(compiler, '/') && access(compiler, X_OK) == 0)
    APPEND(arena, toolchain.compiler, compiler); // a path, perhaps with spaces
  else if (compiler)
    toolchain.compiler = split_words(arena, compiler);
  if (toolchain.compiler.count == 0)
    APPEND(arena, toolchain.compiler, "cc");
  if (target->flag)
    APPEND(arena, toolchain.compiler, target->flag);
  toolchain.command = copy_words(arena, toolchain.compiler);
  append_all(arena, &toolchain.command, FLAGS);
  return toolchain;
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

typedef struct Build {
  Arena *arena;
  const Toolchain *toolchain;
  hs_error *error;
  const char *folder, *log;
  sigset_t endings, usual_mask;
  const char *complaint; // the output of a command that ran and failed, else NULL
  bool has_evidence;     // the folder holds the log of a failure, and stays
} Build;

// Signals that end hsc wait until the folder is gone. Ctrl-C still ends the compiler at once.
static bool begin_build(Build *build) {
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

static void end_build(const Build *build) {
  if (build->folder && !build->has_evidence)
    files_remove_folder(build->folder);
  pthread_sigmask(SIG_SETMASK, &build->usual_mask, NULL);
}

typedef struct Run {
  const char *log;
  pid_t child;
  int cause; // an errno value, if it did not start
} Run;

static Run start_compiler(const Build *build, Words command, const char *log) {
  Run run = {.log = log};
  APPEND(build->arena, command, NULL);
  run.cause = start_logged(&command, log, &build->usual_mask, &run.child);
  return run;
}

// A failure leaves either an error or a complaint, whose log becomes the build's.
static bool await_compiler(Build *build, Run run) {
  int status = 0, cause = run.cause;
  while (!cause && waitpid(run.child, &status, 0) < 0)
    cause = errno == EINTR ? 0 : errno;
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

static bool run_compiler(Build *build, Words command) {
  return await_compiler(build, start_compiler(build, command, build->log));
}

// ---- The user's own C code, about which the C compiler may speak ----

static bool pass_on_complaint(const Build *build, const char *action, const char *name) {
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

// Adds the native code to a command that links.
static bool append_natives(Build *build, Words *command) {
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
  natives_append_libraries(arena, natives, command);
  return true;
}

static bool load_natives(Build *build) {
  Arena *arena = build->arena;
  const char *library = arena_format(arena, "%s/natives.so", build->folder);
  Words command = copy_words(arena, build->toolchain->compiler);
  // Nothing refers to the functions yet, so the linker must be told to keep them.
  append_all(
      arena, &command,
      (const char *[]){"-shared", "-o", library, "-Wl,--no-as-needed,--whole-archive", NULL});
  if (!append_natives(build, &command))
    return false;
  append_all(arena, &command, (const char *[]){"-Wl,--no-whole-archive", "-lm", NULL});
  if (!run_compiler(build, command))
    return !(build->complaint && natives_explain_failure(arena, build->complaint, build->error)) &&
           pass_on_complaint(build, "link", "the native code");
  return dlopen(library, RTLD_NOW | RTLD_GLOBAL) ||
         hs_fail(build->error, HS_FAILED, "cannot load the native code: %s", dlerror());
}

bool toolchain_load_natives(Arena *arena, const Toolchain *toolchain, hs_error *error) {
  Build build = {.arena = arena, .toolchain = toolchain, .error = error};
  bool is_loaded = begin_build(&build) && load_natives(&build);
  end_build(&build);
  return is_loaded;
}

static bool link_with(Build *build, const char *function) {
  Arena *arena = build->arena;
  const char *source = arena_format(arena, "%s/caller.c", build->folder);
  const char *code = arena_format(
      arena, "void called(void) __asm__(\"%s\");\nint main(void) { called(); }\n", function);
  Words command = copy_words(arena, build->toolchain->compiler);
  append_all(arena, &command,
             (const char *[]){"-o", arena_format(arena, "%s/caller", build->folder), source, NULL});
  if (!files_write(source, (Bytes){code, strlen(code)}, false, build->error) ||
      !append_natives(build, &command))
    return false;
  append_all(arena, &command, LIBRARIES);
  return run_compiler(build, command);
}

bool toolchain_defines(Arena *arena, const Toolchain *toolchain, const char *function) {
  if (!natives_are_given(toolchain->natives))
    return false;
  Build build = {.arena = arena, .toolchain = toolchain, .error = &(hs_error){0}};
  bool is_defined = begin_build(&build) && link_with(&build, function);
  end_build(&build);
  return is_defined;
}

// ---- A program ----

static bool report_failure(Build *build, const char *source) {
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

static const char *unit_path(const Build *build, int unit, const char *extension) {
  return arena_format(build->arena, "%s/program%.0d.%s", build->folder, unit, extension);
}

// Compiles as many at once as there are cores, and waits for all that it started.
static bool compile_units(Build *build, int count, const char *include) {
  Arena *arena = build->arena;
  Run *runs = NEW_ARRAY(arena, Run, count);
  int cores = hs_core_count(), started = 0;
  bool is_well = true;
  for (int awaited = 0; awaited < (is_well ? count : started); awaited++) {
    for (; is_well && started < count && started < awaited + cores; started++) {
      Words command = copy_words(arena, build->toolchain->command);
      append_all(arena, &command,
                 (const char *[]){include, "-c", "-o", unit_path(build, started, "o"),
                                  unit_path(build, started, "c"), NULL});
      runs[started] = start_compiler(build, command, unit_path(build, started, "log"));
    }
    is_well &= await_compiler(build, runs[awaited]);
  }
  return is_well;
}

static bool compile(Build *build, Words units, Bytes *executable) {
  Arena *arena = build->arena;
  const Toolchain *toolchain = build->toolchain;
  const char *source = unit_path(build, 0, "c");
  const char *program = arena_format(arena, "%s/program", build->folder);
  const char *include = arena_format(arena, "-I%s/include", toolchain->home);
  const char *runtime = arena_format(arena, "%s/libhsrt.a", toolchain->home);
  if (access(runtime, R_OK) != 0)
    return hs_fail(build->error, HS_FAILED, "cannot read %s: %s", runtime, strerror(errno));
  Words command = copy_words(arena, toolchain->command);
  append_all(arena, &command, (const char *[]){include, "-o", program, NULL});
  if (toolchain->attachment.data) {
    APPEND(arena, command, arena_format(arena, "-I%s", build->folder));
    if (!files_write(arena_format(arena, "%s/%s", build->folder, CODEGEN_ATTACHMENT),
                     toolchain->attachment, false, build->error))
      return false;
  }
  FOR_EACH(code, units) {
    if (!files_write(unit_path(build, code_at, "c"), (Bytes){code, strlen(code)}, false,
                     build->error))
      return false;
    APPEND(arena, command, unit_path(build, code_at, units.count > 1 ? "o" : "c"));
  }
  if (units.count > 1 && !compile_units(build, units.count, include))
    return report_failure(build, "");
  if (!append_natives(build, &command))
    return false;
  FOR_EACH(word, toolchain->link_words)
    APPEND(arena, command, word);
  APPEND(arena, command, runtime);
  append_all(arena, &command, LIBRARIES);
  if (!run_compiler(build, command))
    return report_failure(build, source);
  return files_read(arena, program, executable, build->error);
}

bool toolchain_build(Arena *arena, const Toolchain *toolchain, Words units, Bytes *executable,
                     hs_error *error) {
  Build build = {.arena = arena, .toolchain = toolchain, .error = error};
  bool is_built = begin_build(&build) && compile(&build, units, executable);
  end_build(&build);
  return is_built;
}
