#include "lang/graph/meter.h"

int64_t count_up(int64_t base, int64_t count, int64_t each) {
  int64_t product;
  if (__builtin_mul_overflow(count, each, &product) || product >= ENDLESS - base)
    return ENDLESS;
  return base + product;
}

int64_t common_divisor(int64_t left, int64_t right) {
  return right ? common_divisor(right, left % right) : left;
}

int actor_steps(const Actor *actor) {
  if (actor->kind == ACTOR_SPLIT)
    return actor->inputs.items[0].weight;
  return actor->kind == ACTOR_JOIN ? actor->outputs.items[0].weight : 1;
}

static Meter make_meter(const Actor *actor, Port port, int offset, bool is_input) {
  if (actor->kind == (is_input ? ACTOR_JOIN : ACTOR_SPLIT))
    return (Meter){.rate = port.weight, .round = actor_steps(actor), .offset = offset};
  if (actor->kind != ACTOR_FILTER)
    return (Meter){.rate = 1, .window = 1};
  Rates work = actor->node->work;
  Rates prework = actor->node->prework;
  return (Meter){.rate = port.weight,
                 .window = is_input ? work.peek : work.push,
                 .has_prework = actor->node->stream->prework.function != NULL,
                 .first_rate = is_input ? prework.pop : prework.push,
                 .first_window = is_input ? prework.peek : prework.push};
}

ChannelMeters *meters_create(Arena *arena, const Graph *graph) {
  ChannelMeters *meters = NEW_ARRAY(arena, ChannelMeters, graph->channels.count);
  FOR_EACH(actor, graph->actors) {
    int offset = 0;
    FOR_EACH(port, actor.inputs) {
      if (port.channel != NO_CHANNEL)
        meters[port.channel].consumer = make_meter(&actor, port, offset, true);
      offset += port.weight;
    }
    offset = 0;
    FOR_EACH(port, actor.outputs) {
      if (port.channel != NO_CHANNEL)
        meters[port.channel].producer = make_meter(&actor, port, offset, false);
      offset += port.weight;
    }
  }
  FOR_EACH(channel, graph->channels)
    meters[channel_at].producer.enqueued = channel.initial_items;
  return meters;
}

static int64_t items_moved(const Meter *meter, int64_t steps) {
  if (steps == 0)
    return 0;
  if (steps >= ENDLESS && meter->rate > 0)
    return ENDLESS;
  if (meter->round) {
    int64_t begun = steps % meter->round - meter->offset;
    begun = begun < 0 ? 0 : begun > meter->rate ? meter->rate : begun;
    return count_up(begun, steps / meter->round, meter->rate);
  }
  if (!meter->has_prework)
    return count_up(meter->window, steps - 1, meter->rate);
  int64_t later =
      steps == 1 ? 0 : count_up((int64_t)meter->first_rate + meter->window, steps - 2, meter->rate);
  return later > meter->first_window ? later : meter->first_window;
}

int64_t meter_items(const Meter *meter, int64_t steps) {
  return count_up(meter->enqueued, items_moved(meter, steps), 1);
}

int64_t meter_steps(const Meter *meter, int64_t items, int64_t least) {
  if (items >= ENDLESS || meter_items(meter, ENDLESS) < items)
    return ENDLESS;
  // The answer is usually near `least`, so stride away from it before bisecting.
  int64_t enough = least;
  for (int64_t stride = 1; meter_items(meter, enough) < items; stride = count_up(0, stride, 2)) {
    least = enough + 1;
    enough = count_up(enough, 1, stride);
  }
  while (least < enough) {
    int64_t middle = least + (enough - least) / 2;
    if (meter_items(meter, middle) < items)
      least = middle + 1;
    else
      enough = middle;
  }
  return enough;
}

int64_t meter_steps_within(const Meter *meter, int64_t items, int64_t least) {
  int64_t starved = meter_steps(meter, items + 1, least);
  return starved < ENDLESS ? starved - 1 : ENDLESS;
}
