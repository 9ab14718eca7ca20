// A run goes in rounds. In each, the goals take steps in the order of their actors, and pull along
// whatever they need. Input is read only when no goal can go on without it.
#include "lang/graph/running.h"
#include "lang/graph/uses.h"

// A goal takes at most this many steps in a round beyond its horizon, so that all get their turn.
enum { STEPS_IN_ROUND = 4096 };
// A limit of this many steady states is not doubled again for the sake of a sink.
enum { MAX_STRETCH = 1 << 24 };

static int64_t steps_after(const Actor *actor, int64_t steady_states) {
  int64_t firings = count_up(actor->initial_firings, steady_states, actor->steady_firings);
  return count_up(0, firings, actor_steps(actor));
}

// A finish lifts limits, but that lets no more input in.
static void allow_inputs(Run *run) {
  FOR_EACH(input, run->inputs) {
    input->allowance = run->progress[input->actor].limit;
    if (input->file != TOP_FILE)
      continue;
    int channel = run->graph->actors.items[input->actor].inputs.items[0].channel;
    input->allowance = run->graph->channels.items[channel].is_dynamic
                           ? ENDLESS
                           : meter_items(&run->meters[channel].consumer, input->allowance);
  }
}

static void set_limits(Run *run, int64_t iterations) {
  run->is_limited = iterations < ENDLESS;
  FOR_EACH(actor, run->graph->actors) {
    int64_t limit = actor.is_unlimited ? ENDLESS : steps_after(&actor, iterations);
    if (limit < run->progress[actor_at].limit && !run->progress[actor_at].is_lifted)
      run->progress[actor_at].limit = limit;
  }
  allow_inputs(run);
}

static bool prints(UsesCache *uses, const Function *function) {
  return function && uses_of_statement(uses, function->body)->prints;
}

static bool filter_prints(UsesCache *uses, const Stream *stream) {
  FOR_EACH(handler, stream->handlers)
    if (prints(uses, handler))
      return true;
  return prints(uses, stream->work.function) || prints(uses, stream->prework.function);
}

static bool is_fed(const Run *run, const Actor *actor) {
  FOR_EACH(port, actor->inputs) {
    if (port.weight == 0 && !input_is_dynamic(&actor->node->stream->work))
      continue;
    int producer = run->graph->channels.items[port.channel].producer;
    if (producer == OUTSIDE || run->progress[producer].is_fed)
      return true;
  }
  return actor->node->stream->file == FILE_READER;
}

static void classify(Arena *arena, Run *run) {
  const Graph *graph = run->graph;
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    FOR_EACH(actor, graph->actors)
      if (!run->progress[actor_at].is_fed && is_fed(run, &actor))
        run->progress[actor_at].is_fed = has_grown = true;
  }
  UsesCache *uses = uses_create(arena);
  FOR_EACH(actor, graph->actors) {
    Progress *progress = &run->progress[actor_at];
    bool finishes = actor.node->stream->finish.function;
    progress->limit = ENDLESS;
    progress->prints = filter_prints(uses, actor.node->stream);
    progress->is_goal = !actor.outputs.count || ((progress->prints || finishes) &&
                                                 (progress->is_fed || !run->inputs.count));
    // A loop that gives nothing out is a sink.
    progress->is_goal |= actor.node->loop && actor.kind != ACTOR_JOIN &&
                         actor.outputs.items[0].channel == NO_CHANNEL;
    run->has_finish |= finishes;
    run->counts_first |= run->inputs.count && !progress->is_fed;
  }
  FOR_EACH(channel, graph->channels)
    if (channel.consumer == OUTSIDE)
      run->progress[channel.producer].is_goal = true;
}

static void connect(Arena *arena, Run *run) {
  const Graph *graph = run->graph;
  run->outlets = NEW_ARRAY(arena, Outlet, graph->files.count + 1) - TOP_FILE;
  FOR_EACH(channel, graph->channels) {
    Outlet top = {TOP_FILE, channel.consumer, .queue = &run->queues[channel_at]};
    if (channel.producer == OUTSIDE) {
      run->outlets[TOP_FILE] = top;
      APPEND(arena, run->inputs, &run->outlets[TOP_FILE]);
    } else if (channel.consumer == OUTSIDE) {
      APPEND(arena, run->outputs, top);
    } else if (channel.is_back_edge) {
      run->queues[channel_at] = run->instances[channel.consumer].enqueued;
      run->arrived[channel_at] = run->queues[channel_at].pushed;
    }
  }
  FOR_EACH(index, graph->files) {
    run->progress[index].file = index_at;
    run->outlets[index_at] = (Outlet){index_at, index, .queue = NEW(arena, Queue)};
    if (graph->actors.items[index].node->stream->file == FILE_READER)
      APPEND(arena, run->inputs, &run->outlets[index_at]);
    else
      APPEND(arena, run->outputs, run->outlets[index_at]);
  }
}

static float input_rate(void *self) {
  const Run *run = self;
  return run->world.input_rate(run->world.self);
}

Run *run_create(Arena *arena, Machine *machine, const Start *start, World world,
                int64_t iterations) {
  const Graph *graph = start->graph;
  Run *run = NEW(arena, Run);
  *run = (Run){.machine = machine,
               .graph = graph,
               .world = world,
               .meters = meters_create(arena, graph),
               .progress = NEW_ARRAY(arena, Progress, graph->actors.count),
               .queues = NEW_ARRAY(arena, Queue, graph->channels.count),
               .arrived = NEW_ARRAY(arena, int64_t, graph->channels.count),
               .print = machine->print,
               .iterations = iterations,
               .idle = OUTSIDE};
  machine->surroundings = (Surroundings){run, pull_await, mail_send, input_rate};
  run->instances = instances_create(arena, machine, start);
  connect(arena, run);
  classify(arena, run);
  set_limits(run, iterations < 0 ? ENDLESS : iterations);
  mail_create(arena, run);
  return run;
}

// A firing that is under way may have pushed to the top level's output, and may yet be undone.
static bool write_whole(Run *run, const Outlet *output) {
  Queue whole = *output->queue;
  if (output->file == TOP_FILE)
    whole.pushed = run->arrived[output->queue - run->queues];
  bool goes_on =
      whole.popped == whole.pushed || run->world.write(run->world.self, output->file, &whole);
  output->queue->popped = whole.popped;
  return goes_on;
}

void run_pause(Run *run, bool flushes) {
  FOR_EACH(output, run->outputs)
    run->is_abandoned = run->is_abandoned || !write_whole(run, &output);
  run->is_abandoned = run->is_abandoned || !run->world.check_prints(run->world.self, flushes);
  if (!run->inputs.count && !run->is_interrupted && run->world.is_interrupted(run->world.self)) {
    run->is_interrupted = true;
    set_limits(run, run->horizon);
  }
}

void run_read(Run *run, Outlet *input) {
  const Actor *actor = &run->graph->actors.items[input->actor];
  int64_t most = input->allowance - input->queue->pushed;
  int64_t steady_items = actor->steady_firings;
  if (input->file == TOP_FILE && actor->inputs.items[0].weight)
    steady_items *= actor->inputs.items[0].weight;
  // Reading may wait, and what was computed should not wait with it.
  run_pause(run, true);
  input->is_awaited = false;
  input->has_ended =
      input->has_ended || run->is_abandoned ||
      (most > 0 && !run->world.read(run->world.self, input->file, input->queue, most));
  if (input->file == TOP_FILE)
    run->arrived[input->queue - run->queues] = input->queue->pushed;
  if (input->queue->pushed / steady_items > run->horizon)
    run->horizon = input->queue->pushed / steady_items;
}

// Returns ANSWER_DONE if the goal should have another round.
static Answer advance_goal(Run *run, int index) {
  Progress *progress = &run->progress[index];
  int64_t target = progress->is_fed ? progress->done + STEPS_IN_ROUND
                                    : steps_after(&run->graph->actors.items[index], run->horizon);
  Answer answer = ANSWER_DONE;
  while (answer == ANSWER_DONE && progress->done < target)
    answer = pull_step(run, index);
  bool is_spent = progress->is_starved || progress->is_over || progress->done >= progress->limit ||
                  (!progress->is_fed && run->inputs.count);
  return answer == ANSWER_DONE && is_spent ? ANSWER_NEVER : answer;
}

static void advance_goals(Run *run) {
  for (bool goes_on = true; goes_on && !run->is_abandoned;) {
    int64_t horizon = run->horizon;
    bool answers[ANSWER_NEVER + 1] = {0};
    for (int index = 0; index < run->graph->actors.count; index++)
      if (run->progress[index].is_goal)
        answers[advance_goal(run, index)] = true;
    run_pause(run, false);
    // After a fault, the items that are already on their way still come out.
    if (run->has_faulted && !(run->inputs.count && answers[ANSWER_DONE]))
      return;
    goes_on = answers[ANSWER_DONE] || answers[ANSWER_WAIT] || run->horizon > horizon;
    run->horizon += !run->inputs.count;
    FOR_EACH(input, run->inputs)
      if (input->is_awaited && !answers[ANSWER_DONE])
        run_read(run, input);
  }
}

// Once a filter has finished, all that its last items reach may take them.
static void lift_limits(Run *run, int index) {
  FOR_EACH(port, run->graph->actors.items[index].outputs) {
    int consumer =
        port.channel == NO_CHANNEL ? OUTSIDE : run->graph->channels.items[port.channel].consumer;
    if (consumer == OUTSIDE || run->progress[consumer].is_lifted)
      continue;
    const Actor *actor = &run->graph->actors.items[consumer];
    if (actor->kind == ACTOR_FILTER && !actor->node->work.pop &&
        !input_is_dynamic(&actor->node->stream->work))
      continue;
    run->progress[consumer].limit = ENDLESS;
    run->progress[consumer].is_lifted = true;
    lift_limits(run, consumer);
  }
}

static bool is_healthy(const Run *run) {
  return !run->has_faulted && !run->is_abandoned;
}

static void stretch_upstream(Run *run, int index, int64_t steady_states) {
  FOR_EACH(port, run->graph->actors.items[index].inputs) {
    int producer =
        port.channel == NO_CHANNEL ? OUTSIDE : run->graph->channels.items[port.channel].producer;
    if (producer == OUTSIDE || run->progress[producer].stretch == steady_states)
      continue;
    const Actor *actor = &run->graph->actors.items[producer];
    run->progress[producer].stretch = steady_states;
    if (!actor->is_unlimited)
      run->progress[producer].limit = steps_after(actor, steady_states);
    stretch_upstream(run, producer, steady_states);
  }
}

static bool is_sink(const Run *run, const Actor *actor) {
  FOR_EACH(port, actor->outputs)
    if (port.channel != NO_CHANNEL && run->graph->channels.items[port.channel].consumer == OUTSIDE)
      return true;
  return !actor->outputs.count;
}

static void resume_goals(Run *run) {
  // Goals that fell behind the horizon go on taking turns, and so do their prints.
  if (!run->inputs.count)
    run->horizon = 0;
  for (int index = 0; index < run->graph->actors.count; index++)
    run->progress[index].is_starved = false;
  run->has_circle = false;
  advance_goals(run);
}

// No goal can go on. That may be for a sender that will never fire, or the run may have stalled.
static void settle(Run *run) {
  while (is_healthy(run) && run->has_circle) {
    stall_press_goals(run);
    if (!mail_give_up(run))
      break;
    resume_goals(run);
  }
  if (is_healthy(run))
    stall_check(run);
}

// Behind a dynamic rate, a sink may get little from the sources' steady states. They then go on,
// doubling, until it has had as many of its own.
static void satisfy_sinks(Run *run) {
  bool is_short = false;
  FOR_EACH(channel, run->graph->channels)
    is_short |= channel.is_dynamic && !run->has_finish;
  for (int64_t allowed = run->iterations; is_short && allowed > 0 && allowed < MAX_STRETCH;
       allowed *= 2) {
    if (!is_healthy(run) || run->is_interrupted)
      return;
    is_short = false;
    FOR_EACH(actor, run->graph->actors) {
      if (!is_sink(run, &actor) ||
          run->progress[actor_at].done >= steps_after(&actor, run->iterations))
        continue;
      is_short = true;
      stretch_upstream(run, actor_at, 2 * allowed);
    }
    allow_inputs(run);
    resume_goals(run);
    settle(run);
  }
}

static void finish_filters(Run *run, bool are_fed) {
  FOR_EACH(actor, run->graph->actors) {
    if (!is_healthy(run) || !actor.node->stream->finish.function ||
        run->progress[actor_at].is_fed != are_fed)
      continue;
    pull_finish(run, actor_at);
    lift_limits(run, actor_at);
    resume_goals(run);
    settle(run);
  }
}

bool run_to_end(Run *run) {
  advance_goals(run);
  settle(run);
  satisfy_sinks(run);
  finish_filters(run, true);
  finish_filters(run, false);
  run_pause(run, true);
  run->machine->fault = run->fault;
  return !run->has_faulted;
}
