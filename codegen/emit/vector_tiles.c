// A tiled forall over firings. A block of firings is cut into a strip for each lane. Its input is
// transposed into one tile and its output out of another, and in between the body runs down the
// strips, several firings at a time where that hides the latency of its loops.
#include "codegen/emit/vectors.h"

#include <inttypes.h>

enum {
  CHAINS = 12, // of dependent operations, that keep a core's arithmetic units busy
  MAX_JAMMED_COST = 1200,
  // The body's arrays grow with the jam. They may leave the nearest cache if sums do most of the
  // work.
  NEAR_BYTES = 16 * 1024,
  FAR_BYTES = 256 * 1024,
  LOOSE_CHAINS = 3,         // assumed of a sum that was unrolled
  STRIP_BYTES = 128,        // a strip is at least this long
  TILE_BYTES = 64 * 1024,   // and no longer than fills this, if it can help it
  MAX_FETCHED_BYTES = 1024, // at once
  MAX_STACK_BYTES = 256 * 1024,
  NO_MEMORY = -1 // what a stage returns in place of a site
};

typedef struct Blocking {
  int jam;   // firings of a strip that run at once
  int depth; // firings in a whole strip
} Blocking;

int strip_count(const Vectors *vectors) {
  return vectors->emitter->module->options.vector_bytes / vectors->narrowest;
}

static int64_t firing_bytes(const Tile *tile) {
  return tile->item_bytes * tile->tape->firing_items;
}

// What a strip holds beyond the items that its firings pop.
static int64_t overlap_bytes(const Tile *tile) {
  return tile->item_bytes * tile->tape->window_items - firing_bytes(tile);
}

int64_t tile_pitch(const Vectors *vectors, const Tile *tile) {
  return firing_bytes(tile) * strip_count(vectors);
}

static const char *tile_name(const Tile *tile) {
  return tile->is_output ? "output_tile" : "input_tile";
}

const char *tile_position(Vectors *vectors, const Tile *tile) {
  return text(vectors->emitter, "%s + step * %" PRId64, tile_name(tile), tile_pitch(vectors, tile));
}

// ---- The shape of a block ----

// The registers that the loop carries from one iteration to the next.
static int count_chains(VectorLoop *loop, const Instruction *serial) {
  int chains = 0;
  FOR_EACH(instruction, serial->body) {
    if (instruction->kind == DO_SET &&
        cell_lanes(loop->vectors.divergence, instruction->cell)->is_divergent)
      chains += scalar_info[instruction->cell->type].bytes == 8 ? 2 : 1;
  }
  return chains;
}

static int choose_jam(VectorLoop *loop) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  int chains = 0;
  int64_t array_bytes = 0;
  int64_t room = NEAR_BYTES;
  FOR_EACH(instruction, loop->inside) {
    if (needs_mask(vectors->divergence, instruction))
      return 1;
    if (instruction->kind == DO_LOOP && count_chains(loop, instruction) > chains)
      chains = count_chains(loop, instruction);
    if (instruction->kind == DO_LOOP && is_sum_over_window(emitter->arena, instruction))
      room = FAR_BYTES;
    if (instruction->kind == DO_DECLARE && instruction->array) {
      int64_t bytes = fixed_bytes(usage_of(&emitter->usages, instruction->array));
      array_bytes += bytes < 0 ? FAR_BYTES : bytes * strip_count(vectors);
    }
  }
  int64_t widest = 0;
  FOR_EACH(tile, vectors->divergence->tiling->tiles) {
    widest = tile_pitch(vectors, &tile) > widest ? tile_pitch(vectors, &tile) : widest;
    if (!chains && overlap_bytes(&tile) > 0)
      chains = LOOSE_CHAINS;
  }
  int cost = own_cost(emitter->arena, &loop->inside, loop->forall->result->depth);
  int jam = chains && chains < CHAINS ? CHAINS / chains : 1;
  while (jam > 1 &&
         (jam * cost > MAX_JAMMED_COST || jam * array_bytes > room || jam * widest > TILE_BYTES))
    jam--;
  return jam;
}

// Longer strips transpose their overlap less often, and shorter ones stay in the nearest cache.
static Blocking choose_blocking(VectorLoop *loop) {
  Vectors *vectors = &loop->vectors;
  Blocking blocking = {.jam = choose_jam(loop)};
  for (blocking.depth = blocking.jam;; blocking.depth *= 2) {
    bool is_short = false;
    int64_t bytes = 0;
    FOR_EACH(tile, vectors->divergence->tiling->tiles) {
      int64_t strip = blocking.depth * firing_bytes(&tile);
      is_short |= strip < STRIP_BYTES || strip < 4 * overlap_bytes(&tile);
      bytes += strip * strip_count(vectors);
    }
    if (!is_short || 2 * bytes > TILE_BYTES)
      return blocking;
  }
}

// ---- The code ----

static int64_t tile_bytes(const Vectors *vectors, const Tile *tile, Blocking blocking) {
  int64_t strip = blocking.depth * firing_bytes(tile) + overlap_bytes(tile);
  return (strip + 63) / 64 * 64 * strip_count(vectors);
}

static void declare_tiles(Vectors *vectors, Blocking blocking) {
  Emitter *emitter = vectors->emitter;
  const Tiling *tiling = vectors->divergence->tiling;
  int64_t bytes = 0;
  FOR_EACH(tile, tiling->tiles)
    bytes += tile_bytes(vectors, &tile, blocking);
  if (bytes <= MAX_STACK_BYTES) {
    LINE(emitter, "_Alignas(64) uchar tile_memory[%" PRId64 "];", bytes);
  } else {
    LINE(emitter, "uchar *const tile_memory = hs_reserve(&tiles, %" PRId64 ");", bytes);
    emit_fault(emitter, "!tile_memory", NO_MEMORY);
  }
  bytes = 0;
  FOR_EACH(tile, tiling->tiles) {
    LINE(emitter, "uchar *const %s = tile_memory + %" PRId64 ";", tile_name(&tile), bytes);
    bytes += tile_bytes(vectors, &tile, blocking);
  }
}

static const char *block_address(Vectors *vectors, const Tile *tile) {
  Emitter *emitter = vectors->emitter;
  return text(emitter, "%s + %" PRId64 "L * %s + %" PRId64 "L * block.first",
              emitter->array_base(emitter, tile->tape, true), tile->item_bytes,
              scalar_of(emitter, tile->start), firing_bytes(tile));
}

static void transpose(Vectors *vectors, bool is_output) {
  FOR_EACH(tile, vectors->divergence->tiling->tiles) {
    if (tile.is_output != is_output)
      continue;
    LINE(vectors->emitter,
         "hs_tile_%s(%s, (hs_strips){%s, %" PRId64 "L * block.depth, %" PRId64
         ", %d, block.strips});",
         is_output ? "store" : "load", tile_name(&tile), block_address(vectors, &tile),
         firing_bytes(&tile), overlap_bytes(&tile), tile.scalar_bytes);
  }
}

// The hardware does not foresee many short strips, so the next block is fetched during this one: a
// part in each step, or if those are large, a little in each iteration of the body's loops.
static void fetch_ahead(VectorLoop *loop, Blocking blocking) {
  Vectors *vectors = &loop->vectors;
  FOR_EACH(tile, vectors->divergence->tiling->tiles) {
    int64_t pitch = tile_pitch(vectors, &tile);
    const char *part = text(vectors->emitter, "%s + %" PRId64 "L * (block.depth + step), %" PRId64,
                            block_address(vectors, &tile), pitch, pitch * blocking.jam);
    if (pitch * blocking.jam <= MAX_FETCHED_BYTES) {
      LINE(vectors->emitter, "hs_fetch(%s);", part);
      continue;
    }
    const char *name = text(vectors->emitter, "%s_ahead", tile_name(&tile));
    LINE(vectors->emitter, "hs_ahead %s = hs_ahead_of(%s);", name, part);
    APPEND(vectors->emitter->arena, loop->fetches, name);
  }
}

static void name_firings(VectorLoop *loop) {
  Vectors *vectors = &loop->vectors;
  Vector firings = new_vector(vectors, 4, false);
  for (int number = 0; number < part_count(vectors, 4); number++)
    define_part(vectors, firings, number, "hs_block_firings(block) + (uint)(step + %d)", number);
  name_vector(vectors, loop->forall->result, firings);
}

// Too few firings for one step of every strip.
static void emit_few(VectorLoop *loop, const char *begin, const char *end) {
  Emitter *emitter = loop->vectors.emitter;
  int scope = begin_scope(emitter);
  LINE(emitter, "if (%s - %s < %d) {", end, begin, loop->vectors.lanes);
  LINE(emitter, "for (int %s = %s; x < %s; x++) {",
       give_name(emitter, loop->forall->result, FORM_SCALAR, "x"), begin, end);
  emit_block(emitter, &emitter->stage->body);
  LINE(emitter, "}");
  LINE(emitter, "goto done;");
  LINE(emitter, "}");
  end_scope(emitter, scope);
}

int emit_tiles(VectorLoop *loop, const char *begin, const char *end) {
  Vectors *vectors = &loop->vectors;
  Emitter *emitter = vectors->emitter;
  vectors->narrowest = 4;
  Blocking blocking = choose_blocking(loop);
  vectors->lanes = blocking.jam * strip_count(vectors);
  if (blocking.jam > 1)
    emit_few(loop, begin, end);
  declare_tiles(vectors, blocking);
  LINE(emitter, "for (hs_block block = {%s}; hs_next_block(&block, %s, %s, %d, %d);) {", begin,
       begin, end, blocking.jam, blocking.depth);
  transpose(vectors, false);
  int scope = begin_scope(emitter);
  LINE(emitter, "for (long step = 0; step < block.depth; step += %d) {", blocking.jam);
  fetch_ahead(loop, blocking);
  name_firings(loop);
  meter_one_vector(vectors);
  FOR_EACH(tile, vectors->divergence->tiling->tiles)
    meter_transposing(vectors->meter, (double)firing_bytes(&tile) * blocking.jam / 4);
  vector_block(loop, &loop->forall->body);
  meter_from_here(vectors->meter, 0);
  LINE(emitter, "}");
  end_scope(emitter, scope);
  transpose(vectors, true);
  LINE(emitter, "}");
  return blocking.depth * strip_count(vectors);
}
