// Tells a run that has stalled from one that has ended, by the rule in spec/control.md.
//
// Hope takes it that a dynamic rate gives plenty until it has been seen not to. A pull stops at the
// first thing that is lacking, so before hope is counted, all else that is needed is pulled too.
#include "lang/graph/running.h"
#include "lang/graph/wiring.h"

static int64_t items_needed(const Run *run, int channel, int64_t steps) {
  int consumer = run->graph->channels.items[channel].consumer;
  return has_dynamic_input(actor_at(run, consumer))
             ? run->progress[consumer].items_awaited
             : meter_items(&run->meters[channel].consumer, steps);
}

// The channel on which a loop's joiner gets items from outside, or NO_CHANNEL.
static int entrance_of(const Actor *actor) {
  return actor->last && actor->inputs.items[0].weight ? actor->inputs.items[0].channel : NO_CHANNEL;
}

// Whether it has a finish, which is to see all that remains even if that is too little for a
// firing.
static bool wants_rest(const Run *run, int index) {
  const Actor *actor = actor_at(run, index);
  const Progress *progress = &run->progress[index];
  return actor->node->stream->finish.function && actor->inputs.count && !progress->is_over &&
         progress->done < progress->limit;
}

// ---- Pulling all that is needed ----

static void press(Run *run, int index, int64_t steps);

static void press_channel(Run *run, int channel, int64_t items) {
  const Channel *link = &run->graph->channels.items[channel];
  if (pull_items(run, channel, items) == ANSWER_DONE || link->producer == OUTSIDE)
    return;
  int64_t next = run->progress[link->producer].done + 1;
  press(run, link->producer,
        has_dynamic_output(actor_at(run, link->producer))
            ? next
            : meter_steps(&run->meters[channel].producer, items, next));
}

static void press(Run *run, int index, int64_t steps) {
  const Actor *actor = actor_at(run, index);
  Progress *progress = &run->progress[index];
  if (steps <= progress->pressed || steps > progress->hope || steps > progress->limit ||
      steps == ENDLESS)
    return;
  pull_check_stack(run, index);
  progress->pressed = steps;
  while (progress->done < steps && pull_step(run, index) == ANSWER_DONE)
    continue;
  if (progress->done >= steps)
    return;
  FOR_EACH(port, actor->inputs)
    if (port.channel != NO_CHANNEL)
      press_channel(run, port.channel, items_needed(run, port.channel, steps));
  int entrance = entrance_of(actor);
  if (entrance != NO_CHANNEL)
    press_channel(run, entrance, run->queues[entrance].popped + 1);
  FOR_EACH(route, progress->receives) {
    int sender = run->graph->routes.items[route].sender;
    if (mail_is_awaited(run, route))
      press(run, sender, run->progress[sender].done + 1);
  }
}

void stall_press_goals(Run *run) {
  hope_count(run, true);
  run->urgency++;
  for (int index = 0; index < run->graph->actors.count; index++)
    run->progress[index].pressed = 0;
  for (int index = 0; index < run->graph->actors.count; index++) {
    if (!counts_as_goal(run, index))
      continue;
    press(run, index, run->progress[index].done + 1);
    if (wants_rest(run, index)) {
      int input = actor_at(run, index)->inputs.items[0].channel;
      if (run->arrived[input] < items_needed(run, input, run->progress[index].done + 1))
        press_channel(run, input, run->arrived[input] + 1);
    }
  }
  run->urgency--;
}

// ---- Circles ----

// What keeps it from its next step, or OUTSIDE if that is a limit or the end of an input.
static int awaited_by(const Run *run, int index) {
  const Actor *actor = actor_at(run, index);
  const Progress *progress = &run->progress[index];
  if (progress->hope == progress->done)
    return OUTSIDE;
  FOR_EACH(port, actor->inputs) {
    if (port.channel == NO_CHANNEL ||
        run->arrived[port.channel] >= items_needed(run, port.channel, progress->done + 1))
      continue;
    const Channel *link = &run->graph->channels.items[port.channel];
    int entrance = link->is_back_edge ? entrance_of(actor) : NO_CHANNEL;
    bool is_supplied =
        entrance == NO_CHANNEL || hope_items(run, entrance, false) > run->queues[entrance].popped;
    return is_supplied ? link->producer : OUTSIDE;
  }
  FOR_EACH(route, progress->receives)
    if (mail_is_awaited(run, route))
      return run->graph->routes.items[route].sender;
  return OUTSIDE;
}

static int start_of_chain(const Run *run, int goal) {
  if (run->progress[goal].hope > run->progress[goal].done || !wants_rest(run, goal))
    return goal;
  int input = actor_at(run, goal)->inputs.items[0].channel;
  return hope_items(run, input, false) > run->arrived[input]
             ? run->graph->channels.items[input].producer
             : OUTSIDE;
}

// The first actor of a circle that some goal waits for, or OUTSIDE.
static int find_circle(Run *run) {
  int count = run->graph->actors.count;
  hope_count(run, false);
  for (int goal = 0; goal < count; goal++) {
    int index = counts_as_goal(run, goal) ? start_of_chain(run, goal) : OUTSIDE;
    for (int steps = 0; index != OUTSIDE && steps < count; steps++)
      index = awaited_by(run, index);
    if (index == OUTSIDE)
      continue;
    int first = index;
    for (int other = awaited_by(run, index); other != index; other = awaited_by(run, other))
      first = other < first ? other : first;
    return first;
  }
  return OUTSIDE;
}

// ---- The verdict ----

// An idle filter may have taken the last item.
static bool has_more_for(Run *run, int index) {
  bool has_data = true;
  FOR_EACH(input, run->inputs) {
    if (input->queue->popped == input->queue->pushed)
      run_read(run, input);
    has_data &= input->queue->popped < input->queue->pushed;
  }
  const Actor *actor = actor_at(run, index);
  const Queue *waiting = actor->inputs.count ? &run->queues[actor->inputs.items[0].channel] : NULL;
  return has_data || !waiting || waiting->popped < waiting->pushed;
}

static void report(Run *run, int index, const char *cause) {
  machine_fault(run->machine, node_location(actor_at(run, index)->node),
                "the program has stalled: %s", cause);
}

void stall_check(Run *run) {
  int idle = run->idle;
  run->idle = OUTSIDE;
  if (idle != OUTSIDE && has_more_for(run, idle))
    report(run, idle, "this filter keeps firing, but neither pops nor pushes");
  int first = run->has_circle ? find_circle(run) : OUTSIDE;
  if (first != OUTSIDE)
    report(run, first, "this stream waits for items or messages that wait for it");
}
