// A forall's body as vector code, with masks for the branches and loops on which lanes disagree.
#include "codegen/emit/vector_lines.h"
#include "codegen/emit/vectors.h"
#include "codegen/ir/range.h"

#include <inttypes.h>

// A loop fetches a few cache lines ahead every few iterations: one line for so many operations.
enum { COST_OF_A_LINE = 24, FETCHED_LINES = 4, MAX_INTERVAL = 32 };

Value *interior(VectorLoop *loop, Value *value) {
  return in_interior(loop->vectors.divergence, value);
}

// ---- Cells ----

Vector cell_vector(Vectors *vectors, const Cell *cell) {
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

Value *get_cell(Vectors *vectors, const Cell *cell, Value *result) {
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

Cell *start_cell(Vectors *vectors, const char *name, Value *value) {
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
  // Lanes that disagree run both arms.
  bool is_either = is_uniform(vectors, condition) && branch->body.count && branch->otherwise.count;
  double chance = is_rare(condition) ? 0 : is_either ? 0.5 : 1;
  double times = meter_from_here(vectors->meter, vectors->meter->times * chance);
  int scope = begin_scope(vectors->emitter);
  vector_block(loop, block);
  meter_from_here(vectors->meter, times);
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

void fetch_in_passing(VectorLoop *loop, const Instruction *serial, const char *index) {
  Emitter *emitter = loop->vectors.emitter;
  if (!loop->fetches.count || contains_kind(&serial->body, DO_LOOP))
    return;
  int cost = own_cost(emitter->arena, &serial->body, serial->result->depth) *
             part_count(&loop->vectors, 4);
  int interval = 1;
  while (interval < MAX_INTERVAL && interval * cost < FETCHED_LINES * COST_OF_A_LINE)
    interval *= 2;
  FOR_EACH(name, loop->fetches)
    LINE(emitter, "if (%s %% %d == %d) hs_fetch_next(&%s, %d);", index, interval,
         name_at * interval / loop->fetches.count, name, FETCHED_LINES);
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
  double times = meter_from_here(vectors->meter, vectors->meter->times * assumed_trips(serial));
  meter_chain(vectors->meter, emitter->arena, serial);
  fetch_in_passing(loop, serial, scalar_of(emitter, serial->result));
  fetch_down_columns(loop, serial);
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
  meter_from_here(vectors->meter, times);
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
    if (!emit_sliding_sum(loop, instruction))
      vector_serial_loop(loop, instruction);
  } else {
    vector_variable(loop, instruction);
  }
}

void meter_one_vector(Vectors *vectors) {
  meter_from_here(vectors->meter, (double)vectors->channels / vectors->lanes);
}

void vector_block(VectorLoop *loop, const Block *block) {
  FOR_EACH(instruction, *block)
    vector_instruction(loop, instruction);
  flush_stores(&loop->vectors);
}
