#include "rt/engine/filter.h"

#include "rt/engine/context.h"
#include "rt/engine/serial.h"

// A tape counts items in 32 bits, and vector code looks a little past them.
enum { MOST_ITEMS = 1 << 30, FARTHEST_ITEM = INT32_MAX - (1 << 16), PIECE_ITEMS = 1 << 22 };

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
  if (!work->serial) {
    hs_context *context = actors->context;
    context->item = input->parts || output->parts ? actors->first_item + self->node->done : 0;
    bool has_fired = work->fire(context, actors->state, input, output, count, work->instance);
    context->item = 0;
    return has_fired;
  }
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

// Replaces a view that reaches too far for a tape, as one firing with dynamic rates may push, with
// a copy of the items of some firings.
static bool copy_piece(const firing *self, int64_t window, int64_t *count, hs_chunk *view,
                       hs_buffer **seam) {
  hs_context *context = self->actors->context;
  int64_t pop = self->work->pop;
  hs_buffer_release(context, *seam);
  *count = hs_smaller(*count, 1 + hs_larger(PIECE_ITEMS - window, 0) / hs_larger(pop, 1));
  bool is_copied = hs_fifo_gather(context, self->input, (*count - 1) * pop + window, view);
  *seam = is_copied ? view->buffer : NULL;
  return is_copied;
}

// Points the tape at plain items for up to `*count` firings, and says for how many. `*seam` gets a
// reference that the caller must release, or NULL.
static bool open_input(const firing *self, hs_tape *tape, int64_t *count, hs_buffer **seam) {
  const hs_work *work = self->work;
  int64_t window = hs_larger(work->peek, work->pop);
  if (window == 0)
    return true;
  int64_t wanted = (*count - 1) * work->pop + window;
  const hs_chunk *items = hs_fifo_chunks(self->input);
  hs_chunk view;
  if (items->count < wanted) {
    int64_t grain = self->node->actor->grain;
    if (!hs_fifo_view(self->actors->context, self->input, (hs_gait){window, work->pop, grain},
                      wanted, &view))
      return false;
    items = &view;
    *seam = view.buffer;
    if (view.count < wanted) {
      *count = (view.count - window) / work->pop + 1;
      *count -= grain > 0 && *count > grain ? *count % grain : 0;
    }
  }
  if (items->offset + items->count > FARTHEST_ITEM) {
    if (!copy_piece(self, window, count, &view, seam))
      return false;
    items = &view;
  }
  tape->buffer = items->buffer;
  tape->offset = (int32_t)items->offset;
  tape->length = (int32_t)(items->offset + items->count);
  return true;
}

// Fires up to `*count` times in one call, and says how often. A plain output's tape is ready.
static bool fire_once(const firing *self, hs_tape *output, int64_t *count) {
  hs_context *context = self->actors->context;
  const hs_work *work = self->work;
  hs_tape input = {0};
  hs_buffer *seam = NULL;
  if (!is_plain(self->input) || !is_plain(self->output))
    *count = 1;
  if (!is_plain(self->input))
    input.parts = hs_fifo_parts(self->input);
  else if (self->input && !open_input(self, &input, count, &seam))
    return false;
  if (!is_plain(self->output))
    output->parts = hs_fifo_extend(context, self->output, work->push);
  bool has_fired =
      (is_plain(self->output) || output->parts) && call(self, &input, output, (int32_t)*count);
  if (seam)
    hs_buffer_release(context, seam);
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
  int64_t push = self->output && is_plain(self->output) ? self->work->push : 0;
  hs_chunk *last = push > 0 ? hs_fifo_reserve(context, self->output, count * push) : NULL;
  if (push > 0 && !last)
    return false;
  while (count > 0) {
    hs_tape output = {0};
    if (last) {
      output.buffer = last->buffer;
      output.offset = (int32_t)(last->offset + last->count);
      output.length = (int32_t)(output.offset + count * push);
    }
    int64_t fired = count;
    bool has_fired =
        (!self->node->mailboxes || take_messages(self, &fired)) && fire_once(self, &output, &fired);
    if (last)
      last->buffer = output.buffer;
    if (!has_fired)
      break;
    if (last)
      hs_fifo_grow(self->output, last, fired * push);
    self->node->done += fired;
    count -= fired;
  }
  if (last && count > 0)
    hs_fifo_trim(context, self->output);
  return count == 0;
}

static hs_fifo *only_fifo(hs_edges edges) {
  return edges.begin < edges.end ? &(*edges.begin)->fifo : NULL;
}

bool hs_filter_advance(hs_actors *actors, hs_node *node, int64_t firings) {
  const hs_actor *actor = node->actor;
  firing self = {actors, node, NULL, only_fifo(node->inputs), only_fifo(node->outputs)};
  while (node->done < firings) {
    bool is_prework = node->done == 0 && hs_work_exists(&actor->prework);
    hs_crew *crew = hs_actors_performer(actors, node)->crew;
    if (crew && !is_prework)
      return hs_crew_advance(crew, firings);
    self.work = is_prework ? &actor->prework : &actor->work;
    int64_t count = is_prework ? 1 : hs_smaller(firings - node->done, MOST_ITEMS);
    if (count * self.work->push > MOST_ITEMS)
      count = hs_larger(MOST_ITEMS / self.work->push, 1);
    if (!fire_batch(&self, count))
      return false;
  }
  return true;
}
