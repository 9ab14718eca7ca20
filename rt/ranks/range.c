#include "rt/ranks/range.h"

// ---- Placing ----

int64_t hs_range_items_to_count(const hs_overlap *overlap, int64_t iterations) {
  int64_t items = 0;
  if (iterations < 0 || __builtin_mul_overflow(iterations, overlap->steady_input, &items) ||
      __builtin_add_overflow(items, overlap->least_input, &items))
    return HS_TO_THE_END;
  return items;
}

// The steady states of output that are sure to come before any finish runs. A range may begin at
// any.
static int64_t count_states(const hs_overlap *overlap, int64_t items, int64_t iterations) {
  if (items < overlap->least_input)
    return 0;
  int64_t states =
      overlap->stale_states + 1 + (items - overlap->least_input) / overlap->steady_input;
  return iterations >= 0 && iterations < states ? iterations : states;
}

static int64_t first_state(int64_t states, int rank, int ranks) {
  return states / ranks * rank + states % ranks * rank / ranks;
}

hs_stream_range hs_range_of_rank(const hs_overlap *overlap, int64_t items, int64_t iterations,
                                 int rank, int size) {
  int64_t states = count_states(overlap, items, iterations);
  int ranks = states < 1 ? 1 : states < size ? (int)states : size;
  if (rank >= ranks)
    return (hs_stream_range){.busy_ranks = ranks};
  int64_t begin = first_state(states, rank, ranks), end = first_state(states, rank + 1, ranks);
  int64_t start = begin > overlap->stale_states ? begin - overlap->stale_states : 0;
  hs_stream_range range = {.busy_ranks = ranks,
                           .skipped = start * overlap->steady_input,
                           .given = HS_TO_THE_END,
                           .dropped = (begin - start) * overlap->steady_output,
                           .first = begin * overlap->steady_output,
                           .kept = HS_TO_THE_END,
                           .iterations = -1};
  if (rank == ranks - 1) {
    range.iterations = iterations < 0 ? -1 : iterations - start;
    return range;
  }
  range.kept = (end - begin) * overlap->steady_output;
  // A finish must not run in mid-stream, so there the input goes on until the sink has enough.
  int64_t further = end - start - overlap->stale_states - 1;
  if (!overlap->has_finish)
    range.given = overlap->least_input + (further > 0 ? further : 0) * overlap->steady_input;
  return range;
}

// ---- The source ----

static hs_outcome next_item(void *self, hs_shape *shape, hs_error *error) {
  const hs_window *window = self;
  const hs_source *source = window->inner_source;
  return window->to_read ? source->next(source->self, shape, error) : HS_ENDED;
}

static hs_outcome read_item(void *self, void *const *parts, hs_error *error) {
  hs_window *window = self;
  if (!window->to_read)
    return HS_ENDED;
  window->to_read--;
  return window->inner_source->read(window->inner_source->self, parts, error);
}

static hs_outcome read_plain(void *self, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  hs_window *window = self;
  const hs_source *source = window->inner_source;
  *count = 0;
  if (!window->to_read)
    return HS_ENDED;
  limit = limit < (size_t)window->to_read ? limit : (size_t)window->to_read;
  hs_outcome outcome = source->read_plain(source->self, items, limit, count, error);
  window->to_read -= (int64_t)*count;
  return outcome;
}

static void cancel(void *self) {
  const hs_source *source = ((const hs_window *)self)->inner_source;
  source->cancel(source->self);
}

static int64_t remaining(void *self) {
  const hs_window *window = self;
  int64_t items = window->inner_source->remaining(window->inner_source->self);
  return items < window->to_read ? items : window->to_read;
}

// ---- The sink ----

static hs_outcome count_kept(hs_window *window, int64_t count, hs_outcome outcome) {
  if (outcome != HS_DONE)
    return outcome;
  window->to_keep -= count;
  return window->to_keep ? HS_DONE : HS_ENDED;
}

static hs_outcome write_item(void *self, const hs_shape *shape, const void *const *parts,
                             hs_error *error) {
  hs_window *window = self;
  const hs_sink *sink = window->inner_sink;
  if (!window->to_drop)
    return count_kept(window, 1, sink->write(sink->self, shape, parts, error));
  window->to_drop--;
  return HS_DONE;
}

static hs_outcome write_plain(void *self, const void *items, size_t count, hs_error *error) {
  hs_window *window = self;
  const hs_sink *sink = window->inner_sink;
  size_t dropped = count < (size_t)window->to_drop ? count : (size_t)window->to_drop;
  size_t kept = count - dropped;
  kept = kept < (size_t)window->to_keep ? kept : (size_t)window->to_keep;
  window->to_drop -= (int64_t)dropped;
  if (kept == 0)
    return HS_DONE;
  const char *first = (const char *)items + dropped * window->item_bytes;
  return count_kept(window, (int64_t)kept, sink->write_plain(sink->self, first, kept, error));
}

void hs_window_open(hs_window *window, const hs_stream_range *range, const hs_item_type *output,
                    const hs_source *source, const hs_sink *sink) {
  *window = (hs_window){.source = {window, next_item, read_item, read_plain, cancel, remaining},
                        .sink = {window, write_item, write_plain},
                        .inner_source = source,
                        .inner_sink = sink,
                        .item_bytes = output->bytes,
                        .to_read = range->given,
                        .to_drop = range->dropped,
                        .to_keep = range->kept};
}
