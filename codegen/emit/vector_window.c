// Sums over a sliding window, in a tiled forall. What one firing reads in this iteration, the
// firing before it reads in the next. So a few iterations of all the firings that run at once are
// written diagonal by diagonal, and each item is loaded once for all of them.
#include "codegen/emit/vectors.h"
#include "codegen/ir/linear.h"

enum { MAX_BODY_COST = 16 };

typedef struct Binding {
  const Value *from;
  Value *to;
} Binding;

typedef LIST(Binding) Bindings;

typedef struct Loaded {
  Access access;
  Value *value;
} Loaded;

// A cell's value in each of the firings.
typedef struct Sum {
  const Cell *cell;
  Value **values;
} Sum;

typedef struct Window {
  VectorLoop *loop;
  const Instruction *serial;
  Vectors single; // one firing of each strip
  int firings;
  bool descends;
  LIST(Sum) sums;
  LIST(Loaded) loaded;
} Window;

static Value *substitute(Values *values, const Bindings *bindings, Value *value) {
  FOR_EACH(binding, *bindings) {
    if (binding.from == value)
      return binding.to;
  }
  if (!value->operand_count)
    return value;
  Value *operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++)
    operands[i] = substitute(values, bindings, value->operands[i]);
  return value_rebuild(values, value, operands);
}

static Bindings at_iteration(const Window *window, Value *iteration) {
  Bindings bindings = {0};
  Value *index = window->serial->result;
  APPEND(window->single.emitter->arena, bindings,
         (Binding){index, value_cast(window->single.values, index->type, iteration)});
  return bindings;
}

static Access access_at(const Window *window, const Bindings *bindings, const Access *original) {
  Access access = access_in_interior(window->single.divergence, original);
  for (int i = 0; i < access.index_count; i++)
    access.indices[i] = substitute(window->single.values, bindings, access.indices[i]);
  access.offset = substitute(window->single.values, bindings, access.offset);
  return access;
}

// ---- Recognising the loop ----

// Whether all that varies between lanes in the value comes from the loop's own instructions.
static bool is_self_contained(Window *window, Value *value) {
  if (is_uniform(&window->single, value))
    return true;
  FOR_EACH(instruction, window->serial->body) {
    if (instruction->result == value)
      return true;
  }
  for (int i = 0; i < value->operand_count; i++)
    if (!is_self_contained(window, value->operands[i]))
      return false;
  return !is_pinned(value);
}

// Whether the next iteration reads what a neighbouring firing reads in this one.
static bool slides(Window *window, const Access *access, Value *probe) {
  Values *values = window->single.values;
  Bindings now = at_iteration(window, probe);
  Bindings next = at_iteration(window, value_binary(values, OP_ADD, probe, value_int(values, 1)));
  Access inner = access_in_interior(window->single.divergence, access);
  int64_t step;
  if (!tile_of(window->single.divergence->tiling, access->array) ||
      address_spread(window->single.divergence, &inner).variation != UNIFORM ||
      !constant_difference(access_at(window, &next, access).indices[0],
                           access_at(window, &now, access).indices[0], &step))
    return false;
  window->descends = step < 0;
  return (step < 0 ? -step : step) == access->array->firing_items;
}

static Sum *sum_of(Window *window, const Cell *cell) {
  Arena *arena = window->single.emitter->arena;
  for (int i = 0; i < window->sums.count; i++)
    if (window->sums.items[i].cell == cell)
      return &window->sums.items[i];
  APPEND(arena, window->sums, (Sum){cell, NEW_ARRAY(arena, Value *, window->firings)});
  return &window->sums.items[window->sums.count - 1];
}

static bool is_sliding_sum(Window *window, Value *probe) {
  bool reads_tile = false;
  FOR_EACH(instruction, window->serial->body) {
    if (instruction->kind == DO_LOAD && is_uniform(&window->single, instruction->result))
      continue;
    if (instruction->kind == DO_LOAD && slides(window, instruction->access, probe)) {
      reads_tile = true;
      continue;
    }
    const Cell *cell = instruction->cell;
    if ((instruction->kind != DO_GET && instruction->kind != DO_SET) ||
        scalar_info[cell->type].bytes != 4 ||
        !cell_lanes(window->single.divergence, cell)->is_divergent ||
        (instruction->value &&
         !is_self_contained(window, interior(window->loop, instruction->value))))
      return false;
    sum_of(window, cell);
  }
  return reads_tile;
}

// ---- Writing it ----

static Value *load_once(Window *window, const Access *access, const Value *original) {
  Vectors *single = &window->single;
  FOR_EACH(known, window->loaded) {
    if (known.access.array == access->array && known.access.offset == access->offset &&
        same_indices(&known.access, access, access->index_count))
      return known.value;
  }
  Loaded loaded = {*access, NULL};
  if (tile_of(single->divergence->tiling, access->array)) {
    loaded.value = divergent_value(single->divergence, original->type, original->range);
    load_vector(single, access, loaded.value);
    Vector vector = vector_of(single, loaded.value, natural_width(single, loaded.value));
    LINE(single->emitter, "hs_keep_in_register(%s);", part(single, vector, 0));
  } else {
    loaded.value = value_result(single->values, original->type, original->range, original->depth);
    emit_instruction(
        single->emitter,
        &(Instruction){.kind = DO_LOAD, .result = loaded.value, .access = &loaded.access});
  }
  APPEND(single->emitter->arena, window->loaded, loaded);
  return loaded.value;
}

static void emit_iteration(Window *window, Value *iteration, int firing) {
  Vectors *single = &window->single;
  Values *values = single->values;
  Bindings bindings = at_iteration(window, iteration);
  FOR_EACH(instruction, window->serial->body) {
    Value **held = instruction->cell ? &sum_of(window, instruction->cell)->values[firing] : NULL;
    Value *result = held ? *held : NULL;
    if (held && instruction->kind == DO_SET) {
      *held = substitute(values, &bindings, interior(window->loop, instruction->value));
      vector_of(single, *held, 4);
      continue;
    }
    if (!held) {
      Access access = access_at(window, &bindings, instruction->access);
      access.indices[0] = value_binary(
          values, OP_ADD, access.indices[0],
          value_integer(values, access.indices[0]->type, firing * access.array->firing_items));
      result = load_once(window, &access, instruction->result);
    }
    APPEND(single->emitter->arena, bindings, (Binding){instruction->result, result});
  }
}

// Writes `count` iterations from `first` on.
static void emit_diagonals(Window *window, Value *first, int count) {
  Vectors *all = &window->loop->vectors;
  Vectors *single = &window->single;
  window->loaded.count = 0;
  FOR_EACH(sum, window->sums) {
    for (int firing = 0; firing < window->firings; firing++) {
      Vector before = new_vector(single, 4, is_float(sum.cell->type));
      define_part(single, before, 0, "%s", part(all, cell_vector(all, sum.cell), firing));
      sum.values[firing] = divergent_value(single->divergence, sum.cell->type,
                                           cell_lanes(single->divergence, sum.cell)->range);
      name_vector(single, sum.values[firing], before);
    }
  }
  for (int diagonal = 0; diagonal < window->firings + count - 1; diagonal++) {
    for (int i = 0; i < count && i <= diagonal; i++) {
      int firing = diagonal - i;
      if (firing < window->firings)
        emit_iteration(window,
                       value_binary(single->values, OP_ADD, first, value_int(single->values, i)),
                       window->descends ? window->firings - 1 - firing : firing);
    }
  }
  FOR_EACH(sum, window->sums)
    for (int firing = 0; firing < window->firings; firing++)
      LINE(single->emitter, "%s = %s;", part(all, cell_vector(all, sum.cell), firing),
           part(single, vector_of(single, sum.values[firing], 4), 0));
}

bool emit_sliding_sum(VectorLoop *loop, const Instruction *serial) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  Values *values = vectors->values;
  // Each of these iterations keeps a weight in a register.
  int together = emitter->module->options.vector_bytes == 64 ? 4 : 2;
  const Value *count = serial->value;
  if (!vectors->divergence->tiling || vectors->mask || !count || !is_constant(count) ||
      count->range.low < 2 * together || count->range.low > INT32_MAX ||
      part_count(vectors, 4) < together ||
      own_cost(emitter->arena, &serial->body, serial->result->depth) > MAX_BODY_COST)
    return false;
  Window window = {
      .loop = loop, .serial = serial, .single = *vectors, .firings = part_count(vectors, 4)};
  window.single.lanes = strip_count(vectors);
  int iterations = (int)count->range.low;
  Instruction head = {.result = value_index(values, value_int(values, iterations / together),
                                            serial->result->depth)};
  if (!is_sliding_sum(&window, head.result))
    return false;

  int scope = begin_scope(emitter);
  emit_loop_head(emitter, &head, text(emitter, "%d", iterations / together));
  double times = meter_from_here(vectors->meter, vectors->meter->times * iterations / together);
  fetch_in_passing(loop, serial, scalar_of(emitter, head.result));
  emit_diagonals(&window,
                 value_binary(values, OP_MULTIPLY, head.result, value_int(values, together)),
                 together);
  LINE(emitter, "}");
  meter_from_here(vectors->meter, times);
  end_scope(emitter, scope);
  if (iterations % together)
    emit_diagonals(&window, value_int(values, iterations - iterations % together),
                   iterations % together);
  return true;
}
