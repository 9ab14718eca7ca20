#include "rt/app/app.h"

#include "rt/app/ends.h"
#include "rt/app/report.h"
#include "rt/app/signals.h"
#include "rt/version.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// Global because a job's `warn` has no context.
static const char *program_name;

typedef struct App {
  const hs_interface *interface;
  const hs_runner *runner;
  hs_command command;
  hs_tasks tasks;
  const hs_stop *interrupt;
  bool is_hopeless; // a failure would recur with every other file
} App;

static void warn(const char *message) {
  hs_report_warning(program_name, message);
}

// ---- Running ----

// The trace gets the same care as any output.
static ssize_t write_trace(void *output, const char *data, size_t bytes) {
  hs_output_write(output, data, bytes);
  return (ssize_t)bytes;
}

static bool run_traced(const App *app, hs_job *job, hs_job_result *result, hs_error *error) {
  hs_byte_output output;
  if (!hs_output_open(&output, app->command.trace_path, error))
    return false;
  FILE *stream = fopencookie(&output, "w", (cookie_io_functions_t){.write = write_trace});
  job->settings.trace = stream;
  bool has_run = stream ? app->runner->run(app->runner->self, job, result, error)
                        : hs_fail(error, HS_FAILED, "out of memory");
  if (stream)
    fclose(stream);
  bool is_written = hs_output_commit(&output, 0, error) != HS_BROKE;
  bool keep = is_written && (has_run || result->items_written > 0);
  return hs_output_close(&output, keep, error) && is_written && has_run;
}

static bool run_job(App *app, const hs_ends *ends, hs_error *error) {
  const hs_file_source *source = ends->input->source;
  const hs_file_sink *sink = ends->output->sink;
  bool is_taken = app->command.settings.bench || (sink && sink->encoder.output.is_standard);
  hs_job job = {.settings = app->command.settings,
                .options = app->command.values,
                .source = source ? &source->source : NULL,
                .sink = sink ? &sink->sink : NULL,
                .files = &ends->files,
                .print = is_taken ? stderr : stdout,
                .is_interrupted = hs_signals_interrupted,
                .warn = warn};
  hs_job_result result = {0};
  bool has_run = app->command.trace_path
                     ? run_traced(app, &job, &result, error)
                     : app->runner->run(app->runner->self, &job, &result, error);
  if (has_run && job.settings.bench)
    printf("bench: %" PRId64 " items in %.9f s\n", result.items_read, result.seconds);
  else if (has_run)
    hs_ends_warn(ends, warn);
  app->is_hopeless = !has_run && error->status == HS_MISUSED;
  return has_run;
}

static bool run_task(App *app, const hs_task *task, hs_error *error) {
  hs_ends ends;
  bool has_run = hs_ends_open(&ends, &app->command, &app->tasks, task, app->interrupt, error) &&
                 run_job(app, &ends, error);
  bool is_complete = has_run && !hs_stop_is_requested(app->interrupt);
  return hs_ends_close(&ends, is_complete, error) && has_run;
}

// One bad file does not keep the others from being done.
static int run_tasks(App *app) {
  int status = HS_OK;
  hs_error previous = {0};
  for (int i = 0; i < app->tasks.count; i++) {
    const hs_task *task = &app->tasks.items[i];
    hs_error error = {0};
    if (i > 0 && hs_stop_is_requested(app->interrupt)) {
      hs_fail(&error, HS_FAILED, "interrupted with %d of %d files left, from %s",
              app->tasks.count - i, app->tasks.count, task->input);
      return hs_report_error(program_name, &error);
    }
    if (run_task(app, task, &error))
      continue;
    if (app->command.folder && error.place[0]) {
      size_t length = strlen(error.message);
      snprintf(error.message + length, sizeof error.message - length, " (with %s)", task->input);
    }
    // A message that does not tell the files apart, as about a missing device, is given once.
    if (strcmp(error.message, previous.message) != 0)
      status = hs_report_error(program_name, &error);
    previous = error;
    if (app->is_hopeless)
      break;
    status = app->tasks.count > 1 ? HS_FAILED : status;
  }
  return status;
}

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
    hs_command_print_help(&app->command, program_name, stdout);
    return HS_OK;
  case HS_SHOW_VERSION:
    printf("%s, built by hsc %s\n", app->interface->name, HS_VERSION);
    return HS_OK;
  case HS_LIST_DEVICES:
    if (app->runner->list_devices(app->runner->self, stdout, error))
      return HS_OK;
    break;
  case HS_RUN:
    occupy_standard_descriptors();
    if (hs_tasks_create(&app->tasks, &app->command, error))
      app->interrupt = hs_signals_catch(error);
    if (app->interrupt)
      return run_tasks(app);
    break;
  }
  return hs_report_error(program_name, error);
}

int hs_app_main(const hs_interface *interface, const hs_runner *runner, int argc, char **argv) {
  program_name = argc > 0 && *argv[0] ? basename(argv[0]) : interface->name;
  App app = {.interface = interface, .runner = runner};
  hs_error error = {0};
  int status = hs_command_parse(&app.command, interface, argc, argv, &error)
                   ? perform(&app, &error)
                   : hs_report_error(program_name, &error);
  if (status == HS_OK && !hs_flush_standard_output(&error))
    status = hs_report_error(program_name, &error);
  hs_tasks_release(&app.tasks);
  hs_command_release(&app.command);
  return status;
}
