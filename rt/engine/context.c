#include "rt/engine/context.h"

#include "rt/device/cpu.h"
#include "rt/engine/crew.h"

#include <string.h>

enum {
  HOST_SPIN = 100 * HS_MICROSECOND,
  SMALLEST_PINNED_BYTES = 32 * 1024,
  DOWNLOAD_DELAY = 16, // a launch's result is usually asked for within this many launches
  FEW_FLIGHTS = 4,
  MANY_FLIGHTS = 16,
  PIPELINED_ROUNDS = 8 // in flight at once, where serial filters run on workers
};

// What may be in flight once there are more launches than FEW_FLIGHTS, and than MANY_FLIGHTS.
static const int64_t most_bytes_for_few = (int64_t)4 << 30;
static const int64_t most_bytes_for_many = (int64_t)256 << 20;

// ---- Failing ----

bool hs_context_fail(hs_context *context, const hs_error *error) {
  hs_monitor_fail(&context->monitor, context->serial + 1, error);
  return false;
}

bool hs_context_out_of_memory(hs_context *context) {
  // A launch may be half issued, so it is void too.
  hs_monitor_fail(&context->monitor, context->serial,
                  &(hs_error){.status = HS_FAILED, .message = "out of memory"});
  return false;
}

void hs_fault(hs_context *context, int site) {
  if (context->firing)
    hs_firing_fault(context->firing, site);
  else
    hs_monitor_fault(&context->monitor, context->serial + 1, 0, site);
}

hs_block *hs_context_host_block(hs_context *context, int64_t bytes, bool will_cross) {
  hs_block *block = NULL;
  if (context->is_pinning && (will_cross || bytes >= SMALLEST_PINNED_BYTES))
    block = hs_pool_take(&context->pinned, bytes);
  return block ? block : hs_pool_take(&context->pools[HS_HOST], bytes);
}

int64_t hs_context_allocations(const hs_context *context) {
  int64_t allocations = context->pinned.allocations;
  for (int i = 0; i < context->platform.count; i++)
    allocations += context->pools[i].allocations;
  return allocations;
}

// ---- Waiting ----

static hs_queue *cpu_queue(hs_context *context) {
  return &context->devices[HS_HOST]->queues[HS_COMPUTE];
}

void hs_context_wait_for(hs_context *context, hs_mark mark) {
  hs_queue *queue = cpu_queue(context);
  hs_signal *progress = &context->monitor.progress;
  while (!context->is_feeding) {
    unsigned epoch = hs_signal_epoch(progress);
    if (hs_mark_is_reached(mark) || hs_mark_is_reached(hs_queue_end(queue)))
      break;
    if (!hs_cpu_help(context->devices[HS_HOST], mark))
      hs_signal_wait(progress, epoch, HOST_SPIN, HS_FOREVER);
  }
  hs_mark_wait(mark, HOST_SPIN);
}

bool hs_context_wait(hs_context *context, const hs_fence *fence) {
  for (int i = 0; i < fence->count; i++)
    hs_context_wait_for(context, fence->marks[i]);
  return hs_context_is_sound(context);
}

void hs_context_help_to_end(hs_context *context) {
  hs_context_wait_for(context, hs_queue_end(cpu_queue(context)));
}

void hs_context_set_feeding(hs_context *context, bool is_feeding) {
  // The pool may be left with no thread but the host.
  if (context->is_feeding && !is_feeding)
    hs_context_help_to_end(context);
  context->is_feeding = is_feeding;
  const hs_platform *platform = &context->platform;
  hs_cpu_set_threads(context->devices[HS_HOST],
                     is_feeding ? platform->threads_sharing : platform->threads_alone, !is_feeding);
}

// ---- Launches in flight ----

int hs_context_depth(const hs_context *context) {
  return (int)hs_larger(context->is_feeding ? HS_DEVICE_DEPTH : HS_CPU_DEPTH,
                        hs_plan_depth(context->plan));
}

static hs_flight *flight_of(hs_context *context, int64_t serial) {
  if (serial < context->oldest_flight || serial > context->serial)
    return NULL;
  return &context->flights[serial % HS_MAX_FLIGHTS];
}

void hs_context_count_backlog(hs_context *context, int backlog[HS_MAX_DEVICES]) {
  for (int64_t serial = context->oldest_flight; serial <= context->serial; serial++) {
    hs_flight *flight = flight_of(context, serial);
    if (!hs_fence_pending(&flight->done))
      flight->done.count = 0;
    for (int i = 0; i < context->platform.count && flight->done.count > 0; i++)
      backlog[i] += flight->sample.shares[i] > 0;
  }
}

static void land_oldest(hs_context *context) {
  hs_flight *flight = &context->flights[context->oldest_flight++ % HS_MAX_FLIGHTS];
  // A survey stands for a run that has timed nothing yet.
  if (hs_context_wait(context, &flight->done) && !context->job->settings.survey)
    hs_plan_observe(context->plan, &flight->sample);
  context->flight_bytes -= flight->bytes;
}

static bool should_land_oldest(hs_context *context) {
  const hs_flight *oldest = flight_of(context, context->oldest_flight);
  int64_t count = context->serial + 1 - context->oldest_flight;
  if (!oldest)
    return false;
  if (count == HS_MAX_FLIGHTS ||
      (context->lane > 0 && oldest->round + PIPELINED_ROUNDS <= context->round) ||
      (count >= MANY_FLIGHTS && context->flight_bytes > most_bytes_for_many &&
       !hs_plan_depth(context->plan)) ||
      (count >= FEW_FLIGHTS && context->flight_bytes > most_bytes_for_few))
    return true;
  bool may_download = oldest->sample.shares[HS_HOST] < 1 && oldest->round == context->round &&
                      count < DOWNLOAD_DELAY;
  return !may_download && !hs_fence_pending(&oldest->done);
}

hs_flight *hs_context_take_off(hs_context *context, int64_t bytes) {
  while (should_land_oldest(context))
    land_oldest(context);
  hs_flight *flight = &context->flights[++context->serial % HS_MAX_FLIGHTS];
  flight->round = context->round;
  flight->bytes = bytes;
  flight->done.count = 0;
  flight->sample.entry = NULL;
  flight->sample.is_timed = true;
  memset(flight->sample.shares, 0, sizeof flight->sample.shares);
  memset(flight->sample.times, 0, sizeof flight->sample.times);
  context->flight_bytes += bytes;
  return flight;
}

void hs_context_drain(hs_context *context) {
  for (int i = 0; i < context->platform.count; i++)
    for (int kind = 0; kind < HS_QUEUE_KINDS && context->devices[i]; kind++)
      hs_context_wait_for(context, hs_queue_end(&context->devices[i]->queues[kind]));
  while (context->oldest_flight <= context->serial)
    land_oldest(context);
  hs_buffer_collect(context);
}

// ---- Commands ----

hs_command *hs_context_command(hs_context *context, int location, hs_queue_kind queue,
                               hs_command_kind kind) {
  hs_device *device = context->devices[location];
  hs_queue *target = &device->queues[queue];
  int64_t ticket = target->submitted + 1;
  if (ticket > HS_QUEUE_LENGTH)
    hs_context_wait_for(context, (hs_mark){&target->timeline, ticket - HS_QUEUE_LENGTH});
  hs_command *command = hs_queue_command(target, ticket);
  command->kind = kind;
  command->launch = context->serial;
  command->item = context->item > 0 ? context->item : -context->round;
  command->lane = location == HS_HOST ? context->lane : 0;
  command->after.count = 0;
  for (int i = 0; i < HS_QUEUE_KINDS && location != HS_HOST && context->job->settings.no_overlap;
       i++)
    hs_fence_add(&command->after, hs_queue_end(&device->queues[i]));
  return command;
}

hs_mark hs_context_issue(hs_context *context, int location, hs_queue_kind queue,
                         hs_command *command) {
  hs_device *device = context->devices[location];
  hs_flight *flight = flight_of(context, command->launch);
  // The CPU's copies may serve no launch at all.
  bool is_charged = flight && (location != HS_HOST || command->kind == HS_RUN);
  command->is_timed = !flight || flight->sample.is_timed;
  command->charge = is_charged ? &flight->sample.times[location][queue] : NULL;
  if (location == HS_HOST && hs_cpu_prefers_host(device, command)) {
    hs_context_wait(context, &command->after);
    hs_cpu_run_here(device, command);
    return (hs_mark){0};
  }
  device->class->submit(device, &device->queues[queue]);
  hs_mark mark = hs_queue_end(&device->queues[queue]);
  if (flight)
    hs_fence_add(&flight->done, mark);
  return command->lane > 0 ? hs_cpu_lane_end(device, command->lane) : mark;
}
