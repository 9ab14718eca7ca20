#include "rt/app/app.h"

#include "rt/app/report.h"
#include "rt/app/signals.h"
#include "rt/app/tasks.h"
#include "rt/io/file_sink.h"
#include "rt/io/file_source.h"
#include "rt/io/formats.h"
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

// ---- Files ----

static hs_file_source *open_source(const App *app, const hs_task *task, hs_error *error) {
  hs_source_request request = {.path = task->input,
                               .format = app->command.input_format,
                               .item = &app->interface->input,
                               .size = app->command.size,
                               .interrupt = app->interrupt};
  return hs_file_source_open(&request, error);
}

static hs_file_sink *open_sink(const App *app, const hs_task *task, const hs_file_source *source,
                               hs_error *error) {
  const hs_interface *interface = app->interface;
  const hs_command *command = &app->command;
  hs_sink_request request = {
      .path = task->output, .format = task->output_format, .item = &interface->output};
  if (!request.format)
    request.format = hs_format_for_pipe(source ? source->format : NULL, request.item,
                                        interface->steady_output > interface->steady_input);
  if (source)
    request.metadata = source->decoder.metadata;
  hs_ratio rate = command->input_rate.numerator ? command->input_rate : request.metadata.rate;
  request.metadata.rate =
      command->output_rate.numerator
          ? command->output_rate
          : hs_ratio_scale(rate, interface->steady_output, interface->steady_input);
  return hs_file_sink_open(&request, error);
}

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

// ---- Running ----

static void report_result(const App *app, const hs_file_source *source, const hs_file_sink *sink,
                          const hs_job_result *result) {
  const hs_settings *settings = &app->command.settings;
  if (settings->bench) {
    printf("bench: %" PRId64 " items in %.9f s\n", result->items_read, result->seconds);
    return;
  }
  if (!source || settings->iterations == 0 || hs_stop_is_requested(app->interrupt))
    return;
  int64_t count = source->decoder.count;
  char message[1024];
  if (count == 0)
    snprintf(message, sizeof message, "%s has no items%s", source->decoder.input.name,
             sink && sink->encoder.count == 0 ? ", so there is no output" : "");
  else if (sink && sink->encoder.count == 0 && !sink->encoder.output.failure)
    snprintf(message, sizeof message, "%s has %" PRId64 " item%s, too few to give any output",
             source->decoder.input.name, count, count == 1 ? "" : "s");
  else
    return;
  warn(message);
}

static bool run_job(App *app, hs_file_source *source, hs_file_sink *sink, hs_error *error) {
  bool is_taken = app->command.settings.bench || (sink && sink->encoder.output.is_standard);
  hs_job job = {.settings = app->command.settings,
                .options = app->command.values,
                .source = source ? &source->source : NULL,
                .sink = sink ? &sink->sink : NULL,
                .print = is_taken ? stderr : stdout,
                .is_interrupted = hs_signals_interrupted,
                .warn = warn};
  hs_job_result result = {0};
  bool has_run = app->command.trace_path
                     ? run_traced(app, &job, &result, error)
                     : app->runner->run(app->runner->self, &job, &result, error);
  if (has_run)
    report_result(app, source, sink, &result);
  app->is_hopeless = !has_run && error->status == HS_MISUSED;
  return has_run;
}

static bool run_from(App *app, const hs_task *task, hs_file_source *source, hs_error *error) {
  if (!app->tasks.writes)
    return run_job(app, source, NULL, error);
  hs_file_sink *sink = open_sink(app, task, source, error);
  if (!sink)
    return false;
  hs_signals_protect(sink->encoder.output.temporary);
  bool has_run = run_job(app, source, sink, error);
  bool is_complete = has_run && !hs_stop_is_requested(app->interrupt);
  bool is_closed = hs_file_sink_close(sink, is_complete, error);
  hs_signals_protect("");
  return has_run && is_closed;
}

static bool run_task(App *app, const hs_task *task, hs_error *error) {
  if (!app->tasks.reads)
    return run_from(app, task, NULL, error);
  hs_file_source *source = open_source(app, task, error);
  if (!source)
    return false;
  bool has_run = run_from(app, task, source, error);
  hs_file_source_close(source);
  return has_run;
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
