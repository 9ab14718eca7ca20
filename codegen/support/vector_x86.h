// The AVX-512 and AVX2 forms of the operations that vector.h, which includes this, leaves open.
#ifndef CODEGEN_SUPPORT_VECTOR_X86_H
#define CODEGEN_SUPPORT_VECTOR_X86_H

#include "codegen/support/vector.h"

#if HS_VECTOR_BYTES == 64 || HS_VECTOR_BYTES == 32

// Reading all of gcc's intrinsics takes longer than compiling a small program. These versions are
// known to work with only the parts that are needed.
#if !defined(__clang__) && (__GNUC__ == 12 || __GNUC__ == 13) && !defined(_IMMINTRIN_H_INCLUDED)
#include <smmintrin.h>
#define _IMMINTRIN_H_INCLUDED
// clang-format off
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
#if HS_VECTOR_BYTES == 64
#include <avx512fintrin.h>
#include <avx512vlintrin.h>
#include <avx512bwintrin.h>
#include <avx512dqintrin.h>
#ifdef __AVX512VBMI__
#include <avx512vbmiintrin.h>
#endif
#ifdef __AVX512VNNI__
#include <avx512vnniintrin.h>
#endif
#endif
// clang-format on
#undef _IMMINTRIN_H_INCLUDED
#else
#include <immintrin.h>
#endif

#if HS_VECTOR_BYTES == 64
typedef __m512i hs_register;
#define HS_X86(name) _mm512_##name
#define HS_ROUND(suffix, a, mode) _mm512_roundscale_##suffix(a, (mode) | _MM_FROUND_NO_EXC)
#define HS_HALF(v, half) _mm512_extracti64x4_epi64((__m512i)(v), half)
#define HS_JOIN(low, high)                                                                         \
  _mm512_inserti64x4(_mm512_castsi256_si512((__m256i)(low)), (__m256i)(high), 1)
#define HS_BLOCK(v, block) _mm512_extracti32x4_epi32((__m512i)(v), block)
#define HS_LOAD_HALF(address) _mm256_loadu_si256((const __m256i *)(address))
#define HS_LOAD_QUARTER(address) _mm_loadu_si128((const __m128i *)(address))
typedef __m256 hs_half_float;
#else
typedef __m256i hs_register;
#define HS_X86(name) _mm256_##name
#define HS_ROUND(suffix, a, mode) _mm256_round_##suffix(a, (mode) | _MM_FROUND_NO_EXC)
#define HS_HALF(v, half) _mm256_extracti128_si256((__m256i)(v), half)
#define HS_JOIN(low, high)                                                                         \
  _mm256_inserti128_si256(_mm256_castsi128_si256((__m128i)(low)), (__m128i)(high), 1)
#define HS_BLOCK HS_HALF
#define HS_LOAD_HALF(address) _mm_loadu_si128((const __m128i *)(address))
#define HS_LOAD_QUARTER(address) _mm_loadl_epi64((const __m128i *)(address))
typedef __m128 hs_half_float;
#endif

#define HS_X86_ORDER(name, suffix)                                                                 \
  HS_INLINE hs_##name hs_min_##name(hs_##name a, hs_##name b) {                                    \
    return (hs_##name)HS_X86(min_##suffix)((hs_register)a, (hs_register)b);                        \
  }                                                                                                \
  HS_INLINE hs_##name hs_max_##name(hs_##name a, hs_##name b) {                                    \
    return (hs_##name)HS_X86(max_##suffix)((hs_register)a, (hs_register)b);                        \
  }
HS_FOR_NARROW_INTEGERS(HS_X86_ORDER)

#define hs_abs_i8(a) ((hs_i8)HS_X86(abs_epi8)((hs_register)(a)))
#define hs_abs_i16(a) ((hs_i16)HS_X86(abs_epi16)((hs_register)(a)))
#define hs_abs_i32(a) ((hs_i32)HS_X86(abs_epi32)((hs_register)(a)))

// The instructions give their second operand unless the first wins, as the language does.
#define hs_min_f32 HS_X86(min_ps)
#define hs_max_f32 HS_X86(max_ps)
#define hs_min_f64 HS_X86(min_pd)
#define hs_max_f64 HS_X86(max_pd)
#define hs_sqrt_f32 HS_X86(sqrt_ps)
#define hs_sqrt_f64 HS_X86(sqrt_pd)
#define hs_fma_f32 HS_X86(fmadd_ps)
#define hs_fma_f64 HS_X86(fmadd_pd)
#define hs_floor_f32(a) HS_ROUND(ps, a, _MM_FROUND_TO_NEG_INF)
#define hs_floor_f64(a) HS_ROUND(pd, a, _MM_FROUND_TO_NEG_INF)
#define hs_ceil_f32(a) HS_ROUND(ps, a, _MM_FROUND_TO_POS_INF)
#define hs_ceil_f64(a) HS_ROUND(pd, a, _MM_FROUND_TO_POS_INF)
#define hs_rint_f32(a) HS_ROUND(ps, a, _MM_FROUND_TO_NEAREST_INT)
#define hs_rint_f64(a) HS_ROUND(pd, a, _MM_FROUND_TO_NEAREST_INT)

#define HS_X86_WIDEN(from, to, suffix)                                                             \
  HS_INLINE hs_##to hs_widen_##from(hs_##from v, int half) {                                       \
    return (hs_##to)HS_X86(cvt##suffix)(half ? HS_HALF(v, 1) : HS_HALF(v, 0));                     \
  }                                                                                                \
  HS_INLINE hs_##to hs_load_##from##_as_##to(const void *address) {                                \
    return (hs_##to)HS_X86(cvt##suffix)(HS_LOAD_HALF(address));                                    \
  }
HS_FOR_WIDENINGS(HS_X86_WIDEN)
#define hs_load_u8_as_u32(address) ((hs_u32)HS_X86(cvtepu8_epi32)(HS_LOAD_QUARTER(address)))
#define hs_load_i8_as_i32(address) ((hs_i32)HS_X86(cvtepi8_epi32)(HS_LOAD_QUARTER(address)))

HS_INLINE hs_f64 hs_widen_f32(hs_f32 v, int half) {
  return HS_X86(cvtps_pd)((hs_half_float)(half ? HS_HALF(v, 1) : HS_HALF(v, 0)));
}

HS_INLINE hs_f32 hs_narrow_f64(hs_f64 low, hs_f64 high) {
  return (hs_f32)HS_JOIN(HS_X86(cvtpd_ps)(low), HS_X86(cvtpd_ps)(high));
}

// Packing and shuffling work block by block. This puts the 8-byte halves back in order.
HS_INLINE hs_register hs_unshuffle(hs_register v) {
#if HS_VECTOR_BYTES == 64
  return _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), v);
#else
  return _mm256_permute4x64_epi64(v, 0xd8);
#endif
}

HS_INLINE hs_u8 hs_narrow_u16(hs_u16 low, hs_u16 high) {
  return (hs_u8)hs_unshuffle(
      HS_X86(packus_epi16)((hs_register)(low & 255), (hs_register)(high & 255)));
}

HS_INLINE hs_u16 hs_narrow_u32(hs_u32 low, hs_u32 high) {
  return (hs_u16)hs_unshuffle(
      HS_X86(packus_epi32)((hs_register)(low & 65535), (hs_register)(high & 65535)));
}

HS_INLINE hs_u32 hs_narrow_u64(hs_u64 low, hs_u64 high) {
  return (hs_u32)hs_unshuffle((hs_register)HS_X86(shuffle_ps)((hs_f32)low, (hs_f32)high, 0x88));
}

#define hs_shuffle(v, indices)                                                                     \
  ((hs_u8)HS_X86(shuffle_epi8)((hs_register)(v), (hs_register)(indices)))

// Keeps the compiler from loading a vector again for each use.
#define hs_keep_in_register(v) __asm__("" : : "v"(v))

// Interleaves the lanes in one half of each block of `a` and `b`.
#define hs_zip_u32(a, b, half)                                                                     \
  ((half) ? HS_X86(unpackhi_epi32)((hs_register)(a), (hs_register)(b))                             \
          : HS_X86(unpacklo_epi32)((hs_register)(a), (hs_register)(b)))
#define hs_zip_u64(a, b, half)                                                                     \
  ((half) ? HS_X86(unpackhi_epi64)((hs_register)(a), (hs_register)(b))                             \
          : HS_X86(unpacklo_epi64)((hs_register)(a), (hs_register)(b)))

HS_INLINE hs_u8 hs_load_far_blocks(const uchar *address, long step) {
  __m256i low = _mm256_loadu2_m128i((const __m128i *)(address + step), (const __m128i *)address);
#if HS_VECTOR_BYTES == 64
  __m512i all = _mm512_castsi256_si512(low);
  all = _mm512_inserti32x4(all, _mm_loadu_si128((const __m128i *)(address + 2 * step)), 2);
  return (hs_u8)_mm512_inserti32x4(all, _mm_loadu_si128((const __m128i *)(address + 3 * step)), 3);
#else
  return (hs_u8)low;
#endif
}

HS_INLINE hs_u8 hs_load_blocks(const uchar *address, long step) {
  if (step == 16)
    return hs_load_u8(address);
#if HS_VECTOR_BYTES == 64
  if (step > 0 && step % 4 == 0 && 3 * step + 16 <= 128) {
    hs_u32 block = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    hs_u32 words =
        block * (uint)(step / 4) + (hs_u32){0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
    return (hs_u8)_mm512_permutex2var_epi32(_mm512_loadu_si512(address), (__m512i)words,
                                            _mm512_loadu_si512(address + 64));
  }
#endif
  return hs_load_far_blocks(address, step);
}

HS_INLINE void hs_store_block(uchar *address, __m128i block, int bytes) {
  __builtin_memcpy(address, &block, (ulong)bytes);
}

HS_INLINE void hs_store_blocks(uchar *address, long step, hs_u8 v, int bytes) {
#if HS_VECTOR_BYTES == 64
  if (step == 12 && bytes == 12) {
    hs_u32 words = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    _mm512_mask_storeu_epi32(address, 0xfff, _mm512_permutexvar_epi32((__m512i)words, (__m512i)v));
    return;
  }
#endif
  hs_store_block(address, HS_BLOCK(v, 0), bytes);
  hs_store_block(address + step, HS_BLOCK(v, 1), bytes);
#if HS_VECTOR_BYTES == 64
  hs_store_block(address + 2 * step, HS_BLOCK(v, 2), bytes);
  hs_store_block(address + 3 * step, HS_BLOCK(v, 3), bytes);
#endif
}

#if HS_VECTOR_BYTES == 64

// Integers and floats number these comparisons alike. Only HS_UNEQUAL holds for a NaN.
enum { HS_EQUAL = 0, HS_LESS = 1, HS_AT_MOST = 2, HS_UNEQUAL = 4 };
#define HS_COMPARE(suffix, a, b, how) _mm512_cmp_##suffix##_mask((__m512i)(a), (__m512i)(b), how)
#define hs_compare_i8(a, b, how) HS_COMPARE(epi8, a, b, how)
#define hs_compare_u8(a, b, how) HS_COMPARE(epu8, a, b, how)
#define hs_compare_i16(a, b, how) HS_COMPARE(epi16, a, b, how)
#define hs_compare_u16(a, b, how) HS_COMPARE(epu16, a, b, how)
#define hs_compare_i32(a, b, how) HS_COMPARE(epi32, a, b, how)
#define hs_compare_u32(a, b, how) HS_COMPARE(epu32, a, b, how)
#define hs_compare_i64(a, b, how) HS_COMPARE(epi64, a, b, how)
#define hs_compare_u64(a, b, how) HS_COMPARE(epu64, a, b, how)
#define hs_compare_f32 _mm512_cmp_ps_mask
#define hs_compare_f64 _mm512_cmp_pd_mask
#define hs_choose(bits, mask, a, b) _mm512_mask_blend_epi##bits(mask, (__m512i)(b), (__m512i)(a))

#define hs_shuffle_into(so_far, v, indices, picked)                                                \
  ((hs_u8)_mm512_mask_shuffle_epi8((__m512i)(so_far), (picked)*0x1000100010001UL, (__m512i)(v),    \
                                   (__m512i)(indices)))
#define hs_gather(address, indices, scale, mask)                                                   \
  _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), _mm512_movepi32_mask((__m512i)(mask)),       \
                              (__m512i)(indices), address, scale)
#define hs_any(mask) (_mm512_test_epi32_mask((__m512i)(mask), (__m512i)(mask)) != 0)
#define hs_store_u16_as_u8(address, v)                                                             \
  _mm256_storeu_si256((__m256i *)(address), _mm512_cvtepi16_epi8((__m512i)(v)))
#define hs_store_u32_as_u16(address, v)                                                            \
  _mm256_storeu_si256((__m256i *)(address), _mm512_cvtepi32_epi16((__m512i)(v)))
#define hs_store_u32_as_u8(address, v)                                                             \
  _mm_storeu_si128((__m128i *)(address), _mm512_cvtepi32_epi8((__m512i)(v)))

#else

#define hs_blend(mask, a, b) _mm256_blendv_epi8((__m256i)(b), (__m256i)(a), (__m256i)(mask))
#define hs_gather(address, indices, scale, mask)                                                   \
  _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), (const int *)(address), (__m256i)(indices),  \
                              (__m256i)(mask), scale)
#define hs_any(mask) (!_mm256_testz_si256((__m256i)(mask), (__m256i)(mask)))
#define hs_store_u16_as_u8(address, v) hs_store_block(address, HS_HALF(hs_narrow_u16(v, v), 0), 16)
#define hs_store_u32_as_u16(address, v) hs_store_block(address, HS_HALF(hs_narrow_u32(v, v), 0), 16)

HS_INLINE void hs_store_u32_as_u8(uchar *address, hs_u32 v) {
  hs_u8 low_bytes = hs_shuffle(v, HS_EACH_BLOCK(0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
  hs_store_block(address, _mm_unpacklo_epi32(HS_HALF(low_bytes, 0), HS_HALF(low_bytes, 1)), 8);
}

#endif
#endif
#endif
