#include "rt/engine/roster.h"

#include "rt/device/cores.h"
#include "rt/device/cpu.h"
#include "rt/device/opencl.h"
#include "rt/engine/context.h"
#include "rt/engine/hatch.h"
#include "rt/engine/selection.h"

#include <inttypes.h>
#include <stdlib.h>

static const double least_evidence_seconds = 0.02;
static const double least_cpu_load = 0.25; // below it, something else limits the stream

typedef struct hs_roster {
  int cores;
  bool is_automatic; // no flag limits this job's devices
  bool has_tried_gpus;
  double repaying_seconds; // the length of job that repays starting them; 0 until it is asked
  unsigned reported;       // the devices whose breakdown has been warned about
  unsigned unstarted;      // those that were named, and did not start
  int64_t first_job_start;
  double seconds_before_job;

  // The starter thread has these to itself, until `has_started`.
  bool is_discovered;
  hs_opencl_catalog catalog;
  hs_device *opened[HS_MAX_DEVICES];
  hs_error trouble;

  pthread_t starter;
  bool has_starter;
  atomic_bool has_started, is_cancelled;
} hs_roster;

static void discover(hs_roster *roster) {
  if (!roster->is_discovered)
    hs_opencl_discover(&roster->catalog);
  roster->is_discovered = true;
}

static bool open_device(hs_context *context, int location, bool may_silence, hs_error *error) {
  hs_roster *roster = context->roster;
  hs_opencl_request request = {&roster->catalog, location - 1, context->program, &context->monitor,
                               may_silence};
  if (!roster->opened[location])
    roster->opened[location] = hs_opencl_open(&request, error);
  return roster->opened[location] != NULL;
}

static void *start_gpus(void *argument) {
  hs_context *context = argument;
  hs_roster *roster = context->roster;
  discover(roster);
  for (int i = 0; i < roster->catalog.count && !roster->is_cancelled; i++)
    if (roster->catalog.devices[i].is_gpu)
      open_device(context, i + 1, false, &roster->trouble);
  roster->has_started = true;
  return NULL;
}

static void begin_starting(hs_context *context) {
  hs_roster *roster = context->roster;
  roster->has_tried_gpus = true;
  roster->has_starter = pthread_create(&roster->starter, NULL, start_gpus, context) == 0;
}

static void end_starting(hs_roster *roster) {
  if (roster->has_starter)
    pthread_join(roster->starter, NULL);
  roster->has_starter = false;
}

// Lets the job compute at the open devices among `wanted`.
static void admit(hs_context *context, unsigned wanted) {
  hs_roster *roster = context->roster;
  hs_platform *platform = &context->platform;
  context->platform.allowed = wanted & 1U << HS_HOST;
  int feeders = 0;
  for (int i = HS_HOST + 1; i < HS_MAX_DEVICES; i++) {
    if (!(wanted >> i & 1) || !roster->opened[i])
      continue;
    if (!context->devices[i]) {
      platform->devices[i] = context->devices[i] = roster->opened[i];
      platform->count = (int)hs_larger(platform->count, i + 1);
      hs_pool_create(&context->pools[i], context->devices[i], false);
    }
    if (!context->pinned.device)
      hs_pool_create(&context->pinned, context->devices[i], true);
    context->platform.allowed |= 1U << i;
    feeders++;
  }
  if (feeders > 0)
    hs_plan_meet(context->plan, &roster->catalog);
  if (feeders > 0 && !context->is_pinning)
    hs_pool_trim(&context->pools[HS_HOST]);
  context->is_pinning = feeders > 0;
  hs_platform_set_threads(platform, roster->cores,
                          (int)hs_smaller(context->job->settings.threads, HS_MAX_THREADS - 1));
  hs_context_set_feeding(context, false);
}

static void warn(const hs_context *context, const char *subject, const char *rest) {
  char message[sizeof(hs_error)];
  snprintf(message, sizeof message, "%s%s", subject, rest);
  if (context->job->hatch)
    hs_hatch_warn(context->job->hatch, message);
  else if (context->job->warn)
    context->job->warn(message);
}

// Waits for the starter, if it runs, and admits the CPU and every GPU that is open.
static void admit_gpus(hs_context *context) {
  hs_roster *roster = context->roster;
  end_starting(roster);
  if (roster->trouble.status != HS_OK)
    warn(context, roster->trouble.message, "; going on without it");
  roster->trouble.status = HS_OK;
  unsigned wanted = 1U << HS_HOST;
  for (int i = 0; i < roster->catalog.count; i++)
    wanted |= (unsigned)roster->catalog.devices[i].is_gpu << (i + 1);
  admit(context, wanted);
}

static bool may_start_gpus(const hs_context *context) {
  return context->roster->is_automatic && !context->roster->has_tried_gpus &&
         context->program->opencl_source;
}

// A measurement of the wrong device would mislead, and some programs cannot do without one.
static bool may_do_without(const hs_context *context, int location) {
  const hs_program *program = context->program;
  for (int i = 0; i < program->segment_count; i++)
    if (program->segments[i]->siting == HS_DEMANDS_DEVICE)
      return false;
  return context->job->settings.bench == 0 &&
         (program->fast_math || context->roster->catalog.devices[location - 1].has_exact_floats);
}

// One that fails to start leaves its share to the CPU, and is not tried again.
static bool open_named(hs_context *context, int location, unsigned *wanted, hs_error *error) {
  hs_roster *roster = context->roster;
  unsigned own = 1U << location;
  hs_error trouble = {0};
  // An embedded program's standard error is not its own to silence.
  if (!(roster->unstarted & own) && open_device(context, location, !context->job->hatch, &trouble))
    return true;
  if (trouble.status != HS_OK && !may_do_without(context, location))
    return hs_fail(error, trouble.status, "%s", trouble.message);
  if (trouble.status != HS_OK)
    warn(context, trouble.message, "; going on without it");
  roster->unstarted |= own;
  *wanted = (*wanted & ~own) | 1U << HS_HOST;
  context->platform.forced[HS_HOST] += context->platform.forced[location];
  context->platform.forced[location] = 0;
  return true;
}

static bool begin_named(hs_context *context, hs_selection *devices, hs_selection *split,
                        hs_error *error) {
  hs_roster *roster = context->roster;
  const hs_settings *settings = &context->job->settings;
  end_starting(roster);
  if (hs_selection_needs_opencl(devices) || hs_selection_needs_opencl(split))
    discover(roster);
  if (!hs_selection_resolve(devices, &roster->catalog, error) ||
      !hs_selection_resolve(split, &roster->catalog, error))
    return false;
  unsigned wanted = devices->named;
  if (settings->split &&
      !hs_selection_sharers(split, settings->devices ? devices : NULL, &wanted, error))
    return false;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    context->platform.forced[i] = split->weights[i];
  if (!context->program->opencl_source)
    wanted = 1U << HS_HOST;
  for (int i = HS_HOST + 1; i < HS_MAX_DEVICES; i++)
    if ((wanted >> i & 1) && !open_named(context, i, &wanted, error))
      return false;
  context->platform.is_forced = settings->split && wanted != 1U << HS_HOST;
  if (settings->counts) {
    // Then even the smallest launch passes through the planner.
    context->platform.is_forced = true;
    context->platform.forced[HS_HOST] = 1;
  }
  admit(context, wanted);
  return true;
}

// Meets the demand of a stream that was added `on gpu`.
static bool admit_demanded(hs_context *context, hs_error *error) {
  for (int i = 0; i < context->program->segment_count; i++) {
    const hs_segment *segment = context->program->segments[i];
    if (segment->siting != HS_DEMANDS_DEVICE || context->job->settings.survey)
      continue;
    bool is_automatic = context->roster->is_automatic;
    if (may_start_gpus(context))
      begin_starting(context);
    if (is_automatic)
      admit_gpus(context);
    return context->platform.allowed != 1U << HS_HOST ||
           hs_fail(error, HS_FAILED, "'%s' needs a GPU, and %s; see --list-devices", segment->name,
                   is_automatic ? "there is none" : "--devices or --split leaves it none");
  }
  return true;
}

bool hs_roster_begin(hs_context *context, hs_error *error) {
  hs_roster *roster = context->roster;
  const hs_settings *settings = &context->job->settings;
  hs_selection devices;
  hs_selection split;
  if (!hs_selection_parse(&devices, settings->devices, false, error) ||
      !hs_selection_parse(&split, settings->split, true, error))
    return false;
  if (roster->first_job_start == 0)
    roster->first_job_start = hs_now();
  roster->seconds_before_job = hs_plan_shareable_seconds(context->plan);
  roster->is_automatic = !settings->devices && !settings->split;
  context->platform.is_forced = false;
  if (!roster->is_automatic)
    return begin_named(context, &devices, &split, error) && admit_demanded(context, error);
  if (settings->bench > 0 && may_start_gpus(context))
    begin_starting(context);
  if (roster->has_starter && settings->bench == 0)
    admit(context, 1U << HS_HOST);
  else
    admit_gpus(context);
  return admit_demanded(context, error);
}

// Where the stream's length is unknown, it is taken to last as long again as it has so far.
static bool will_repay(hs_context *context, int64_t items_done, int64_t items_left) {
  hs_roster *roster = context->roster;
  double seconds = hs_plan_shareable_seconds(context->plan);
  double in_job = seconds - roster->seconds_before_job;
  if (seconds < least_evidence_seconds ||
      seconds * HS_SECOND < least_cpu_load * (double)(hs_now() - roster->first_job_start))
    return false;
  double expected =
      items_left < 0 || items_done == 0
          ? 2 * seconds
          : roster->seconds_before_job + in_job * (double)items_left / (double)items_done;
  if (expected < HS_SHORTEST_PLANNED_SECONDS)
    return false;
  if (roster->repaying_seconds == 0)
    roster->repaying_seconds = hs_prospect_repayment(hs_plan_prospect(context->plan));
  return expected > roster->repaying_seconds;
}

static void report_troubles(hs_context *context) {
  hs_roster *roster = context->roster;
  for (int i = HS_HOST + 1; i < context->platform.count; i++) {
    const hs_device *device = context->devices[i];
    if (!device || (roster->reported >> i & 1) || !hs_context_is_sound(context) ||
        !(device->is_broken || device->has_refused || (context->full_devices >> i & 1)))
      continue;
    roster->reported |= 1U << i;
    if (device->is_broken)
      warn(context, device->trouble, "; the CPU does its work");
    else if (device->has_refused)
      warn(context, device->name, " refused a kernel; the CPU does that work");
    else
      warn(context, device->name, " has too little memory; the CPU does what does not fit");
  }
}

void hs_roster_rest(hs_context *context) {
  for (int i = HS_HOST + 1; i < context->platform.count; i++)
    if (context->devices[i])
      context->devices[i]->class->rest(context->devices[i]);
  hs_buffer_collect(context);
  report_troubles(context);
}

static void watch_devices(hs_context *context) {
  int64_t allocations = hs_context_allocations(context);
  report_troubles(context);
  if (allocations != context->allocations)
    hs_plan_note_disturbance(context->plan);
  context->allocations = allocations;
}

void hs_roster_poll(hs_context *context, int64_t items_done, int64_t items_left) {
  hs_roster *roster = context->roster;
  if (context->platform.count > 1)
    watch_devices(context);
  if (roster->has_starter && roster->has_started)
    admit_gpus(context);
  else if (may_start_gpus(context) && will_repay(context, items_done, items_left))
    begin_starting(context);
}

void hs_roster_expect(hs_context *context, double seconds) {
  if (seconds < 4 * HS_USUAL_START_SECONDS * context->platform.threads_alone)
    return;
  if (may_start_gpus(context))
    begin_starting(context);
  if (context->roster->has_starter)
    admit_gpus(context);
}

bool hs_roster_is_starting(const hs_context *context) {
  return context->roster->has_starter && !context->roster->has_started;
}

bool hs_roster_list(hs_context *context, FILE *stream) {
  hs_roster *roster = context->roster;
  end_starting(roster);
  discover(roster);
  fprintf(stream, "cpu   native code, %d thread%s\n", roster->cores, roster->cores > 1 ? "s" : "");
  for (int i = 0; i < roster->catalog.count; i++) {
    const hs_opencl_info *info = &roster->catalog.devices[i];
    const char *caveat = info->flaw || info->has_exact_floats ? info->flaw : "needs --fast-math";
    fprintf(stream, "cl%-3d %s, %d compute units, %" PRId64 " MB (%s%s%s)\n", i, info->name,
            info->compute_units, info->memory_bytes >> 20,
            info->is_gpu ? "gpu" : "used only when named", caveat ? "; " : "",
            caveat ? caveat : "");
  }
  return !ferror(stream);
}

bool hs_roster_create(hs_context *context) {
  hs_opencl_prepare_environment();
  hs_roster *roster = context->roster = calloc(1, sizeof *roster);
  hs_device *cpu = roster ? hs_cpu_open(&context->monitor) : NULL;
  if (!cpu)
    return false;
  roster->cores = hs_core_count();
  context->platform.devices[HS_HOST] = context->devices[HS_HOST] = roster->opened[HS_HOST] = cpu;
  context->platform.count = 1;
  hs_pool_create(&context->pools[HS_HOST], cpu, false);
  return true;
}

void hs_roster_destroy(hs_context *context) {
  hs_roster *roster = context->roster;
  if (!roster)
    return;
  roster->is_cancelled = true;
  end_starting(roster);
  hs_pool_destroy(&context->pinned);
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    hs_pool_destroy(&context->pools[i]);
    if (roster->opened[i])
      roster->opened[i]->class->close(roster->opened[i]);
  }
  free(roster);
}
