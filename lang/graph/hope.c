// Counts how far each actor of a run could still go at best: if the inputs that have not ended went
// on, dynamic rates pushed plenty, and no loop ran out of items unless something in it has ended.
#include "lang/graph/running.h"

static int64_t items_hoped(const Run *run, int channel, bool looks_beyond) {
  const Channel *link = &run->graph->channels.items[channel];
  if (link->producer == OUTSIDE)
    return run->outlets[TOP_FILE].has_ended ? run->queues[channel].pushed : ENDLESS;
  const Progress *producer = &run->progress[link->producer];
  const Stream *stream = run->graph->actors.items[link->producer].node->stream;
  if (looks_beyond && stream->finish.function && !producer->is_over)
    return ENDLESS;
  if (producer->hope == producer->done)
    return run->arrived[channel];
  if (stream->work.push_is_dynamic || stream->prework.push_is_dynamic)
    return ENDLESS;
  return meter_items(&run->meters[channel].producer, producer->hope);
}

static int64_t steps_hoped(const Run *run, int index, bool looks_beyond) {
  const Actor *actor = &run->graph->actors.items[index];
  const Stream *stream = actor->node->stream;
  const Progress *progress = &run->progress[index];
  const Outlet *file = &run->outlets[progress->file];
  int64_t steps = progress->is_over || progress->idle_firings == MAX_IDLE_FIRINGS ? 0
                  : looks_beyond                                                  ? ENDLESS
                                                                                  : progress->limit;
  if (stream->file == FILE_READER && file->has_ended && file->queue->pushed < steps)
    steps = file->queue->pushed;
  FOR_EACH(port, actor->inputs) {
    if (port.channel == NO_CHANNEL)
      continue;
    int64_t items = items_hoped(run, port.channel, looks_beyond);
    int64_t within = items < progress->items_awaited ? 0 : ENDLESS;
    if (!input_is_dynamic(&stream->work) && !input_is_dynamic(&stream->prework))
      within = meter_steps_within(&run->meters[port.channel].consumer, items, progress->done);
    steps = within < steps ? within : steps;
  }
  return steps > progress->done ? steps : progress->done;
}

void hope_count(Run *run, bool looks_beyond) {
  int count = run->graph->actors.count;
  for (int index = 0; index < count; index++)
    run->progress[index].hope = ENDLESS;
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (int index = 0; index < count; index++) {
      int64_t steps = steps_hoped(run, index, looks_beyond);
      has_shrunk |= steps < run->progress[index].hope;
      run->progress[index].hope = steps;
    }
  }
}

// Whether it is a loop's joiner that lacks only the items of its back edge.
static bool is_dry(const Run *run, int index) {
  const Actor *actor = &run->graph->actors.items[index];
  if (!actor->last || run->progress[index].hope == run->progress[index].done)
    return false;
  int outside = actor->inputs.items[0].channel;
  int back = actor->inputs.items[1].channel;
  return run->queues[back].popped == run->arrived[back] &&
         (outside == NO_CHANNEL || items_hoped(run, outside, false) > run->queues[outside].popped);
}

bool hope_is_thwarted(Run *run) {
  hope_count(run, false);
  bool has_goal = false;
  bool has_cause = run->graph->routes.count > 0;
  for (int index = 0; index < run->graph->actors.count; index++) {
    const Progress *progress = &run->progress[index];
    has_goal |= progress->is_goal && progress->hope > progress->done;
    has_cause |= is_dry(run, index);
  }
  return has_goal && has_cause;
}
