// Counts how far each actor of a run could still go at best: if the inputs that have not ended went
// on, dynamic rates pushed plenty, and no loop ran out of items unless something in it has ended.
#include "lang/graph/running.h"

int64_t hope_items(const Run *run, int channel, bool looks_beyond) {
  const Channel *link = &run->graph->channels.items[channel];
  const Outlet *top = &run->outlets[TOP_FILE];
  if (link->producer == OUTSIDE)
    return top->has_ended ? top->queue->pushed : looks_beyond ? ENDLESS : top->allowance;
  const Progress *producer = &run->progress[link->producer];
  const Actor *actor = &run->graph->actors.items[link->producer];
  if (looks_beyond && actor->node->stream->finish.function && !producer->is_over)
    return ENDLESS;
  if (producer->hope == producer->done)
    return run->arrived[channel];
  if (has_dynamic_output(actor))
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
    int64_t items = hope_items(run, port.channel, looks_beyond);
    int64_t within = items < progress->items_awaited ? 0 : ENDLESS;
    if (!has_dynamic_input(actor))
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
