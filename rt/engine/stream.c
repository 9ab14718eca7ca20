#include "rt/engine/stream.h"

#include "rt/engine/actors.h"
#include "rt/engine/deadlock.h"
#include "rt/engine/growth.h"
#include "rt/engine/hatch.h"
#include "rt/engine/limits.h"
#include "rt/engine/outlet.h"
#include "rt/engine/pace.h"
#include "rt/engine/print.h"
#include "rt/engine/roster.h"
#include "rt/engine/schedule.h"
#include "rt/engine/survey.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
  LONGEST_ROUND = 50 * HS_MILLISECOND, // of a program with no input, so that it stops promptly
  PLANNING_ROUNDS = 100,               // that a probe leaves the planner
  GROWTH_PAUSE = 500 * HS_MILLISECOND,
  CPU_WARM_UP = 60 * HS_MILLISECOND,
  SHORTEST_WARM_UP = 200 * HS_MILLISECOND,
  LONGEST_WARM_UP = 600 * HS_MILLISECOND
};

typedef struct stream {
  hs_context *context;
  hs_inputs *inputs;
  hs_actors actors;
  hs_network *network;
  hs_schedule schedule;
  int outlet_count;
  hs_outlet *outlets; // for each writer
  bool is_warm_up;
  hs_growth growth;
  hs_pace pace;                 // of a probe
  int64_t iterations, extended; // -i N or -1, and what sources have been allowed instead
  int64_t start, round_start, last_flush, next_growth;
} stream;

// ---- Outputs ----

static bool open_outlets(stream *self) {
  const hs_job *job = self->context->job;
  self->outlets = calloc((size_t)self->network->writer_count + 1, sizeof(hs_outlet));
  if (!self->outlets)
    return hs_context_out_of_memory(self->context);
  while (self->outlet_count < self->network->writer_count) {
    int file = self->network->writers[self->outlet_count]->actor->file;
    const hs_sink *sink =
        file == HS_TOP_FILE ? job->sink : job->files->sink(job->files->self, file);
    if (!hs_outlet_open(&self->outlets[self->outlet_count++], self->context, sink, self->inputs))
      return false;
  }
  return true;
}

static bool send_output(stream *self, bool *has_moved) {
  for (int i = 0; i < self->outlet_count; i++) {
    hs_node *writer = self->network->writers[i];
    hs_fifo *fifo = &(*writer->inputs.begin)->fifo;
    int64_t count = hs_smaller(fifo->length, writer->limit - writer->done);
    writer->done += count;
    *has_moved |= count > 0;
    if (!hs_outlet_send(&self->outlets[i], fifo, count))
      return false;
  }
  return true;
}

static bool has_output_stopped(const stream *self) {
  for (int i = 0; i < self->outlet_count; i++)
    if (self->outlets[i].has_stopped)
      return true;
  const hs_hatch *hatch = self->context->job->hatch;
  return hatch && hatch->is_abandoned;
}

// ---- Rounds ----

static bool is_interrupted(const stream *self) {
  const hs_job *job = self->context->job;
  if (job->hatch)
    return job->hatch->is_closed && self->inputs->count == 0;
  return job->is_interrupted && job->is_interrupted();
}

// With no input to pace it, a program starts with short rounds, which grow while they are brief.
// The host's time for a round says little until the work that it has issued is done.
static void adjust_stride(stream *self) {
  int64_t *stride = &self->schedule.stride;
  int64_t now = hs_now();
  if (now - self->round_start > LONGEST_ROUND) {
    *stride = hs_larger(*stride / 2, 1);
  } else if (*stride < self->network->largest_batch && now >= self->next_growth) {
    hs_context_drain(self->context);
    now = hs_now();
    if (now - self->round_start < LONGEST_ROUND / 2)
      *stride = hs_smaller(2 * *stride, self->network->largest_batch);
    else
      self->next_growth = now + GROWTH_PAUSE;
  }
  self->round_start = now;
}

// A signal ends the sources, as it would end an input.
static void pace_sources(stream *self) {
  hs_network *network = self->network;
  adjust_stride(self);
  int64_t now = self->round_start;
  if (now - self->last_flush > LONGEST_ROUND) {
    hs_print_flush(self->context);
    self->last_flush = now;
  }
  if (!is_interrupted(self))
    return;
  for (hs_node *node = network->nodes; node < network->nodes + network->node_count; node++)
    if (node->is_paced)
      node->limit = hs_smaller(node->limit, hs_larger(node->done, node->allowance));
}

// The steady states that every input has been through.
static int64_t horizon_of(const hs_network *network) {
  int64_t horizon = HS_ENDLESS;
  for (int i = 0; i < network->reader_count; i++)
    horizon =
        hs_smaller(horizon, network->readers[i]->done / hs_larger(network->readers[i]->steady, 1));
  return horizon;
}

static void poll_devices(stream *self) {
  int64_t left = self->inputs->count > 0 ? 0 : -1;
  for (int i = 0; i < self->inputs->count && left >= 0; i++) {
    int64_t own = self->inputs->intakes[i].items_left;
    left = own < 0 ? -1 : left + own;
  }
  hs_roster_poll(self->context, hs_network_items_read(self->network), left);
}

// False if the run is over, as it may be without a failure.
static bool run_round(stream *self, bool *has_moved) {
  hs_context *context = self->context;
  if (self->network->reader_count == 0)
    pace_sources(self);
  *has_moved = hs_schedule_wish(&self->schedule);
  if (self->inputs->count > 1 && self->iterations < 0)
    hs_actors_discard_unused(&self->actors);
  if (!hs_inputs_offer(self->inputs, self->network, has_moved))
    return false;
  self->schedule.is_admitting = self->actors.is_admitting = *has_moved;
  hs_schedule_aim(&self->schedule, horizon_of(self->network));
  bool is_sound = hs_actors_sweep(&self->actors, has_moved);
  if (!send_output(self, has_moved) || !is_sound ||
      !hs_growth_check(&self->growth, context, self->network))
    return false;
  if (*has_moved) {
    poll_devices(self);
    context->round++;
  }
  return hs_context_is_sound(context) && !has_output_stopped(self) && !context->print_error;
}

static bool is_warm(const stream *self) {
  const hs_context *context = self->context;
  int64_t elapsed = hs_now() - self->start;
  if (context->platform.allowed == 1U << HS_HOST)
    return elapsed > CPU_WARM_UP;
  return elapsed > (hs_plan_is_settled(context->plan) ? SHORTEST_WARM_UP : LONGEST_WARM_UP);
}

// ---- When nothing can fire ----

// A live source may be silent for long, so prints and faults must not wait for it.
static bool wait_for_input(stream *self) {
  hs_context *context = self->context;
  hs_print_flush(context);
  if (!hs_context_wait(context, &context->risk) || context->print_error)
    return false;
  hs_inputs_wait(self->inputs, self->network);
  return true;
}

static bool fail_with_stall(stream *self, const hs_node *node, const char *cause) {
  hs_error error = {0};
  hs_fail(&error, HS_FAILED, "the program has stalled: %s", cause);
  if (node && node->actor->site) {
    const hs_site *site = &self->context->program->sites[node->actor->site - 1];
    snprintf(error.place, sizeof error.place, "%s:%d:%d", site->file, site->line, site->column);
  }
  return hs_context_fail(self->context, &error);
}

static bool has_input_ended(const stream *self) {
  for (int i = 0; i < self->inputs->count; i++)
    if (self->inputs->intakes[i].has_ended)
      return true;
  return false;
}

static bool is_open_ended(const stream *self) {
  return self->iterations < 0 && !is_interrupted(self);
}

// An idle filter may have taken the last item.
static const hs_node *find_idle_filter(const stream *self) {
  const hs_network *network = self->network;
  for (const hs_node *node = network->nodes; node < network->nodes + network->node_count; node++) {
    const hs_edge *input = hs_only_edge(node->inputs);
    if (node->is_stuck && (!has_input_ended(self) || !input || input->fifo.added > node->needs))
      return node;
  }
  return NULL;
}

// If the node cannot fire, it is in a circle. That is a stall only if the goal could have had all
// else that it needs, and a dynamic rate must be tried to tell that.
static bool fire_awaited(stream *self, hs_wait wait) {
  const hs_network *network = self->network;
  bool has_moved = false;
  wait.node->target = wait.steps;
  if (!hs_actors_advance(&self->actors, wait.node, &has_moved))
    return false;
  if (has_moved)
    return true;
  for (hs_node *node = network->nodes; node < network->nodes + network->node_count; node++)
    node->target = node->wish;
  return hs_actors_sweep(&self->actors, &has_moved) &&
         (has_moved || fail_with_stall(self, wait.node,
                                       "this stream waits for items or messages that wait for it"));
}

// False if the run is over. It fails unless the end of an input, -i or a signal explains the stop.
static bool get_unstuck(stream *self) {
  if (hs_inputs_are_awaited(self->network))
    return wait_for_input(self);
  const hs_node *idle = is_open_ended(self) ? find_idle_filter(self) : NULL;
  if (idle)
    return fail_with_stall(self, idle, "this filter keeps firing, but neither pops nor pushes");
  hs_wait wait = hs_deadlock_find(&self->schedule);
  if (wait.node)
    return fire_awaited(self, wait);
  if (is_open_ended(self) && self->inputs->count > 0 && !has_input_ended(self))
    return fail_with_stall(self, NULL, "nothing can fire, and its input still has data");
  hs_node *node = hs_actors_next_to_finish(&self->actors);
  if (node)
    return hs_actors_finish(&self->actors, node);
  return !is_interrupted(self) &&
         hs_limits_extend(self->network, self->iterations, &self->extended);
}

static int64_t items_written(const stream *self) {
  int64_t items = 0;
  for (int i = 0; i < self->outlet_count; i++)
    items += self->outlets[i].items_written;
  return items;
}

// What a benchmark counts where there is no input.
static int64_t items_from_sources(const hs_network *network) {
  int64_t items = 0;
  for (const hs_edge *edge = network->edges; edge < network->edges + network->edge_count; edge++)
    items += edge->producer->is_paced ? edge->fifo.added : 0;
  return items;
}

static bool has_surveyed_enough(stream *self) {
  const hs_network *network = self->network;
  return self->context->job->settings.survey &&
         hs_survey_note_round(self->context, network,
                              network->reader_count > 0 ? hs_network_items_read(network)
                                                        : items_from_sources(network),
                              self->schedule.stride >= network->largest_batch);
}

static bool has_probed_enough(stream *self) {
  hs_context *context = self->context;
  double seconds = context->job->settings.probe_seconds;
  return seconds > 0 &&
         hs_pace_count(&self->pace, items_written(self), hs_context_allocations(context), seconds);
}

static void run_rounds(stream *self) {
  bool is_bench = self->context->job->settings.bench > 0;
  bool has_moved;
  while (run_round(self, &has_moved)) {
    if ((self->is_warm_up && is_warm(self)) || (is_bench && is_interrupted(self)) ||
        has_probed_enough(self) || (has_moved && has_surveyed_enough(self)))
      return;
    bool is_stuck = !has_moved && !self->schedule.has_throttled;
    self->schedule.may_throttle = has_moved;
    if (is_stuck && !get_unstuck(self))
      return;
  }
}

// ---- The run ----

// A closed pipe ends the run quietly, whether it took the output or the prints.
static void report_files(stream *self) {
  hs_context *context = self->context;
  hs_print_flush(context);
  hs_error error = {0};
  for (int i = 0; i < self->outlet_count && error.status == HS_OK; i++)
    error = self->outlets[i].error;
  if (context->print_error && context->print_error != EPIPE)
    hs_fail(&error, HS_FAILED, "cannot print: %s", strerror(context->print_error));
  for (int i = 0; i < self->inputs->count && !has_output_stopped(self); i++)
    if (error.status == HS_OK && self->inputs->intakes[i].has_ended)
      error = self->inputs->intakes[i].error;
  if (error.status != HS_OK)
    hs_context_fail(context, &error);
}

static hs_job_result result_of(const stream *self) {
  const hs_network *network = self->network;
  bool counts_sources = network->reader_count == 0 && self->context->job->settings.bench > 0;
  hs_job_result result = {.items_read = counts_sources ? items_from_sources(network)
                                                       : hs_network_items_read(network),
                          .seconds = (double)(hs_now() - self->start) / HS_SECOND};
  result.items_written = items_written(self);
  if (self->context->job->settings.probe_seconds > 0)
    hs_pace_correct(&self->pace, &result);
  return result;
}

static bool has_choice(const hs_platform *platform) {
  return !platform->is_forced && (platform->allowed & (platform->allowed - 1)) != 0;
}

void hs_stream_run(hs_context *context, hs_inputs *inputs, int64_t iterations, bool is_warm_up,
                   hs_job_result *result) {
  stream self = {.context = context,
                 .inputs = inputs,
                 .network = &self.actors.network,
                 .schedule = {.network = &self.actors.network, .post = &self.actors.post},
                 .is_warm_up = is_warm_up,
                 .pace.untimed_rounds = has_choice(&context->platform) ? PLANNING_ROUNDS : 0,
                 .iterations = iterations,
                 .extended = iterations};
  context->print = is_warm_up ? NULL : context->job->print;
  context->print_error = 0;
  bool has_started = hs_actors_create(&self.actors, context) &&
                     hs_inputs_open(inputs, self.network) && open_outlets(&self);
  if (has_started) {
    if (iterations >= 0)
      hs_limits_set(self.network, iterations);
    self.schedule.is_pipelined = self.actors.performers->lane > 0;
    self.schedule.stride = inputs->count > 0 ? HS_ENDLESS : 1;
    self.start = self.round_start = self.last_flush = hs_now();
    if (context->job->hatch)
      hs_hatch_note_start(context->job->hatch, inputs->count ? inputs->intakes->chunk_items : 1);
    run_rounds(&self);
  }
  for (int i = 0; i < self.outlet_count; i++)
    hs_outlet_close(&self.outlets[i]);
  hs_context_drain(context);
  if (has_started)
    *result = result_of(&self);
  hs_actors_destroy(&self.actors);
  hs_roster_rest(context);
  report_files(&self);
  free(self.outlets);
}
