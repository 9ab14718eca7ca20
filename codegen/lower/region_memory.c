// Where a region's items lie. All that one actor pushes is a block in a store, and the block's room
// is used again once its last reader has fired.
#include "codegen/lower/region.h"

#include <string.h>

typedef struct Room {
  int store, start, length;
  int last_reader; // a step
} Room;

typedef struct Placer {
  Arena *arena;
  const Graph *graph;
  Region *region;
  int *last_readers; // of each item: a step, the number of steps for a result, or -1
  LIST(Room) taken;  // by store, then by start
} Placer;

static const Node *node_of(const Placer *placer, const Step *step) {
  return placer->graph->actors.items[step->actor].node;
}

static bool has_same_sizes(const Type *left, const Type *right) {
  for (; left->kind == TYPE_ARRAY; left = left->array.element, right = right->array.element)
    if (left->array.size->number.integer != right->array.size->number.integer)
      return false;
  return true;
}

int store_of(const Region *region, const Type *type) {
  FOR_EACH(store, region->stores) {
    if (type_equal(store.type, type) && has_same_sizes(store.type, type))
      return store_at;
  }
  return -1;
}

// Finds the first gap that is long enough, among the blocks that step `now` or a later one reads.
static int take_room(Placer *placer, const Type *type, int length, int now, int last_reader) {
  Region *region = placer->region;
  if (store_of(region, type) < 0)
    APPEND(placer->arena, region->stores, (Store){type, 0});
  Room room = {store_of(region, type), 0, length, last_reader};
  int kept = 0;
  FOR_EACH(other, placer->taken) {
    if (other.last_reader >= now)
      placer->taken.items[kept++] = other;
  }
  placer->taken.count = kept;
  int at = 0;
  for (; at < kept && placer->taken.items[at].store <= room.store; at++) {
    Room other = placer->taken.items[at];
    if (other.store == room.store && other.start - room.start >= length)
      break;
    if (other.store == room.store)
      room.start = other.start + other.length;
  }
  APPEND(placer->arena, placer->taken, room);
  memmove(placer->taken.items + at + 1, placer->taken.items + at, sizeof room * (kept - at));
  placer->taken.items[at] = room;
  Store *store = &region->stores.items[room.store];
  store->length = room.start + length > store->length ? room.start + length : store->length;
  return room.start;
}

static void find_readers(Placer *placer) {
  Region *region = placer->region;
  memset(placer->last_readers, -1, sizeof(int) * region->item_count);
  FOR_EACH(step, region->steps) {
    for (int i = 0; !step.reads_input && i < node_of(placer, &step)->work.peek; i++)
      placer->last_readers[step.window[i]] = step_at;
  }
}

// Steps write the output themselves if each item of theirs is pushed once, and is read by no other.
static bool write_directly(Placer *placer) {
  Region *region = placer->region;
  int *pushes = NEW_ARRAY(placer->arena, int, region->item_count);
  for (int i = 0; i < region->rates.push; i++)
    pushes[region->results[i]] += placer->last_readers[region->results[i]] < 0 ? 1 : 2;
  int covered = 0;
  for (int at = 0; at < region->steps.count; at++) {
    Step *step = &region->steps.items[at];
    int push = node_of(placer, step)->work.push;
    step->writes_output = true;
    for (int i = 0; i < push; i++)
      step->writes_output &= pushes[step->first_pushed + i] == 1;
    covered += step->writes_output ? push : 0;
  }
  if (covered == region->rates.push)
    return true;
  for (int at = 0; at < region->steps.count; at++)
    region->steps.items[at].writes_output = false;
  return false;
}

static int last_reader_of(const Placer *placer, int first_item, int count, int so_far) {
  for (int i = first_item; i < first_item + count; i++)
    so_far = placer->last_readers[i] > so_far ? placer->last_readers[i] : so_far;
  return so_far;
}

static void place_block(Placer *placer, int first_step, int end_step) {
  Region *region = placer->region;
  const Step *steps = region->steps.items;
  const Node *node = node_of(placer, &steps[first_step]);
  int push = node->work.push;
  int length = 0;
  int last_reader = end_step - 1;
  for (int at = first_step; at < end_step; at++) {
    length += steps[at].writes_output ? 0 : push;
    last_reader = last_reader_of(placer, steps[at].first_pushed, push, last_reader);
  }
  int position = length ? take_room(placer, node->output, length, first_step, last_reader) : 0;
  for (int at = first_step; at < end_step; at++)
    for (int i = 0; i < push && !steps[at].writes_output; i++)
      region->positions[steps[at].first_pushed + i] = position++;
}

static void place_results(Placer *placer) {
  Region *region = placer->region;
  region->copies_results = !write_directly(placer);
  region->results_are_input = true;
  for (int i = 0; i < region->rates.push; i++)
    region->results_are_input &= region->results[i] < region->rates.peek;
  for (int i = 0; i < region->rates.push && !region->results_are_input; i++) {
    if (region->copies_results)
      placer->last_readers[region->results[i]] = region->steps.count;
    else
      region->positions[region->results[i]] = i;
  }
}

int64_t place_items(Lowering *lowering, Arena *arena, Region *region) {
  Placer placer = {.arena = arena,
                   .graph = lowering->module->graph,
                   .region = region,
                   .last_readers = NEW_ARRAY(arena, int, region->item_count)};
  region->positions = NEW_ARRAY(arena, int, region->item_count);
  find_readers(&placer);
  place_results(&placer);
  // The copy of the input is the first block, so its items lie at their numbers, as on the tape.
  for (int i = 0; i < region->rates.peek; i++)
    region->positions[i] = i;
  int last_reader = last_reader_of(&placer, 0, region->rates.peek, -1);
  region->copies_input = last_reader >= 0;
  if (region->copies_input)
    take_room(&placer, region->input, region->rates.peek, 0, last_reader);
  for (int first = 0, end = 0; first < region->steps.count; first = end) {
    while (end < region->steps.count &&
           region->steps.items[end].actor == region->steps.items[first].actor)
      end++;
    place_block(&placer, first, end);
  }
  int64_t bytes = 0;
  FOR_EACH(store, region->stores)
    bytes += store.length * type_bytes(lowering, store.type);
  return bytes;
}
