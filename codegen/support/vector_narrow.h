// Operations between narrow lanes and wide ones, for vector.h, which includes this.
//
// Each works on every 16-byte block by itself, unless it says that it moves blocks:
//   hs_zip_T(a, b, half)      interleaves the lanes in one half of `a` and `b`
//   hs_unpack_T(a, half)      widens the lanes in one half
//   hs_pack_T(a, b)           clamps signed lanes of twice the width to T
//   hs_dot_u8(a, b)           sums pairs of unsigned `a` times signed `b`, which must fit a short
//   hs_dot_i16(a, b)          likewise, from shorts to ints
//   hs_high_product_T(a, b)   a * b >> 16
//   hs_rounded_product_i16    a * b + 16384 >> 15
//   hs_chop_T, hs_round_T     floats to ints; the least int for a NaN and for what is out of range
#ifndef CODEGEN_SUPPORT_VECTOR_NARROW_H
#define CODEGEN_SUPPORT_VECTOR_NARROW_H

#include "codegen/support/vector.h"

#if HS_VECTOR_BYTES == 64 || HS_VECTOR_BYTES == 32

#define HS_BINARY(to, instruction, a, b)                                                           \
  ((hs_##to)HS_X86(instruction)((hs_register)(a), (hs_register)(b)))

#define hs_zip_u8(a, b, half)                                                                      \
  ((half) ? HS_BINARY(u8, unpackhi_epi8, a, b) : HS_BINARY(u8, unpacklo_epi8, a, b))
#define hs_zip_u16(a, b, half)                                                                     \
  ((half) ? HS_BINARY(u16, unpackhi_epi16, a, b) : HS_BINARY(u16, unpacklo_epi16, a, b))

#define hs_pack_u8(a, b) HS_BINARY(u8, packus_epi16, a, b)
#define hs_pack_i8(a, b) HS_BINARY(i8, packs_epi16, a, b)
#define hs_pack_u16(a, b) HS_BINARY(u16, packus_epi32, a, b)
#define hs_pack_i16(a, b) HS_BINARY(i16, packs_epi32, a, b)

#define hs_saturated_sum_u8(a, b) HS_BINARY(u8, adds_epu8, a, b)
#define hs_saturated_sum_i8(a, b) HS_BINARY(i8, adds_epi8, a, b)
#define hs_saturated_sum_u16(a, b) HS_BINARY(u16, adds_epu16, a, b)
#define hs_saturated_sum_i16(a, b) HS_BINARY(i16, adds_epi16, a, b)
#define hs_saturated_difference_u8(a, b) HS_BINARY(u8, subs_epu8, a, b)
#define hs_saturated_difference_i8(a, b) HS_BINARY(i8, subs_epi8, a, b)
#define hs_saturated_difference_u16(a, b) HS_BINARY(u16, subs_epu16, a, b)
#define hs_saturated_difference_i16(a, b) HS_BINARY(i16, subs_epi16, a, b)
#define hs_mean_up_u8(a, b) HS_BINARY(u8, avg_epu8, a, b)
#define hs_mean_up_u16(a, b) HS_BINARY(u16, avg_epu16, a, b)

#define hs_high_product_u16(a, b) HS_BINARY(u16, mulhi_epu16, a, b)
#define hs_high_product_i16(a, b) HS_BINARY(i16, mulhi_epi16, a, b)
#define hs_rounded_product_i16(a, b) HS_BINARY(i16, mulhrs_epi16, a, b)
#define hs_dot_u8(a, b) HS_BINARY(u16, maddubs_epi16, a, b)
#define hs_dot_i16(a, b) HS_BINARY(u32, madd_epi16, a, b)

#if HS_VECTOR_BYTES == 64 && defined(__AVX512VNNI__)
#define hs_add_dot_i16(sum, a, b)                                                                  \
  ((hs_u32)_mm512_dpwssd_epi32((__m512i)(sum), (__m512i)(a), (__m512i)(b)))
#endif

// gcc would turn a product with a constant into several shifts and additions.
HS_INLINE hs_u16 hs_multiply_u16(hs_u16 a, hs_u16 b) {
#if defined(__clang__) || !defined(__AVX2__) || (HS_VECTOR_BYTES == 64 && !defined(__AVX512BW__))
  return a * b;
#else
  hs_u16 product;
  __asm__("vpmullw %2, %1, %0" : "=v"(product) : "v"(a), "vm"(b));
  return product;
#endif
}

#define hs_chop_f32(a) ((hs_i32)HS_X86(cvttps_epi32)(a))
#define hs_round_f32(a) ((hs_i32)HS_X86(cvtps_epi32)(a))
// These three move blocks, as hs_widen and hs_narrow do.
#define hs_chop_f64(a, b) ((hs_i32)HS_JOIN(HS_X86(cvttpd_epi32)(a), HS_X86(cvttpd_epi32)(b)))
#define hs_round_f64(a, b) ((hs_i32)HS_JOIN(HS_X86(cvtpd_epi32)(a), HS_X86(cvtpd_epi32)(b)))
#define hs_double_i32(a, half) HS_X86(cvtepi32_pd)((half) ? HS_HALF(a, 1) : HS_HALF(a, 0))

// hs_deal_blocks gives the even or the odd blocks of two registers, and hs_weave_blocks undoes
// that. hs_sort_halves and hs_sort_quarters put in order what one and two rounds of packing gave.
#define hs_sort_halves(a) hs_unshuffle((hs_register)(a))
#if HS_VECTOR_BYTES == 64
#define hs_deal_blocks(a, b, odd)                                                                  \
  _mm512_shuffle_i64x2((__m512i)(a), (__m512i)(b), (odd) ? 0xdd : 0x88)
#define hs_weave_blocks(a, b, half)                                                                \
  _mm512_permutex2var_epi64(                                                                       \
      (__m512i)(a), (__m512i)((hs_u64){0, 1, 8, 9, 2, 3, 10, 11} + 4UL * (half)), (__m512i)(b))
#define hs_sort_quarters(a)                                                                        \
  _mm512_permutexvar_epi32(                                                                        \
      (__m512i)(hs_u32){0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15}, (__m512i)(a))
#else
#define hs_deal_blocks(a, b, odd)                                                                  \
  _mm256_permute2x128_si256((__m256i)(a), (__m256i)(b), (odd) ? 0x31 : 0x20)
#define hs_weave_blocks hs_deal_blocks
#define hs_sort_quarters(a)                                                                        \
  _mm256_permutevar8x32_epi32((__m256i)(a), (__m256i)(hs_u32){0, 4, 1, 5, 2, 6, 3, 7})
#endif

#else

#define HS_PORTABLE_ZIP(name)                                                                      \
  HS_INLINE hs_##name hs_zip_lanes_##name(hs_##name a, hs_##name b, int half) {                    \
    hs_##name both;                                                                                \
    HS_EACH_LANE(name) both[lane] = (lane % 2 ? b : a)[(half * HS_LANES(name) + lane) / 2];        \
    return both;                                                                                   \
  }
HS_PORTABLE_ZIP(u8)
HS_PORTABLE_ZIP(u16)
#define hs_zip_u8(a, b, half) hs_zip_lanes_u8((hs_u8)(a), (hs_u8)(b), half)
#define hs_zip_u16(a, b, half) hs_zip_lanes_u16((hs_u16)(a), (hs_u16)(b), half)

#define HS_PORTABLE_CLAMP(bits, a, low, high)                                                      \
  ((hs_u##bits)hs_min_i##bits(hs_max_i##bits((hs_i##bits)(a), hs_splat_i##bits(low)),              \
                              hs_splat_i##bits(high)))
#define HS_PORTABLE_PACK(bits, a, b, low, high)                                                    \
  hs_narrow_u##bits(HS_PORTABLE_CLAMP(bits, a, low, high), HS_PORTABLE_CLAMP(bits, b, low, high))
#define hs_pack_u8(a, b) HS_PORTABLE_PACK(16, a, b, 0, 255)
#define hs_pack_i8(a, b) HS_PORTABLE_PACK(16, a, b, -128, 127)
#define hs_pack_u16(a, b) HS_PORTABLE_PACK(32, a, b, 0, 65535)
#define hs_pack_i16(a, b) HS_PORTABLE_PACK(32, a, b, -32768, 32767)

// Defines a function that computes `expression` of `a` and `b` in lanes twice as wide.
#define HS_PORTABLE_WIDE(function, name, bits, wide, finish, expression)                           \
  HS_INLINE hs_u##bits hs_##function##_##name(hs_u##bits left, hs_u##bits right) {                 \
    hs_u##wide halves[2];                                                                          \
    for (int half = 0; half < 2; half++) {                                                         \
      hs_i##wide a = (hs_i##wide)hs_widen_##name((hs_##name)left, half);                           \
      hs_i##wide b = (hs_i##wide)hs_widen_##name((hs_##name)right, half);                          \
      halves[half] = (hs_u##wide)(expression);                                                     \
    }                                                                                              \
    return (hs_u##bits)finish(halves[0], halves[1]);                                               \
  }
#define HS_PORTABLE_SATURATION(name, bits, wide)                                                   \
  HS_PORTABLE_WIDE(saturated_sum, name, bits, wide, hs_pack_##name, a + b)                         \
  HS_PORTABLE_WIDE(saturated_difference, name, bits, wide, hs_pack_##name, a - b)
HS_PORTABLE_SATURATION(u8, 8, 16)
HS_PORTABLE_SATURATION(i8, 8, 16)
HS_PORTABLE_SATURATION(u16, 16, 32)
HS_PORTABLE_SATURATION(i16, 16, 32)
HS_PORTABLE_WIDE(high_product, u16, 16, 32, hs_narrow_u32, ((hs_u32)a * (hs_u32)b) >> 16)
HS_PORTABLE_WIDE(high_bits, i16, 16, 32, hs_narrow_u32, (a * b) >> 16)
HS_PORTABLE_WIDE(rounded_product, i16, 16, 32, hs_narrow_u32, (a * b + 16384) >> 15)
#define hs_high_product_i16(a, b) ((hs_i16)hs_high_bits_i16(a, b))
#define hs_mean_up_u8(a, b) (((a) | (b)) - (((a) ^ (b)) >> 1))
#define hs_mean_up_u16 hs_mean_up_u8

HS_INLINE hs_u16 hs_dot_u8(hs_u16 a, hs_u16 b) {
  return (a & 255) * (hs_u16)((hs_i16)(b << 8) >> 8) + (a >> 8) * (hs_u16)((hs_i16)b >> 8);
}

HS_INLINE hs_u32 hs_dot_i16(hs_u32 a, hs_u32 b) {
  return (hs_u32)(((hs_i32)(a << 16) >> 16) * ((hs_i32)(b << 16) >> 16)) +
         (hs_u32)(((hs_i32)a >> 16) * ((hs_i32)b >> 16));
}

#define hs_multiply_u16(a, b) ((a) * (b))

HS_INLINE hs_i32 hs_chop_f32(hs_f32 a) {
  return __builtin_convertvector(hs_select(hs_abs_f32(a) < 0x1p31F, a, hs_splat_f32(-0x1p31F)),
                                 hs_i32);
}

HS_INLINE int hs_chop_double(double a) {
  return a > -0x1p31 && a < 0x1p31 ? (int)a : -0x7fffffff - 1;
}

HS_INLINE hs_i32 hs_chop_f64(hs_f64 a, hs_f64 b) {
  return (hs_i32){hs_chop_double(a[0]), hs_chop_double(a[1]), hs_chop_double(b[0]),
                  hs_chop_double(b[1])};
}

HS_INLINE hs_f64 hs_double_i32(hs_i32 a, int half) {
  return (hs_f64){a[half ? 2 : 0], a[half ? 3 : 1]};
}

#define hs_round_f32(a) hs_chop_f32(hs_rint_f32(a))
#define hs_round_f64(a, b) hs_chop_f64(hs_rint_f64(a), hs_rint_f64(b))
#define hs_deal_blocks(a, b, odd) ((odd) ? (b) : (a))
#define hs_weave_blocks hs_deal_blocks
#define hs_sort_halves(a) (a)
#define hs_sort_quarters(a) (a)

#endif

#ifndef hs_add_dot_i16
#define hs_add_dot_i16(sum, a, b) ((sum) + hs_dot_i16(a, b))
#endif

#define hs_mean_down_u8(a, b) (hs_mean_up_u8(a, b) - (((a) ^ (b)) & 1))
#define hs_mean_down_u16(a, b) (hs_mean_up_u16(a, b) - (((a) ^ (b)) & 1))

#define hs_unpack_u8(a, half) hs_zip_u8(a, (hs_u8){0}, half)
#define hs_unpack_u16(a, half) hs_zip_u16(a, (hs_u16){0}, half)
#define hs_unpack_u32(a, half) hs_zip_u32(a, (hs_u32){0}, half)
#define hs_unpack_i8(a, half) hs_zip_u8(a, (a) < 0, half)
#define hs_unpack_i16(a, half) hs_zip_u16(a, (a) >> 15, half)
#define hs_unpack_i32(a, half) hs_zip_u32(a, (a) >> 31, half)

#define hs_without_nan(a) hs_select((a) == (a), a, (__typeof__((a) + 0)){0})

// Ints times doubles, and over ints, truncated. The least int over -1 wraps, as it should.
HS_INLINE hs_i32 hs_scale_i32(hs_u32 a, hs_f64 factor) {
  return hs_chop_f64(hs_double_i32((hs_i32)a, 0) * factor, hs_double_i32((hs_i32)a, 1) * factor);
}

HS_INLINE hs_i32 hs_quotient_i32(hs_u32 a, hs_u32 b) {
  return hs_chop_f64(hs_double_i32((hs_i32)a, 0) / hs_double_i32((hs_i32)b, 0),
                     hs_double_i32((hs_i32)a, 1) / hs_double_i32((hs_i32)b, 1));
}

#endif
