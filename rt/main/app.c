#include "rt/main/app.h"

#include "rt/app/probe.h"
#include "rt/app/report.h"
#include "rt/app/runs.h"
#include "rt/app/signals.h"
#include "rt/app/tuning.h"
#include "rt/explain/explain.h"
#include "rt/explain/measure.h"
#include "rt/version.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct App {
  const char *name;
  const hs_interface *interface;
  const hs_runner *runner;
  hs_command_line command;
  hs_tasks tasks;
  const hs_stop *interrupt;
} App;

// Global because it is set before main.
static hs_app_entry *diversion;

// Otherwise the next file opened would stand in for a closed standard stream. Each is opened the
// wrong way round, so that using it still fails.
static void occupy_standard_descriptors(void) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
    if (fcntl(descriptor, F_GETFD) < 0 && errno == EBADF)
      open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

static int perform(App *app, hs_error *error) {
  switch (app->command.action) {
  case HS_SHOW_HELP:
    hs_command_print_help(&app->command, app->name, stdout);
    return HS_OK;
  case HS_SHOW_VERSION:
    printf("%s, built by hsc %s\n", app->interface->name, HS_VERSION);
    return HS_OK;
  case HS_LIST_DEVICES:
    if (app->runner->list_devices(app->runner->self, stdout, error))
      return HS_OK;
    break;
  case HS_LIST_VARIANTS:
    hs_command_list_variants(&app->command, stdout);
    return HS_OK;
  case HS_PROBE:
    hs_probe_serve(&app->command, app->runner);
    return HS_OK;
  case HS_TUNE:
    if (hs_tune(&app->command, app->runner, error))
      return HS_OK;
    break;
  case HS_EXPLAIN:
    if (hs_explain(&app->command, app->runner, error))
      return HS_OK;
    break;
  case HS_TIME:
    if (hs_measure_serve(&app->command, app->runner, error))
      return HS_OK;
    break;
  case HS_RUN_FILES:
    occupy_standard_descriptors();
    if (hs_tasks_create(&app->tasks, &app->command, error))
      app->interrupt = hs_signals_catch(error);
    if (app->interrupt)
      return hs_run_tasks(app->name, &app->command, &app->tasks, app->runner, app->interrupt, NULL);
    break;
  }
  return hs_report_error(app->name, error);
}

void hs_app_divert(hs_app_entry *entry) {
  diversion = entry;
}

const char *hs_app_name(const hs_interface *interface, int argc, char **argv) {
  return argc > 0 && *argv[0] ? basename(argv[0]) : interface->name;
}

int hs_app_main(const hs_interface *interface, const hs_runner *runner, int argc, char **argv) {
  // If our parent ignores it, there is no status of ffmpeg to wait for, nor of a driver's linker.
  signal(SIGCHLD, SIG_DFL);
  hs_app_entry *entry = diversion;
  diversion = NULL;
  if (entry)
    return entry(interface, runner, argc, argv);
  const char *name = hs_app_name(interface, argc, argv);
  App app = {.name = name, .interface = interface, .runner = runner};
  hs_error error = {0};
  int status = hs_command_parse(&app.command, interface, argc, argv, &error)
                   ? perform(&app, &error)
                   : hs_report_error(name, &error);
  if (status == HS_OK && !hs_flush_standard_output(&error))
    status = hs_report_error(name, &error);
  hs_tasks_release(&app.tasks);
  hs_command_release(&app.command);
  return status;
}
