#include "rt/engine/filter.h"

#include "rt/engine/context.h"
#include "rt/engine/serial.h"

enum { MOST_ITEMS = 1 << 30 }; // in one buffer, since a tape counts them in 32 bits

// One filter's firings of one kind. A void side has no queue.
typedef struct firing {
  hs_actors *actors;
  hs_node *node;
  const hs_work *work;
  hs_fifo *input, *output;
} firing;

static bool is_plain(const hs_fifo *fifo) {
  return !fifo || fifo->part_count == 0;
}

static bool call(const firing *self, hs_tape *input, hs_tape *output, int32_t count) {
  hs_actors *actors = self->actors;
  const hs_work *work = self->work;
  if (!work->serial)
    return work->fire(actors->context, actors->state, input, output, count, work->instance);
  hs_serial_call serial = {work,
                           actors->state,
                           input,
                           output,
                           count,
                           self->input ? self->input->item_bytes : 0,
                           self->output ? self->output->item_bytes : 0};
  return hs_serial_run(actors->context, &serial, &hs_actors_performer(actors, self->node)->turn,
                       !self->node->actor->never_faults);
}

// Fires up to `*count` times in one call, and says how often. A plain output's tape is ready.
static bool fire_once(const firing *self, hs_tape *output, int64_t *count) {
  hs_context *context = self->actors->context;
  const hs_work *work = self->work;
  int64_t window = hs_larger(work->peek, work->pop);
  hs_tape input = {0};
  if (!is_plain(self->input) || !is_plain(self->output))
    *count = 1;
  if (!is_plain(self->input)) {
    input.parts = hs_fifo_parts(self->input);
  } else if (self->input && window > 0) {
    hs_chunk view;
    if (!hs_fifo_view(context, self->input, window, work->pop, (*count - 1) * work->pop + window,
                      &view))
      return false;
    if (view.count < (*count - 1) * work->pop + window)
      *count = hs_smaller(*count, (view.count - window) / work->pop + 1);
    input.buffer = view.buffer;
    input.offset = (int32_t)view.offset;
    input.length = view.buffer ? (int32_t)(view.buffer->bytes / self->input->item_bytes) : 0;
  }
  if (!is_plain(self->output))
    output->parts = hs_fifo_extend(context, self->output, work->push);
  bool has_fired =
      (is_plain(self->output) || output->parts) && call(self, &input, output, (int32_t)*count);
  hs_buffer_release(context, input.buffer);
  if (!has_fired && output->parts)
    hs_fifo_retract(context, self->output, work->push);
  if (has_fired && self->input)
    hs_fifo_drop(context, self->input, *count * work->pop);
  return has_fired;
}

// Runs the handlers that are due, and cuts `*count` short where more will be.
static bool take_messages(const firing *self, int64_t *count) {
  int64_t next_due;
  if (!hs_post_deliver(&self->actors->post, self->node, self->actors->state, &next_due))
    return false;
  *count = hs_smaller(*count, next_due - self->node->done);
  return true;
}

// The input may come in pieces, but plain output goes into one buffer.
static bool fire_batch(const firing *self, int64_t count) {
  hs_context *context = self->actors->context;
  bool pushes_plain = self->output && is_plain(self->output);
  int64_t push = pushes_plain ? self->work->push : 0;
  hs_chunk chunk = {0};
  if (pushes_plain && !hs_fifo_reserve(context, self->output, count * push, &chunk))
    return false;
  int32_t length = (int32_t)(chunk.offset + chunk.count + count * push);
  bool has_fired = true;
  while (count > 0 && has_fired) {
    hs_tape output = {chunk.buffer, (int32_t)(chunk.offset + chunk.count), length, NULL};
    int64_t fired = count;
    has_fired =
        (!self->node->mailboxes || take_messages(self, &fired)) && fire_once(self, &output, &fired);
    chunk.buffer = output.buffer;
    if (has_fired) {
      chunk.count += fired * push;
      self->node->done += fired;
      count -= fired;
    }
  }
  return (!pushes_plain || hs_fifo_append(context, self->output, chunk)) && has_fired;
}

static hs_fifo *only_fifo(hs_edges edges) {
  return edges.begin < edges.end ? &(*edges.begin)->fifo : NULL;
}

bool hs_filter_advance(hs_actors *actors, hs_node *node, int64_t firings) {
  const hs_actor *actor = node->actor;
  firing self = {actors, node, NULL, only_fifo(node->inputs), only_fifo(node->outputs)};
  while (node->done < firings) {
    bool is_prework = node->done == 0 && hs_work_exists(&actor->prework);
    self.work = is_prework ? &actor->prework : &actor->work;
    int64_t count = is_prework ? 1 : hs_smaller(firings - node->done, MOST_ITEMS);
    if (count * self.work->push > MOST_ITEMS)
      count = hs_larger(MOST_ITEMS / self.work->push, 1);
    if (!fire_batch(&self, count))
      return false;
  }
  return true;
}
