// Jobs run one at a time, on the calling thread. Around the one that is running, the stills before
// it are being encoded and those after it decoded.
#include "rt/app/runs.h"

#include "rt/app/ends.h"
#include "rt/app/progress.h"
#include "rt/app/report.h"
#include "rt/app/signals.h"
#include "rt/app/still.h"
#include "rt/io/formats.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_REACH = (HS_MAX_PROTECTED_LISTS - 1) / 2, MAX_HELD_BYTES = 1 << 30 };

// Global because a job's `warn` has no context.
static const char *program_name;

typedef struct Run {
  const hs_file_pair *task;
  hs_ends ends;
  hs_still still;
  bool is_still;
  bool is_well;     // nothing has failed
  bool is_complete; // its job ran to the end of the input
  hs_error error;
} Run;

typedef struct Queue {
  const hs_command_line *command;
  const hs_tasks *tasks;
  const hs_runner *runner;
  const hs_stop *interrupt;
  hs_error *misuse;
  int reach;          // how many stills may be decoded, and how many encoded, at once
  Run *ring;          // of 2 * reach + 1
  int opened, closed; // tasks so far
  size_t held_bytes;
  bool is_hopeless; // a failure would recur with every other file
  int status;
  hs_error reported; // the last failure
} Queue;

static void warn(const char *message) {
  hs_report_warning(program_name, message);
}

static Run *run_at(const Queue *queue, int index) {
  return &queue->ring[index % (2 * queue->reach + 1)];
}

// ---- Opening ----

static int reach_of(const hs_command_line *command, const hs_tasks *tasks) {
  const hs_interface *interface = command->interface;
  if (tasks->count == 1 || interface->file_count || interface->input.kind == HS_ITEM_PLAIN ||
      interface->output.kind == HS_ITEM_PLAIN || command->settings.threads == 1)
    return 0;
  cpu_set_t cores;
  int count = command->settings.threads;
  if (!count)
    count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return count < MAX_REACH ? count : MAX_REACH;
}

static bool is_for_stills(const hs_format *format) {
  return format && format->signatures && !format->has_one_size && !format->is_external &&
         format->holds & HS_HOLDS_IMAGES;
}

// Only a file that can be opened with no waiting and no other program is opened before its turn.
static bool is_still(const Queue *queue, int index) {
  const hs_file_pair *task = &queue->tasks->items[index];
  struct stat status;
  return queue->reach && is_for_stills(hs_format_of_path(task->input)) &&
         stat(task->input, &status) == 0 && S_ISREG(status.st_mode) &&
         (stat(task->output, &status) != 0 || S_ISREG(status.st_mode));
}

static void open_next(Queue *queue) {
  int index = queue->opened++;
  Run *run = run_at(queue, index);
  *run = (Run){.task = &queue->tasks->items[index]};
  run->is_well = hs_ends_open(&run->ends, queue->command, queue->tasks, run->task, queue->interrupt,
                              &run->error);
  run->is_still = run->is_well && is_still(queue, index);
  if (!run->is_still)
    return;
  hs_still_decode(&run->still, queue->command->interface, &run->ends.input->source->source,
                  &run->ends.output->sink->sink);
  queue->held_bytes += run->still.input_bytes;
}

// ---- Running ----

// The trace gets the same care as any output.
static ssize_t write_trace(void *output, const char *data, size_t bytes) {
  hs_output_write(output, data, bytes);
  return (ssize_t)bytes;
}

bool hs_run_traced(const hs_runner *runner, const char *trace_path, hs_job *job,
                   hs_job_result *result, hs_error *error) {
  if (!trace_path)
    return runner->run(runner->self, job, result, error);
  hs_byte_output output;
  if (!hs_output_open(&output, trace_path, error))
    return false;
  FILE *stream = fopencookie(&output, "w", (cookie_io_functions_t){.write = write_trace});
  job->settings.trace = stream;
  bool has_run = stream ? runner->run(runner->self, job, result, error)
                        : hs_fail(error, HS_FAILED, "out of memory");
  if (stream)
    fclose(stream);
  bool is_written = hs_output_commit(&output, 0, error) != HS_BROKE;
  bool keep = is_written && (has_run || result->items_written > 0);
  return hs_output_close(&output, keep, error) && is_written && has_run;
}

static bool run_job(Queue *queue, Run *run) {
  const hs_ends *ends = &run->ends;
  const hs_file_sink *sink = ends->output->sink;
  const char *trace_path = queue->command->trace_path;
  bool is_taken = queue->command->settings.bench || (sink && sink->encoder.output.is_standard) ||
                  (trace_path && hs_is_standard_output(trace_path));
  hs_job job = {.settings = queue->command->settings,
                .options = queue->command->values,
                .source = run->is_still ? &run->still.source : hs_end_source(ends->input),
                .sink = run->is_still ? &run->still.sink
                        : sink        ? &sink->sink
                                      : NULL,
                .files = &ends->files,
                .print = hs_progress_guard(is_taken ? stderr : stdout),
                .is_interrupted = hs_signals_interrupted,
                .warn = warn};
  job.settings.stats = hs_progress_guard(job.settings.stats);
  hs_job_result result = {0};
  bool has_run = hs_run_traced(queue->runner, trace_path, &job, &result, &run->error);
  hs_progress_end_job();
  if (has_run && job.settings.bench)
    printf("bench: %" PRId64 " items in %.9f s\n", result.items_read, result.seconds);
  queue->is_hopeless = !has_run && run->error.status == HS_MISUSED;
  return has_run;
}

// ---- Closing ----

static void report_failure(Queue *queue, Run *run) {
  hs_error *error = &run->error;
  if (queue->misuse && queue->is_hopeless && error->status == HS_MISUSED) {
    *queue->misuse = *error;
    return;
  }
  if (queue->command->folder && error->place[0]) {
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, " (with %s)",
             run->task->input);
  }
  // A message that does not tell the files apart, as about a missing device, is given once.
  if (strcmp(error->message, queue->reported.message) != 0)
    queue->status = hs_report_error(program_name, error);
  queue->reported = *error;
  if (queue->tasks->count > 1 && !queue->is_hopeless)
    queue->status = HS_FAILED;
}

// A run that has not had its turn leaves no file and no message.
static void close_next(Queue *queue, bool has_had_turn) {
  Run *run = run_at(queue, queue->closed++);
  if (run->is_still) {
    run->is_well &= hs_still_wait(&run->still, &run->error);
    hs_still_release(&run->still);
    queue->held_bytes -= run->still.input_bytes;
  }
  if (has_had_turn && run->is_well && !queue->command->settings.bench)
    hs_ends_warn(&run->ends, warn);
  run->is_well &= hs_ends_close(&run->ends, run->is_well && run->is_complete, &run->error);
  if (!has_had_turn)
    return;
  hs_progress_count_file();
  if (!run->is_well)
    report_failure(queue, run);
}

static void close_before(Queue *queue, int end) {
  while (queue->closed < end)
    close_next(queue, true);
}

// ---- The whole ----

// Returns false if a signal came first.
static bool take_turn(Queue *queue, int index) {
  bool is_overlapped = is_still(queue, index);
  close_before(queue,
               is_overlapped && queue->held_bytes < MAX_HELD_BYTES ? index - queue->reach : index);
  if (index > 0 && hs_stop_is_requested(queue->interrupt))
    return false;
  if (queue->opened == index)
    open_next(queue);
  while (is_overlapped && queue->opened < queue->tasks->count &&
         queue->opened <= index + queue->reach && queue->held_bytes < MAX_HELD_BYTES &&
         is_still(queue, queue->opened))
    open_next(queue);

  Run *run = run_at(queue, index);
  if (run->is_still) {
    hs_still_wait(&run->still, &run->error);
    if (index > 0 && hs_stop_is_requested(queue->interrupt))
      return false;
  }
  run->is_well = run->is_well && run_job(queue, run);
  run->is_complete = !hs_stop_is_requested(queue->interrupt);
  if (run->is_still)
    hs_still_encode(&run->still);
  return true;
}

// One bad file does not keep the others from being done.
int hs_run_tasks(const char *program, const hs_command_line *command, const hs_tasks *tasks,
                 const hs_runner *runner, const hs_stop *interrupt, hs_error *misuse) {
  program_name = program;
  Queue queue = {command, tasks, runner, interrupt, misuse, .reach = reach_of(command, tasks)};
  hs_error error = {0};
  queue.ring = calloc(2 * queue.reach + 1, sizeof *queue.ring);
  if (!queue.ring) {
    hs_fail(&error, HS_FAILED, "out of memory");
    return hs_report_error(program, &error);
  }
  if (!command->settings.bench)
    hs_progress_start(tasks->count);
  int done = 0;
  while (done < tasks->count && !queue.is_hopeless && take_turn(&queue, done))
    done++;
  close_before(&queue, done);
  while (queue.closed < queue.opened)
    close_next(&queue, false);
  hs_progress_stop();
  free(queue.ring);
  if (done == tasks->count || queue.is_hopeless)
    return queue.status;
  hs_fail(&error, HS_FAILED, "interrupted with %d of %d files left, from %s", tasks->count - done,
          tasks->count, tasks->items[done].input);
  return hs_report_error(program, &error);
}
