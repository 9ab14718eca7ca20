#include "rt/engine/round_robin.h"

#include "rt/engine/context.h"
#include "rt/engine/interleave.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16 * 1024, MOST_ITEMS = 1 << 30, FEW_TURNS = 16 };

// The segment's array 0 is the merged stream, and array 1 + b is branch b. Its index is the round,
// and it moves the items [FIRST, END), counted from the start of round 0. Adding a bias to an
// item's number in its own stream gives its row.
enum { BRANCH_COUNT, IS_JOIN, ITEM_BYTES, TOTAL, FIRST, END, BIAS, COMMON_SCALARS };
enum { START, WEIGHT, BRANCH_BIAS, BRANCH_SCALARS };

typedef struct branch {
  hs_fifo *fifo;
  hs_turn turn;
} branch;

struct hs_round_robin {
  bool is_join;
  hs_fifo *merged;
  int count;
  branch *branches;
  hs_segment segment;
  hs_array_use *uses;
  hs_array_argument *arguments;
  hs_scalar *scalars;
  hs_chunk *chunks; // for each array
};

// ---- The stage ----

static hs_turn turn_of(const hs_scalar *scalars, int index) {
  const hs_scalar *own = &scalars[COMMON_SCALARS + index * BRANCH_SCALARS];
  return (hs_turn){own[START].integer, own[WEIGHT].integer, scalars[TOTAL].integer};
}

static int64_t bias_of(const hs_scalar *scalars, int index) {
  return scalars[COMMON_SCALARS + index * BRANCH_SCALARS + BRANCH_BIAS].integer;
}

static hs_rows items_of(const hs_scalar *scalars, int64_t begin, int64_t end) {
  return (hs_rows){hs_larger(begin * scalars[TOTAL].integer, scalars[FIRST].integer),
                   hs_smaller(end * scalars[TOTAL].integer, scalars[END].integer)};
}

static unsigned char *own_address(const hs_view *views, const hs_scalar *scalars, int index,
                                  int64_t item) {
  return views[1 + index].data + (item + bias_of(scalars, index)) * scalars[ITEM_BYTES].integer;
}

static unsigned char *merged_address(const hs_view *views, const hs_scalar *scalars, int64_t item) {
  return views[0].data + (item + scalars[BIAS].integer) * scalars[ITEM_BYTES].integer;
}

// Moves `items`, which lie within one round.
static void move_piece(const hs_view *views, const hs_scalar *scalars, hs_rows items) {
  int64_t round = items.begin / scalars[TOTAL].integer;
  for (int i = 0; i < scalars[BRANCH_COUNT].integer; i++) {
    hs_turn turn = turn_of(scalars, i);
    int64_t start = round * turn.total + turn.start;
    int64_t begin = hs_larger(items.begin, start);
    int64_t count = hs_smaller(items.end, start + turn.weight) - begin;
    if (count <= 0)
      continue;
    unsigned char *merged = merged_address(views, scalars, begin);
    unsigned char *own = own_address(views, scalars, i, round * turn.weight + begin - start);
    bool is_join = scalars[IS_JOIN].integer;
    memcpy(is_join ? merged : own, is_join ? own : merged,
           (size_t)(count * scalars[ITEM_BYTES].integer));
  }
}

// Neighbouring branches of one weight move together.
static void move_rounds(const hs_view *views, const hs_scalar *scalars, hs_rows rounds) {
  int64_t size = scalars[ITEM_BYTES].integer;
  for (int i = 0; i < scalars[BRANCH_COUNT].integer;) {
    hs_turn turn = turn_of(scalars, i);
    hs_strands strands = {
        .merged = merged_address(views, scalars, rounds.begin * turn.total + turn.start),
        .round_bytes = turn.total * size,
        .run_bytes = turn.weight * size,
        .rounds = rounds.end - rounds.begin};
    for (; strands.count < HS_MOST_STRANDS && i < scalars[BRANCH_COUNT].integer &&
           turn_of(scalars, i).weight == turn.weight;
         i++)
      strands.own[strands.count++] = own_address(views, scalars, i, rounds.begin * turn.weight);
    hs_interleave(&strands, scalars[IS_JOIN].integer);
  }
}

// The branches in turn pass over a block of the merged stream, which stays in the cache.
static int run(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
               hs_lookahead ahead) {
  (void)ahead;
  int64_t total = scalars[TOTAL].integer;
  int64_t block =
      hs_divide_up(BLOCK_BYTES, 16 * total * hs_larger(scalars[ITEM_BYTES].integer, 1)) * 16;
  hs_rows all = items_of(scalars, begin, end);
  while (all.begin < all.end) {
    int64_t first = all.begin / total;
    int64_t rounds = all.begin % total ? 0 : hs_smaller((all.end - all.begin) / total, block);
    int64_t stop = hs_smaller((first + hs_larger(rounds, 1)) * total, all.end);
    if (rounds > 0)
      move_rounds(views, scalars, (hs_rows){first, first + rounds});
    else
      move_piece(views, scalars, (hs_rows){all.begin, stop});
    all.begin = stop;
  }
  return 0;
}

static hs_footprint footprint(int64_t begin, int64_t end, int64_t bias) {
  return (hs_footprint){begin < end, {{begin + bias, end + bias}}};
}

static void touch(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *footprints) {
  hs_rows items = items_of(scalars, begin, end);
  footprints[0] = footprint(items.begin, items.end, scalars[BIAS].integer);
  for (int i = 0; i < scalars[BRANCH_COUNT].integer; i++) {
    hs_turn turn = turn_of(scalars, i);
    footprints[1 + i] = footprint(hs_turn_items(turn, items.begin), hs_turn_items(turn, items.end),
                                  bias_of(scalars, i));
  }
}

static hs_stage_size measure(const hs_scalar *scalars) {
  return (hs_stage_size){1, (double)scalars[TOTAL].integer};
}

// ---- Moving items ----

// For items with parts, for a trickle, and where each branch can share a run of the input.
static bool move_turn_by_turn(hs_context *context, hs_round_robin *self, int64_t from, int64_t to) {
  int64_t total = self->branches->turn.total;
  int64_t place = from % total;
  for (const branch *next = self->branches; from < to; next++) {
    if (place == total) {
      place = 0;
      next = self->branches;
    }
    int64_t count = hs_smaller(next->turn.start + next->turn.weight - place, to - from);
    if (count <= 0)
      continue;
    hs_fifo *source = self->is_join ? next->fifo : self->merged;
    if (!hs_fifo_pass(context, self->is_join ? self->merged : next->fifo, source, count))
      return false;
    hs_fifo_drop(context, source, count);
    from += count;
    place += count;
  }
  return true;
}

static hs_fifo *fifo_of(const hs_round_robin *self, int array) {
  return array == 0 ? self->merged : self->branches[array - 1].fifo;
}

static bool is_source(const hs_round_robin *self, int array) {
  return (array > 0) == self->is_join;
}

// How many of the merged stream's first `steps` items pass through an array.
static int64_t items_through(const hs_round_robin *self, int array, int64_t steps) {
  return array == 0 ? steps : hs_turn_items(self->branches[array - 1].turn, steps);
}

// Moves items from `*from` on, until `to` or the end of some source's first chunk. The chunk of
// each destination marks where its next item goes.
static bool move_stretch(hs_context *context, hs_round_robin *self, int64_t *from, int64_t to) {
  int64_t total = self->branches->turn.total;
  int64_t origin = *from - *from % total;
  int64_t first = *from - origin;
  int64_t end = to - origin;
  int64_t size = self->merged->item_bytes;
  bool is_moved = true;
  for (int i = 0; i <= self->count; i++) {
    hs_chunk *chunk = &self->chunks[i];
    int64_t before = items_through(self, i, first);
    int64_t wanted = items_through(self, i, to - origin) - before;
    if (is_source(self, i) && wanted > 0) {
      is_moved =
          is_moved && hs_fifo_view(context, fifo_of(self, i), (hs_gait){1, 1, 0}, wanted, chunk);
      if (!is_moved)
        *chunk = (hs_chunk){0};
      int64_t after = before + chunk->count;
      end = hs_smaller(end, i == 0 ? after : hs_turn_steps(self->branches[i - 1].turn, after));
    }
    int slot = i == 0 ? BIAS : COMMON_SCALARS + (i - 1) * BRANCH_SCALARS + BRANCH_BIAS;
    self->scalars[slot].integer = chunk->offset - before;
    self->arguments[i] =
        (hs_array_argument){&chunk->buffer, chunk->buffer ? chunk->buffer->bytes / size : 0, size};
  }
  self->scalars[FIRST].integer = first;
  self->scalars[END].integer = end;
  is_moved = is_moved && hs_launch(context, &self->segment, (int32_t)hs_divide_up(end, total),
                                   self->arguments, self->scalars);
  for (int i = 0; i <= self->count; i++) {
    int64_t moved = is_moved ? items_through(self, i, end) - items_through(self, i, first) : 0;
    self->chunks[i].offset += moved;
    if (is_source(self, i)) {
      hs_fifo_drop(context, fifo_of(self, i), moved);
      hs_buffer_release(context, self->chunks[i].buffer);
      self->chunks[i] = (hs_chunk){0};
    }
  }
  *from = origin + end;
  return is_moved;
}

static bool move_plain(hs_context *context, hs_round_robin *self, int64_t from, int64_t to) {
  bool is_moved = true;
  for (int i = 0; i <= self->count; i++) {
    int64_t count = items_through(self, i, to) - items_through(self, i, from);
    int64_t bytes = is_source(self, i) ? 0 : count * self->merged->item_bytes;
    self->chunks[i] = (hs_chunk){.buffer = bytes > 0 ? hs_buffer_new(context, bytes) : NULL};
    is_moved &= bytes == 0 || self->chunks[i].buffer;
  }
  while (is_moved && from < to)
    is_moved = move_stretch(context, self, &from, to);
  for (int i = 0; i <= self->count; i++) {
    hs_chunk filled = {self->chunks[i].buffer, 0, is_moved ? self->chunks[i].offset : 0};
    if (!is_source(self, i))
      is_moved &= hs_fifo_append(context, fifo_of(self, i), filled);
  }
  return is_moved;
}

static bool move_through(hs_context *context, hs_round_robin *self, int64_t items) {
  hs_fifo *source = fifo_of(self, self->is_join);
  if (!hs_fifo_pass(context, fifo_of(self, !self->is_join), source, items))
    return false;
  hs_fifo_drop(context, source, items);
  return true;
}

bool hs_round_robin_move(hs_context *context, hs_round_robin *self, int64_t from, int64_t to) {
  if (self->count == 1)
    return move_through(context, self, to - from);
  bool trickles = (self->is_join ? self->merged : self->branches->fifo)->trickles &&
                  (to - from) * self->count <= FEW_TURNS * self->branches->turn.total;
  bool is_one_round = !self->is_join && to - from <= self->branches->turn.total;
  if (self->merged->part_count > 0 || trickles || is_one_round)
    return move_turn_by_turn(context, self, from, to);
  for (; from < to; from += MOST_ITEMS)
    if (!move_plain(context, self, from, hs_smaller(from + MOST_ITEMS, to)))
      return false;
  return true;
}

// ---- Setting up ----

void hs_round_robin_destroy(hs_round_robin *self) {
  if (!self)
    return;
  free(self->branches);
  free(self->uses);
  free(self->arguments);
  free(self->scalars);
  free(self->chunks);
  free(self);
}

static void describe_segment(hs_round_robin *self, int64_t total) {
  static const hs_stage stage = {
      .run = run, .touch = touch, .measure = measure, .lanes = 1, .dimensions = 1};
  self->segment = (hs_segment){.name = self->is_join ? "join" : "split",
                               .id = -1,
                               .stage_count = 1,
                               .array_count = 1 + self->count,
                               .scalar_count = COMMON_SCALARS + self->count * BRANCH_SCALARS,
                               .stages = &stage,
                               .arrays = self->uses,
                               .needs = HS_NEEDS_HOST};
  self->scalars[BRANCH_COUNT].integer = self->count;
  self->scalars[IS_JOIN].integer = self->is_join;
  self->scalars[ITEM_BYTES].integer = self->merged->item_bytes;
  self->scalars[TOTAL].integer = total;
  for (int i = 0; i <= self->count; i++)
    self->uses[i] = (hs_array_use){.name = "", .access = is_source(self, i) ? HS_READ : HS_WRITE};
  for (int i = 0; i < self->count; i++) {
    hs_scalar *own = &self->scalars[COMMON_SCALARS + i * BRANCH_SCALARS];
    own[START].integer = self->branches[i].turn.start;
    own[WEIGHT].integer = self->branches[i].turn.weight;
  }
}

hs_round_robin *hs_round_robin_create(const hs_node *node) {
  hs_round_robin *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  self->is_join = node->actor->kind == HS_JOIN;
  self->merged = &hs_only_edge(self->is_join ? node->outputs : node->inputs)->fifo;
  hs_edges edges = self->is_join ? node->inputs : node->outputs;
  int count = self->count = (int)(edges.end - edges.begin);
  self->branches = calloc(count, sizeof *self->branches);
  self->uses = calloc(1 + count, sizeof *self->uses);
  self->arguments = calloc(1 + count, sizeof *self->arguments);
  self->scalars = calloc(COMMON_SCALARS + count * BRANCH_SCALARS, sizeof *self->scalars);
  self->chunks = calloc(1 + count, sizeof *self->chunks);
  if (!self->branches || !self->uses || !self->arguments || !self->scalars || !self->chunks) {
    hs_round_robin_destroy(self);
    return NULL;
  }
  for (int i = 0; i < count; i++) {
    hs_edge *edge = edges.begin[i];
    self->branches[i] = (branch){&edge->fifo, (self->is_join ? edge->taken : edge->made).turn};
  }
  describe_segment(self, self->branches->turn.total);
  return self;
}
