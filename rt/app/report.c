#include "rt/app/report.h"

#include "rt/app/progress.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void report(const char *place, const char *kind, const char *colour, const char *message) {
  const char *no_colour = getenv("NO_COLOR");
  hs_progress_hide();
  if (isatty(STDERR_FILENO) && !(no_colour && *no_colour))
    fprintf(stderr, "\033[1m%s: \033[%sm%s:\033[0m %s\n", place, colour, kind, message);
  else
    fprintf(stderr, "%s: %s: %s\n", place, kind, message);
  hs_progress_allow();
}

int hs_report_error(const char *program, const hs_error *error) {
  fflush(stdout); // what the program printed came first
  report(error->place[0] ? error->place : program, "error", "31", error->message);
  return (int)(error->status == HS_OK ? HS_FAILED : error->status);
}

void hs_report_warning(const char *program, const char *message) {
  report(program, "warning", "35", message);
}

bool hs_flush_standard_output(hs_error *error) {
  const char *cause = fflush(stdout) == 0 ? "some text was lost" : strerror(errno);
  struct pollfd state = {.fd = STDOUT_FILENO};
  if (!ferror(stdout) || (poll(&state, 1, 0) == 1 && state.revents & (POLLERR | POLLHUP)))
    return true;
  return hs_fail(error, HS_FAILED, "cannot write standard output: %s", cause);
}
