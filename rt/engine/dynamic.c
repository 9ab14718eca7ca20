#include "rt/engine/dynamic.h"

#include "rt/engine/context.h"
#include "rt/engine/coroutine.h"
#include "rt/engine/growth.h"
#include "rt/engine/print.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_WINDOW_BYTES = 4096, MOST_IDLE_FIRINGS = 1 << 20 };

// The memory behind a cursor. The items before `first` have been dealt with.
typedef struct window {
  hs_cursor *cursor;
  hs_fifo *fifo; // NULL on a void side
  int64_t item_bytes, first, capacity;
  unsigned char *memory;
} window;

struct hs_dynamic {
  hs_flow flow; // first, since programs pass it back
  hs_context *context;
  hs_node *node;
  hs_post *post;
  void *state;
  window input, output;
  hs_held_prints prints;
  int64_t last_busy; // its firings when it had last popped or pushed, roughly

  hs_coroutine *coroutine; // if its input is dynamic
  const hs_work *work;     // of the call in hand
  bool is_paused, has_succeeded;
  bool is_final;    // no more input will come
  bool has_run_dry; // the call asked for some all the same
};

// ---- Windows ----

static unsigned char *item_at(const window *self, int64_t index) {
  return self->cursor->items + index * self->item_bytes;
}

static void clear_parts(hs_context *context, const window *self, int64_t begin, int64_t end) {
  if (!self->fifo || self->fifo->part_count == 0 || begin == end)
    return;
  for (hs_part *part = (hs_part *)item_at(self, begin); part < (hs_part *)item_at(self, end);
       part++) {
    hs_buffer_release(context, part->buffer);
    *part = (hs_part){0};
  }
}

// The capacity for the `live` items from `first` on and `more`, or 0 if they are too many.
static int64_t room_for(hs_context *context, const hs_node *node, const window *self, int64_t live,
                        int64_t more) {
  int parts = self->fifo ? self->fifo->part_count : 0;
  int64_t size = hs_larger(self->item_bytes, 1);
  if (parts > 0 && live > 0)
    size = hs_parts_held_bytes((hs_part *)item_at(self, self->first), live * parts) / live;
  int64_t room = hs_growth_room(context, live + more, size, "the items of one firing of", node);
  return room ? hs_larger(room, parts > 0 ? HS_FEW_ITEMS : SMALLEST_WINDOW_BYTES / size) : 0;
}

// Moves the items [first, used) to the start, and leaves room for `more` and as many again. The
// caller corrects its indices.
static bool compact(hs_context *context, const hs_node *node, window *self, int64_t used,
                    int64_t more) {
  int64_t size = self->item_bytes;
  int64_t live = used - self->first;
  int64_t capacity = room_for(context, node, self, live, more);
  if (capacity == 0)
    return false;
  if (2 * capacity > 3 * self->capacity || live + more > self->capacity) {
    unsigned char *memory = realloc(self->memory, (size_t)hs_times(capacity, size) + 2 * HS_SLACK);
    if (!memory)
      return hs_context_out_of_memory(context);
    self->memory = memory;
    self->cursor->items = memory + HS_SLACK;
    self->capacity = capacity;
  }
  memmove(item_at(self, 0), item_at(self, self->first), (size_t)(live * size));
  if (self->fifo && self->fifo->part_count > 0)
    memset(item_at(self, live), 0, (size_t)((self->capacity - live) * size));
  self->cursor->next -= self->first;
  self->first = 0;
  return true;
}

static bool take_input(hs_dynamic *self) {
  window *input = &self->input;
  hs_cursor *cursor = input->cursor;
  int64_t count = input->fifo ? input->fifo->length : 0;
  if (count == 0)
    return true;
  int64_t first = input->first;
  if (cursor->end + count > input->capacity || first == cursor->end) {
    if (!compact(self->context, self->node, input, cursor->end, count))
      return false;
    cursor->end -= first;
    self->flow.popped -= first;
  }
  if (!hs_fifo_get(self->context, input->fifo, item_at(input, cursor->end), count))
    return false;
  hs_fifo_drop(self->context, input->fifo, count);
  cursor->end += count;
  return true;
}

// The items, since the stream began, that the input has had once its window reaches `end`.
static int64_t items_up_to(const hs_dynamic *self, int64_t end) {
  const hs_fifo *fifo = self->input.fifo;
  return (fifo ? fifo->added - fifo->length : 0) - self->flow.input.end + end;
}

// ---- What programs call ----

bool hs_flow_refill_input(hs_context *context, hs_flow *flow, int64_t count) {
  hs_dynamic *self = (hs_dynamic *)flow;
  while (flow->input.end - flow->input.next < count && !self->is_final) {
    if (!self->coroutine)
      return hs_context_fail(context,
                             &(hs_error){.status = HS_FAILED,
                                         .message = "a filter reads more than its rates declare"});
    self->node->needs = hs_plus(items_up_to(self, flow->input.next), hs_smaller(count, HS_ENDLESS));
    hs_coroutine_pause(self->coroutine);
  }
  self->has_run_dry = flow->input.end - flow->input.next < count;
  return !self->has_run_dry;
}

bool hs_flow_refill_output(hs_context *context, hs_flow *flow, int64_t count) {
  const hs_node *node = ((hs_dynamic *)flow)->node;
  window *output = &((hs_dynamic *)flow)->output;
  int64_t first = output->first;
  if (flow->output.end - flow->output.next >= count)
    return true;
  if (!compact(context, node, output, flow->output.next, count))
    return false;
  flow->output.end = output->capacity;
  flow->pushed -= first;
  flow->most_pushed -= first;
  return true;
}

int64_t hs_dynamic_firings(const hs_dynamic *self) {
  return self->flow.firings;
}

// ---- Calls ----

static void call(void *argument) {
  hs_dynamic *self = argument;
  self->has_succeeded =
      self->work->flow(self->context, self->state, &self->flow, self->work->instance);
}

// Lets the effects of the complete firings out.
static bool retire(hs_dynamic *self) {
  hs_context *context = self->context;
  hs_flow *flow = &self->flow;
  window *output = &self->output;
  if (self->prints.firing != flow->firings)
    hs_print_release(context, &self->prints);
  if (flow->popped > self->input.first || flow->pushed > output->first)
    self->last_busy = flow->firings;
  clear_parts(context, &self->input, self->input.first, flow->popped);
  self->input.first = flow->popped;
  int64_t count = flow->pushed - output->first;
  bool is_put = count == 0 || !output->fifo ||
                hs_fifo_put(context, output->fifo, item_at(output, output->first), count);
  clear_parts(context, output, output->first, flow->pushed);
  output->first = flow->pushed;
  return is_put;
}

static void undo_firing(hs_dynamic *self) {
  hs_flow *flow = &self->flow;
  self->prints.length = 0;
  clear_parts(self->context, &self->output, flow->pushed, flow->output.end);
  flow->input.next = flow->popped;
  flow->output.next = flow->pushed;
  hs_post_recall(self->post, self->node);
}

// Begins a call, or goes on with the one that is paused.
static bool run(hs_dynamic *self) {
  hs_context *context = self->context;
  self->has_run_dry = false;
  context->held_prints = &self->prints;
  if (self->coroutine)
    self->is_paused = hs_coroutine_run(self->coroutine);
  else
    call(self);
  context->held_prints = NULL;
  bool has_failed = !self->is_paused && !self->has_succeeded && !self->has_run_dry;
  if (has_failed)
    hs_print_release(context, &self->prints);
  bool is_retired = retire(self);
  if (!self->is_paused && !self->has_succeeded)
    undo_firing(self);
  return is_retired && !has_failed;
}

static void choose_work(hs_dynamic *self) {
  const hs_actor *actor = self->node->actor;
  self->work = self->node->done == 0 && actor->prework.flow ? &actor->prework : &actor->work;
  self->flow.window = self->input.fifo ? hs_larger(self->work->peek, self->work->pop) : 0;
  self->node->needs = items_up_to(self, self->flow.popped + self->flow.window);
}

static bool may_go_on(const hs_dynamic *self, int64_t firings) {
  const hs_node *node = self->node;
  return node->done < firings && (!self->input.fifo || self->input.fifo->added >= node->needs) &&
         (!self->output.fifo || self->output.fifo->added < node->enough);
}

bool hs_dynamic_advance(hs_dynamic *self, int64_t firings, bool *has_moved) {
  hs_node *node = self->node;
  hs_flow *flow = &self->flow;
  while (may_go_on(self, firings)) {
    *has_moved = true;
    int64_t next_due;
    if (!hs_post_deliver(self->post, node, self->state, &next_due) || !take_input(self))
      return false;
    flow->most_firings = self->work == &node->actor->prework ? 1 : hs_smaller(firings, next_due);
    flow->most_pushed =
        self->output.fifo ? flow->pushed + node->enough - self->output.fifo->added : HS_ENDLESS;
    bool is_sound = run(self);
    node->done = flow->firings;
    if (!is_sound)
      return false;
    if (!self->is_paused)
      choose_work(self);
    node->is_stuck = node->done - self->last_busy >= MOST_IDLE_FIRINGS;
    if (node->is_stuck) {
      hs_node_stop_at(node, node->done);
      break;
    }
  }
  return true;
}

// The paused firing is told that its input has ended, and unwinds.
static bool abandon(hs_dynamic *self) {
  self->is_final = true;
  self->flow.most_firings = 0;
  return !self->is_paused || run(self);
}

bool hs_dynamic_finish(hs_dynamic *self) {
  hs_node *node = self->node;
  int64_t next_due;
  if (!abandon(self))
    return false;
  self->flow.firings = node->done;
  self->work = &node->actor->finish;
  // How much has been read beyond the limit is chance.
  bool is_cut_off = hs_node_cuts_input(node) && node->done >= node->limit;
  if (is_cut_off) {
    clear_parts(self->context, &self->input, self->flow.popped, self->flow.input.end);
    self->flow.input.end = self->flow.popped;
  }
  return hs_post_deliver(self->post, node, self->state, &next_due) &&
         (is_cut_off || take_input(self)) && run(self);
}

// ---- Lifetime ----

static window window_of(hs_cursor *cursor, hs_edges edges) {
  hs_edge *edge = hs_only_edge(edges);
  return (window){.cursor = cursor,
                  .fifo = edge ? &edge->fifo : NULL,
                  .item_bytes = edge ? hs_fifo_host_bytes(&edge->fifo) : 0};
}

hs_dynamic *hs_dynamic_create(hs_context *context, hs_node *node, hs_post *post, void *state) {
  hs_dynamic *self = malloc(sizeof *self);
  if (self) {
    *self = (hs_dynamic){.context = context,
                         .node = node,
                         .post = post,
                         .state = state,
                         .input = window_of(&self->flow.input, node->inputs),
                         .output = window_of(&self->flow.output, node->outputs),
                         .prints = {.node = node, .firings = &self->flow.firings}};
    choose_work(self);
    if (node->actor->has_dynamic_input)
      self->coroutine = hs_coroutine_create(call, self);
    if (self->coroutine || !node->actor->has_dynamic_input)
      return self;
  }
  free(self);
  hs_context_out_of_memory(context);
  return NULL;
}

void hs_dynamic_destroy(hs_dynamic *self) {
  if (!self)
    return;
  abandon(self);
  clear_parts(self->context, &self->input, self->input.first, self->flow.input.end);
  hs_coroutine_destroy(self->coroutine);
  free(self->input.memory);
  free(self->output.memory);
  free(self->prints.text);
  free(self);
}
