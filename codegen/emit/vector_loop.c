// An innermost forall as two loops: a scalar one over its borders, and a vector one over its
// interior.
#include "codegen/analysis/channels.h"
#include "codegen/analysis/traffic.h"
#include "codegen/emit/vector_lines.h"
#include "codegen/emit/vector_widths.h"
#include "codegen/emit/vectors.h"

#include <inttypes.h>
#include <math.h>

enum {
  MAX_LANES_AT_ONCE = 64,
  MAX_LANE_ARRAY_BYTES = 4096, // for each lane
  MAX_TILED_ARRAY_BYTES = 2 << 20,
  MAX_LOOKS = 16,
  SHORTEST_CHAIN = 20,
  COST_OF_A_LINK = 3,
  MAX_DOUBLED_COST = 16,
  MAX_UNROLL = 4,
  MAX_UNROLLED_COST = 24
};

// ---- Choosing the vectors ----

// Making an array again under a mask would disturb the lanes that do not run.
static bool can_have_lanes(Emitter *emitter, const Array *array, int depth, int64_t most_bytes) {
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
  return scalar_bytes(usage) > 0 && fixed_bytes(usage) <= most_bytes;
}

static bool can_vectorise(Emitter *emitter, const VectorLoop *loop, int64_t most_bytes) {
  FOR_EACH(instruction, loop->inside) {
    if (instruction->kind == DO_FORALL ||
        (instruction->kind == DO_DECLARE && instruction->array &&
         instruction->array->home == HOME_LOCAL &&
         !can_have_lanes(emitter, instruction->array, loop->forall->result->depth, most_bytes)))
      return false;
  }
  return true;
}

// The operations on floats that lead to the value, one after another.
static int chain_length(ValueTable *known, const Value *value, int depth) {
  if (!value || value->depth < depth)
    return 0;
  int *length = table_get(known, value);
  if (length)
    return *length;
  length = NEW(known->arena, int);
  for (int i = 0; i < value->operand_count; i++) {
    int before = chain_length(known, value->operands[i], depth) + is_float(value->type);
    *length = before > *length ? before : *length;
  }
  table_set(known, value, length);
  return *length;
}

// Whether the body has little to do while each step of a sum waits for the last.
static bool is_one_long_sum(const VectorLoop *loop, int cost) {
  ValueTable known = {.arena = loop->vectors.emitter->arena};
  FOR_EACH(instruction, loop->inside) {
    int length = chain_length(&known, instruction->value, loop->forall->result->depth);
    if (length >= SHORTEST_CHAIN && cost <= COST_OF_A_LINK * length)
      return true;
  }
  return false;
}

// A short serial loop is a chain of dependent operations, and several chains hide their latency.
// A very short body would spend much of its time on counting.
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
  bool is_in_image = loop->forall->result->depth > vectors->emitter->stage->result->depth;
  int most = has_chain && cost <= MAX_UNROLLED_COST ? MAX_UNROLL : 1;
  if (is_in_image && !has_chain)
    most = is_one_long_sum(loop, cost) ? MAX_UNROLL : cost <= MAX_DOUBLED_COST ? 2 : 1;
  for (int unroll = 2; unroll <= most; unroll *= 2)
    if (2 * lanes <= MAX_LANES_AT_ONCE && 2 * lanes <= loop->forall->value->range.high)
      lanes *= 2;
  return lanes;
}

// Whether running an iteration twice does no harm, so that the last vector can overlap.
static bool is_repeatable(VectorLoop *loop) {
  Usages usages = outer_usages(loop->vectors.emitter->arena, (Instruction *)loop->forall);
  FOR_EACH(usage, usages.all) {
    // A stage reads its own line buffer only in the row above.
    bool is_updated = usage->counts[DO_STORE] && usage->counts[DO_LOAD] &&
                      !is_line_buffer(loop->vectors.emitter, usage->array);
    if (usage->counts[DO_REDUCE] || is_updated)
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
      LINE(emitter, "hs_keep_inside(&interior, %" PRId64 ", %s, %s, %d);", border.stride, rest,
           scalar_of(emitter, border.size), border.apron);
    }
    LINE(emitter, "hs_whole_numbers(interior, &first, &last);");
  }
  LINE(emitter, "if (last - first < %d) first = last = %s;", lanes, end);
  if (!repeats)
    LINE(emitter, "last -= (last - first) %% %d;", lanes);
}

static void emit_borders(Emitter *emitter, const Instruction *forall, const char *begin,
                         const char *end) {
  int scope = begin_scope(emitter);
  give_name(emitter, forall->result, FORM_SCALAR, "x");
  LINE(emitter, "for (int x = first > %s ? %s : last; x < %s; x = x + 1 == first ? last : x + 1) {",
       begin, begin, end);
  emit_block(emitter, &forall->body);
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
  if (loop->looks)
    LINE(emitter, "hs_begin_row(&ahead);");
  start_accumulators(loop);
  int scope = begin_scope(emitter);
  // A sample's address is that for the pixel at 0, moved on by the sample's number.
  bool has_samples = vectors->channels > 1;
  const char *x = has_samples ? "sample" : "x";
  const char *scale = has_samples ? text(emitter, " * %dL", vectors->channels) : "";
  give_name(emitter, loop->forall->result, FORM_SCALAR, has_samples ? "0" : "x");
  if (!has_samples)
    vectors->phase = repeats ? "run.begin" : "first";
  if (repeats) {
    LINE(emitter, "for (hs_run run = {first%s, first%s}; hs_next_run(&run, last%s, %d);) {", scale,
         scale, scale, lanes);
    LINE(emitter, "for (long %s = run.begin; %s < run.end; %s += %d) {", x, x, x, lanes);
  } else {
    LINE(emitter, "for (long %s = first%s; %s < last%s; %s += %d) {", x, scale, x, scale, x, lanes);
  }
  for (int i = 0; i < loop->looks; i++)
    LINE(emitter, "hs_look_ahead(&ahead);");
  meter_one_vector(vectors);
  vector_block(loop, &loop->forall->body);
  meter_from_here(vectors->meter, 0);
  LINE(emitter, "}");
  if (repeats)
    LINE(emitter, "}");
  end_scope(emitter, scope);
  vectors->phase = NULL;
  FOR_EACH(accumulator, loop->accumulators)
    reduce_vector(vectors, accumulator.reduce->access, accumulator.reduce->op,
                  get_cell(vectors, accumulator.cell, NULL));
  LINE(emitter, "}");
}

static void emit_rows(VectorLoop *loop, const Instruction *whole, const char *begin,
                      const char *end) {
  Vectors *vectors = &loop->vectors;
  int vector_bytes = vectors->emitter->module->options.vector_bytes;
  vectors->narrowest = best_narrowest(loop);
  while (vectors->narrowest < 4 &&
         vector_bytes / vectors->narrowest > loop->forall->value->range.high)
    vectors->narrowest *= 2;
  vectors->lanes = choose_lanes(loop);
  Emitter *emitter = vectors->emitter;
  double lines = lines_per_pixel(emitter->arena, emitter->segment, emitter->stage);
  loop->looks = (int)fmin(ceil(lines * vectors->lanes / vectors->channels), MAX_LOOKS);
  bool repeats = is_repeatable(loop);
  find_interior(loop, begin, end, repeats);
  emit_borders(vectors->emitter, whole, begin, end);
  emit_interior(loop, repeats);
}

VectorShape emit_vector_loop(Emitter *emitter, const Instruction *forall, const char *begin,
                             const char *end, Effort *effort) {
  if (!emitter->module->options.optimise)
    return (VectorShape){0};
  const Tiling *tiling = forall == emitter->stage ? find_tiling(emitter->module, forall) : NULL;
  const Lines *lines =
      forall == emitter->stage ? find_lines(emitter->module, emitter->segment, forall) : NULL;
  Channels channels = tiling  ? (Channels){1, tiling->forall}
                      : lines ? (Channels){lines->channels, lines->forall}
                              : find_channels(emitter->arena, emitter->values, forall);
  VectorLoop loop = {.vectors = {.emitter = emitter, .values = emitter->values, .narrowest = 1},
                     .forall = channels.forall};
  loop.vectors.channels = channels.count;
  loop.inside = flatten(emitter->arena, &loop.forall->body);
  if (!can_vectorise(emitter, &loop,
                     tiling || lines ? MAX_TILED_ARRAY_BYTES : MAX_LANE_ARRAY_BYTES))
    return (VectorShape){0};
  Vectors *vectors = &loop.vectors;
  Meter meter = {.out = emitter->out, .words = emitter->module->options.vector_bytes / 4};
  vectors->meter = &meter;
  vectors->divergence =
      analyse_divergence(emitter->arena, emitter->values, loop.forall, tiling, emitter->segment);
  vectors->factoring = (Factoring){.values = emitter->values, .uses.arena = emitter->arena};
  FOR_EACH(instruction, loop.inside) {
    if (instruction->value)
      count_use(&vectors->factoring, interior(&loop, instruction->value));
  }

  int scope = begin_scope(emitter);
  LINE(emitter, "{");
  // C compilers do not move branching code, such as a mirrored row's number, out of a loop.
  FOR_EACH(input, vectors->divergence->inputs)
    give_name(emitter, input.inside, FORM_SCALAR, scalar_of(emitter, input.outside));
  VectorShape shape = {0};
  if (tiling)
    shape.grain = emit_tiles(&loop, begin, end);
  else if (lines)
    shape.grain = emit_lines(&loop, lines, best_narrowest(&loop), begin, end);
  else
    emit_rows(&loop, forall, begin, end);
  LINE(emitter, "}");
  end_scope(emitter, scope);
  shape.lanes = emitter->module->options.vector_bytes / vectors->narrowest;
  shape.lanes = (shape.lanes + channels.count - 1) / channels.count;
  shape.fetches = 1024 * loop.looks * channels.count / vectors->lanes;
  *effort = meter.effort;
  return shape;
}
