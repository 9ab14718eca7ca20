#include "rt/engine/engine.h"

#include "rt/engine/launch.h"
#include "rt/engine/roster.h"
#include "rt/engine/stream.h"
#include "rt/engine/survey.h"
#include "rt/engine/tuner.h"
#include "rt/outline.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// ---- --stats and --trace ----

static void begin_measuring(hs_context *context) {
  for (int i = 0; i < context->platform.count; i++)
    for (int kind = 0; kind < HS_QUEUE_KINDS && context->devices[i]; kind++)
      context->devices[i]->queues[kind].busy = context->devices[i]->queues[kind].bytes = 0;
  hs_plan_reset_report(context->plan);
  hs_plan_note_job(context->plan);
  if (!hs_trace_open(&context->monitor, context->job->settings.trace))
    hs_context_out_of_memory(context);
}

static double milliseconds(const hs_context *context, int location, hs_queue_kind kind) {
  return (double)context->devices[location]->queues[kind].busy / HS_MILLISECOND +
         1e3 * hs_plan_untimed_seconds(context->plan, location, kind);
}

static void write_stats(const hs_context *context, const hs_job_result *result, FILE *stream) {
  fprintf(stream, "%" PRId64 " items in, %" PRId64 " out, in %.3f ms\n", result->items_read,
          result->items_written, 1e3 * result->seconds);
  fprintf(stream, "%-6s %7s %13s %13s %13s %13s %13s\n", "device", "share", "compute", "upload",
          "download", "bytes up", "bytes down");
  for (int i = 0; i < context->platform.count; i++) {
    const hs_device *device = context->devices[i];
    if (!device)
      continue;
    const hs_queue *queues = device->queues;
    fprintf(stream, "%-6s %6.1f%% %10.3f ms %10.3f ms %10.3f ms %13" PRId64 " %13" PRId64 "\n",
            device->name, 100 * hs_plan_share_of_work(context->plan, i),
            milliseconds(context, i, HS_COMPUTE), milliseconds(context, i, HS_UP),
            milliseconds(context, i, HS_DOWN), queues[HS_UP].bytes, queues[HS_DOWN].bytes);
  }
  hs_plan_report(context->plan, stream);
}

// ---- Jobs ----

// With no input, N passes are N times the steady states that -i gives, or N steady states.
static void run_benchmark(hs_context *context, hs_inputs *inputs, hs_job_result *result) {
  const hs_settings *settings = &context->job->settings;
  int64_t iterations = settings->iterations;
  hs_stream_run(context, inputs, iterations, true, result);
  if (!hs_context_is_sound(context))
    return;
  for (int i = 0; i < inputs->count; i++)
    hs_intake_replay(&inputs->intakes[i], settings->bench);
  if (inputs->count == 0)
    iterations = hs_times(settings->bench, hs_larger(iterations, 1));
  begin_measuring(context);
  hs_stream_run(context, inputs, iterations, false, result);
}

static void count_pass(hs_context *context, hs_inputs *inputs, hs_job_result *result) {
  hs_counts *counts = context->job->settings.counts;
  begin_measuring(context);
  hs_stream_run(context, inputs, -1, false, result);
  *counts = hs_plan_counts(context->plan);
#define HS_DIVIDE(name) counts->name /= (double)hs_larger(result->items_read, 1);
  HS_COUNTS(HS_DIVIDE)
#undef HS_DIVIDE
}

static void run_stream(hs_context *context, hs_job_result *result) {
  const hs_job *job = context->job;
  hs_inputs inputs = {.context = context};
  context->has_opened_files = false;
  if (job->settings.survey) {
    hs_stream_run(context, &inputs, -1, false, result);
  } else if (job->settings.tuning.report) {
    hs_tuner_run(context, &inputs);
  } else if (job->settings.counts) {
    count_pass(context, &inputs, result);
  } else if (job->settings.bench > 0 && job->settings.probe_seconds == 0) {
    run_benchmark(context, &inputs, result);
  } else {
    begin_measuring(context);
    hs_stream_run(context, &inputs, job->settings.iterations, false, result);
  }
  hs_inputs_close(&inputs);
  hs_trace_close(&context->monitor);
}

static bool run(void *self, const hs_job *job, hs_job_result *result, hs_error *error) {
  hs_context *context = self;
  const hs_interface *interface = context->program->interface;
  *result = (hs_job_result){0};
  const hs_survey *survey = job->settings.survey;
  if (hs_is_sketch(context->program) && !(survey && survey->is_dry))
    return hs_fail(error, HS_FAILED, "%s was built only to be explained", interface->name);
  if (!job->hatch &&
      (interface->input.kind == HS_ITEM_STRUCT || interface->output.kind == HS_ITEM_STRUCT))
    return hs_fail(error, HS_FAILED, "no file format holds the items of %s", interface->name);
  context->job = job;
  hs_monitor_reset(&context->monitor);
  if (!hs_roster_begin(context, error))
    return false;
  run_stream(context, result);
  if (job->settings.stats)
    write_stats(context, result, job->settings.stats);
  if (hs_context_is_sound(context))
    return true;
  if (error->status == HS_OK)
    *error = context->monitor.error;
  return false;
}

static bool list_devices(void *self, FILE *stream, hs_error *error) {
  return hs_roster_list(self, stream) ||
         hs_fail(error, HS_FAILED, "cannot list the devices: %s", strerror(errno));
}

static void choose(void *self, const hs_job *job, hs_candidate *candidate) {
  (void)job;
  candidate->program = ((const hs_context *)self)->program;
}

bool hs_engine_create(const hs_program *program, hs_runner *runner, hs_error *error) {
  hs_context *context = calloc(1, sizeof *context);
  if (!context)
    return hs_fail(error, HS_FAILED, "out of memory");
  *runner = (hs_runner){context, run, list_devices, choose};
  context->program = program;
  context->oldest_flight = 1;
  hs_monitor_create(&context->monitor, program->sites);
  context->plan = hs_plan_create(program, &context->platform);
  if (context->plan && hs_roster_create(context))
    context->empty = hs_pool_take(&context->pools[HS_HOST], 0);
  if (context->empty) {
    memset(context->empty->data, 0, (size_t)context->empty->capacity);
    return true;
  }
  hs_engine_destroy(runner);
  return hs_fail(error, HS_FAILED, "out of memory");
}

bool hs_engine_is_starting(const hs_runner *runner) {
  return hs_roster_is_starting(runner->self);
}

void hs_engine_destroy(hs_runner *runner) {
  hs_context *context = runner->self;
  hs_launcher_destroy(context);
  hs_buffer_free_all(context);
  hs_pool_give(context->empty);
  hs_roster_destroy(context);
  hs_plan_destroy(context->plan);
  hs_monitor_destroy(&context->monitor);
  free(context);
  runner->self = NULL;
}
