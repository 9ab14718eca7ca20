// Each advance counts before it fires. A forward pass finds how far each actor could go; a backward
// pass finds how far the goals, which are the output and what prints, need it to go; then each
// actor goes that far. So a source never fires for an item that the input cannot complete.
#include "lang/graph/run.h"

#include "lang/graph/instances.h"
#include "lang/graph/meter.h"
#include "lang/graph/uses.h"

typedef struct Progress {
  int64_t done, possible, wanted, limit; // in steps
  bool is_fed;                           // the program's input holds it back
  bool is_goal;
  int branch, moved; // of a round robin: whose turn it is, and how far into the turn
} Progress;

struct Run {
  Machine *machine;
  const Graph *graph;
  const Instance *instances;
  const ChannelMeters *meters;
  Progress *progress; // for each actor
  Queue *queues;      // for each channel
  int input, output;  // channels
  int64_t iterations;
  int64_t horizon; // the steady states that goals which the input does not hold back may reach
  int current;     // the actor that is firing
  int64_t whole;   // its output queue's `pushed` after its last whole firing
};

static int64_t lesser(int64_t left, int64_t right) {
  return left < right ? left : right;
}

static int64_t steps_after(const Actor *actor, int64_t steady_states) {
  int64_t firings = count_up(actor->initial_firings, steady_states, actor->steady_firings);
  return count_up(0, firings, actor_steps(actor));
}

static bool prints(UsesCache *uses, const Work *work) {
  return work->function && uses_of_statement(uses, work->function->body)->prints;
}

static void classify(Run *run, UsesCache *uses, int index) {
  const Actor *actor = &run->graph->actors.items[index];
  Progress *progress = &run->progress[index];
  progress->limit = steps_after(actor, run->iterations);
  FOR_EACH(port, actor->inputs) {
    if (port.channel == NO_CHANNEL || port.weight == 0)
      continue;
    int producer = run->graph->channels.items[port.channel].producer;
    progress->is_fed |= producer == OUTSIDE || run->progress[producer].is_fed;
  }
  const Stream *stream = actor->node->stream;
  bool has_effects = prints(uses, &stream->work) || prints(uses, &stream->prework);
  progress->is_goal =
      !actor->outputs.count || (has_effects && (progress->is_fed || run->input == NO_CHANNEL)) ||
      (run->output != NO_CHANNEL && run->graph->channels.items[run->output].producer == index);
}

Run *run_create(Arena *arena, Machine *machine, const Checker *checker, const Graph *graph,
                const Number *const *options, int64_t iterations) {
  Run *run = NEW(arena, Run);
  *run = (Run){.machine = machine,
               .graph = graph,
               .instances = instances_create(arena, machine, checker, graph, options),
               .meters = meters_create(arena, graph),
               .progress = NEW_ARRAY(arena, Progress, graph->actors.count),
               .queues = NEW_ARRAY(arena, Queue, graph->channels.count),
               .input = NO_CHANNEL,
               .output = NO_CHANNEL,
               .iterations = iterations < 0 ? ENDLESS : iterations,
               .horizon = -1};
  for (int channel = 0; channel < graph->channels.count; channel++) {
    if (graph->channels.items[channel].producer == OUTSIDE)
      run->input = channel;
    if (graph->channels.items[channel].consumer == OUTSIDE)
      run->output = channel;
  }
  UsesCache *uses = uses_create(arena);
  for (int index = 0; index < graph->actors.count; index++)
    classify(run, uses, index);
  return run;
}

Queue *run_input(const Run *run) {
  return run->input == NO_CHANNEL ? NULL : &run->queues[run->input];
}

Queue *run_output(const Run *run) {
  return run->output == NO_CHANNEL ? NULL : &run->queues[run->output];
}

int64_t run_input_wanted(const Run *run) {
  if (run->input == NO_CHANNEL)
    return 0;
  int64_t limit = run->progress[run->graph->channels.items[run->input].consumer].limit;
  return meter_items(&run->meters[run->input].consumer, limit) - run->queues[run->input].pushed;
}

bool run_is_finished(const Run *run) {
  return run->input == NO_CHANNEL ? run->horizon >= run->iterations : run_input_wanted(run) <= 0;
}

// How far an actor can go: on the items that have been pushed, or on all that could be.
static int64_t steps_possible(const Run *run, int index, bool only_pushed) {
  const Progress *progress = &run->progress[index];
  int64_t steps = progress->limit;
  FOR_EACH(port, run->graph->actors.items[index].inputs) {
    if (port.channel == NO_CHANNEL)
      continue;
    const ChannelMeters *meters = &run->meters[port.channel];
    int producer = run->graph->channels.items[port.channel].producer;
    int64_t items = only_pushed || producer == OUTSIDE
                        ? run->queues[port.channel].pushed
                        : meter_items(&meters->producer, run->progress[producer].possible);
    int64_t starved = meter_steps(&meters->consumer, items + 1, progress->done);
    if (starved < ENDLESS)
      steps = lesser(steps, starved - 1);
  }
  return steps;
}

static int64_t steps_wanted(const Run *run, int index) {
  const Actor *actor = &run->graph->actors.items[index];
  const Progress *progress = &run->progress[index];
  int64_t steps = progress->done;
  if (progress->is_goal)
    steps = progress->is_fed ? progress->possible
                             : lesser(progress->possible, steps_after(actor, run->horizon));
  FOR_EACH(port, actor->outputs) {
    if (port.channel == NO_CHANNEL || port.channel == run->output)
      continue;
    const ChannelMeters *meters = &run->meters[port.channel];
    int consumer = run->graph->channels.items[port.channel].consumer;
    steps = meter_steps(&meters->producer,
                        meter_items(&meters->consumer, run->progress[consumer].wanted), steps);
  }
  return steps;
}

static Queue *port_queue(const Run *run, const Port *ports, int count) {
  return count ? &run->queues[ports->channel] : NULL;
}

static void fire_filter(Run *run, const Actor *actor, bool is_first) {
  const Node *node = actor->node;
  bool is_prework = is_first && node->stream->prework.function;
  Rates rates = is_prework ? node->prework : node->work;
  Firing firing = {.input = port_queue(run, actor->inputs.items, actor->inputs.count),
                   .output = port_queue(run, actor->outputs.items, actor->outputs.count),
                   .output_type = node->output,
                   .peek = rates.peek,
                   .pop = rates.pop,
                   .push = rates.push};
  run->whole = firing.output ? firing.output->pushed : 0;
  execute_firing(run->machine,
                 is_prework ? node->stream->prework.function : node->stream->work.function, firing);
}

// Returns the queue of the branch whose turn it is, and counts one item of that turn.
static Queue *take_turn(const Run *run, Progress *progress, const Port *branches, int count) {
  while (progress->moved == branches[progress->branch].weight) {
    progress->branch = (progress->branch + 1) % count;
    progress->moved = 0;
  }
  progress->moved++;
  return &run->queues[branches[progress->branch].channel];
}

static void move_item(Run *run, const Actor *actor, Progress *progress) {
  Machine *machine = run->machine;
  Value item = queue_pop(actor->kind == ACTOR_JOIN
                             ? take_turn(run, progress, actor->inputs.items, actor->inputs.count)
                             : &run->queues[actor->inputs.items[0].channel]);
  if (actor->kind == ACTOR_SPLIT) {
    queue_push(machine, take_turn(run, progress, actor->outputs.items, actor->outputs.count), item);
    return;
  }
  FOR_EACH(port, actor->outputs)
    if (port.channel != NO_CHANNEL)
      queue_push(machine, &run->queues[port.channel], value_share(&item));
  value_release(machine, &item);
}

// Takes each actor from the current one on as far as it is wanted.
static void fire_actors(void *context) {
  Run *run = context;
  bool follows_fault = run->current > 0;
  for (; run->current < run->graph->actors.count; run->current++) {
    const Actor *actor = &run->graph->actors.items[run->current];
    Progress *progress = &run->progress[run->current];
    if (follows_fault)
      progress->wanted = lesser(progress->wanted, steps_possible(run, run->current, true));
    run->machine->scope.slots[STORAGE_PARAMETER] = run->instances[run->current].parameters;
    run->machine->scope.slots[STORAGE_FIELD] = run->instances[run->current].fields;
    for (; progress->done < progress->wanted; progress->done++) {
      if (actor->kind == ACTOR_FILTER)
        fire_filter(run, actor, progress->done == 0);
      else
        move_item(run, actor, progress);
    }
  }
}

static void move_horizon(Run *run) {
  if (run->input == NO_CHANNEL) {
    run->horizon++;
    return;
  }
  const Actor *first = &run->graph->actors.items[run->graph->channels.items[run->input].consumer];
  int64_t steady_items = first->steady_firings * first->inputs.items[0].weight;
  run->horizon = steady_items ? run->queues[run->input].pushed / steady_items : 0;
}

bool run_advance(Run *run) {
  int count = run->graph->actors.count;
  move_horizon(run);
  for (int index = 0; index < count; index++)
    run->progress[index].possible = steps_possible(run, index, false);
  for (int index = count - 1; index >= 0; index--)
    run->progress[index].wanted = steps_wanted(run, index);

  run->current = 0;
  if (machine_try(run->machine, fire_actors, run))
    return true;
  const Fault first = run->machine->fault;
  do {
    const Actor *faulted = &run->graph->actors.items[run->current++];
    if (faulted->kind == ACTOR_FILTER && faulted->outputs.count)
      run->queues[faulted->outputs.items[0].channel].pushed = run->whole;
  } while (!machine_try(run->machine, fire_actors, run));
  run->machine->fault = first;
  return false;
}
