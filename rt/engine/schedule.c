#include "rt/engine/schedule.h"

#include "rt/device/timeline.h"

#include <stdlib.h>

// What a source could give. Arithmetic saturates at it.
#define ENDLESS (INT64_MAX / 4)

static int64_t times(int64_t count, int64_t factor) {
  int64_t product;
  return __builtin_mul_overflow(count, factor, &product) ? ENDLESS : hs_smaller(product, ENDLESS);
}

int64_t hs_turn_items(hs_turn turn, int64_t steps) {
  int64_t into_turn = hs_larger(steps % turn.total - turn.start, 0);
  return steps / turn.total * turn.weight + hs_smaller(into_turn, turn.weight);
}

int64_t hs_turn_steps(hs_turn turn, int64_t items) {
  return times(items / turn.weight, turn.total) + turn.start + items % turn.weight;
}

// ---- Filters ----

static const hs_work *first_work(const hs_actor *actor) {
  return actor->prework.fire ? &actor->prework : &actor->work;
}

static int64_t window_of(const hs_work *work) {
  return hs_larger(work->peek, work->pop);
}

static int64_t firings_allowed(const hs_actor *actor, int64_t items) {
  const hs_work *first = first_work(actor);
  if (items < window_of(first))
    return 0;
  int64_t spare = items - first->pop - window_of(&actor->work);
  if (spare < 0)
    return 1;
  return actor->work.pop > 0 ? 2 + spare / actor->work.pop : ENDLESS;
}

static int64_t items_seen(const hs_actor *actor, int64_t firings) {
  const hs_work *first = first_work(actor);
  if (firings <= 1)
    return firings * window_of(first);
  return hs_larger(window_of(first),
                   first->pop + times(firings - 2, actor->work.pop) + window_of(&actor->work));
}

static int64_t items_pushed(const hs_actor *actor, int64_t firings) {
  return firings == 0 ? 0 : first_work(actor)->push + times(firings - 1, actor->work.push);
}

static int64_t firings_to_push(const hs_actor *actor, int64_t items) {
  int64_t rest = items - first_work(actor)->push;
  if (items == 0)
    return 0;
  return rest <= 0 || actor->work.push == 0 ? 1 : 1 + hs_divide_up(rest, actor->work.push);
}

// ---- Any actor, at one of its ports ----

static int64_t steps_allowed(const hs_actor *actor, hs_turn turn, int64_t items) {
  if (actor->kind == HS_FILTER)
    return firings_allowed(actor, items);
  return actor->kind == HS_JOIN ? hs_turn_steps(turn, items) : items;
}

static int64_t input_for(const hs_actor *actor, hs_turn turn, int64_t steps) {
  if (actor->kind == HS_FILTER)
    return items_seen(actor, steps);
  return actor->kind == HS_JOIN ? hs_turn_items(turn, steps) : steps;
}

static int64_t output_of(const hs_actor *actor, hs_turn turn, int64_t steps) {
  if (actor->kind == HS_FILTER)
    return items_pushed(actor, steps);
  return actor->kind == HS_SPLIT ? hs_turn_items(turn, steps) : steps;
}

static int64_t steps_for(const hs_actor *actor, hs_turn turn, int64_t items) {
  if (actor->kind == HS_FILTER)
    return firings_to_push(actor, items);
  return actor->kind == HS_SPLIT && items > 0 ? hs_turn_steps(turn, items - 1) + 1 : items;
}

// Walks the ports on one side of an actor that carry items. It starts as `walk_of` gives it.
typedef struct walk {
  const hs_port *next, *end;
  bool is_weighted;
  int channel;
  hs_turn turn;
} walk;

static walk walk_of(const hs_schedule *schedule, int index, bool is_input) {
  const hs_actor *actor = &schedule->program->actors[index];
  const hs_port *ports = is_input ? actor->inputs : actor->outputs;
  int count = is_input ? actor->input_count : actor->output_count;
  return (walk){.next = ports,
                .end = count > 0 ? ports + count : ports,
                .is_weighted = actor->kind == (is_input ? HS_JOIN : HS_SPLIT),
                .turn.total = schedule->actors[index].round_steps};
}

static bool next_port(walk *self) {
  while (self->next != self->end) {
    const hs_port *port = self->next++;
    self->channel = port->channel;
    self->turn.start += self->turn.weight;
    self->turn.weight = hs_port_weight(port);
    if (self->is_weighted ? self->turn.weight > 0 : port->channel != HS_NO_CHANNEL)
      return true;
  }
  return false;
}

static int64_t steps_after(const hs_schedule *schedule, int index, int64_t steady_states) {
  const hs_actor *actor = &schedule->program->actors[index];
  return times(actor->initial_firings + times(steady_states, actor->steady_firings),
               schedule->actors[index].round_steps);
}

// ---- Rounds ----

static void find_possible(hs_schedule *schedule, int index) {
  const hs_actor *actor = &schedule->program->actors[index];
  hs_progress *progress = &schedule->actors[index];
  int64_t steps = progress->round_steps > 0 ? ENDLESS : 0;
  if (schedule->iterations >= 0)
    steps = steps_after(schedule, index, schedule->iterations);
  for (walk port = walk_of(schedule, index, true); next_port(&port);)
    steps = hs_smaller(steps, steps_allowed(actor, port.turn, schedule->supply[port.channel]));
  for (walk port = walk_of(schedule, index, false); next_port(&port);)
    schedule->supply[port.channel] = output_of(actor, port.turn, steps);
  progress->target = steps;
}

static void find_needed(hs_schedule *schedule, int index, int64_t horizon) {
  const hs_actor *actor = &schedule->program->actors[index];
  hs_progress *progress = &schedule->actors[index];
  int64_t steps = progress->done;
  if (progress->follows_input && (progress->is_sink || !progress->needs_source))
    steps = progress->target;
  else if (progress->is_sink)
    steps = hs_larger(steps, steps_after(schedule, index, horizon));
  for (walk port = walk_of(schedule, index, false); next_port(&port);)
    steps = hs_larger(steps, steps_for(actor, port.turn, schedule->demand[port.channel]));
  progress->target = hs_smaller(progress->target, steps);
  for (walk port = walk_of(schedule, index, true); next_port(&port);)
    schedule->demand[port.channel] = input_for(actor, port.turn, progress->target);
}

void hs_schedule_update(hs_schedule *schedule, int64_t input_items, int64_t horizon) {
  if (schedule->input != HS_NO_CHANNEL)
    schedule->supply[schedule->input] = input_items;
  for (int i = 0; i < schedule->program->actor_count; i++)
    find_possible(schedule, i);
  for (int i = schedule->program->actor_count - 1; i >= 0; i--)
    find_needed(schedule, i, horizon);
}

int64_t hs_schedule_input_needed(const hs_schedule *schedule, int64_t steady_states) {
  const hs_program *program = schedule->program;
  int index = program->channels[schedule->input].consumer;
  if (index == HS_OUTSIDE)
    return times(steady_states, hs_larger(program->interface->steady_input, 1));
  for (walk port = walk_of(schedule, index, true); next_port(&port);)
    if (port.channel == schedule->input)
      return input_for(&program->actors[index], port.turn,
                       steps_after(schedule, index, steady_states));
  return 0;
}

// ---- The graph's shape ----

static int64_t count_round_steps(const hs_actor *actor) {
  if (actor->kind == HS_FILTER)
    return 1;
  if (actor->kind == HS_DUPLICATE)
    return actor->input_count > 0 && actor->inputs->channel != HS_NO_CHANNEL;
  bool is_join = actor->kind == HS_JOIN;
  int64_t total = 0;
  for (int i = 0; i < (is_join ? actor->input_count : actor->output_count); i++)
    total += hs_port_weight(is_join ? &actor->inputs[i] : &actor->outputs[i]);
  return total;
}

static void classify(hs_schedule *schedule, int index) {
  const hs_program *program = schedule->program;
  const hs_actor *actor = &program->actors[index];
  hs_progress *progress = &schedule->actors[index];
  progress->round_steps = count_round_steps(actor);
  bool has_input = false;
  for (walk port = walk_of(schedule, index, true); next_port(&port);) {
    int producer = program->channels[port.channel].producer;
    if (actor->kind == HS_FILTER && actor->work.pop == 0)
      continue;
    has_input = true;
    progress->follows_input |= producer == HS_OUTSIDE || schedule->actors[producer].follows_input;
    progress->needs_source |= producer != HS_OUTSIDE && schedule->actors[producer].needs_source;
  }
  progress->needs_source |= !has_input;
  bool has_consumer = false;
  for (walk port = walk_of(schedule, index, false); next_port(&port);) {
    has_consumer |= actor->kind != HS_FILTER || actor->work.push > 0;
    progress->is_sink |= port.channel == schedule->output;
  }
  // Beside a finite input, a source that prints still fires only as far as its items are needed.
  bool may_lead = progress->follows_input || schedule->input == HS_NO_CHANNEL;
  progress->is_sink |= !has_consumer || (actor->has_effects && may_lead);
}

bool hs_schedule_create(hs_schedule *schedule, const hs_program *program, int64_t iterations) {
  *schedule = (hs_schedule){.program = program,
                            .iterations = iterations,
                            .input = HS_NO_CHANNEL,
                            .output = HS_NO_CHANNEL,
                            .actors = calloc(program->actor_count + 1, sizeof(hs_progress)),
                            .supply = calloc(program->channel_count + 1, sizeof(int64_t)),
                            .demand = calloc(program->channel_count + 1, sizeof(int64_t))};
  if (!schedule->actors || !schedule->supply || !schedule->demand)
    return false;
  for (int i = 0; i < program->channel_count; i++) {
    if (program->channels[i].producer == HS_OUTSIDE)
      schedule->input = i;
    if (program->channels[i].consumer == HS_OUTSIDE)
      schedule->output = i;
  }
  for (int i = 0; i < program->actor_count; i++)
    classify(schedule, i);
  return true;
}

void hs_schedule_destroy(hs_schedule *schedule) {
  free(schedule->actors);
  free(schedule->supply);
  free(schedule->demand);
}
