// Groups of an image's rows, one for each lane, transposed into a tile: the scalars at one position
// of all the rows lie side by side there.
#ifndef CODEGEN_SUPPORT_ROWS_H
#define CODEGEN_SUPPORT_ROWS_H

#include "codegen/support/transpose.h"

// `count` rows of `bytes` each, for a tile of `lanes`, which is a multiple of HS_STRIPS.
typedef struct hs_row_group {
  uchar *first;
  long pitch, bytes;
  int count, lanes;
} hs_row_group;

// Adds a tile to `total`, and returns where it starts. It has room for a line more than its lanes.
HS_INLINE long hs_take_tile(long *total, long line_bytes, int lanes) {
  long start = *total;
  *total += (line_bytes + 63) / 64 * 64 * (lanes + 1) + 320;
  return start;
}

// A mask of the first `count` lanes of `width` bytes. `count` may be out of range either way.
HS_INLINE hs_u8 hs_first_lanes(int count, int width) {
  hs_i8 bytes = (hs_i8)(hs_lane_numbers() * 0x04040404 + 0x03020100);
  int limit = count < 0 ? 0 : count * width < 64 ? count * width : 64;
  return (hs_u8)(bytes < (hs_char)limit);
}

// The rows that will be moved next: this group's, or if they are `read` already, the next one's.
HS_INLINE hs_ahead hs_rows_ahead(hs_row_group rows, int read) {
  const uchar *first = rows.first + rows.pitch * rows.lanes * read;
  return hs_ahead_of(rows.pitch < 0 ? first + rows.pitch * (rows.lanes - 1) : first,
                     rows.bytes * rows.lanes);
}

// The strip need not start with a cache line.
HS_INLINE void hs_fetch_strip(const uchar *address, long bytes) {
  HS_UNROLLED for (long at = 0; at < bytes; at += 64) __builtin_prefetch(address + at, 0, 3);
  if (bytes >= 64)
    __builtin_prefetch(address + bytes - 1, 0, 3);
}

// ---- Blocks of 16 bytes, from every `step`th row ----

#if HS_VECTOR_BYTES == 16

HS_INLINE hs_u32 hs_load_row_blocks(uchar *const *rows, long step, long at) {
  (void)step;
  return hs_load_u32(rows[0] + at);
}

HS_INLINE void hs_store_row_blocks(uchar *const *rows, long step, long at, hs_u32 v) {
  (void)step;
  hs_store_u32(rows[0] + at, v);
}

#define hs_gather_pieces(v) (v)
#define hs_scatter_pieces(v) (v)
#define hs_gather_pairs(v) (v)
#define hs_scatter_pairs(v) (v)

#else

HS_INLINE hs_u32 hs_load_row_blocks(uchar *const *rows, long step, long at) {
  __m256i low =
      _mm256_loadu2_m128i((const __m128i *)(rows[step] + at), (const __m128i *)(rows[0] + at));
#if HS_VECTOR_BYTES == 64
  __m512i all = _mm512_castsi256_si512(low);
  all = _mm512_inserti32x4(all, _mm_loadu_si128((const __m128i *)(rows[2 * step] + at)), 2);
  return (hs_u32)_mm512_inserti32x4(all, _mm_loadu_si128((const __m128i *)(rows[3 * step] + at)),
                                    3);
#else
  return (hs_u32)low;
#endif
}

HS_INLINE void hs_store_row_blocks(uchar *const *rows, long step, long at, hs_u32 v) {
  _mm_storeu_si128((__m128i *)(rows[0] + at), HS_BLOCK(v, 0));
  _mm_storeu_si128((__m128i *)(rows[step] + at), HS_BLOCK(v, 1));
#if HS_VECTOR_BYTES == 64
  _mm_storeu_si128((__m128i *)(rows[2 * step] + at), HS_BLOCK(v, 2));
  _mm_storeu_si128((__m128i *)(rows[3 * step] + at), HS_BLOCK(v, 3));
#endif
}

// The first pieces of all blocks, then the second ones, and so on; and back. A block has 4 pieces,
// or 2 pairs.
#if HS_VECTOR_BYTES == 64
#define hs_gather_pieces(v)                                                                        \
  __builtin_shufflevector(v, v, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)
#define hs_scatter_pieces hs_gather_pieces
#define hs_gather_pairs(v) __builtin_shufflevector(v, v, 0, 2, 4, 6, 1, 3, 5, 7)
#define hs_scatter_pairs(v) __builtin_shufflevector(v, v, 0, 4, 1, 5, 2, 6, 3, 7)
#else
#define hs_gather_pieces(v) __builtin_shufflevector(v, v, 0, 4, 1, 5, 2, 6, 3, 7)
#define hs_scatter_pieces(v) __builtin_shufflevector(v, v, 0, 2, 4, 6, 1, 3, 5, 7)
#define hs_gather_pairs(v) __builtin_shufflevector(v, v, 0, 2, 1, 3)
#define hs_scatter_pairs hs_gather_pairs
#endif

#endif

// ---- Moving 16 bytes of each of several rows ----

#define HS_BYTES_ACROSS HS_EACH_BLOCK(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)
#define HS_SHORTS_APART HS_EACH_BLOCK(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15)
#define HS_SHORTS_TOGETHER HS_EACH_BLOCK(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15)

// From a word of each row to the rows' first scalars, then their second ones, and so on.
HS_INLINE hs_u32 hs_sort_scalars(hs_u32 words, int bytes) {
  hs_u32 pieces = (hs_u32)hs_shuffle(words, HS_BYTES_ACROSS);
  hs_u64 pairs = (hs_u64)hs_shuffle(words, HS_SHORTS_APART);
  return bytes == 1   ? hs_gather_pieces(pieces)
         : bytes == 2 ? (hs_u32)hs_gather_pairs(pairs)
                      : words;
}

HS_INLINE hs_u32 hs_unsort_scalars(hs_u32 sorted, int bytes) {
  hs_u32 pieces = hs_scatter_pieces(sorted);
  hs_u64 pairs = hs_scatter_pairs((hs_u64)sorted);
  return bytes == 1   ? (hs_u32)hs_shuffle(pieces, HS_BYTES_ACROSS)
         : bytes == 2 ? (hs_u32)hs_shuffle(pairs, HS_SHORTS_TOGETHER)
                      : sorted;
}

// Turns vectors that hold a few words of each lane in turn into a vector for each word, or back.
HS_INLINE void hs_transpose_words(hs_u32 v[4], int bytes) {
  if (bytes < 8) {
    hs_transpose_blocks(v);
    return;
  }
  hs_u32 low = (hs_u32)hs_zip_u64((hs_u64)v[0], (hs_u64)v[1], 0);
  v[1] = (hs_u32)hs_zip_u64((hs_u64)v[0], (hs_u64)v[1], 1);
  v[0] = low;
}

// Cuts a vector into 1, 2 or 4 runs that lie `pitch` apart.
HS_INLINE void hs_store_runs(uchar *address, long pitch, hs_u32 v, int runs) {
  if (runs == 1 || pitch == HS_VECTOR_BYTES / runs) {
    hs_store_u32(address, v);
    return;
  }
  ulong bytes = (ulong)(HS_VECTOR_BYTES / runs);
  HS_UNROLLED for (int run = 0; run < runs; run++)
      __builtin_memcpy(address + run * pitch, (const uchar *)&v + (ulong)run * bytes, bytes);
}

HS_INLINE hs_u32 hs_load_runs(const uchar *address, long pitch, int runs) {
  if (runs == 1 || pitch == HS_VECTOR_BYTES / runs)
    return hs_load_u32(address);
#if HS_VECTOR_BYTES == 64
  if (runs == 4)
    return (hs_u32)hs_load_far_blocks(address, pitch);
#elif HS_VECTOR_BYTES == 32
  if (runs == 4) {
    ulong words[4];
    HS_UNROLLED for (int run = 0; run < 4; run++)
        __builtin_memcpy(&words[run], address + run * pitch, 8);
    return (hs_u32)(hs_u64){words[0], words[1], words[2], words[3]};
  }
#endif
#if HS_VECTOR_BYTES > 16
  return (hs_u32)HS_JOIN(HS_LOAD_HALF(address), HS_LOAD_HALF(address + pitch));
#else
  hs_u32 v;
  ulong bytes = (ulong)(HS_VECTOR_BYTES / runs);
  HS_UNROLLED for (int run = 0; run < runs; run++)
      __builtin_memcpy((uchar *)&v + (ulong)run * bytes, address + run * pitch, bytes);
  return v;
#endif
}

// `tile` is where the first of these rows has its first scalar. Words are of 4 bytes, or 8.
HS_INLINE void hs_move_blocks(uchar *tile, uchar *const *rows, long at, long lanes, int bytes,
                              int stores) {
  int word = bytes < 8 ? 4 : 8;
  int words = 16 / word;
  hs_u32 v[4];
  HS_UNROLLED for (long i = 0; i < words; i++) {
    const uchar *runs = tile + (at + i * word) * lanes;
    v[i] = stores ? hs_unsort_scalars(hs_load_runs(runs, lanes * bytes, word / bytes), bytes)
                  : hs_load_row_blocks(rows + i, words, at);
  }
  hs_transpose_words(v, bytes);
  HS_UNROLLED for (long i = 0; i < words; i++) {
    if (stores)
      hs_store_row_blocks(rows + i, words, at, v[i]);
    else
      hs_store_runs(tile + (at + i * word) * lanes, lanes * bytes, hs_sort_scalars(v[i], bytes),
                    word / bytes);
  }
}

// Lanes without a row load the last one again, and store into the tile's spare line. Loads may pass
// the end of a row.
HS_INLINE void hs_move_rows(uchar *tile, hs_row_group group, int bytes, int stores) {
  enum { SPAN = 256 }; // of each row, before the next rows fill the rest of the tile's cache lines
  enum { MOST_LANES = 64 };
  uchar *rows[MOST_LANES];
  uchar *spare = tile + (group.bytes + 63) / 64 * 64 * group.lanes;
  for (int lane = 0; lane < MOST_LANES; lane++)
    rows[lane] = lane < group.count ? group.first + lane * group.pitch
                 : stores           ? spare
                                    : group.first + (group.count - 1) * group.pitch;
  long end = stores ? group.bytes & -16 : group.bytes;
  for (long from = 0; from < end; from += SPAN)
    for (long lane = 0; lane < group.lanes; lane += HS_VECTOR_BYTES / (bytes < 8 ? 4 : 8))
      for (long at = from; at < from + SPAN && at < end; at += 16)
        HS_OVERREAD_IF(at + 16 > end, hs_move_blocks(tile + lane * bytes, rows + lane, at,
                                                     group.lanes, bytes, stores));
  for (long at = end; at < group.bytes; at += bytes)
    for (long lane = 0; lane < group.count; lane++)
      __builtin_memcpy(rows[lane] + at, tile + at * group.lanes + lane * bytes, (ulong)bytes);
}

#define hs_load_rows(tile, group, bytes) hs_move_rows(tile, group, bytes, 0)
#define hs_store_rows(tile, group, bytes) hs_move_rows(tile, group, bytes, 1)

#endif
