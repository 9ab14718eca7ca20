#include "cli/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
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

Toolchain toolchain_create(Arena *arena, const char *home, const Target *target) {
  Toolchain toolchain = {.home = home, .target = *target};
  const char *compiler = getenv("CC");
  if (compiler && strchr(compiler, '/') && access(compiler, X_OK) == 0)
    APPEND(arena, toolchain.command, compiler); // a path, perhaps with spaces
  else if (compiler)
    toolchain.command = split_words(arena, compiler);
  if (toolchain.command.count == 0)
    APPEND(arena, toolchain.command, "cc");
  append_all(arena, &toolchain.command, FLAGS);
  if (target->flag)
    APPEND(arena, toolchain.command, target->flag);
  return toolchain;
}

// Runs a command with its output in `log`. Returns an errno value, or 0 and its wait status.
static int run_logged(const Words *command, const char *log, const sigset_t *mask, int *status) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  signal(SIGCHLD, SIG_DFL); // if our parent ignores it, there is no status to wait for
  pid_t child = 0;
  int cause = posix_spawnp(&child, command->items[0], &actions, &attributes,
                           (char *const *)command->items, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  while (!cause && waitpid(child, status, 0) < 0)
    cause = errno == EINTR ? 0 : errno;
  return cause;
}

static bool is_interrupted(const sigset_t *endings) {
  sigset_t pending;
  sigpending(&pending);
  sigandset(&pending, &pending, endings);
  return !sigisemptyset(&pending);
}

typedef struct Build {
  const Toolchain *toolchain;
  const char *folder;
  sigset_t endings, usual_mask;
  bool has_evidence; // the folder holds the log of a failure, and stays
} Build;

static bool compile(Arena *arena, Build *build, const char *code, Bytes *executable,
                    hs_error *error) {
  const Toolchain *toolchain = build->toolchain;
  const char *source = arena_format(arena, "%s/program.c", build->folder);
  const char *program = arena_format(arena, "%s/program", build->folder);
  const char *log = arena_format(arena, "%s/compiler.log", build->folder);
  const char *include = arena_format(arena, "-I%s/include", toolchain->home);
  const char *runtime = arena_format(arena, "%s/libhsrt.a", toolchain->home);
  if (access(runtime, R_OK) != 0)
    return hs_fail(error, HS_FAILED, "cannot read %s: %s", runtime, strerror(errno));
  if (!files_write(source, (Bytes){code, strlen(code)}, false, error))
    return false;
  Words command = {0};
  FOR_EACH(word, toolchain->command)
    APPEND(arena, command, word);
  append_all(arena, &command, (const char *[]){include, "-o", program, source, runtime, NULL});
  append_all(arena, &command, LIBRARIES);
  APPEND(arena, command, NULL);

  int status = 0, cause = run_logged(&command, log, &build->usual_mask, &status);
  if (cause)
    return hs_fail(error, HS_FAILED,
                   "cannot run the C compiler '%s': %s; install gcc or clang, or set CC",
                   command.items[0], strerror(cause));
  if (is_interrupted(&build->endings))
    return hs_fail(error, HS_FAILED, "interrupted");
  build->has_evidence = status != 0;
  if (status != 0)
    return hs_fail(error, HS_FAILED,
                   "internal error: the C compiler '%s' failed on the generated code; see %s",
                   command.items[0], log);
  return files_read(arena, program, executable, error);
}

bool toolchain_build(Arena *arena, const Toolchain *toolchain, const char *code, Bytes *executable,
                     hs_error *error) {
  // Signals that end hsc wait until the folder is gone. Ctrl-C still ends the compiler at once.
  Build build = {.toolchain = toolchain};
  sigemptyset(&build.endings);
  const int endings[] = {SIGINT, SIGTERM, SIGHUP};
  for (int i = 0; i < 3; i++) {
    struct sigaction action;
    if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&build.endings, endings[i]);
  }
  pthread_sigmask(SIG_BLOCK, &build.endings, &build.usual_mask);
  build.folder = files_make_private_folder(arena, error);
  bool is_built = build.folder && compile(arena, &build, code, executable, error);
  if (build.folder && !build.has_evidence)
    files_remove_folder(build.folder);
  pthread_sigmask(SIG_SETMASK, &build.usual_mask, NULL);
  return is_built;
}
