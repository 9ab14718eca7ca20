// Tiles: strips of a stream, one for each lane of 4 bytes, transposed so that the scalars at one
// position of all the strips lie side by side.
#ifndef CODEGEN_SUPPORT_TILE_H
#define CODEGEN_SUPPORT_TILE_H

#include "codegen/support/gather.h"
#include "codegen/support/rows.h"

// The firings from `first` on, as `strips` strips of `depth` each.
typedef struct hs_block {
  long first, depth;
  int strips;
} hs_block;

// Moves to the next block of [begin, end), and returns whether there is one. Its depth is a
// multiple of `jam`, so the last block may overlap the one before. It lacks strips only if all the
// firings are too few, and then `jam` must be 1.
HS_INLINE int hs_next_block(hs_block *block, long begin, long end, long jam, long depth) {
  long first = block->first + block->depth * block->strips;
  long steps = (end - first) / (jam * HS_STRIPS);
  if (first == end)
    return 0;
  if (steps > 0)
    *block = (hs_block){first, steps * jam < depth ? steps * jam : depth, HS_STRIPS};
  else if (end - begin >= jam * HS_STRIPS)
    *block = (hs_block){end - jam * HS_STRIPS, jam, HS_STRIPS};
  else
    *block = (hs_block){first, 1, (int)(end - first)};
  return 1;
}

// Each lane's first firing. Lanes without a strip repeat the last one, so they cannot fault alone.
HS_INLINE hs_u32 hs_block_firings(hs_block block) {
  hs_u32 strips = hs_min_u32(hs_lane_numbers(), hs_splat_u32((uint)block.strips - 1));
  return strips * (uint)block.depth + (uint)block.first;
}

// Where a block lies on a tape. Each strip reaches `overlap` bytes into the next.
typedef struct hs_strips {
  uchar *first;
  long pitch, overlap;
  int scalar_bytes, count;
} hs_strips;

// These move `groups` times 16 bytes of each strip. They finish with a strip's cache line before
// they go on to most others, which all share one cache set when the pitch is a power of two.
HS_INLINE void hs_load_groups(uchar *tile, const uchar *first, long pitch, int groups) {
  hs_u32 v[HS_STRIPS / 4][4];
  HS_UNROLLED for (long row = 0; row < 4; row++)
      HS_UNROLLED for (long group = 0; group < groups; group++) {
    v[group][row] = (hs_u32)hs_load_far_blocks(first + row * pitch + 16 * group, 4 * pitch);
  }
  HS_UNROLLED for (long group = 0; group < groups; group++) {
    hs_transpose_blocks(v[group]);
    HS_UNROLLED for (long row = 0; row < 4; row++)
        hs_store_u32(tile + (4 * group + row) * HS_VECTOR_BYTES, v[group][row]);
  }
}

HS_INLINE void hs_store_groups(const uchar *tile, uchar *first, long pitch, int groups) {
  hs_u32 v[HS_STRIPS / 4][4];
  HS_UNROLLED for (long group = 0; group < groups; group++) {
    HS_UNROLLED for (long row = 0; row < 4; row++) v[group][row] =
        hs_load_u32(tile + (4 * group + row) * HS_VECTOR_BYTES);
    hs_transpose_blocks(v[group]);
  }
  HS_UNROLLED for (long row = 0; row < 4; row++)
      HS_UNROLLED for (long group = 0; group < groups; group++) {
    hs_store_blocks(first + row * pitch + 16 * group, 4 * pitch, (hs_u8)v[group][row], 16);
  }
}

HS_INLINE void hs_move_scalars(uchar *tile, hs_strips strips, long from, int bytes, int stores) {
  for (long lane = 0; lane < (stores ? strips.count : HS_STRIPS); lane++) {
    uchar *strip = strips.first + (lane < strips.count ? lane : strips.count - 1) * strips.pitch;
    for (long at = from; at < strips.pitch + strips.overlap; at += bytes) {
      uchar *scalar = tile + at * HS_STRIPS + lane * bytes;
      __builtin_memcpy(stores ? strip + at : scalar, stores ? scalar : strip + at, (ulong)bytes);
    }
  }
}

// Moves the strips' bytes from `from` on, a scalar at a time.
HS_INLINE void hs_move_rest(uchar *tile, hs_strips strips, long from, int stores) {
  if (strips.scalar_bytes == 1)
    hs_move_scalars(tile, strips, from, 1, stores);
  else if (strips.scalar_bytes == 2)
    hs_move_scalars(tile, strips, from, 2, stores);
  else if (strips.scalar_bytes == 4)
    hs_move_scalars(tile, strips, from, 4, stores);
  else
    hs_move_scalars(tile, strips, from, 8, stores);
}

// The tile has room for strips that are rounded up to 64 bytes.
__attribute__((unused, noinline)) static void hs_tile_load(uchar *tile, hs_strips strips) {
  long bytes = strips.pitch + strips.overlap;
  long at = 0;
  if (strips.scalar_bytes == 4 && strips.count == HS_STRIPS)
    for (; at < bytes; at += HS_VECTOR_BYTES)
      HS_OVERREAD_IF(
          at + HS_VECTOR_BYTES > bytes,
          hs_load_groups(tile + at * HS_STRIPS, strips.first + at, strips.pitch, HS_STRIPS / 4));
  if (at < bytes)
    hs_move_rest(tile, strips, at, 0);
}

__attribute__((unused, noinline)) static void hs_tile_store(uchar *tile, hs_strips strips) {
  long at = 0;
  if (strips.scalar_bytes == 4 && strips.count == HS_STRIPS) {
    for (; at + HS_VECTOR_BYTES <= strips.pitch; at += HS_VECTOR_BYTES)
      hs_store_groups(tile + at * HS_STRIPS, strips.first + at, strips.pitch, HS_STRIPS / 4);
    for (; at + 16 <= strips.pitch; at += 16)
      hs_store_groups(tile + at * HS_STRIPS, strips.first + at, strips.pitch, 1);
  }
  if (at < strips.pitch)
    hs_move_rest(tile, strips, at, 1);
}

#endif
