#include "rt/app/signals.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

// Global because a signal handler has no context.
static hs_stop stop = {.descriptor = -1};
static atomic_llong first_milliseconds;
static _Atomic(char *const *) unfinished[HS_MAX_PROTECTED_LISTS];
static atomic_bool is_impatient;
static _Atomic(void (*)(void)) tidying;

static void end_at_once(int number) {
  for (int i = 0; i < HS_MAX_PROTECTED_LISTS; i++) {
    for (char *const *path = atomic_load(&unfinished[i]); path && *path; path++)
      unlink(*path);
  }
  void (*tidy)(void) = atomic_load(&tidying);
  if (tidy)
    tidy();
  sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  raise(number);
}

// timeout(1) and some supervisors send one request twice, so a quick repeat is not impatience.
static void on_request(int number) {
  enum { PATIENCE_MILLISECONDS = 1000 };
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  long long now = time.tv_sec * 1000LL + time.tv_nsec / 1000000 + 1, first = 0;
  if (is_impatient || (!atomic_compare_exchange_strong(&first_milliseconds, &first, now) &&
                       now - first >= PATIENCE_MILLISECONDS))
    end_at_once(number);
  hs_stop_request(&stop);
}

static void on_closed_pipe(int number) {
  (void)number;
  hs_stop_request(&stop);
}

static void handle(int number, void (*handler)(int)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

const hs_stop *hs_signals_catch(hs_error *error) {
  if (stop.descriptor < 0 && !hs_stop_create(&stop, error))
    return NULL;
  handle(SIGINT, on_request);
  handle(SIGTERM, on_request);
  handle(SIGPIPE, on_closed_pipe);
  handle(SIGXFSZ, SIG_IGN); // the write then fails, and is reported
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
    handle(SIGHUP, on_request);
  return &stop;
}

void hs_signals_lose_patience(void (*tidy)(void)) {
  atomic_store(&tidying, tidy);
  is_impatient = true;
}

static void replace_list(char *const *old, char *const *new) {
  for (int i = 0; i < HS_MAX_PROTECTED_LISTS; i++) {
    if (atomic_load(&unfinished[i]) == old) {
      atomic_store(&unfinished[i], new);
      return;
    }
  }
}

void hs_signals_protect(char *const *paths) {
  replace_list(NULL, paths);
}

void hs_signals_forget(char *const *paths) {
  replace_list(paths, NULL);
}

bool hs_signals_interrupted(void) {
  return hs_stop_is_requested(&stop) || ferror(stdout);
}
