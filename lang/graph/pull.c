// Steps on demand. An actor that lacks items has their producer take steps first, and so on up to
// the sources; a firing with a dynamic input does the same from inside its pop or peek.
//
// Where a program has both inputs and endless sources, a demand is first counted through to the
// inputs without firing. So a source never fires for an item that the input cannot complete.
#include "lang/graph/running.h"

#include <stdlib.h>

enum { STEPS_BETWEEN_PAUSES = 4096 };

// The channel of the branch whose turn it is. The caller counts the item in `turn->moved`.
static int branch_in_turn(Turn *turn, const Port *branches, int count) {
  while (turn->moved == branches[turn->branch].weight)
    *turn = (Turn){(turn->branch + 1) % count, 0};
  return branches[turn->branch].channel;
}

// The channel that the next step takes from, or NO_CHANNEL.
static int channel_in_turn(const Actor *actor, Turn *turn) {
  if (actor->kind == ACTOR_JOIN)
    return branch_in_turn(turn, actor->inputs.items, actor->inputs.count);
  return actor->inputs.count ? actor->inputs.items[0].channel : NO_CHANNEL;
}

static Answer read_until(Run *run, Outlet *input, int64_t items) {
  while (input->queue->pushed < items) {
    if (input->has_ended || run->has_faulted || input->queue->pushed >= input->allowance)
      return ANSWER_NEVER;
    if (!run->urgency) {
      input->is_awaited = true;
      return ANSWER_WAIT;
    }
    run_read(run, input);
  }
  return ANSWER_DONE;
}

Answer pull_items(Run *run, int channel, int64_t items) {
  int producer = run->graph->channels.items[channel].producer;
  if (producer == OUTSIDE)
    return read_until(run, &run->outlets[TOP_FILE], items);
  Answer answer = ANSWER_DONE;
  while (answer == ANSWER_DONE && run->arrived[channel] < items)
    answer = pull_step(run, producer);
  return answer;
}

void pull_check_stack(Run *run, int index) {
  if (!machine_has_stack(run->machine))
    machine_fault(run->machine, actor_at(run, index)->node->stream->location,
                  "the graph is too deep for the interpreter's stack");
}

// As pull_items(), but only counts wherever the rates allow that.
static Answer assure(Run *run, int channel, int64_t items) {
  int index = run->graph->channels.items[channel].producer;
  if (index == OUTSIDE)
    return pull_items(run, channel, items);
  const Actor *actor = actor_at(run, index);
  Progress *progress = &run->progress[index];
  if (!progress->is_fed || progress->is_being_assured || run->arrived[channel] >= items)
    return ANSWER_DONE;
  if (run->graph->channels.items[channel].is_dynamic || has_dynamic_input(actor) ||
      actor->node->stream->file || progress->is_over)
    return pull_items(run, channel, items);
  pull_check_stack(run, index);
  Answer answer = ANSWER_DONE;
  progress->is_being_assured = true;
  while (meter_items(&run->meters[channel].producer, progress->assured) < items) {
    int input = channel_in_turn(actor, &progress->assured_turn);
    answer =
        progress->assured >= progress->limit
            ? ANSWER_NEVER
            : assure(run, input, meter_items(&run->meters[input].consumer, progress->assured + 1));
    if (answer != ANSWER_DONE)
      break;
    progress->assured++;
    progress->assured_turn.moved += actor->kind == ACTOR_JOIN;
  }
  progress->is_being_assured = false;
  return answer;
}

// Gets `count` items waiting on the channel.
static Answer supply(Run *run, int channel, int64_t count) {
  int64_t items = run->queues[channel].popped + count;
  Answer answer = run->counts_first ? assure(run, channel, items) : ANSWER_DONE;
  return answer == ANSWER_DONE ? pull_items(run, channel, items) : answer;
}

static Answer await_input(Run *run, int filter, int64_t count) {
  int channel = actor_at(run, filter)->inputs.items[0].channel;
  run->progress[filter].items_awaited = run->queues[channel].popped + count;
  return supply(run, channel, count);
}

void pull_await(void *self, int64_t count) {
  Run *run = self;
  int index = run->current;
  FILE *held = run->machine->print;
  size_t limit = run->machine->queue_limit;
  if (held != run->print && limit > 0 && ftell(held) > (long)limit)
    machine_fault(run->machine, (Location){0},
                  "the prints of one firing of %s have grown to half of the memory",
                  actor_at(run, index)->node->stream->name);
  run->machine->print = run->print;
  run->urgency++;
  Answer answer = await_input(run, index, count);
  run->urgency--;
  run->current = index;
  run->machine->print = held;
  if (answer != ANSWER_DONE)
    machine_stop(run->machine);
}

// One firing of a filter.
typedef struct Attempt {
  Run *run;
  int index;
  const Function *function;
  Firing firing;
} Attempt;

static void deliver(void *context) {
  Attempt *attempt = context;
  mail_deliver(attempt->run, attempt->index);
}

static void execute_attempt(void *context) {
  Attempt *attempt = context;
  execute_firing(attempt->run->machine, attempt->function, attempt->firing);
}

static bool try_part(Attempt *attempt, void (*part)(void *context)) {
  Run *run = attempt->run;
  Machine *machine = run->machine;
  int urgency = run->urgency;
  machine->scope.slots[STORAGE_PARAMETER] = run->instances[attempt->index].parameters;
  machine->scope.slots[STORAGE_FIELD] = run->instances[attempt->index].fields;
  run->current = attempt->index;
  if (machine_try(machine, part, attempt))
    return true;
  run->urgency = urgency;
  if (machine->fault.cause[0]) {
    if (!run->has_faulted)
      run->fault = machine->fault;
    run->has_faulted = run->progress[attempt->index].is_over = true;
  }
  return false;
}

// A firing that may run out of input holds back what it prints. Its fields matter afterwards only
// if some filter has a finish, which could see them or bring more input, if a limit may rise, or if
// a receiver may stop waiting.
static bool try_undoably(Attempt *attempt) {
  Run *run = attempt->run;
  Machine *machine = run->machine;
  Slot *fields = run->instances[attempt->index].fields;
  int count = run->has_finish || run->is_limited || run->graph->routes.count
                  ? actor_at(run, attempt->index)->node->stream->fields.count
                  : 0;
  Slot saved[count + 1];
  for (int field = 0; field < count; field++)
    saved[field].value = value_share(&fields[field].value);
  char *text = NULL;
  size_t length = 0;
  FILE *held =
      run->print && run->progress[attempt->index].prints ? open_memstream(&text, &length) : NULL;
  machine->print = held ? held : run->print;

  bool is_whole = try_part(attempt, execute_attempt);
  machine->print = run->print;
  if (held && fclose(held) == 0 && (is_whole || run->progress[attempt->index].is_over))
    machine_print(machine, text);
  free(text);
  for (int field = 0; !is_whole && field < count; field++)
    value_replace(machine, &fields[field].value, value_share(&saved[field].value));
  slots_release(machine, saved, count);
  return is_whole;
}

static Answer fire(Run *run, int index, const Work *work, Firing firing) {
  const Actor *actor = actor_at(run, index);
  int output = actor->outputs.count ? actor->outputs.items[0].channel : NO_CHANNEL;
  firing.input = actor->inputs.count ? &run->queues[actor->inputs.items[0].channel] : NULL;
  firing.output = output == NO_CHANNEL ? NULL : &run->queues[output];
  firing.output_type = actor->node->output;
  firing.input_is_dynamic = input_is_dynamic(work);
  firing.output_is_dynamic = work->push_is_dynamic;
  Attempt attempt = {run, index, work->function, firing};
  bool is_whole =
      (!run->progress[index].receives.count || try_part(&attempt, deliver)) &&
      (firing.input_is_dynamic ? try_undoably(&attempt) : try_part(&attempt, execute_attempt));
  mail_settle(run, index, is_whole);
  bool is_idle = (firing.input_is_dynamic || firing.output_is_dynamic) &&
                 !run->machine->firing.popped &&
                 (!firing.output || firing.output->pushed == run->arrived[output]);
  run->progress[index].idle_firings =
      is_idle && is_whole ? run->progress[index].idle_firings + 1 : 0;
  if (firing.output && is_whole)
    run->arrived[output] = firing.output->pushed;
  else if (firing.output)
    firing.output->pushed = run->arrived[output];
  return is_whole ? ANSWER_DONE : ANSWER_NEVER;
}

static Answer step_filter(Run *run, int index) {
  const Actor *actor = actor_at(run, index);
  const Node *node = actor->node;
  bool is_prework = run->progress[index].done == 0 && node->stream->prework.function;
  Rates rates = is_prework ? node->prework : node->work;
  Answer answer = actor->inputs.count ? await_input(run, index, rates.peek) : ANSWER_DONE;
  if (answer == ANSWER_DONE && run->progress[index].receives.count)
    answer = mail_gather(run, index);
  if (answer != ANSWER_DONE)
    return answer;
  return fire(run, index, is_prework ? &node->stream->prework : &node->stream->work,
              (Firing){.peek = rates.peek, .pop = rates.pop, .push = rates.push});
}

static void pass_on(Run *run, int channel, const Value *item) {
  queue_push(run->machine, &run->queues[channel], value_share(item));
  run->arrived[channel]++;
}

// Splitters, joiners and files each move one item.
static Answer step_mover(Run *run, int index) {
  const Actor *actor = actor_at(run, index);
  Progress *progress = &run->progress[index];
  FileRole role = actor->node->stream->file;
  Outlet *file = &run->outlets[progress->file];
  int input = channel_in_turn(actor, &progress->turn);
  Answer answer =
      role == FILE_READER ? read_until(run, file, progress->done + 1) : supply(run, input, 1);
  if (answer != ANSWER_DONE)
    return answer;
  Value item = queue_pop(role == FILE_READER ? file->queue : &run->queues[input]);
  if (role == FILE_WRITER) {
    queue_push(run->machine, file->queue, value_share(&item));
  } else if (actor->kind == ACTOR_SPLIT) {
    pass_on(run, branch_in_turn(&progress->turn, actor->outputs.items, actor->outputs.count),
            &item);
  } else {
    FOR_EACH(port, actor->outputs)
      if (port.channel != NO_CHANNEL)
        pass_on(run, port.channel, &item);
  }
  progress->turn.moved += actor->kind == ACTOR_SPLIT || actor->kind == ACTOR_JOIN;
  value_release(run->machine, &item);
  return ANSWER_DONE;
}

Answer pull_step(Run *run, int index) {
  Progress *progress = &run->progress[index];
  if (--run->until_pause < 0) {
    run->until_pause = STEPS_BETWEEN_PAUSES;
    run_pause(run, false);
  }
  if (progress->is_over || progress->is_starved || progress->done >= progress->limit ||
      run->is_abandoned)
    return ANSWER_NEVER;
  if (progress->is_busy || progress->idle_firings == MAX_IDLE_FIRINGS) {
    run->has_circle |= progress->is_busy;
    if (!progress->is_busy && !run->is_limited)
      run->idle = index;
    progress->is_starved = true;
    return ANSWER_NEVER;
  }
  pull_check_stack(run, index);
  const Actor *actor = actor_at(run, index);
  progress->is_busy = true;
  Answer answer = actor->kind == ACTOR_FILTER && !actor->node->stream->file
                      ? step_filter(run, index)
                      : step_mover(run, index);
  progress->is_busy = false;
  progress->done += answer == ANSWER_DONE;
  progress->is_starved = answer == ANSWER_NEVER;
  return answer;
}

// Whether -i has stopped it where it could have taken any amount of the top level's input.
static bool is_cut_off(const Run *run, int index) {
  const Actor *actor = actor_at(run, index);
  const Progress *progress = &run->progress[index];
  return has_dynamic_input(actor) &&
         run->graph->channels.items[actor->inputs.items[0].channel].producer == OUTSIDE &&
         (progress->done >= progress->limit || progress->idle_firings == MAX_IDLE_FIRINGS);
}

void pull_finish(Run *run, int index) {
  const Actor *actor = actor_at(run, index);
  Progress *progress = &run->progress[index];
  bool has_rest = actor->inputs.count && !is_cut_off(run, index);
  progress->is_over = true;
  run->urgency++;
  // A filter that its limit has stopped did not ask for the last few items.
  if (has_rest && counts_as_goal(run, index))
    pull_items(run, actor->inputs.items[0].channel, ENDLESS);
  mail_gather(run, index);
  run->urgency--;
  const Queue *input = has_rest ? &run->queues[actor->inputs.items[0].channel] : NULL;
  int64_t left = input ? input->pushed - input->popped : 0;
  int remaining = left < INT32_MAX ? (int)left : INT32_MAX;
  fire(run, index, &actor->node->stream->finish,
       (Firing){.peek = remaining,
                .pop = remaining,
                .push = actor->node->finish.push,
                .is_finish = true});
}
