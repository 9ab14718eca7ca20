// Lines go in groups, as wide as the registers can hold their state: several chains hide the
// latency of a recurrence, and a strip of columns uses whole cache lines. The last few run under a
// mask.
#include "codegen/emit/vector_lines.h"

#include "codegen/emit/vector_memory.h"
#include "codegen/ir/linear.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
  MAX_COLUMNS = 64,
  MAX_ROWS = 32, // threads get whole groups, and an image has few of them
  FEWEST_LINES = 3,
  MAX_WIDENED_COST = 200,
  CHAINS = 4,       // that are enough along rows
  ROWS_AHEAD = 12,  // of a loop down columns
  MAX_STREAMS = 12, // that such a loop fetches
  NO_MEMORY = -1    // what a stage returns in place of a site
};

// ---- The width of a group ----

// The most registers that one of the loops carries, in cells or through memory.
static int count_chains(VectorLoop *loop) {
  Vectors *vectors = &loop->vectors;
  int most = 1;
  FOR_EACH(serial, loop->inside) {
    int in_cells = 0;
    int in_memory = 0;
    for (int i = 0; serial->kind == DO_LOOP && i < serial->body.count; i++) {
      const Instruction *instruction = serial->body.items[i];
      if (instruction->kind == DO_SET)
        in_cells += part_count(vectors, cell_vector(vectors, instruction->cell).width);
      if (instruction->kind == DO_STORE)
        in_memory += part_count(vectors, memory_width(vectors, instruction->value->type));
    }
    int chains = in_cells ? in_cells : in_memory;
    most = chains > most ? chains : most;
  }
  return most;
}

static bool can_widen(VectorLoop *loop, const Lines *lines) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  FOR_EACH(instruction, loop->inside) {
    if (needs_mask(vectors->divergence, instruction))
      return false;
  }
  int cost = own_cost(emitter->arena, &loop->inside, loop->forall->result->depth);
  int registers = emitter->module->options.vector_bytes == 64 ? 16 : 12;
  return 2 * vectors->lanes <= (lines->walks_columns ? MAX_COLUMNS : MAX_ROWS) &&
         2 * count_chains(loop) <= (lines->walks_columns ? registers : CHAINS) &&
         cost * part_count(vectors, vectors->narrowest) <= MAX_WIDENED_COST;
}

// ---- Tiles ----

static const char *tile_name(Emitter *emitter, const LineTile *tile) {
  return emitter->array_base(emitter, tile->shape.array, true);
}

static void declare_tiles(Vectors *vectors, const Lines *lines) {
  Emitter *emitter = vectors->emitter;
  if (!lines->tiles.count)
    return;
  LINE(emitter, "if (first == last) goto done;");
  LINE(emitter, "long tile_bytes = 0;");
  FOR_EACH(tile, lines->tiles)
    LINE(emitter, "const long %s_at = hs_take_tile(&tile_bytes, %s, %d);",
         tile_name(emitter, &tile), bytes_of(emitter, &tile.shape, 0), vectors->lanes);
  LINE(emitter, "uchar *const tile_memory = hs_reserve(&tiles, tile_bytes);");
  emit_fault(emitter, "!tile_memory", NO_MEMORY);
  FOR_EACH(tile, lines->tiles)
    LINE(emitter, "uchar *const %s = tile_memory + %s_at;", tile_name(emitter, &tile),
         tile_name(emitter, &tile));
}

static const char *rows_of(VectorLoop *loop, const LineTile *tile) {
  Emitter *emitter = loop->vectors.emitter;
  Access start = tile->start;
  start.indices[start.index_count - 1] = interior(loop, tile->row);
  const char *offset = address_text(emitter, offset_of(emitter, &start, false));
  const char *bytes = bytes_of(emitter, &tile->shape, 0);
  const char *name = fresh_name(emitter, "rows");
  LINE(emitter, "const hs_row_group %s = {%s + %s, %" PRId64 " * %s, %s, count, %d};", name,
       emitter->array_base(emitter, start.array, true), offset, tile->step, bytes, bytes,
       loop->vectors.lanes);
  return name;
}

static void transpose(VectorLoop *loop, const Lines *lines, bool stores) {
  Emitter *emitter = loop->vectors.emitter;
  FOR_EACH(tile, lines->tiles) {
    if (!tile.row || (stores && !tile.is_written))
      continue;
    const char *rows = rows_of(loop, &tile);
    if (stores || tile.is_read)
      LINE(emitter, "hs_%s_rows(%s, %s, %d);", stores ? "store" : "load", tile_name(emitter, &tile),
           rows, tile.scalar_bytes);
    if (stores || lines->walks_columns || llabs(tile.step) != 1)
      continue;
    // The loops touch only tiles, so memory would be idle while they run.
    const char *ahead = text(emitter, "%s_ahead", rows);
    LINE(emitter, "hs_ahead %s = hs_rows_ahead(%s, %d);", ahead, rows, tile.is_read);
    APPEND(emitter->arena, loop->fetches, ahead);
  }
}

// ---- Columns ----

static bool is_same_stream(const Access *left, const Access *right) {
  int64_t apart;
  for (int i = 0; left->array == right->array && i < left->index_count; i++)
    if (!constant_difference(left->indices[i], right->indices[i], &apart))
      return false;
  return left->array == right->array;
}

// The hardware does not foresee a stride as long as a row.
void fetch_down_columns(VectorLoop *loop, const Instruction *serial) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  if (loop->forall->result != emitter->stage->result || contains_kind(&serial->body, DO_LOOP))
    return;
  int scope = begin_scope(emitter);
  give_name(emitter, serial->result, FORM_SCALAR,
            text(emitter, "(%s + %d)", scalar_of(emitter, serial->result), ROWS_AHEAD));
  LIST(Access) streams = {0};
  Block inside = flatten(emitter->arena, &serial->body);
  FOR_EACH(instruction, inside) {
    if (!instruction->access || is_lane_array(vectors->divergence, instruction->access->array))
      continue;
    Access access = access_in_interior(vectors->divergence, instruction->access);
    Spread spread = address_spread(vectors->divergence, &access);
    access.offset = value_int(vectors->values, 0);
    spread.stride /= vectors->channels;
    bool is_new = spread.variation == AFFINE && llabs(spread.stride) <= 64 &&
                  access.index_count > 1 && streams.count < MAX_STREAMS &&
                  depends_on(emitter->arena, access.indices[row_axis(&access)], serial->result);
    for (int i = 0; i < access.index_count; i++)
      is_new &= is_predictable(emitter->arena, access.indices[i], serial->result->depth);
    FOR_EACH(known, streams)
      is_new &= !is_same_stream(&known, &access);
    if (!is_new)
      continue;
    APPEND(emitter->arena, streams, access);
    int64_t lowest = spread.stride < 0 ? spread.stride * (vectors->lanes - 1) : 0;
    LINE(emitter, "hs_fetch_strip(%s, %" PRId64 ");",
         moved(vectors, first_lane(vectors, &access, true), lowest),
         (int64_t)llabs(spread.stride) * vectors->lanes);
  }
  end_scope(emitter, scope);
}

// ---- The loops over the lines ----

// Defines `first` and `last`, and runs the lines outside them: those where some edge is passed, or
// all if they are too few to be worth a tile's memory.
static void emit_edges(VectorLoop *loop, const Lines *lines, const char *begin, const char *end) {
  Emitter *emitter = loop->vectors.emitter;
  Divergence *divergence = loop->vectors.divergence;
  LINE(emitter, "int first = %s, last = %s;", begin, end);
  if (!divergence->borders.count && !lines->tiles.count)
    return;
  LINE(emitter, "hs_span interior = {first, last - 1};");
  FOR_EACH(border, divergence->borders) {
    const char *rest =
        span_of(emitter, at_index_zero(divergence, border.index), loop->forall->result->depth);
    LINE(emitter, "hs_keep_inside(&interior, %" PRId64 ", %s, %s, 0);", border.stride, rest,
         scalar_of(emitter, border.size));
  }
  LINE(emitter, "hs_whole_numbers(interior, &first, &last);");
  LINE(emitter, "if (last - first < %d) first = last = %s;", FEWEST_LINES, end);
  int scope = begin_scope(emitter);
  give_name(emitter, loop->forall->result, FORM_SCALAR, "y");
  LINE(emitter, "for (int y = first > %s ? %s : last; y < %s; y = y + 1 == first ? last : y + 1) {",
       begin, begin, end);
  emit_block(emitter, &emitter->stage->body);
  LINE(emitter, "}");
  end_scope(emitter, scope);
}

static Value *lanes_before_last(Vectors *vectors) {
  int width = vectors->narrowest;
  Value *runs = divergent_value(vectors->divergence, SCALAR_BOOLEAN, (Range){0, 1});
  Vector mask = new_vector(vectors, width, false);
  for (int number = 0; number < part_count(vectors, width); number++)
    define_part(vectors, mask, number, "hs_first_lanes(count - %d, %d)",
                number * lanes_per_part(vectors, width), width);
  name_vector(vectors, runs, mask);
  return runs;
}

static void meter_group(Vectors *vectors, const Lines *lines) {
  int vector_bytes = vectors->emitter->module->options.vector_bytes;
  meter_one_vector(vectors);
  FOR_EACH(tile, lines->tiles) {
    int passes = tile.row ? tile.is_read + tile.is_written : 0;
    double bytes = passes * assumed_trips(&(Instruction){.value = tile.shape.sizes[0]}) *
                   tile.shape.array->element_bytes * vectors->lanes;
    meter_transposing(vectors->meter, bytes / vector_bytes);
  }
}

// Goes on from `sample` in groups of `lanes`: whole ones, or with a mask all that is left.
static void emit_groups(VectorLoop *loop, const Lines *lines, int lanes, bool is_masked) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  const Instruction *stage = emitter->stage;
  int scope = begin_scope(emitter);
  vectors->lanes = lanes;
  // A sample's address is that for the pixel at 0, moved on by the sample's number.
  give_name(emitter, loop->forall->result, FORM_SCALAR, vectors->channels > 1 ? "0" : "sample");
  LINE(emitter, "for (; sample + %d <= samples; sample += %d) {", is_masked ? 1 : lanes, lanes);
  LINE(emitter, "const int count = samples - sample < %d ? samples - sample : %d;", lanes, lanes);
  // The lanes beyond the last are other threads' lines, where nothing may be written back. To the
  // stores, the lanes are therefore not those of the split axis.
  Instruction unrelated = {.kind = DO_FORALL};
  if (is_masked) {
    vectors->mask = lanes_before_last(vectors);
    emitter->stage = &unrelated;
  }
  transpose(loop, lines, false);
  // The first kind of group does nearly all the lines.
  if (vectors->meter->effort.counts[HS_MIX_VECTOR_INSTRUCTIONS] == 0)
    meter_group(vectors, lines);
  vector_block(loop, &loop->forall->body);
  meter_from_here(vectors->meter, 0);
  transpose(loop, lines, true);
  LINE(emitter, "}");
  loop->fetches.count = 0;
  vectors->mask = NULL;
  emitter->stage = stage;
  end_scope(emitter, scope);
}

int emit_lines(VectorLoop *loop, const Lines *lines, int narrowest, const char *begin,
               const char *end) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  int vector_bytes = emitter->module->options.vector_bytes;
  vectors->narrowest = narrowest;
  while (!lines->walks_columns && vector_bytes / vectors->narrowest > MAX_ROWS)
    vectors->narrowest *= 2;
  int fewest = vectors->lanes = vector_bytes / vectors->narrowest;
  while (can_widen(loop, lines))
    vectors->lanes *= 2;
  int most = vectors->lanes;
  emit_edges(loop, lines, begin, end);
  declare_tiles(vectors, lines);
  LINE(emitter, "long sample = first * %dL, samples = last * %dL;", lines->channels,
       lines->channels);
  if (lines->walks_columns)
    emit_groups(loop, lines, most, false);
  if (lines->walks_columns && most > fewest)
    emit_groups(loop, lines, fewest, false);
  emit_groups(loop, lines, lines->walks_columns ? fewest : most, true);
  return most % lines->channels ? most : most / lines->channels;
}
