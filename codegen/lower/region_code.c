// One firing of a region as code: a loop for each kind of step, which takes the positions of its
// items from tables. Where kinds alternate, a further table says which runs when.
#include "codegen/lower/region.h"

// This many further copies of the kinds' code are made to do without the table of kinds.
enum { SPARE_COPIES = 4 };

typedef struct Coder {
  Lowering *lowering;
  const Region *region;
  Kinds kinds;
  Tape input, output; // only their items and starts
  const Place **stores;
} Coder;

static const Place *table_of_ints(Lowering *lowering, const int *numbers, int count,
                                  const char *name) {
  const Type *type = type_array(lowering->arena, type_number(SCALAR_INT, 1), NULL, EDGE_FAULT);
  return place_of_constant(lowering,
                           &(Constant){.type = type, .sizes = {count}, .elements = numbers}, name);
}

// `numbers[row]`, computed where the numbers are evenly spaced.
static Value *look_up(Lowering *lowering, const int *numbers, int count, Value *row,
                      const char *name) {
  Values *values = lowering->values;
  int spacing = count > 1 ? numbers[1] - numbers[0] : 0;
  for (int i = 2; i < count; i++) {
    if (numbers[i] - numbers[i - 1] != spacing) {
      const Place *table = table_of_ints(lowering, numbers, count, name);
      return place_read(lowering, place_index(lowering, table, row, (Location){0})).at[0];
    }
  }
  return value_binary(values, OP_ADD, value_int(values, numbers[0]),
                      value_binary(values, OP_MULTIPLY, row, value_int(values, spacing)));
}

static Tape store_for(const Coder *coder, const Type *type) {
  return (Tape){.items = coder->stores[store_of(coder->region, type)],
                .start = value_int(coder->lowering->values, 0)};
}

// Opens one side of the step in `row`, given `width` positions for each of `count` steps.
// No table holds a negative number, so that a tape's footprint stays inside the firing's window.
static Tape *open_rows(Lowering *lowering, Tape side, const int *positions, int count, int width,
                       Value *row) {
  Values *values = lowering->values;
  int *starts = NEW_ARRAY(lowering->arena, int, count);
  bool is_dense = true;
  bool has_one_pattern = true;
  for (int step = 0; step < count && width > 0; step++) {
    const int *own = positions + (size_t)step * width;
    starts[step] = own[0];
    for (int i = 0; i < width; i++) {
      starts[step] = own[i] < starts[step] ? own[i] : starts[step];
      is_dense &= own[i] - own[0] == i;
      has_one_pattern &= own[i] - own[0] == positions[i] - positions[0];
    }
  }
  Tape *tape = tape_open(lowering, side.items, side.start, width, side.rate);
  if (has_one_pattern)
    tape->start =
        value_binary(values, OP_ADD, side.start, look_up(lowering, starts, count, row, "starts"));
  if (is_dense)
    return tape;
  if (has_one_pattern) {
    int *pattern = NEW_ARRAY(lowering->arena, int, width);
    for (int i = 0; i < width; i++)
      pattern[i] = positions[i] - starts[0];
    tape->map = table_of_ints(lowering, pattern, width, "pattern");
    return tape;
  }
  const Type *type = type_array(lowering->arena, type_number(SCALAR_INT, 1), NULL, EDGE_FAULT);
  Constant map = {.type = type_array(lowering->arena, type, NULL, EDGE_FAULT),
                  .sizes = {count, width},
                  .elements = positions};
  tape->map =
      place_index(lowering, place_of_constant(lowering, &map, "positions"), row, (Location){0});
  return tape;
}

static Tape *open_side(const Coder *coder, const Kind *kind, const Node *node, bool is_output,
                       Value *row) {
  Lowering *lowering = coder->lowering;
  const Step *model = kind->steps.items[0];
  const Type *type = is_output ? node->output : node->input;
  if (type->kind == TYPE_VOID)
    return NULL;
  int width = is_output ? node->work.push : node->work.peek;
  int *positions = NEW_ARRAY(lowering->arena, int, (size_t)kind->steps.count *width);
  FOR_EACH(step, kind->steps)
    for (int i = 0; i < width; i++)
      positions[(size_t)step_at * width + i] =
          coder->region->positions[is_output ? step->first_pushed + i : step->window[i]];
  Tape side = is_output ? coder->output : coder->input;
  if (width == 0)
    side.items = tape_items(lowering, type, 0, NULL);
  else if (!(is_output ? model->writes_output : model->reads_input))
    side = store_for(coder, type);
  side.rate = is_output ? width : node->work.pop;
  return open_rows(lowering, side, positions, kind->steps.count, width, row);
}

// Fires the kind's steps from `first` on.
static void fire_steps(const Coder *coder, const Kind *kind, Value *first, Value *count) {
  Lowering *lowering = coder->lowering;
  Values *values = lowering->values;
  const Node *node = lowering->module->graph->actors.items[kind->actors.items[0]].node;
  Builder outside = lowering->builder;
  lowering->builder.location = node->stream->work.function->location;
  lowering->builder.filter = node->label;
  Value *row = first;
  if (!is_integer_constant(count, 1)) {
    enter_loop(&lowering->builder, DO_LOOP, count, &row);
    row = value_binary(values, OP_ADD, first, row);
  }
  if (!is_constant(first))
    row = value_edge(values, EDGE_FAULT, row, value_int(values, kind->steps.count));
  lowering->scope =
      scope_of_kind(lowering, kind,
                    look_up(lowering, kind->instances.items, kind->steps.count, row, "instances"));
  fire_work(lowering, node->stream->work.function, open_side(coder, kind, node, false, row),
            open_side(coder, kind, node, true, row));
  lowering->builder = outside;
}

// Finds the kind among [low, high) by halving.
static void dispatch(const Coder *coder, Value *kind, int low, int high, Value *first,
                     Value *count) {
  Lowering *lowering = coder->lowering;
  if (high - low == 1) {
    fire_steps(coder, &coder->kinds.all.items[low], first, count);
    return;
  }
  int middle = (low + high) / 2;
  Builder outside = enter_if(&lowering->builder, value_binary(lowering->values, OP_LESS, kind,
                                                              value_int(lowering->values, middle)));
  dispatch(coder, kind, low, middle, first, count);
  enter_else(&lowering->builder, &outside);
  dispatch(coder, kind, middle, high, first, count);
  lowering->builder = outside;
}

static void fire_by_table(const Coder *coder) {
  Lowering *lowering = coder->lowering;
  int count = coder->kinds.stretches.count;
  int *kinds = NEW_ARRAY(lowering->arena, int, count);
  int *firsts = NEW_ARRAY(lowering->arena, int, count);
  int *counts = NEW_ARRAY(lowering->arena, int, count);
  FOR_EACH(stretch, coder->kinds.stretches) {
    kinds[stretch_at] = stretch.kind;
    firsts[stretch_at] = stretch.first;
    counts[stretch_at] = stretch.count;
  }
  Value *row;
  Builder outside =
      enter_loop(&lowering->builder, DO_LOOP, value_int(lowering->values, count), &row);
  Value *kind = look_up(lowering, kinds, count, row, "kinds");
  Value *first = look_up(lowering, firsts, count, row, "firsts");
  dispatch(coder, kind, 0, coder->kinds.all.count, first,
           look_up(lowering, counts, count, row, "counts"));
  lowering->builder = outside;
}

// Copies to the first `count` items of `target` those at `positions` in `source`.
static void copy_items(Lowering *lowering, Tape target, Tape source, const int *positions,
                       int count) {
  Values *values = lowering->values;
  Value *index;
  Builder outside = enter_loop(&lowering->builder, DO_LOOP, value_int(values, count), &index);
  Value *from = look_up(lowering, positions, count, index, "positions");
  place_assign(lowering,
               place_index(lowering, target.items,
                           value_binary(values, OP_ADD, target.start, index), (Location){0}),
               place_index(lowering, source.items, value_binary(values, OP_ADD, source.start, from),
                           (Location){0}));
  lowering->builder = outside;
}

static void copy_results(const Coder *coder) {
  const Region *region = coder->region;
  int *positions = NEW_ARRAY(coder->lowering->arena, int, region->rates.push);
  for (int i = 0; i < region->rates.push; i++)
    positions[i] = region->positions[region->results[i]];
  copy_items(coder->lowering, coder->output,
             region->results_are_input ? coder->input : store_for(coder, region->output), positions,
             region->rates.push);
}

void fire_region(Lowering *lowering, const Region *region, Tape input, Tape output) {
  Coder coder = {lowering, region, find_kinds(lowering, region),
                 input,    output, NEW_ARRAY(lowering->arena, const Place *, region->stores.count)};
  FOR_EACH(store, region->stores)
    coder.stores[store_at] = tape_items(lowering, store.type, store.length, NULL);
  if (region->copies_input)
    copy_items(lowering, store_for(&coder, region->input), input, region->positions,
               region->rates.peek);
  if (coder.kinds.stretches.count > coder.kinds.all.count + SPARE_COPIES) {
    fire_by_table(&coder);
  } else {
    FOR_EACH(stretch, coder.kinds.stretches)
      fire_steps(&coder, &coder.kinds.all.items[stretch.kind],
                 value_int(lowering->values, stretch.first),
                 value_int(lowering->values, stretch.count));
  }
  if (region->copies_results)
    copy_results(&coder);
}
