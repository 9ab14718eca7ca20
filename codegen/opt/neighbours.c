// Sharing work between neighbouring pixels. What a stage computes at several offsets, a new stage
// computes once for each pixel: the columns of a separable kernel, the sorted columns of a median,
// or a costly function of each tap. Several choices are costed, and the cheapest is taken.
#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"
#include "codegen/opt/columns.h"
#include "codegen/opt/passes.h"

// Costs are in halves of an operation on a vector of bytes.
enum { OPERATION_COST = 2, LOAD_COST = 3, STORE_COST = 6, STAGE_COST = 8 };
enum { WORTHWHILE_PERCENT = 85, FEWEST_LOADS = 4, MAX_SHARED = 24 };

static const int repeats_tried[] = {2, 3, 5};

// The values that are alike, and that the choice treats as one.
typedef struct Kind {
  int counts[MAX_LANES];      // in each channel
  Value *examples[MAX_LANES]; // of those that are shared
  bool is_shared;
  Access image;
} Kind;

typedef struct Choice {
  Likenesses *likenesses;
  Arena *arena;
  ValueList roots;
  bool spans_rows; // else only values of one row are of a kind
  int fewest;      // of a kind, for it to be shared
  ValueTable kinds, seen;
  ValueList shared;
  int least[AXIS_COUNT], most[AXIS_COUNT];
  int cost;
} Choice;

static bool is_first_visit(ValueTable *seen, const Value *value) {
  bool is_first = !table_get(seen, value);
  table_set(seen, value, seen);
  return is_first;
}

// NULL for what is not worth a thought, or cannot move.
static Kind *kind_of(Choice *choice, Value *value) {
  const Likeness *likeness = likeness_of(choice->likenesses, value);
  const Value *inner =
      is_operation(value, OP_CAST) && !is_float(value->type) ? value->operands[0] : value;
  if (!likeness || !likeness->has_loads || !likeness->has[COLUMNS] || is_pinned(inner) ||
      value->kind != VALUE_OPERATION || value->type == SCALAR_BOOLEAN)
    return NULL;
  int row = choice->spans_rows ? 0 : likeness->offsets[ROWS];
  const Value *key = value_integer(&choice->likenesses->shapes, SCALAR_LONG,
                                   ((Wide)likeness->shape->id << 32) + row);
  Kind *kind = table_get(&choice->kinds, key);
  if (!kind) {
    kind = NEW(choice->arena, Kind);
    table_set(&choice->kinds, key, kind);
  }
  return kind;
}

static int channel_of(Choice *choice, Value *value) {
  return likeness_of(choice->likenesses, value)->offsets[CHANNEL];
}

static void count_kinds(Choice *choice, Value *value) {
  if (value->depth < choice->likenesses->stage->depth || !is_first_visit(&choice->seen, value))
    return;
  Kind *kind = kind_of(choice, value);
  if (kind)
    kind->counts[channel_of(choice, value)]++;
  for (int i = 0; i < value->operand_count; i++)
    count_kinds(choice, value->operands[i]);
}

static bool is_shared(Choice *choice, Value *value) {
  const Kind *kind = choice->fewest ? kind_of(choice, value) : NULL;
  return kind && kind->counts[channel_of(choice, value)] >= choice->fewest;
}

// Adds what the value costs, up to those that are shared, which it collects.
static void add_cost(Choice *choice, Value *value) {
  const Likeness *likeness = likeness_of(choice->likenesses, value);
  if ((likeness && !likeness->has_loads) || !is_first_visit(&choice->seen, value))
    return;
  const Instruction *load = table_get(&choice->likenesses->loads, value);
  int bytes = narrowest_bytes(value);
  if (is_shared(choice, value)) {
    APPEND(choice->arena, choice->shared, value);
    choice->cost += LOAD_COST * bytes;
    return;
  }
  if (load)
    choice->cost += LOAD_COST * bytes;
  for (int i = 0; i < value->operand_count; i++) {
    add_cost(choice, value->operands[i]);
    if (!is_constant(value->operands[i]) && narrowest_bytes(value->operands[i]) > bytes)
      bytes = narrowest_bytes(value->operands[i]);
  }
  if (value->kind == VALUE_OPERATION) {
    bool converts =
        value->op == OP_CAST && is_float(value->type) != is_float(value->operands[0]->type);
    choice->cost += OPERATION_COST * bytes * (operations[value->op].cost + 2 * converts);
  }
}

static bool moves_along(const Choice *choice, int axis) {
  return axis == COLUMNS || choice->spans_rows;
}

// What the new stage costs. Examples that lie alike share their own parts.
static int producer_cost(Choice *choice) {
  ValueList examples = {0};
  FOR_EACH(value, choice->shared) {
    const int *offsets = likeness_of(choice->likenesses, value)->offsets;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
      int offset = moves_along(choice, axis) ? offsets[axis] : 0;
      if (!value_at || offset < choice->least[axis])
        choice->least[axis] = offset;
      if (!value_at || offset > choice->most[axis])
        choice->most[axis] = offset;
    }
    Value **example = &kind_of(choice, value)->examples[offsets[CHANNEL]];
    if (!*example)
      APPEND(choice->arena, examples, *example = value);
  }
  Choice producer = {choice->likenesses, choice->arena, .seen.arena = choice->arena};
  FOR_EACH(example, examples) {
    add_cost(&producer, example);
    producer.cost += STORE_COST * narrowest_bytes(example);
  }
  return examples.count > MAX_SHARED ? INT32_MAX / 2 : STAGE_COST + producer.cost;
}

// With a `fewest` of 0, nothing is shared.
static Choice try_choice(Likenesses *likenesses, ValueList roots, bool spans_rows, int fewest) {
  Arena *arena = likenesses->known.arena;
  Choice choice = {likenesses,         arena, roots, spans_rows, fewest, {.arena = arena},
                   .seen.arena = arena};
  FOR_EACH(root, roots)
    count_kinds(&choice, root);
  choice.seen = (ValueTable){.arena = arena};
  FOR_EACH(root, roots)
    add_cost(&choice, root);
  if (choice.shared.count)
    choice.cost += producer_cost(&choice);
  return choice;
}

// ---- Rewriting ----

// The lane of the kind's image that holds a channel, or for MAX_LANES how many it has.
static int lane_of(const Kind *kind, int channel) {
  int lane = 0;
  for (int i = 0; i < channel; i++)
    lane += kind->examples[i] != NULL;
  return lane;
}

static void build_producer(Builder *builder, Choice *choice) {
  Values *values = &builder->module->values;
  ImageStage *stage = choice->likenesses->stage;
  Value *sizes[AXIS_COUNT];
  for (int axis = 0; axis < AXIS_COUNT; axis++)
    sizes[axis] =
        longer_axis(builder, stage, axis,
                    value_integer(values, SCALAR_LONG, choice->most[axis] - choice->least[axis]));
  LIST(Kind *) kinds = {0};
  FOR_EACH(value, choice->shared) {
    Kind *kind = kind_of(choice, value);
    if (kind->is_shared)
      continue;
    kind->is_shared = true;
    kind->image = declare_image(builder, "shared", value->type, lane_of(kind, MAX_LANES), sizes);
    APPEND(choice->arena, kinds, kind);
  }
  Value *at[AXIS_COUNT];
  Builder outside = enter_image(builder, sizes, at);
  bind_pixel(builder, stage, at, -1);
  FOR_EACH(kind, kinds) {
    for (int channel = 0; channel < MAX_LANES; channel++) {
      Value *example = kind->examples[channel];
      if (!example)
        continue;
      const int *offsets = likeness_of(choice->likenesses, example)->offsets;
      Value *pixel[AXIS_COUNT];
      for (int axis = 0; axis < AXIS_COUNT; axis++)
        pixel[axis] = value_binary(
            values, OP_ADD, at[axis],
            value_int(values, moves_along(choice, axis) ? choice->least[axis] - offsets[axis] : 0));
      Value *value = build_at(builder, choice->likenesses, example, pixel,
                              &(ValueTable){.arena = choice->arena});
      Access element = channel_at(values, kind->image, at, lane_of(kind, channel));
      build_access(builder, DO_STORE, &element, value);
    }
  }
  *builder = outside;
}

static Value *with_loads(Values *values, ValueTable *replaced, Value *value, int depth) {
  Value *known = value->depth < depth || is_pinned(value) ? value : table_get(replaced, value);
  if (!known) {
    Value *operands[3] = {0};
    for (int i = 0; i < value->operand_count; i++)
      operands[i] = with_loads(values, replaced, value->operands[i], depth);
    known = value_rebuild(values, value, operands);
    table_set(replaced, value, known);
  }
  return known;
}

static void read_shared(const Builder *ahead, Choice *choice, const Block *users) {
  Values *values = &ahead->module->values;
  ImageStage *stage = choice->likenesses->stage;
  Block body = {0};
  Builder builder = {ahead->module, &body, stage->depth + 1, ahead->location, ahead->filter};
  ValueTable replaced = {.arena = choice->arena};
  FOR_EACH(value, choice->shared) {
    const Kind *kind = kind_of(choice, value);
    const int *offsets = likeness_of(choice->likenesses, value)->offsets;
    Value *at[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
      at[axis] = value_binary(
          values, OP_ADD, stage->foralls[axis]->result,
          value_int(values, moves_along(choice, axis) ? offsets[axis] - choice->least[axis] : 0));
    Access element = channel_at(values, kind->image, at, lane_of(kind, offsets[CHANNEL]));
    table_set(&replaced, value, build_load(&builder, &element, value->type));
  }
  FOR_EACH(user, *users)
    user->value = with_loads(values, &replaced, choice->roots.items[user_at], stage->depth);
  FOR_EACH(instruction, stage->foralls[COLUMNS]->body)
    APPEND(ahead->module->arena, body, instruction);
  stage->foralls[COLUMNS]->body = body;
}

static bool share_cheapest(Builder *ahead, Likenesses *likenesses) {
  Arena *arena = likenesses->known.arena;
  Block users = {0};
  ValueList roots[2] = {0};
  Block inside = flatten(arena, &likenesses->stage->foralls[COLUMNS]->body);
  FOR_EACH(instruction, inside) {
    if (instruction->value && instruction->kind != DO_LOOP && instruction->kind != DO_CHECK) {
      APPEND(arena, users, instruction);
      APPEND(arena, roots[0], instruction->value);
    }
  }
  roots[1] = group_by_columns(likenesses, &roots[0]);
  Choice best = try_choice(likenesses, roots[0], false, 0);
  int regrouped = try_choice(likenesses, roots[1], false, 0).cost;
  best.cost = (int)((regrouped < best.cost ? regrouped : best.cost) * 0.01 * WORTHWHILE_PERCENT);
  for (int way = 0; way < 4; way++) {
    for (size_t i = 0; i < sizeof repeats_tried / sizeof *repeats_tried; i++) {
      Choice choice = try_choice(likenesses, roots[way / 2], way % 2, repeats_tried[i]);
      if (choice.cost < best.cost)
        best = choice;
    }
  }
  if (!best.shared.count)
    return false;
  build_producer(ahead, &best);
  read_shared(ahead, &best, &users);
  return true;
}

static bool share_in_stage(Builder *ahead, ImageStage *stage) {
  Arena *arena = arena_create();
  Likenesses *likenesses = find_likenesses(ahead->module, arena, stage);
  bool changed = likenesses->loads.count >= FEWEST_LOADS && share_cheapest(ahead, likenesses);
  arena_destroy(arena);
  return changed;
}

bool share_with_neighbours(Module *module, Routine *routine) {
  return rewrite_image_stage(module, routine, share_in_stage);
}
