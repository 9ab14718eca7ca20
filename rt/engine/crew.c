#include "rt/engine/crew.h"

#include "rt/device/cpu.h"
#include "rt/engine/actors.h"
#include "rt/engine/context.h"
#include "rt/engine/coroutine.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_FIRINGS = 40,
  STEP_HISTORY = 16,
  BRIEF = 30 * HS_MICROSECOND, // less than it costs to pause a firing, or to move it
  CREW_SPIN = 100 * HS_MICROSECOND
};

static const int64_t most_input_bytes = (int64_t)1 << 30; // of the firings in flight

typedef enum phase { RUNNING, AWAITS_FENCE, AWAITS_TURN, STEPS_AWAY, ENDED } phase;

struct hs_firing {
  hs_crew *crew;
  int64_t number;
  hs_coroutine *coroutine;
  hs_part *parts; // of its input, then of its output
  hs_tape input, output;
  phase phase;
  const hs_fence *fence;
  bool has_passed, has_succeeded;
  int site;

  // The step in hand. While it is away, a worker has the firing's stack and these.
  hs_errand errand;
  bool is_away;
  int step;
  int64_t step_time; // when it began, and then how long it took
};

struct hs_crew {
  hs_actors *actors;
  hs_context *context;
  hs_node *node;
  const hs_work *work;
  hs_fifo *input, *output; // a void output has no queue
  int64_t input_parts, output_parts;
  int64_t oldest, next; // the firings in flight
  int64_t input_bytes;  // of the latest
  int away;             // how many are on errands
  bool is_slow;         // the latest firing paused or took long
  int64_t step_times[STEP_HISTORY];
  hs_firing firings[MOST_FIRINGS];
};

static hs_firing *firing_of(hs_crew *crew, int64_t number) {
  return &crew->firings[number % MOST_FIRINGS];
}

// ---- Inside a firing ----

static void fire(void *argument) {
  hs_firing *firing = argument;
  const hs_crew *crew = firing->crew;
  firing->has_succeeded = crew->work->fire(crew->context, crew->actors->state, &firing->input,
                                           &firing->output, 1, crew->work->instance);
  firing->has_passed |= firing->has_succeeded;
  firing->phase = ENDED;
}

static void pause_for(hs_firing *firing, phase reason) {
  firing->phase = reason;
  hs_coroutine_pause(firing->coroutine);
}

void hs_firing_await(hs_firing *firing, const hs_fence *fence) {
  firing->fence = fence;
  if (hs_fence_pending(fence))
    pause_for(firing, AWAITS_FENCE);
}

void hs_firing_fault(hs_firing *firing, int site) {
  firing->site = firing->site ? firing->site : site;
}

// The oldest earlier firing that has not passed its turn, or NULL.
static const hs_firing *holder_before(const hs_firing *firing) {
  for (int64_t number = firing->crew->oldest; number < firing->number; number++)
    if (!firing_of(firing->crew, number)->has_passed)
      return firing_of(firing->crew, number);
  return NULL;
}

bool hs_turn_take(hs_context *context) {
  hs_firing *firing = context->firing;
  if (firing && holder_before(firing))
    pause_for(firing, AWAITS_TURN);
  return !firing || !holder_before(firing);
}

void hs_turn_pass(hs_context *context) {
  if (context->firing)
    context->firing->has_passed = true;
}

static void step_away(void *argument) {
  hs_coroutine_run(((hs_firing *)argument)->coroutine);
}

hs_firing *hs_step_begin(hs_context *context, int step) {
  hs_firing *firing = context->firing;
  if (!firing)
    return NULL;
  firing->step = step % STEP_HISTORY;
  firing->is_away = firing->crew->step_times[firing->step] > BRIEF;
  if (firing->is_away)
    pause_for(firing, STEPS_AWAY);
  firing->step_time = hs_now();
  return firing;
}

void hs_step_end(hs_firing *firing) {
  if (!firing)
    return;
  firing->step_time = hs_now() - firing->step_time;
  if (firing->is_away)
    hs_coroutine_pause(firing->coroutine);
  firing->crew->step_times[firing->step] = firing->step_time;
}

// ---- Running firings ----

static void run(hs_firing *firing, bool may_pause) {
  hs_crew *crew = firing->crew;
  hs_context *context = crew->context;
  int lane = context->lane;
  context->lane = hs_actors_performer(crew->actors, crew->node)->lane;
  context->item = crew->actors->first_item + firing->number;
  context->firing = may_pause ? firing : NULL;
  crew->away -= firing->phase == STEPS_AWAY;
  firing->phase = RUNNING;
  if (may_pause)
    hs_coroutine_run(firing->coroutine);
  else
    fire(firing);
  context->firing = NULL;
  context->item = 0;
  context->lane = lane;
  if (firing->phase != STEPS_AWAY)
    return;
  crew->away++;
  firing->errand.launch = context->serial;
  hs_cpu_send(context->devices[HS_HOST], &firing->errand);
}

static bool can_go_on(const hs_firing *firing) {
  if (firing->phase == AWAITS_TURN)
    return !holder_before(firing) || holder_before(firing)->phase == ENDED;
  if (firing->phase == STEPS_AWAY)
    return firing->errand.is_done;
  return firing->phase == AWAITS_FENCE && !hs_fence_pending(firing->fence);
}

static bool resume(hs_crew *crew) {
  bool has_run = false;
  for (int64_t number = crew->oldest; number < crew->next; number++) {
    if (can_go_on(firing_of(crew, number))) {
      run(firing_of(crew, number), true);
      has_run = true;
    }
  }
  return has_run;
}

static void open_tapes(hs_crew *crew, hs_firing *firing) {
  int64_t skipped = (crew->next - crew->oldest) * crew->work->pop * crew->input->part_count;
  crew->input_bytes = 1;
  for (int64_t i = 0; i < crew->input_parts; i++) {
    firing->parts[i] = hs_fifo_parts(crew->input)[skipped + i];
    if (hs_buffer_retain(firing->parts[i].buffer))
      crew->input_bytes += firing->parts[i].buffer->bytes;
  }
  firing->input = (hs_tape){.parts = firing->parts};
  firing->output =
      (hs_tape){.parts = firing->parts + crew->input_parts, .length = crew->work->push};
}

static bool start(hs_crew *crew) {
  hs_firing *firing = firing_of(crew, crew->next);
  bool may_pause = crew->is_slow || crew->next > crew->oldest;
  if (!firing->parts)
    firing->parts = calloc((size_t)(crew->input_parts + crew->output_parts) + 1, sizeof(hs_part));
  if (may_pause && !firing->coroutine)
    firing->coroutine = hs_coroutine_create(fire, firing);
  if (!firing->parts || (may_pause && !firing->coroutine))
    return hs_context_out_of_memory(crew->context);
  open_tapes(crew, firing);
  firing->number = crew->next++;
  firing->has_passed = firing->has_succeeded = false;
  firing->site = 0;
  firing->phase = ENDED;
  if (crew->output && crew->output->part_count == 0 &&
      !hs_buffer_create(crew->context, &firing->output.buffer,
                        crew->work->push * crew->output->item_bytes))
    return false;
  int64_t begin = hs_now();
  run(firing, may_pause);
  crew->is_slow = firing->phase != ENDED || hs_now() - begin > BRIEF;
  return hs_context_is_sound(crew->context);
}

static void drop_oldest(hs_crew *crew) {
  hs_firing *firing = firing_of(crew, crew->oldest++);
  for (int64_t i = 0; i < crew->input_parts + crew->output_parts; i++) {
    hs_buffer_release(crew->context, firing->parts[i].buffer);
    firing->parts[i] = (hs_part){0};
  }
  hs_buffer_release(crew->context, firing->output.buffer);
}

static bool has_oldest_ended(hs_crew *crew) {
  return crew->oldest < crew->next && firing_of(crew, crew->oldest)->phase == ENDED;
}

static bool retire_oldest(hs_crew *crew) {
  hs_context *context = crew->context;
  hs_firing *firing = firing_of(crew, crew->oldest);
  int64_t push = crew->work->push;
  if (firing->site)
    hs_fault(context, firing->site);
  if (!firing->has_succeeded)
    return false;
  if (crew->output && push > 0 &&
      !(crew->output->part_count
            ? hs_fifo_put(context, crew->output, firing->output.parts, push)
            : hs_fifo_append(context, crew->output,
                             (hs_chunk){hs_buffer_retain(firing->output.buffer), 0, push})))
    return false;
  drop_oldest(crew);
  hs_fifo_drop(context, crew->input, crew->work->pop);
  crew->node->done++;
  return true;
}

// Each firing on an errand keeps one thread busy, and the others need as many frames as usual.
static int64_t window_of(const hs_crew *crew) {
  const hs_context *context = crew->context;
  int64_t window =
      hs_context_depth(context) + hs_smaller(crew->away, context->platform.threads_alone);
  int64_t affordable = hs_larger(most_input_bytes / crew->input_bytes, 2);
  return hs_smaller(hs_smaller(window, affordable), MOST_FIRINGS);
}

// Does a little of the CPU's work, or waits for anything to end that had not at `epoch`.
static void pass_time(hs_context *context, unsigned epoch) {
  hs_device *cpu = context->devices[HS_HOST];
  if (context->is_feeding || !(hs_cpu_help(cpu, (hs_mark){0}) || hs_cpu_help_with_errand(cpu)))
    hs_signal_wait(&context->monitor.progress, epoch, CREW_SPIN, HS_FOREVER);
}

// True if any ran. Sets `has_news` if one of another node's has items to hand on.
static bool resume_all(hs_crew *crew, bool *has_news) {
  bool has_run = false;
  for (int i = 0; i < crew->actors->network.node_count; i++) {
    hs_crew *other = crew->actors->performers[i].crew;
    if (!other)
      continue;
    has_run |= resume(other);
    *has_news |= other != crew && has_oldest_ended(other) && !other->node->is_dead &&
                 other->node->target > other->node->done;
  }
  return has_run;
}

bool hs_crew_advance(hs_crew *crew, int64_t to) {
  hs_node *node = crew->node;
  int64_t from = node->done;
  if (crew->oldest == crew->next)
    crew->oldest = crew->next = from;
  for (;;) {
    unsigned epoch = hs_signal_epoch(&crew->context->monitor.progress);
    bool has_news = false;
    bool has_run = resume_all(crew, &has_news);
    if (crew->next < hs_smaller(to, crew->oldest + window_of(crew))) {
      if (!start(crew))
        return false;
      has_run = true;
    }
    // The items before a fault go on their way first.
    while (node->done < to && has_oldest_ended(crew) &&
           (node->done == from || firing_of(crew, crew->oldest)->has_succeeded))
      if (!retire_oldest(crew))
        return false;
    int64_t window = window_of(crew);
    bool wants_input = crew->next >= to && crew->next < crew->oldest + window &&
                       (crew->actors->is_admitting || window > node->lookahead);
    node->lookahead = crew->next > crew->oldest ? window : 0;
    if (node->done > from || wants_input || has_news)
      return true;
    if (!has_run)
      pass_time(crew->context, epoch);
  }
}

// ---- Lifetime ----

bool hs_crew_is_wanted(const hs_context *context, const hs_node *node) {
  const hs_edge *input = hs_only_edge(node->inputs);
  return node->actor->work.may_overlap && hs_context_has_workers(context) &&
         !context->job->settings.no_overlap && input && input->fifo.part_count > 0 &&
         !node->mailboxes && !node->is_knotted;
}

hs_crew *hs_crew_create(hs_actors *actors, hs_node *node) {
  hs_crew *crew = calloc(1, sizeof *crew);
  if (!crew)
    return NULL;
  hs_edge *output = hs_only_edge(node->outputs);
  crew->actors = actors;
  crew->context = actors->context;
  crew->node = node;
  crew->work = &node->actor->work;
  crew->input = &(*node->inputs.begin)->fifo;
  crew->output = output ? &output->fifo : NULL;
  crew->input_parts = hs_larger(crew->work->peek, crew->work->pop) * crew->input->part_count;
  crew->output_parts = output ? (int64_t)crew->work->push * output->fifo.part_count : 0;
  crew->input_bytes = 1;
  for (hs_firing *firing = crew->firings; firing < crew->firings + MOST_FIRINGS; firing++) {
    firing->crew = crew;
    firing->errand.run = step_away;
    firing->errand.argument = firing;
    firing->errand.name = node->actor->name;
  }
  return crew;
}

void hs_crew_destroy(hs_crew *crew) {
  if (!crew)
    return;
  FILE *print = crew->context->print;
  crew->context->print = NULL;
  for (int64_t number = crew->oldest; number < crew->next;) {
    unsigned epoch = hs_signal_epoch(&crew->context->monitor.progress);
    if (firing_of(crew, number)->phase == ENDED)
      number++;
    else if (!resume(crew))
      pass_time(crew->context, epoch);
  }
  crew->context->print = print;
  while (crew->oldest < crew->next)
    drop_oldest(crew);
  for (int i = 0; i < MOST_FIRINGS; i++) {
    hs_coroutine_destroy(crew->firings[i].coroutine);
    free(crew->firings[i].parts);
  }
  free(crew);
}
