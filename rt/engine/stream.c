#include "rt/engine/stream.h"

#include "rt/engine/actors.h"
#include "rt/engine/outlet.h"
#include "rt/engine/roster.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
  // The largest channel's part of a batch: one thread wants it in its cache, and several, or a
  // device, want enough work to share. All channels together may have a few times as much.
  LONE_BATCH_BYTES = 512 * 1024,
  SHARED_BATCH_BYTES = 4 << 20,
  CHANNELS_PER_BATCH = 8,
  SMALLEST_READ_BYTES = 64 * 1024,
  LARGEST_BATCH_BYTES = 1 << 30,
  LONGEST_ROUND = 20 * HS_MILLISECOND, // of a program with no input, so that it stops promptly
  CPU_WARM_UP = 30 * HS_MILLISECOND,
  SHORTEST_WARM_UP = 200 * HS_MILLISECOND,
  LONGEST_WARM_UP = 600 * HS_MILLISECOND
};

typedef struct stream {
  hs_context *context;
  hs_intake *intake;
  hs_actors actors;
  hs_outlet outlet;
  int64_t batch;   // in steady states
  int64_t offered; // items of input that the schedule has been shown
  int64_t horizon; // steady states that it has been shown
  int64_t step;    // by how much the horizon of a program with no input moves
  int64_t start, round_start;
} stream;

// ---- Batches ----

static int64_t choose_batch(const hs_context *context) {
  const hs_program *program = context->program;
  const hs_interface *interface = program->interface;
  double largest = fmax((double)interface->steady_input * (double)interface->input.bytes, 1);
  double total = largest;
  bool has_parts = false;
  for (int i = 0; i < program->channel_count; i++)
    has_parts |= program->channels[i].part_count > 0;
  for (int i = 0; i < program->actor_count; i++) {
    const hs_actor *actor = &program->actors[i];
    for (int j = 0; j < actor->output_count && actor->kind != HS_DUPLICATE; j++) {
      const hs_port *port = &actor->outputs[j];
      if (port->channel == HS_NO_CHANNEL)
        continue;
      double bytes = (double)actor->steady_firings * port->weight *
                     (double)program->channels[port->channel].item_bytes;
      largest = fmax(largest, bytes);
      total += bytes;
    }
  }
  int64_t asked = context->job->settings.batch;
  if (asked > 0)
    return hs_smaller(asked, (int64_t)fmax(LARGEST_BATCH_BYTES / largest, 1));
  if (has_parts)
    return 1;
  bool is_lone = context->platform.threads_alone == 1 && context->allowed == 1U << HS_HOST;
  double budget = is_lone ? LONE_BATCH_BYTES : SHARED_BATCH_BYTES;
  return (int64_t)fmax(fmin(budget / largest, CHANNELS_PER_BATCH * budget / total), 1);
}

static int64_t batch_items(const hs_context *context, int64_t batch) {
  const hs_interface *interface = context->program->interface;
  bool goes_singly = interface->input.kind != HS_ITEM_PLAIN && context->job->settings.batch == 0;
  return goes_singly ? 1 : batch * hs_larger(interface->steady_input, 1);
}

int64_t hs_stream_chunk_items(const hs_context *context) {
  int64_t size = hs_larger((int64_t)context->program->interface->input.bytes, 1);
  int64_t batch = batch_items(context, choose_batch(context));
  if (batch * size > LARGEST_BATCH_BYTES)
    return hs_larger(LARGEST_BATCH_BYTES / size, 1);
  return batch * hs_larger(SMALLEST_READ_BYTES / (batch * size), 1);
}

// ---- Rounds ----

static void flush_prints(hs_context *context) {
  if (context->print && fflush(context->print) != 0 && !context->print_error)
    context->print_error = errno;
}

// A live source may be silent for long, so prints and faults must not wait for it.
static bool prepare_to_wait(hs_context *context) {
  flush_prints(context);
  return hs_context_wait(context, &context->risk) && !context->print_error;
}

// Shows the schedule up to a batch more of input, waiting only if there is none. False at its end.
static bool offer_input(stream *self) {
  hs_context *context = self->context;
  hs_intake *intake = self->intake;
  const hs_schedule *schedule = &self->actors.schedule;
  int64_t goal = self->offered + batch_items(context, self->batch);
  if (schedule->iterations >= 0)
    goal = hs_smaller(goal, hs_schedule_input_needed(schedule, schedule->iterations));
  while (intake->items_taken < goal && !intake->has_ended) {
    if (!hs_intake_is_ready(intake) && intake->items_taken > self->offered)
      break;
    if ((!hs_intake_is_ready(intake) && !prepare_to_wait(context)) ||
        !hs_intake_take(intake, &self->actors.fifos[schedule->input]))
      return false;
  }
  int64_t before = self->offered;
  self->offered = hs_smaller(goal, intake->items_taken);
  self->horizon = self->offered / hs_larger(context->program->interface->steady_input, 1);
  return self->offered > before;
}

// With no input to pace it, a program starts with short rounds, which grow while they are brief.
static bool extend_horizon(stream *self) {
  const hs_job *job = self->context->job;
  int64_t iterations = self->actors.schedule.iterations;
  if (self->horizon == iterations || (job->is_interrupted && job->is_interrupted()))
    return false;
  int64_t now = hs_now();
  self->step = now - self->round_start < LONGEST_ROUND ? 2 * self->step : self->step / 2;
  self->step = hs_smaller(hs_larger(self->step, 1), self->batch);
  self->round_start = now;
  self->horizon += self->step;
  if (iterations >= 0)
    self->horizon = hs_smaller(self->horizon, iterations);
  return true;
}

// Whether the input has piled up although there is enough of it for the whole graph to move.
static bool has_stalled(const stream *self) {
  const hs_schedule *schedule = &self->actors.schedule;
  if (!self->intake || schedule->input == schedule->output)
    return false;
  int64_t unseen = self->intake->items_taken - self->offered;
  return self->actors.fifos[schedule->input].length - unseen >
         hs_schedule_input_needed(schedule, 2);
}

static bool send_output(stream *self) {
  const hs_schedule *schedule = &self->actors.schedule;
  if (schedule->output == HS_NO_CHANNEL)
    return true;
  hs_fifo *fifo = &self->actors.fifos[schedule->output];
  if (schedule->output != schedule->input)
    return hs_outlet_send(&self->outlet, fifo);
  // The input is the output, and may hold items beyond those offered.
  int64_t count = fifo->length - (self->intake->items_taken - self->offered);
  hs_fifo offered;
  hs_fifo_create(&offered, &self->context->program->channels[schedule->output]);
  bool is_sent = hs_fifo_share(self->context, &offered, fifo, count) &&
                 hs_outlet_send(&self->outlet, &offered);
  hs_fifo_drop(self->context, fifo, count);
  hs_fifo_destroy(self->context, &offered);
  return is_sent;
}

static bool run_round(stream *self) {
  hs_context *context = self->context;
  context->round++;
  hs_schedule_update(&self->actors.schedule, self->offered, self->horizon);
  bool has_moved = false;
  bool is_sound = true;
  for (int i = 0; i < context->program->actor_count && is_sound; i++) {
    const hs_progress *progress = &self->actors.schedule.actors[i];
    has_moved |= progress->target > progress->done;
    is_sound = hs_actors_advance(&self->actors, i);
  }
  if (!send_output(self) || !is_sound)
    return false;
  if (!has_moved && has_stalled(self))
    return hs_context_fail(
        context, &(hs_error){.status = HS_FAILED,
                             .message = "the stream has stalled while its input still has data"});
  hs_roster_poll(context, self->offered, self->intake ? self->intake->items_left : -1);
  return hs_context_is_sound(context) && !self->outlet.has_stopped && !context->print_error &&
         (has_moved || self->intake || self->horizon == 0);
}

static bool is_warm(const stream *self) {
  const hs_context *context = self->context;
  int64_t elapsed = hs_now() - self->start;
  if (context->allowed == 1U << HS_HOST)
    return elapsed > CPU_WARM_UP;
  return elapsed > (hs_plan_is_settled(context->plan) ? SHORTEST_WARM_UP : LONGEST_WARM_UP);
}

static bool next_round(stream *self, bool is_warm_up) {
  const hs_job *job = self->context->job;
  if ((is_warm_up && is_warm(self)) ||
      (job->settings.bench && job->is_interrupted && job->is_interrupted()))
    return false;
  return self->intake ? offer_input(self) : extend_horizon(self);
}

// A closed pipe ends the run quietly, whether it took the output or the prints.
static void report_files(stream *self) {
  hs_context *context = self->context;
  flush_prints(context);
  hs_error error = self->outlet.error;
  if (context->print_error && context->print_error != EPIPE)
    hs_fail(&error, HS_FAILED, "cannot print: %s", strerror(context->print_error));
  if (error.status == HS_OK && self->intake && self->intake->has_ended && !self->outlet.has_stopped)
    error = self->intake->error;
  if (error.status != HS_OK)
    hs_context_fail(context, &error);
}

void hs_stream_run(hs_context *context, hs_intake *intake, int64_t iterations, bool is_warm_up,
                   hs_job_result *result) {
  stream self = {.context = context, .intake = intake, .batch = choose_batch(context)};
  context->print = is_warm_up ? NULL : context->job->print;
  context->print_error = 0;
  if (hs_actors_create(&self.actors, context, iterations) &&
      hs_outlet_open(&self.outlet, context)) {
    self.start = self.round_start = hs_now();
    while (run_round(&self) && next_round(&self, is_warm_up))
      continue;
    hs_outlet_close(&self.outlet);
    hs_context_drain(context);
    *result = (hs_job_result){self.offered, self.outlet.items_written,
                              (double)(hs_now() - self.start) / HS_SECOND};
  }
  hs_actors_destroy(&self.actors);
  report_files(&self);
}
