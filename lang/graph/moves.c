// Once work is known only to copy, each byte that it pushes is either a constant or one particular
// byte of the window. Trial firings tell which: in each, every byte of the window holds one digit
// of its own offset. A last trial changes all the bytes, which shows up the constants.
#include "lang/graph/moves.h"

#include "lang/base/effort.h"
#include "lang/check/types.h"
#include "lang/graph/copying.h"
#include "lang/graph/wiring.h"

#include <string.h>

enum { MAX_BYTES = 1 << 22, MAX_STEPS = EFFORT(4000000), MAX_REMEMBERED = 256 };

typedef struct Answer {
  const Constant **arguments;
  const int *moves;
} Answer;

typedef struct Candidate {
  const Stream *stream;
  bool only_copies;
  LIST(Answer) answers;
} Candidate;

struct MovesCache {
  Arena *arena;
  LIST(Candidate) candidates;
};

typedef struct Trials {
  Arena *scratch;
  Machine *machine;
  const Node *node;
  int item_bytes;
  int base;     // of the digits: they must be booleans if any byte is, and never make a NaN
  int *sources; // for each byte pushed, its offset in the window
  bool is_move;
} Trials;

MovesCache *moves_create(Arena *scratch) {
  MovesCache *cache = NEW(scratch, MovesCache);
  cache->arena = scratch;
  return cache;
}

static bool holds_booleans(const Type *type) {
  type = type_element(type);
  if (type->kind == TYPE_NUMBER)
    return type->number.scalar == SCALAR_BOOLEAN;
  FOR_EACH(member, type->structure.members)
    if (holds_booleans(member.type))
      return true;
  return false;
}

// Fires on copies of the fields, with `(offset / place + shift) % base` in each byte. Fills
// `pushed`.
static void fire_trial(Trials *trials, int place, int shift, unsigned char *pushed) {
  Machine *machine = trials->machine;
  const Node *node = trials->node;
  Queue input = {0};
  Queue output = {0};
  for (int index = 0, offset = 0; index < node->work.peek; index++) {
    for (int byte = 0; byte < trials->item_bytes; byte++)
      pushed[byte] = (offset++ / place + shift) % trials->base;
    Value item = evaluate_zero(machine, node->input, node->stream->location);
    value_unpack(machine, node->input, &item, pushed);
    queue_push(machine, &input, item);
  }
  Slot *fields = machine->scope.slots[STORAGE_FIELD];
  Slot *copies = NEW_ARRAY(trials->scratch, Slot, node->stream->fields.count);
  for (int index = 0; index < node->stream->fields.count; index++)
    copies[index].value = value_share(&fields[index].value);
  machine->scope.slots[STORAGE_FIELD] = copies;
  execute_firing(machine, node->stream->work.function,
                 (Firing){&input, &output, node->output, node->work.peek, node->work.pop,
                          .push = node->work.push});
  machine->scope.slots[STORAGE_FIELD] = fields;
  slots_release(machine, copies, node->stream->fields.count);
  for (int index = 0; index < node->work.push; index++)
    pushed = value_pack(node->output, queue_at(&output, index), pushed);
  value_release(machine, &(Value){.object = input.ring});
  value_release(machine, &(Value){.object = output.ring});
}

static int64_t packed_bytes(Machine *machine, const Type *type) {
  Value item = evaluate_zero(machine, type, (Location){0});
  size_t bytes = value_packed_bytes(type, &item);
  value_release(machine, &item);
  return (int64_t)bytes;
}

static void run_trials(void *context) {
  Trials *trials = context;
  const Node *node = trials->node;
  int64_t item_bytes = packed_bytes(trials->machine, node->input);
  if (item_bytes == 0 || item_bytes > MAX_BYTES / node->work.peek ||
      item_bytes > MAX_BYTES / node->work.push)
    return;
  trials->item_bytes = (int)item_bytes;
  int window = trials->item_bytes * node->work.peek;
  int count = trials->item_bytes * node->work.push;
  unsigned char *pushed = arena_allocate(trials->scratch, count);
  int *sources = trials->sources = NEW_ARRAY(trials->scratch, int, count);
  for (int place = 1; place == 1 || place < window; place *= trials->base) {
    fire_trial(trials, place, 0, pushed);
    for (int at = 0; at < count; at++)
      sources[at] += pushed[at] % trials->base * place;
  }
  fire_trial(trials, 1, 1, pushed);
  for (int at = 0; at < count; at++) {
    int byte = at % trials->item_bytes;
    if (pushed[at] != (sources[at] + 1) % trials->base ||
        sources[at] != sources[at - byte] + byte || sources[at] % trials->item_bytes != byte)
      return;
  }
  trials->is_move = true;
}

static const int *try_moves(Arena *arena, Machine *machine, const Node *node) {
  Trials trials = {arena_create(), machine, node, .base = holds_booleans(node->input) ? 2 : 127};
  int64_t steps_left = machine->steps_left;
  machine->steps_left = MAX_STEPS;
  int *moves = NULL;
  if (machine_try(machine, run_trials, &trials) && trials.is_move) {
    moves = NEW_ARRAY(arena, int, node->work.push);
    for (int index = 0; index < node->work.push; index++)
      moves[index] = trials.sources[index * trials.item_bytes] / trials.item_bytes;
  }
  machine->steps_left = steps_left;
  arena_destroy(trials.scratch);
  return moves;
}

static bool may_move(const Node *node) {
  const Stream *stream = node->stream;
  return node->work.peek > 0 && node->work.push > 0 && !stream->prework.function &&
         !stream->finish.function && !stream->handlers.count && type_is_plain(node->input) &&
         is_same_item(node->input, node->output);
}

static Candidate *find_candidate(MovesCache *cache, UsesCache *uses, const Stream *stream) {
  for (int index = cache->candidates.count - 1; index >= 0; index--)
    if (cache->candidates.items[index].stream == stream)
      return &cache->candidates.items[index];
  APPEND(cache->arena, cache->candidates,
         (Candidate){stream, .only_copies = work_only_copies(cache->arena, uses, stream)});
  return &cache->candidates.items[cache->candidates.count - 1];
}

// Arrays are compared by address, which finds those that were passed on unchanged.
static bool are_same(const Constant *one, const Constant *other) {
  if (!one || !other)
    return false;
  for (int lane = 0; lane < MAX_LANES; lane++)
    if (one->lanes[lane].integer != other->lanes[lane].integer)
      return false;
  return one->string == other->string && one->elements == other->elements &&
         one->members == other->members && memcmp(one->sizes, other->sizes, sizeof one->sizes) == 0;
}

const int *find_moves(Arena *arena, MovesCache *cache, Partial *partial, const Node *node) {
  const Stream *stream = node->stream;
  if (!may_move(node))
    return NULL;
  Candidate *candidate = find_candidate(cache, partial->uses, stream);
  if (!candidate->only_copies ||
      !partial_knows(partial, uses_of_statement(partial->uses, stream->work.function->body)))
    return NULL;
  FOR_EACH(answer, candidate->answers) {
    int same = 0;
    while (same < stream->parameters.count &&
           are_same(answer.arguments[same], node->arguments[same]))
      same++;
    if (same == stream->parameters.count)
      return answer.moves;
  }
  const int *moves = try_moves(arena, partial->machine, node);
  if (candidate->answers.count < MAX_REMEMBERED)
    APPEND(cache->arena, candidate->answers, (Answer){node->arguments, moves});
  return moves;
}
