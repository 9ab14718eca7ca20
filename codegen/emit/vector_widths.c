// The two choices that look at whole expressions: the narrowest lanes, and the order of wide ones.
#include "codegen/emit/vector_widths.h"

#include "codegen/emit/vector_selection.h"

enum {
  FEW_OPERATIONS = 40, // four parts of each still fit the registers
  OPERATION = 8        // as against a load or a store, in the tally
};

typedef struct Walk {
  Vectors *vectors;
  ValueTable seen;
  ValueTable varies; // the value itself, or the walk if it repeats along a row
  int tally[9];      // of the work in each width
  int base;
  int saved; // shuffles, by that base
} Walk;

static bool is_new(Walk *walk, Value *value) {
  if (!value || table_get(&walk->seen, value) ||
      spread_of(walk->vectors->divergence, value).variation != DIVERGENT)
    return false;
  table_set(&walk->seen, value, value);
  return true;
}

// ---- The narrowest lanes ----

// Such work leaves the loop.
static bool repeats_along_row(Walk *walk, Value *value) {
  if (is_uniform(walk->vectors, value) || is_periodic(walk->vectors, value))
    return true;
  if (!table_get(&walk->varies, value)) {
    bool repeats = !is_pinned(value);
    for (int i = 0; i < value->operand_count && repeats; i++)
      repeats = repeats_along_row(walk, value->operands[i]);
    table_set(&walk->varies, value, repeats ? (void *)walk : value);
  }
  return table_get(&walk->varies, value) == walk;
}

static void tally_widths(Walk *walk, Value *value) {
  Vectors *vectors = walk->vectors;
  if (!is_new(walk, value) || repeats_along_row(walk, value))
    return;
  if (is_pinned(value)) {
    walk->tally[natural_width(vectors, value)] += 1;
    return;
  }
  const Choice *choice = choice_for(vectors, value);
  ValueList halves = {0};
  ValueList wholes = {0};
  if (choice->way == BY_OPERATOR && sum_operands(vectors, value, choice->width, &halves, &wholes)) {
    walk->tally[choice->width / 2] += OPERATION * halves.count;
    walk->tally[choice->width] += OPERATION * wholes.count;
    FOR_EACH(operand, halves)
      tally_widths(walk, operand);
    FOR_EACH(operand, wholes)
      tally_widths(walk, operand);
    return;
  }
  if (choice->way != BY_EQUAL && !is_operation(value, OP_CAST))
    walk->tally[choice->width] += OPERATION;
  for (int i = 0; i < choice->operand_count; i++)
    tally_widths(walk, choice->operands[i]);
}

// Narrow lanes pay when a good part of the work fits them. Where there is little work they also pay
// for their stores alone, which then narrow whole registers. Otherwise they only add parts.
int best_narrowest(VectorLoop *loop) {
  Vectors *vectors = &loop->vectors;
  Arena *arena = vectors->emitter->arena;
  Walk walk = {vectors, .seen.arena = arena, .varies.arena = arena};
  int stored = 4;
  bool is_straight = true;
  FOR_EACH(instruction, loop->inside) {
    tally_widths(&walk, interior(loop, instruction->value));
    for (int i = 0; instruction->access && i < instruction->access->index_count; i++)
      tally_widths(&walk, access_in_interior(vectors->divergence, instruction->access).indices[i]);
    is_straight &= instruction->kind != DO_LOOP && instruction->kind != DO_IF;
    if (instruction->kind != DO_STORE || !instruction->value)
      continue;
    int bytes = scalar_info[instruction->value->type].bytes;
    walk.tally[bytes] += 1;
    stored = bytes < stored ? bytes : stored;
  }
  const int *tally = walk.tally;
  int total = tally[1] + tally[2] + tally[4] + tally[8];
  int share = is_straight ? 3 : 2;
  int width = share * tally[1] > total ? 1 : share * (tally[1] + tally[2]) > total ? 2 : 4;
  int parts = tally[2] + 2 * tally[4] + 4 * tally[8];
  while (is_straight && stored < width && parts * 2 / width <= FEW_OPERATIONS * OPERATION)
    width /= 2;
  return width;
}

// ---- The order of wide lanes ----

// Counts in shuffles for each two parts of `width`, which is what `value` is wanted in.
static void count_savings(Walk *walk, Value *value, int width) {
  Vectors *vectors = walk->vectors;
  if (!is_new(walk, value))
    return;
  const LateLoad *load = late_load(vectors, value);
  const Choice *choice = is_pinned(value) ? NULL : choice_for(vectors, value);
  int own = choice ? choice->width : natural_width(vectors, value);
  ValueList halves = {0};
  ValueList wholes = {0};
  if (load && memory_width(vectors, load->type) <= walk->base) {
    // In their own order, lanes widen as they load.
    bool is_dense = load->stride == scalar_info[load->type].bytes;
    walk->saved -= width > walk->base ? (width > 2 * walk->base) + !is_dense : 0;
  } else if (choice && choice->way == BY_EQUAL) {
    count_savings(walk, choice->operands[0], width);
  } else if (own <= walk->base) {
    walk->saved += width > walk->base;
  } else if (named_vector(vectors, value, own, walk->base).name) {
    walk->saved += 2;
  } else if (!choice || own == 8 || named_vector(vectors, value, own, IN_ORDER).name) {
    walk->saved -= 2 * own / walk->base;
  } else if (choice->way == BY_OPERATOR && sum_operands(vectors, value, own, &halves, &wholes)) {
    const LateLoad *first = halves.count ? late_load(vectors, halves.items[0]) : NULL;
    walk->saved += first && first->stride == own ? -2 : 2;
    FOR_EACH(operand, halves)
      count_savings(walk, operand, own / 2);
    FOR_EACH(operand, wholes)
      count_savings(walk, operand, own);
  } else {
    for (int i = 0; i < choice->operand_count; i++)
      count_savings(walk, choice->operands[i], own);
  }
}

int choose_base(Vectors *vectors, Value *value, int width) {
  Selection *selection = selection_of(vectors);
  int own = working_width(vectors, value);
  int before = selection->base;
  int best = IN_ORDER;
  int most = 0;
  for (int base = width; base < own && own < 8; base *= 2) {
    Walk walk = {vectors, .seen.arena = vectors->emitter->arena, .base = base,
                 .saved = base == width};
    selection->base = base;
    count_savings(&walk, value, own);
    if (walk.saved > most) {
      most = walk.saved;
      best = base;
    }
  }
  selection->base = before;
  return best;
}
