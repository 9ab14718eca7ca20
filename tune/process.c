#include "tune/process.h"

#include "tune/timing.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_bool is_interrupted;

static void on_interrupt(int number) {
  (void)number;
  is_interrupted = true;
}

void process_catch_interrupts(bool catches) {
  static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = catches ? on_interrupt : SIG_DFL,
                             .sa_flags = SA_RESETHAND | SA_RESTART};
  for (size_t i = 0; i < sizeof NUMBERS / sizeof *NUMBERS; i++) {
    struct sigaction before;
    if (sigaction(NUMBERS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) // as by nohup
      sigaction(NUMBERS[i], &action, NULL);
  }
}

bool process_is_interrupted(void) {
  return is_interrupted;
}

bool process_start(Process *process, const char *const *words, int channel, hs_error *error) {
  *process = (Process){.log = memfd_create("log", MFD_CLOEXEC)};
  if (process->log < 0)
    return hs_fail(error, HS_FAILED, "cannot start %s: %s", words[0], strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (channel >= 0)
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
  else
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, channel >= 0 ? channel : process->log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, process->log, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int failure =
      posix_spawn(&process->id, words[0], &actions, &attributes, (char *const *)words, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (!failure)
    return true;
  process->id = 0;
  close(process->log);
  return hs_fail(error, HS_FAILED, "cannot start %s: %s", words[0], strerror(failure));
}

bool process_has_ended(const Process *process) {
  siginfo_t news = {0};
  return waitid(P_PID, process->id, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

static bool ends_by(const Process *process, double deadline) {
  while (!process_has_ended(process)) {
    if (timing_now() >= deadline)
      return false;
    usleep(2000);
  }
  return true;
}

static bool explain_end(const Process *process, int status, hs_error *error) {
  if (WIFSIGNALED(status))
    return hs_fail(error, HS_FAILED, "it was ended by a signal: %s", strsignal(WTERMSIG(status)));
  char text[512] = {0};
  if (pread(process->log, text, sizeof text - 1, 0) > 0)
    return hs_fail(error, HS_FAILED, "%.*s", (int)strcspn(text, "\n"), text);
  return hs_fail(error, HS_FAILED, "it ended with status %d", WEXITSTATUS(status));
}

bool process_finish(Process *process, double deadline, hs_error *error) {
  static const double time_to_tidy = 0.3;
  if (!process->id)
    return true;
  if (!ends_by(process, deadline)) {
    kill(-process->id, SIGTERM);
    if (!ends_by(process, timing_now() + time_to_tidy))
      kill(-process->id, SIGKILL);
  }
  int status = 0;
  while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
    continue;
  bool has_succeeded = status == 0 || explain_end(process, status, error);
  close(process->log);
  process->id = 0;
  return has_succeeded;
}
