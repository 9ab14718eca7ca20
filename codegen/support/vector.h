// Vector operations for generated code, on whole registers of HS_VECTOR_BYTES.
//
// Arithmetic and comparisons are GCC's vector extensions. What those lack, or what compilers do not
// reliably find in them, has an AVX-512, an AVX2 and a portable form here. Integers and masks
// travel as unsigned lanes; a mask's lanes are all ones or all zeros.
#ifndef CODEGEN_SUPPORT_VECTOR_H
#define CODEGEN_SUPPORT_VECTOR_H

#include "codegen/support/overread.h"
#include "codegen/support/scalar.h"
#include "rt/program.h"

#ifndef HS_VECTOR_BYTES
#define HS_VECTOR_BYTES 16
#endif

#define HS_DEFINE_VECTOR(name, Lane)                                                               \
  typedef Lane hs_lane_##name;                                                                     \
  typedef Lane hs_##name __attribute__((vector_size(HS_VECTOR_BYTES)));                            \
  typedef Lane hs_half_##name __attribute__((vector_size(HS_VECTOR_BYTES / 2)));                   \
  HS_INLINE hs_##name hs_splat_##name(Lane x) {                                                    \
    return x - (hs_##name){0};                                                                     \
  }                                                                                                \
  HS_INLINE hs_##name hs_load_##name(const void *address) {                                        \
    hs_##name v;                                                                                   \
    __builtin_memcpy(&v, address, sizeof v);                                                       \
    return v;                                                                                      \
  }                                                                                                \
  HS_INLINE void hs_store_##name(void *address, hs_##name v) {                                     \
    __builtin_memcpy(address, &v, sizeof v);                                                       \
  }
HS_DEFINE_VECTOR(u8, uchar)
HS_DEFINE_VECTOR(i8, hs_char)
HS_DEFINE_VECTOR(u16, ushort)
HS_DEFINE_VECTOR(i16, short)
HS_DEFINE_VECTOR(u32, uint)
HS_DEFINE_VECTOR(i32, int)
HS_DEFINE_VECTOR(u64, ulong)
HS_DEFINE_VECTOR(i64, long)
HS_DEFINE_VECTOR(f32, float)
HS_DEFINE_VECTOR(f64, double)

#define HS_LANES(name) ((int)(HS_VECTOR_BYTES / sizeof(hs_lane_##name)))

#define hs_select(mask, a, b)                                                                      \
  ((__typeof__(a))(((__typeof__(mask))(a) & (mask)) | ((__typeof__(mask))(b) & ~(mask))))

// A shuffle works on each 16-byte block by itself. This repeats one block's 16 indices.
#if HS_VECTOR_BYTES == 64
#define HS_EACH_BLOCK(...) ((hs_u8){__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__})
#elif HS_VECTOR_BYTES == 32
#define HS_EACH_BLOCK(...) ((hs_u8){__VA_ARGS__, __VA_ARGS__})
#else
#define HS_EACH_BLOCK(...) ((hs_u8){__VA_ARGS__})
#endif

// These define, for each of the ways below, operations of the same names.
#define HS_FOR_NARROW_INTEGERS(DEFINE)                                                             \
  DEFINE(u8, epu8)                                                                                 \
  DEFINE(i8, epi8) DEFINE(u16, epu16) DEFINE(i16, epi16) DEFINE(u32, epu32) DEFINE(i32, epi32)
#define HS_FOR_WIDENINGS(DEFINE)                                                                   \
  DEFINE(u8, u16, epu8_epi16)                                                                      \
  DEFINE(i8, i16, epi8_epi16)                                                                      \
  DEFINE(u16, u32, epu16_epi32)                                                                    \
  DEFINE(i16, i32, epi16_epi32) DEFINE(u32, u64, epu32_epi64) DEFINE(i32, i64, epi32_epi64)

#define HS_PORTABLE_ORDER(name, unused)                                                            \
  HS_INLINE hs_##name hs_min_##name(hs_##name a, hs_##name b) {                                    \
    return hs_select(a < b, a, b);                                                                 \
  }                                                                                                \
  HS_INLINE hs_##name hs_max_##name(hs_##name a, hs_##name b) {                                    \
    return hs_select(a > b, a, b);                                                                 \
  }
HS_PORTABLE_ORDER(u64, )
HS_PORTABLE_ORDER(i64, )

HS_INLINE hs_i64 hs_abs_i64(hs_i64 a) {
  return hs_select(a < 0, -a, a);
}

HS_INLINE hs_f32 hs_abs_f32(hs_f32 a) {
  return (hs_f32)((hs_u32)a & 0x7fffffffU);
}

HS_INLINE hs_f64 hs_abs_f64(hs_f64 a) {
  return (hs_f64)((hs_u64)a & 0x7fffffffffffffffUL);
}

// Reads the 4 bytes at `scale` times each index, where the mask is set. hs_gather() does the same,
// for a scale of 1 or 4 and indices below 2^31.
__attribute__((unused, pure)) static hs_u32 hs_gather_by_lanes(const uchar *address, hs_u32 indices,
                                                               long scale, hs_u32 mask) {
  hs_u32 gathered = {0};
  for (int lane = 0; lane < HS_LANES(u32); lane++) {
    uint word = 0;
    if (mask[lane])
      __builtin_memcpy(&word, address + scale * indices[lane], 4);
    gathered[lane] = word;
  }
  return gathered;
}

#if HS_VECTOR_BYTES == 64 || HS_VECTOR_BYTES == 32
#include "codegen/support/vector_x86.h"
#else
#include "codegen/support/vector_portable.h"
#endif

#include "codegen/support/vector_narrow.h"

// Strided loads round their bytes up to blocks.
#define hs_load_blocks(...) HS_OVERREAD(hs_load_blocks(__VA_ARGS__))

// As hs_select(), in one instruction where there is one.
#ifndef hs_blend
#define hs_blend hs_select
#endif

// Adds a shuffle's bytes to those of earlier ones. `picked` has a bit for each byte that it fills.
#ifndef hs_shuffle_into
#define hs_shuffle_into(so_far, v, indices, picked) ((so_far) | hs_shuffle(v, indices))
#endif

// Reads the first 4 bytes at each of these elements of an array of `bytes`.
HS_INLINE hs_u32 hs_gather_elements(const uchar *address, long bytes, uint element_bytes,
                                    hs_u32 elements, hs_u32 mask) {
  if (__builtin_expect(bytes > 0x7fffffff, 0))
    return hs_gather_by_lanes(address, elements, element_bytes, mask);
  return (hs_u32)hs_gather(address, elements * element_bytes, 1, mask);
}

HS_INLINE hs_u32 hs_lane_numbers(void) {
  static const uint numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return hs_load_u32(numbers);
}

// Some whole vectors of a row.
typedef struct hs_run {
  long begin, end;
} hs_run;

// Moves to the run that follows on the way to `last`, and returns whether there is one.
HS_INLINE int hs_next_run(hs_run *run, long last, long lanes) {
  if (run->end == last)
    return 0;
  long aligned = run->end & -lanes;
  if (run->begin == run->end && aligned != run->end)
    run->end += lanes;
  else if (aligned + lanes <= last)
    *run = (hs_run){aligned, last & -lanes};
  else
    *run = (hs_run){last - lanes, last};
  return 1;
}

// Continues a row of `width` elements for `apron` more past each end.
HS_INLINE void hs_fill_apron(uchar *row, int width, long bytes, int apron, int is_mirrored) {
  for (int step = 1; step <= apron && width > 0; step++) {
    long inwards = is_mirrored ? hs_mirrored(step, width) : 0;
    __builtin_memcpy(row - step * bytes, row + inwards * bytes, (ulong)bytes);
    __builtin_memcpy(row + (width - 1L + step) * bytes, row + (width - 1 - inwards) * bytes,
                     (ulong)bytes);
  }
}

HS_INLINE void hs_begin_row(hs_lookahead *ahead) {
  if (ahead->address >= ahead->end && ahead->next)
    *ahead = *ahead->next;
}

HS_INLINE void hs_look_ahead(hs_lookahead *ahead) {
  __builtin_prefetch((const void *)ahead->address, 0, 2);
  ahead->address += ahead->step;
}

#endif
