// An innermost forall as two loops: a scalar one over its borders, and a vector one over its
// interior, with masks for the branches and loops on which lanes disagree.
#include "codegen/analysis/range.h"
#include "codegen/emit/vectors.h"
#include "codegen/ir/operations.h"

#include <inttypes.h>

enum {
  MAX_LANES_AT_ONCE = 64,
  MAX_LANE_ARRAY_BYTES = 4096, // for each lane
  MAX_UNROLL = 4,
  MAX_UNROLLED_COST = 24
};

// Gathers, lane by lane, what the loop reduces into one element.
typedef struct Accumulator {
  const Instruction *reduce;
  Cell *cell;
} Accumulator;

typedef struct VectorLoop {
  Vectors vectors;
  const Instruction *forall;
  Block inside;
  LIST(Accumulator) accumulators;
} VectorLoop;

static void vector_block(VectorLoop *loop, const Block *block);

static Value *interior(VectorLoop *loop, Value *value) {
  return in_interior(loop->vectors.divergence, value);
}

// ---- Cells ----

static Vector cell_vector(Vectors *vectors, const Cell *cell) {
  Range range = cell_lanes(vectors->divergence, cell)->range;
  return (Vector){text(vectors->emitter, "v%s", cell_name(vectors->emitter, cell)),
                  width_for(vectors, cell->type, range), is_float(cell->type)};
}

static void declare_cell(Vectors *vectors, const Cell *cell) {
  Vector vector = cell_vector(vectors, cell);
  for (int number = 0; number < part_count(vectors, vector.width); number++)
    LINE(vectors->emitter, "hs_%s %s = {0};", vector_type(vectors, vector),
         part(vectors, vector, number));
}

static Value *get_cell(Vectors *vectors, const Cell *cell, Value *result) {
  Vector held = cell_vector(vectors, cell);
  if (!result)
    result = divergent_value(vectors->divergence, cell->type,
                             cell_lanes(vectors->divergence, cell)->range);
  Vector copy = new_vector(vectors, held.width, held.is_float);
  for (int number = 0; number < part_count(vectors, held.width); number++)
    define_part(vectors, copy, number, "%s", part(vectors, held, number));
  name_vector(vectors, result, copy);
  return result;
}

static void set_cell(Vectors *vectors, const Cell *cell, Value *value) {
  Vector held = cell_vector(vectors, cell);
  if (vectors->region != cell_lanes(vectors->divergence, cell)->region)
    value = value_select(vectors->values, vectors->mask, value, get_cell(vectors, cell, NULL));
  Vector vector = vector_of(vectors, value, held.width);
  for (int number = 0; number < part_count(vectors, held.width); number++)
    LINE(vectors->emitter, "%s = %s;", part(vectors, held, number), part(vectors, vector, number));
}

static Cell *start_cell(Vectors *vectors, const char *name, Value *value) {
  Cell *cell = new_cell(vectors->emitter->module, name, HOME_LOCAL, value->type);
  *cell_lanes(vectors->divergence, cell) = (CellLanes){true, cell->range, vectors->region};
  declare_cell(vectors, cell);
  set_cell(vectors, cell, value);
  return cell;
}

// ---- Control flow ----

static Value *within_mask(const Vectors *vectors, Value *condition) {
  return vectors->mask ? value_binary(vectors->values, OP_AND, vectors->mask, condition)
                       : condition;
}

static const char *holds_somewhere(Vectors *vectors, Value *condition) {
  if (is_uniform(vectors, condition))
    return scalar_of(vectors->emitter, condition);
  return any_lane(vectors, within_mask(vectors, condition));
}

static void vector_branch(VectorLoop *loop, const Instruction *branch, Value *condition,
                          const Block *block) {
  Vectors *vectors = &loop->vectors;
  if (!block->count || is_integer_constant(condition, 0))
    return;
  Value *mask = vectors->mask;
  const Instruction *region = vectors->region;
  LINE(vectors->emitter, "if (%s) {", holds_somewhere(vectors, condition));
  if (!is_uniform(vectors, condition)) {
    vectors->mask = within_mask(vectors, condition);
    vectors->region = branch;
  }
  int scope = begin_scope(vectors->emitter);
  vector_block(loop, block);
  end_scope(vectors->emitter, scope);
  vectors->mask = mask;
  vectors->region = region;
  LINE(vectors->emitter, "}");
}

static void leave_if(Vectors *vectors, Value *leaves, const Cell *running) {
  if (is_uniform(vectors, leaves)) {
    LINE(vectors->emitter, "if (%s) break;", scalar_of(vectors->emitter, leaves));
    return;
  }
  vectors->mask = within_mask(vectors, value_unary(vectors->values, OP_NOT, leaves));
  LINE(vectors->emitter, "if (!%s) break;", any_lane(vectors, vectors->mask));
  set_cell(vectors, running, vectors->mask);
}

static void vector_instruction(VectorLoop *loop, const Instruction *instruction);

static void vector_serial_loop(VectorLoop *loop, const Instruction *serial) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  Value *mask = vectors->mask;
  const Instruction *region = vectors->region;
  Value *count = interior(loop, serial->value);
  bool is_counted = count && is_uniform(vectors, count);
  const char *limit = is_counted ? scalar_of(emitter, count) : NULL;
  Cell *running = NULL;
  if (needs_mask(vectors->divergence, serial)) {
    vectors->region = serial;
    running = start_cell(vectors, "running", mask ? mask : value_boolean(vectors->values, true));
  }
  int scope = begin_scope(emitter);
  emit_loop_head(emitter, serial, limit);
  if (running)
    vectors->mask = get_cell(vectors, running, NULL);
  if (count && !is_counted) {
    // The index's own range already assumes that this test passes.
    Value *index = value_result(vectors->values, count->type, range_of_type(count->type), 0);
    give_name(emitter, index, FORM_SCALAR, scalar_of(emitter, serial->result));
    leave_if(vectors, value_binary(vectors->values, OP_LESS_EQUAL, count, index), running);
  }
  FOR_EACH(instruction, serial->body) {
    if (instruction->kind != DO_EXIT) {
      vector_instruction(loop, instruction);
      continue;
    }
    flush_stores(vectors);
    leave_if(vectors, interior(loop, instruction->value), running);
  }
  flush_stores(vectors);
  end_scope(emitter, scope);
  LINE(emitter, "}");
  vectors->mask = mask;
  vectors->region = region;
}

// ---- Instructions ----

static void create_lane_array(Vectors *vectors, const Instruction *create) {
  Emitter *emitter = vectors->emitter;
  const char *bytes =
      text(emitter, "%s * %d", bytes_of(emitter, create->access, 0), vectors->lanes);
  reserve_scratch(emitter, create, bytes);
  if (!create->is_overwritten)
    LINE(emitter, "__builtin_memset(%s, 0, %s);",
         emitter->array_base(emitter, create->access->array, true), bytes);
}

static void declare_lane_array(Vectors *vectors, const Array *array) {
  Emitter *emitter = vectors->emitter;
  if (is_on_stack(emitter, array))
    LINE(emitter, "_Alignas(64) uchar %s[%" PRId64 " + HS_VECTOR_BYTES];",
         emitter->array_base(emitter, array, true),
         fixed_bytes(usage_of(&emitter->usages, array)) * vectors->lanes);
}

static void vector_reduce(VectorLoop *loop, const Instruction *reduce, const Access *access) {
  Vectors *vectors = &loop->vectors;
  Value *value = interior(loop, reduce->value);
  FOR_EACH(accumulator, loop->accumulators) {
    if (accumulator.reduce != reduce)
      continue;
    Value *before = get_cell(vectors, accumulator.cell, NULL);
    set_cell(vectors, accumulator.cell, value_binary(vectors->values, reduce->op, before, value));
    return;
  }
  reduce_vector(vectors, access, reduce->op, value);
}

static void vector_access(VectorLoop *loop, const Instruction *instruction) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  Access access = access_in_interior(vectors->divergence, instruction->access);
  if (instruction->kind == DO_CREATE) {
    create_lane_array(vectors, instruction);
  } else if (instruction->kind == DO_STORE) {
    store_vector(vectors, &access, interior(loop, instruction->value));
  } else if (instruction->kind == DO_REDUCE) {
    vector_reduce(loop, instruction, &access);
  } else if (is_uniform(vectors, instruction->result)) {
    emit_instruction(
        emitter, &(Instruction){.kind = DO_LOAD, .result = instruction->result, .access = &access});
  } else {
    load_vector(vectors, &access, instruction->result);
  }
}

static void vector_variable(VectorLoop *loop, const Instruction *instruction) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  const Cell *cell = instruction->cell;
  Instruction inner = *instruction;
  inner.value = interior(loop, instruction->value);
  if (!cell)
    declare_lane_array(vectors, instruction->array);
  else if (!cell_lanes(vectors->divergence, cell)->is_divergent)
    emit_instruction(emitter, &inner);
  else if (instruction->kind == DO_DECLARE)
    declare_cell(vectors, cell);
  else if (instruction->kind == DO_GET)
    get_cell(vectors, cell, instruction->result);
  else
    set_cell(vectors, cell, inner.value);
}

static void vector_instruction(VectorLoop *loop, const Instruction *instruction) {
  Vectors *vectors = &loop->vectors;
  mark_source(vectors->emitter, instruction);
  if (instruction->access) {
    vector_access(loop, instruction);
  } else if (instruction->kind == DO_CHECK) {
    Value *fails = value_unary(vectors->values, OP_NOT, interior(loop, instruction->value));
    if (!is_integer_constant(fails, 0))
      emit_fault(vectors->emitter, holds_somewhere(vectors, fails), instruction->site);
  } else if (instruction->kind == DO_IF) {
    Value *condition = interior(loop, instruction->value);
    flush_stores(vectors);
    vector_branch(loop, instruction, condition, &instruction->body);
    vector_branch(loop, instruction, value_unary(vectors->values, OP_NOT, condition),
                  &instruction->otherwise);
  } else if (instruction->kind == DO_LOOP) {
    flush_stores(vectors);
    vector_serial_loop(loop, instruction);
  } else {
    vector_variable(loop, instruction);
  }
}

static void vector_block(VectorLoop *loop, const Block *block) {
  FOR_EACH(instruction, *block)
    vector_instruction(loop, instruction);
  flush_stores(&loop->vectors);
}

// ---- Choosing the vectors ----

// Making an array again under a mask would disturb the lanes that do not run.
static bool can_have_lanes(Emitter *emitter, const Array *array, int depth) {
  const Usage *usage = usage_of(&emitter->usages, array);
  bool is_small = is_on_stack(emitter, array);
  int made = 0;
  FOR_EACH(mention, usage->mentions) {
    const Instruction *create = mention.instruction;
    if (create->kind != DO_CREATE)
      continue;
    if (made++ && !(is_small && create->is_overwritten))
      return false;
    for (int i = 0; i < array->rank; i++)
      if (create->access->sizes[i]->depth >= depth)
        return false;
  }
  return array->scalar != SCALAR_COUNT && fixed_bytes(usage) <= MAX_LANE_ARRAY_BYTES;
}

static bool can_vectorise(Emitter *emitter, const VectorLoop *loop) {
  FOR_EACH(instruction, loop->inside) {
    if (instruction->kind == DO_FORALL ||
        (instruction->kind == DO_DECLARE && instruction->array &&
         !can_have_lanes(emitter, instruction->array, loop->forall->result->depth)))
      return false;
  }
  return true;
}

static void tally_widths(Vectors *vectors, Value *value, ValueTable *seen, int tally[9]) {
  if (!value || table_get(seen, value) ||
      spread_of(vectors->divergence, value).variation != DIVERGENT)
    return;
  table_set(seen, value, value);
  if (is_pinned(value))
    tally[natural_width(vectors, value)] += 1;
  else if (!is_operation(value, OP_CAST))
    tally[working_width(vectors, value)] += 8;
  for (int i = 0; i < value->operand_count; i++)
    tally_widths(vectors, value->operands[i], seen, tally);
}

// Narrow lanes pay when a good part of the work fits them. Otherwise they only add conversions.
static int choose_narrowest(VectorLoop *loop) {
  ValueTable seen = {.arena = loop->vectors.emitter->arena};
  int tally[9] = {0};
  FOR_EACH(instruction, loop->inside) {
    tally_widths(&loop->vectors, interior(loop, instruction->value), &seen, tally);
    if (instruction->kind == DO_STORE)
      tally[scalar_info[instruction->value->type].bytes] += 1;
  }
  int total = tally[1] + tally[2] + tally[4] + tally[8];
  return 2 * tally[1] > total ? 1 : 2 * (tally[1] + tally[2]) > total ? 2 : 4;
}

// A short serial loop is a chain of dependent operations, and several chains hide their latency.
static int choose_lanes(VectorLoop *loop) {
  Vectors *vectors = &loop->vectors;
  int lanes = vectors->emitter->module->options.vector_bytes / vectors->narrowest;
  bool has_chain = false;
  FOR_EACH(instruction, loop->inside) {
    if (needs_mask(vectors->divergence, instruction))
      return lanes;
    has_chain |= instruction->kind == DO_LOOP;
  }
  int cost = own_cost(vectors->emitter->arena, &loop->inside, loop->forall->result->depth);
  for (int unroll = 2; has_chain && cost <= MAX_UNROLLED_COST && unroll <= MAX_UNROLL; unroll *= 2)
    if (2 * lanes <= MAX_LANES_AT_ONCE && 2 * lanes <= loop->forall->value->range.high)
      lanes *= 2;
  return lanes;
}

// Whether running an iteration twice does no harm, so that the last vector can overlap.
static bool is_repeatable(VectorLoop *loop) {
  Usages usages = outer_usages(loop->vectors.emitter->arena, (Instruction *)loop->forall);
  FOR_EACH(usage, usages.all) {
    if (usage->counts[DO_REDUCE] || (usage->counts[DO_STORE] && usage->counts[DO_LOAD]))
      return false;
  }
  return true;
}

// ---- The two loops ----

static void start_accumulators(VectorLoop *loop) {
  Vectors *vectors = &loop->vectors;
  FOR_EACH(reduce, loop->inside) {
    if (reduce->kind != DO_REDUCE || is_float(reduce->value->type) ||
        is_lane_array(vectors->divergence, reduce->access->array) ||
        !is_constant(reduce->access->offset))
      continue;
    bool is_one_element = true;
    for (int i = 0; i < reduce->access->index_count; i++) {
      const Value *index = reduce->access->indices[i];
      is_one_element &= index->depth < loop->forall->result->depth && index->kind != VALUE_EDGE;
    }
    if (!is_one_element)
      continue;
    Scalar type = reduce->value->type;
    Value *identity = value_constant(vectors->values, type, number_identity(reduce->op, type));
    APPEND(vectors->emitter->arena, loop->accumulators,
           (Accumulator){reduce, start_cell(vectors, "total", identity)});
  }
}

// Defines `first` and `last`, between which the vectors run. They are equal if none does.
static void find_interior(VectorLoop *loop, const char *begin, const char *end, bool repeats) {
  Emitter *emitter = loop->vectors.emitter;
  Divergence *divergence = loop->vectors.divergence;
  int lanes = loop->vectors.lanes;
  LINE(emitter, "int first = %s, last = %s;", begin, end);
  if (divergence->borders.count) {
    LINE(emitter, "hs_span interior = {first, last - 1};");
    FOR_EACH(border, divergence->borders) {
      const char *rest =
          span_of(emitter, at_index_zero(divergence, border.index), loop->forall->result->depth);
      LINE(emitter, "hs_keep_inside(&interior, %" PRId64 ", %s, %s);", border.stride, rest,
           scalar_of(emitter, border.size));
    }
    LINE(emitter, "hs_whole_numbers(interior, &first, &last);");
  }
  LINE(emitter, "if (last - first < %d) first = last = %s;", lanes, end);
  if (!repeats)
    LINE(emitter, "last -= (last - first) %% %d;", lanes);
}

static void emit_borders(VectorLoop *loop, const char *begin, const char *end) {
  Emitter *emitter = loop->vectors.emitter;
  int scope = begin_scope(emitter);
  give_name(emitter, loop->forall->result, FORM_SCALAR, "x");
  LINE(emitter, "for (int x = first > %s ? %s : last; x < %s; x = x + 1 == first ? last : x + 1) {",
       begin, begin, end);
  emit_block(emitter, &loop->forall->body);
  LINE(emitter, "}");
  end_scope(emitter, scope);
}

// Where iterations may repeat, the interior is up to three runs: one vector at its start, the
// aligned ones, and one that overlaps them to reach its end.
static void emit_interior(VectorLoop *loop, bool repeats) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  int lanes = vectors->lanes;
  LINE(emitter, "if (first < last) {");
  start_accumulators(loop);
  int scope = begin_scope(emitter);
  give_name(emitter, loop->forall->result, FORM_SCALAR, "x");
  if (repeats) {
    LINE(emitter, "for (hs_run run = {first, first}; hs_next_run(&run, last, %d);) {", lanes);
    LINE(emitter, "for (long x = run.begin; x < run.end; x += %d) {", lanes);
  } else {
    LINE(emitter, "for (long x = first; x < last; x += %d) {", lanes);
  }

  if (emitter->segment->stages.count > 1)
    LINE(emitter, "hs_look_ahead(&ahead);");
  vector_block(loop, &loop->forall->body);
  LINE(emitter, "}");
  if (repeats)
    LINE(emitter, "}");
  end_scope(emitter, scope);
  FOR_EACH(accumulator, loop->accumulators)
    reduce_vector(vectors, accumulator.reduce->access, accumulator.reduce->op,
                  get_cell(vectors, accumulator.cell, NULL));
  LINE(emitter, "}");
}

int emit_vector_loop(Emitter *emitter, const Instruction *forall, const char *begin,
                     const char *end) {
  VectorLoop loop = {.vectors = {.emitter = emitter, .values = emitter->values, .narrowest = 1},
                     .forall = forall,
                     .inside = flatten(emitter->arena, &forall->body)};
  if (!emitter->module->options.optimise || !can_vectorise(emitter, &loop))
    return 0;
  Vectors *vectors = &loop.vectors;
  vectors->divergence = analyse_divergence(emitter->arena, emitter->values, forall);
  vectors->factoring = (Factoring){emitter->values, {.arena = emitter->arena}};
  FOR_EACH(instruction, loop.inside) {
    if (instruction->value)
      count_use(&vectors->factoring, interior(&loop, instruction->value));
  }
  vectors->narrowest = choose_narrowest(&loop);
  while (vectors->narrowest < 4 &&
         emitter->module->options.vector_bytes / vectors->narrowest > forall->value->range.high)
    vectors->narrowest *= 2;
  vectors->lanes = choose_lanes(&loop);

  int scope = begin_scope(emitter);
  LINE(emitter, "{");
  // C compilers do not move branching code, such as a mirrored row's number, out of a loop.
  FOR_EACH(input, vectors->divergence->inputs)
    give_name(emitter, input.inside, FORM_SCALAR, scalar_of(emitter, input.outside));
  bool repeats = is_repeatable(&loop);
  find_interior(&loop, begin, end, repeats);
  emit_borders(&loop, begin, end);
  emit_interior(&loop, repeats);
  LINE(emitter, "}");
  end_scope(emitter, scope);
  return emitter->module->options.vector_bytes / vectors->narrowest;
}
