// Loads whose lanes each have an address of their own: look-ups in small tables, elements that lie
// near each other, and runs of neighbours. All of them may read up to HS_SLACK beyond an array.
#ifndef CODEGEN_SUPPORT_GATHER_H
#define CODEGEN_SUPPORT_GATHER_H

#include "codegen/support/vector.h"

#define HS_UNROLLED _Pragma("GCC unroll 16")

// ---- Small tables ----
//
// hs_look_up_uN() gives the entries of N bits at `indices`. `entries` is a constant. A lane whose
// index is not below it gets some entry, or 0.

#if HS_VECTOR_BYTES == 64 || HS_VECTOR_BYTES == 32

// Leaves in found[0] the one of `count` vectors that the indices' bits from `bit` up choose.
#define HS_CHOOSE(found, count, indices, bit, CHOOSE_BY_BIT)                                       \
  HS_UNROLLED for (int level = 0; level < 3; level++) {                                            \
    HS_UNROLLED for (int low = 0; low < 8; low += 2) {                                             \
      if (low % (2 << level) == 0 && low + (1 << level) < (count))                                 \
        (found)[low] =                                                                             \
            CHOOSE_BY_BIT(indices, (bit) + level, (found)[low], (found)[low + (1 << level)]);      \
    }                                                                                              \
  }

#if HS_VECTOR_BYTES == 64
#define HS_BY_BIT(bits, indices, bit, clear, set)                                                  \
  _mm512_mask_blend_epi##bits(                                                                     \
      _mm512_test_epi##bits##_mask((__m512i)(indices), _mm512_set1_epi##bits(1 << (bit))), clear,  \
      set)
#define HS_BY_BIT_8(...) HS_BY_BIT(8, __VA_ARGS__)
#define HS_BY_BIT_16(...) HS_BY_BIT(16, __VA_ARGS__)
#define HS_BY_BIT_32(...) HS_BY_BIT(32, __VA_ARGS__)
#define HS_REPEAT_BLOCK(address) _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)(address)))
#else
#define HS_BY_BIT_8(indices, bit, clear, set)                                                      \
  _mm256_blendv_epi8(clear, set, (__m256i)((hs_u16)(indices) << (7 - (bit))))
#define HS_BY_BIT_32(indices, bit, clear, set)                                                     \
  ((__m256i)_mm256_blendv_ps((__m256)(clear), (__m256)(set), (__m256)((indices) << (31 - (bit)))))
#define HS_REPEAT_BLOCK(address)                                                                   \
  _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(address)))
#endif

#if HS_VECTOR_BYTES == 64 && defined(__AVX512VBMI__)

enum { HS_PERMUTES_BYTES = 1 };

// The bytes at `indices`, of the 128 from `address` on.
HS_INLINE __m512i hs_permute_bytes(const uchar *address, hs_u8 indices) {
#ifdef __clang__
  return _mm512_permutex2var_epi8(_mm512_loadu_si512(address), (__m512i)indices,
                                  _mm512_loadu_si512(address + 64));
#else
  return (__m512i)__builtin_shuffle(hs_load_u8(address), hs_load_u8(address + 64), indices);
#endif
}

HS_INLINE hs_u8 hs_look_up_u8(const uchar *table, int entries, hs_u8 indices) {
  __m512i found = hs_permute_bytes(table, indices);
  if (entries > 128)
    found = _mm512_mask_blend_epi8(_mm512_movepi8_mask((__m512i)indices), found,
                                   hs_permute_bytes(table + 128, indices));
  return (hs_u8)found;
}

#else

enum { HS_PERMUTES_BYTES = 0 };

// A shuffle gives 0 for an index of 128 or more, so the table's two halves need no choice.
HS_INLINE hs_u8 hs_look_up_u8(const uchar *table, int entries, hs_u8 indices) {
  hs_register found[8];
  HS_UNROLLED for (int block = 0; block < 8; block++) {
    hs_u8 bytes = hs_shuffle(HS_REPEAT_BLOCK(table + 16 * block), indices);
    if (128 + 16 * block < entries)
      bytes |= hs_shuffle(HS_REPEAT_BLOCK(table + 128 + 16 * block), indices ^ 128);
    found[block] = (hs_register)bytes;
  }
  HS_CHOOSE(found, (entries + 15) / 16, indices, 4, HS_BY_BIT_8)
  return (hs_u8)found[0];
}

#endif

#if HS_VECTOR_BYTES == 64

#define HS_DEFINE_LOOK_UP(bits, index_bits)                                                        \
  HS_INLINE hs_u##bits hs_look_up_u##bits(const uchar *table, int entries, hs_u##bits indices) {   \
    __m512i found[8];                                                                              \
    HS_UNROLLED for (int pair = 0; pair < 8; pair++) {                                             \
      found[pair] =                                                                                \
          _mm512_permutex2var_epi##bits(_mm512_loadu_si512(table + 128 * pair), (__m512i)indices,  \
                                        _mm512_loadu_si512(table + 128 * pair + 64));              \
    }                                                                                              \
    HS_CHOOSE(found, ((entries - 1) >> (index_bits)) + 1, indices, index_bits, HS_BY_BIT_##bits)   \
    return (hs_u##bits)found[0];                                                                   \
  }
HS_DEFINE_LOOK_UP(16, 6)
HS_DEFINE_LOOK_UP(32, 5)

#else

HS_INLINE hs_u16 hs_look_up_u16(const uchar *table, int entries, hs_u16 indices) {
  return (hs_u16)hs_look_up_u8(table, 2 * entries, (hs_u8)(indices * 0x202 + 0x100));
}

HS_INLINE hs_u32 hs_look_up_u32(const uchar *table, int entries, hs_u32 indices) {
  __m256i found[8];
  HS_UNROLLED for (int eight = 0; eight < 8; eight++) {
    found[eight] =
        _mm256_permutevar8x32_epi32((__m256i)hs_load_u32(table + 32 * eight), (__m256i)indices);
  }
  HS_CHOOSE(found, (entries + 7) / 8, indices, 3, HS_BY_BIT_32)
  return (hs_u32)found[0];
}

#endif

#else

enum { HS_PERMUTES_BYTES = 0 };

HS_INLINE hs_u8 hs_look_up_u8(const uchar *table, int entries, hs_u8 indices) {
  (void)entries;
  HS_UNROLLED for (int lane = 0; lane < HS_VECTOR_BYTES; lane++) {
    indices[lane] = table[indices[lane]];
  }
  return indices;
}

#endif

// Bytes for lanes of 32 bits. The rest of each lane is undefined.
HS_INLINE hs_u32 hs_look_up_u8_as_u32(const uchar *table, int entries, hs_u32 indices) {
  if (HS_PERMUTES_BYTES || (HS_VECTOR_BYTES > 16 && entries <= 128))
    return (hs_u32)hs_look_up_u8(table, entries, (hs_u8)indices);
  return (hs_u32)hs_gather(table, indices & 255, 1, ~(hs_u32){0});
}

// ---- Elements ----

// The unsigned field of `bytes` bytes, 1 or 2, that starts at byte `at` of each lane.
HS_INLINE hs_u32 hs_field(hs_u32 words, int at, int bytes) {
  if (HS_VECTOR_BYTES > 16 && at == 1 && bytes == 1)
    return (hs_u32)hs_shuffle(words, HS_EACH_BLOCK(1, 128, 128, 128, 5, 128, 128, 128, 9, 128, 128,
                                                   128, 13, 128, 128, 128));
  if (HS_VECTOR_BYTES > 16 && at == 2 && bytes == 1)
    return (hs_u32)hs_shuffle(words, HS_EACH_BLOCK(2, 128, 128, 128, 6, 128, 128, 128, 10, 128, 128,
                                                   128, 14, 128, 128, 128));
  return words >> 8 * at & ((1U << 8 * bytes) - 1);
}

// The first 4 bytes at each of these elements of an array of `bytes`.
HS_INLINE hs_u32 hs_gather_far(const uchar *address, long bytes, uint element_bytes,
                               hs_u32 elements) {
  if (element_bytes == 4 && bytes <= 0x7fffffff)
    return (hs_u32)hs_gather(address, elements, 4, ~(hs_u32){0});
  return hs_gather_elements(address, bytes, element_bytes, elements, ~(hs_u32){0});
}

// The same, where the elements are likely to rise slowly from lane to lane.
HS_INLINE hs_u32 hs_gather_near(const uchar *address, long bytes, uint element_bytes,
                                hs_u32 elements) {
#if HS_VECTOR_BYTES == 64
  // The first lane need not be the lowest.
  long first = (long)elements[0] - (element_bytes <= 2 ? 2 : 0);
  hs_u32 apart = elements - (uint)first;
  const uchar *window = address + first * element_bytes;
  bool is_near = !_mm512_cmpgt_epu32_mask((__m512i)apart, _mm512_set1_epi32(124 / element_bytes));
  if (element_bytes % 4 == 0 && __builtin_expect(is_near, 1))
    return hs_look_up_u32(window, 32, apart * (element_bytes / 4));
  if (HS_PERMUTES_BYTES && __builtin_expect(is_near, 1))
    return (hs_u32)hs_look_up_u8(window, 128,
                                 (hs_u8)(apart * (element_bytes * 0x1010101) + 0x3020100));
  if (__builtin_expect(is_near, 1)) {
    hs_u32 word = apart * element_bytes >> 2;
    hs_u32 bit = apart * (8 * element_bytes) & 31;
    return hs_look_up_u32(window, 32, word) >> bit |
           (hs_u32)_mm512_sllv_epi32((__m512i)hs_look_up_u32(window, 32, word + 1),
                                     (__m512i)(32 - bit));
  }
#elif HS_VECTOR_BYTES == 32
  // Each half of the register has a window of its own, of 32 bytes.
  hs_u32 apart = elements - (hs_u32)_mm256_shuffle_epi32((__m256i)elements, 0);
  if (__builtin_expect(!hs_any((hs_i32)apart > (int)(28 / element_bytes) | (hs_i32)apart < 0), 1)) {
    const __m128i *low = (const __m128i *)(address + (ulong)elements[0] * element_bytes);
    const __m128i *high = (const __m128i *)(address + (ulong)elements[4] * element_bytes);
    hs_u8 indices = (hs_u8)(apart * (element_bytes * 0x1010101) + 0x3020100);
    return (hs_u32)(hs_shuffle(_mm256_loadu2_m128i(high, low), indices + 112) |
                    hs_shuffle(_mm256_loadu2_m128i(high + 1, low + 1), indices - 16));
  }
#endif
  return hs_gather_far(address, bytes, element_bytes, elements);
}

typedef struct hs_words {
  hs_u32 at[4];
} hs_words;

// The element's number in one lane. Lanes leave a register faster in pairs.
HS_INLINE ulong hs_element_in(hs_u32 elements, int lane) {
  return (uint)(((hs_u64)elements)[lane / 2] >> lane % 2 * 32);
}

// The first 16 bytes at each of these elements: a load for each lane, and a transposition.
HS_INLINE hs_words hs_gather_words(const uchar *address, ulong element_bytes, hs_u32 elements) {
  hs_u32 rows[4];
  HS_UNROLLED for (int row = 0; row < 4; row++) {
#define HS_LANE(block) (address + element_bytes * hs_element_in(elements, 4 * (block) + row))
#if HS_VECTOR_BYTES == 64
    __m512i blocks = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i *)HS_LANE(0)));
    blocks = _mm512_inserti32x4(blocks, _mm_loadu_si128((const __m128i *)HS_LANE(1)), 1);
    blocks = _mm512_inserti32x4(blocks, _mm_loadu_si128((const __m128i *)HS_LANE(2)), 2);
    rows[row] = (hs_u32)_mm512_inserti32x4(blocks, _mm_loadu_si128((const __m128i *)HS_LANE(3)), 3);
#elif HS_VECTOR_BYTES == 32
    rows[row] =
        (hs_u32)_mm256_loadu2_m128i((const __m128i *)HS_LANE(1), (const __m128i *)HS_LANE(0));
#else
    rows[row] = hs_load_u32(HS_LANE(0));
#endif
#undef HS_LANE
  }
  hs_words words;
  HS_UNROLLED for (int half = 0; half < 2; half++) {
    hs_u64 first = (hs_u64)hs_zip_u32(rows[0], rows[1], half);
    hs_u64 second = (hs_u64)hs_zip_u32(rows[2], rows[3], half);
    words.at[2 * half] = (hs_u32)hs_zip_u64(first, second, 0);
    words.at[2 * half + 1] = (hs_u32)hs_zip_u64(first, second, 1);
  }
  return words;
}

#if HS_VECTOR_BYTES == 64

// One channel of the 16 elements at `address`, which have `channels` words each.
HS_INLINE __m512i hs_channel_of(const uchar *address, uint channels, uint channel) {
  if (channels == 1)
    return _mm512_loadu_si512(address);
  return (__m512i)hs_look_up_u32(address, 16 * (int)channels,
                                 hs_lane_numbers() * channels + channel);
}

// Gives `words` those of `steps` elements from each lane's on. In a resampled row they often all
// lie among 32.
HS_INLINE void hs_gather_run(hs_u32 *words, const uchar *address, uint channels, uint steps,
                             hs_u32 elements) {
  hs_u32 apart = elements - elements[0];
  if (!_mm512_cmpgt_epu32_mask((__m512i)apart, _mm512_set1_epi32(32 - (int)steps))) {
    const uchar *window = address + 4UL * channels * elements[0];
    HS_UNROLLED for (uint channel = 0; channel < channels; channel++) {
      __m512i low = hs_channel_of(window, channels, channel);
      __m512i high = hs_channel_of(window + 64UL * channels, channels, channel);
      _Pragma("GCC unroll 32") for (uint step = 0; step < steps; step++) {
        words[step * channels + channel] =
            (hs_u32)_mm512_permutex2var_epi32(low, (__m512i)(apart + step), high);
      }
    }
    return;
  }
  HS_UNROLLED for (uint first = 0; first < steps * channels; first += 4) {
    hs_words four = hs_gather_words(address + 4UL * first, 4UL * channels, elements);
    HS_UNROLLED for (uint word = 0; word < 4; word++) {
      if (first + word < steps * channels)
        words[first + word] = four.at[word];
    }
  }
}

#endif

// Copies each lane's element to `patch`, `pitch` bytes apart.
HS_INLINE void hs_patch(uchar *patch, long pitch, const uchar *address, ulong element_bytes,
                        hs_u32 elements) {
  _Pragma("GCC unroll 1") for (int lane = 0; lane < HS_LANES(u32); lane++) {
    __builtin_memcpy(patch + lane * pitch, address + element_bytes * elements[lane], element_bytes);
  }
}

// These read whole windows or words, and element 0 for lanes that do not run.
#define hs_look_up_u8(...) HS_OVERREAD(hs_look_up_u8(__VA_ARGS__))
#define hs_look_up_u16(...) HS_OVERREAD(hs_look_up_u16(__VA_ARGS__))
#define hs_look_up_u32(...) HS_OVERREAD(hs_look_up_u32(__VA_ARGS__))
#define hs_look_up_u8_as_u32(...) HS_OVERREAD(hs_look_up_u8_as_u32(__VA_ARGS__))
#define hs_gather_far(...) HS_OVERREAD(hs_gather_far(__VA_ARGS__))
#define hs_gather_near(...) HS_OVERREAD(hs_gather_near(__VA_ARGS__))
#define hs_gather_words(...) HS_OVERREAD(hs_gather_words(__VA_ARGS__))
#define hs_gather_run(...) HS_OVERREAD(hs_gather_run(__VA_ARGS__))
#define hs_patch(...) HS_OVERREAD(hs_patch(__VA_ARGS__))

// ---- Histograms ----

// Adds `copies` arrays of `count` tallies, `pitch` tallies apart, to `totals`.
HS_INLINE void hs_add_tallies(uchar *totals, const uint *tallies, int count, int copies,
                              int pitch) {
  int at = 0;
  for (; at + HS_LANES(u32) <= count; at += HS_LANES(u32)) {
    hs_u32 sum = hs_load_u32(totals + 4 * at);
    HS_UNROLLED for (int copy = 0; copy < copies; copy++) {
      sum += hs_load_u32(tallies + copy * pitch + at);
    }
    hs_store_u32(totals + 4 * at, sum);
  }
  for (; at < count; at++)
    for (int copy = 0; copy < copies; copy++)
      ((uint *)totals)[at] += tallies[copy * pitch + at];
}

// Keeps the compiler from taking the lanes out of a register one by one, which is slower.
#define hs_keep_in_memory(array) __asm__("" : "+m"(array))

#endif
