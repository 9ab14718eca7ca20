// The portable forms of the operations that vector.h, which includes this, leaves open.
#ifndef CODEGEN_SUPPORT_VECTOR_PORTABLE_H
#define CODEGEN_SUPPORT_VECTOR_PORTABLE_H

#include "codegen/support/vector.h"

#if HS_VECTOR_BYTES == 16

HS_FOR_NARROW_INTEGERS(HS_PORTABLE_ORDER)
HS_PORTABLE_ORDER(f32, )
HS_PORTABLE_ORDER(f64, )

#define hs_abs_i8(a) hs_max_i8(a, -(a))
#define hs_abs_i16(a) hs_max_i16(a, -(a))
#define hs_abs_i32(a) hs_max_i32(a, -(a))

#define HS_EACH_LANE(name)                                                                         \
  _Pragma("GCC unroll 16") for (int lane = 0; lane < HS_LANES(name); lane++)

#define HS_PORTABLE_FUNCTION(function, name, Real)                                                 \
  HS_INLINE hs_##name hs_##function##_##name(hs_##name a) {                                        \
    HS_EACH_LANE(name) a[lane] = hs_##function##_##Real(a[lane]);                                  \
    return a;                                                                                      \
  }
#define HS_PORTABLE_FLOATS(name, Real)                                                             \
  HS_PORTABLE_FUNCTION(sqrt, name, Real)                                                           \
  HS_PORTABLE_FUNCTION(floor, name, Real)                                                          \
  HS_PORTABLE_FUNCTION(ceil, name, Real)                                                           \
  HS_PORTABLE_FUNCTION(rint, name, Real)                                                           \
  HS_INLINE hs_##name hs_fma_##name(hs_##name a, hs_##name b, hs_##name c) {                       \
    HS_EACH_LANE(name) a[lane] = hs_fma_##Real(a[lane], b[lane], c[lane]);                         \
    return a;                                                                                      \
  }
HS_PORTABLE_FLOATS(f32, float)
HS_PORTABLE_FLOATS(f64, double)

#define HS_PORTABLE_WIDEN(from, to, unused)                                                        \
  HS_INLINE hs_##to hs_load_##from##_as_##to(const void *address) {                                \
    hs_half_##from narrow;                                                                         \
    __builtin_memcpy(&narrow, address, sizeof narrow);                                             \
    return __builtin_convertvector(narrow, hs_##to);                                               \
  }                                                                                                \
  HS_INLINE hs_##to hs_widen_##from(hs_##from v, int half) {                                       \
    return hs_load_##from##_as_##to((const uchar *)&v + half * sizeof(hs_half_##from));            \
  }
HS_FOR_WIDENINGS(HS_PORTABLE_WIDEN)
HS_PORTABLE_WIDEN(f32, f64, )
#define hs_load_u8_as_u32(address) hs_widen_u16(hs_load_u8_as_u16(address), 0)
#define hs_load_i8_as_i32(address) hs_widen_i16(hs_load_i8_as_i16(address), 0)

#define HS_PORTABLE_NARROW(from, to)                                                               \
  HS_INLINE void hs_store_##from##_as_##to(void *address, hs_##from v) {                           \
    hs_half_##to narrow = __builtin_convertvector(v, hs_half_##to);                                \
    __builtin_memcpy(address, &narrow, sizeof narrow);                                             \
  }                                                                                                \
  HS_INLINE hs_##to hs_narrow_##from(hs_##from low, hs_##from high) {                              \
    hs_half_##to halves[2] = {__builtin_convertvector(low, hs_half_##to),                          \
                              __builtin_convertvector(high, hs_half_##to)};                        \
    return hs_load_##to(halves);                                                                   \
  }
HS_PORTABLE_NARROW(u16, u8)
HS_PORTABLE_NARROW(u32, u16)
HS_PORTABLE_NARROW(u64, u32)
HS_PORTABLE_NARROW(f64, f32)

HS_INLINE void hs_store_u32_as_u8(uchar *address, hs_u32 v) {
  HS_EACH_LANE(u32) address[lane] = (uchar)v[lane];
}

// An index with its top bit set gives 0.
HS_INLINE hs_u8 hs_shuffle_bytes(hs_u8 v, hs_u8 indices) {
  hs_u8 picked = {0};
  HS_EACH_LANE(u8) picked[lane] = indices[lane] & 128 ? 0 : v[indices[lane] & 15];
  return picked;
}

#define hs_shuffle(v, indices) hs_shuffle_bytes((hs_u8)(v), indices)
#define hs_keep_in_register(v) (void)(v)
#define hs_load_far_blocks(address, step) hs_load_u8(address)
#define hs_zip_u32(a, b, half)                                                                     \
  ((hs_u32){(a)[2 * (half)], (b)[2 * (half)], (a)[2 * (half) + 1], (b)[2 * (half) + 1]})
#define hs_zip_u64(a, b, half) ((hs_u64){(a)[half], (b)[half]})
#define hs_any(mask) ((((hs_u64)(mask))[0] | ((hs_u64)(mask))[1]) != 0)

#define hs_gather hs_gather_by_lanes

HS_INLINE hs_u8 hs_load_blocks(const uchar *address, long step) {
  (void)step;
  return hs_load_u8(address);
}

HS_INLINE void hs_store_blocks(uchar *address, long step, hs_u8 v, int bytes) {
  (void)step;
  __builtin_memcpy(address, &v, (ulong)bytes);
}

#endif
#endif
