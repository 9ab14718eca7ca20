// Scalar arithmetic for generated code. The same text is compiled as C and as OpenCL C, so that
// every device computes the same bytes.
#ifndef CODEGEN_SUPPORT_SCALAR_H
#define CODEGEN_SUPPORT_SCALAR_H

#ifdef __OPENCL_VERSION__

#define HS_INLINE static inline
typedef char hs_char;
#define HS_FLOAT_FUNCTION(name, x) name(x)
#define HS_DOUBLE_FUNCTION(name, x) name(x)
#define hs_fma_float fma
#define hs_fma_double fma
#define hs_bits_float(x) as_float((uint)(x))
#define hs_bits_double(x) as_double((ulong)(x))
#define hs_bits_uint as_uint
#define hs_bits_ulong as_ulong

#else

#define HS_INLINE static inline __attribute__((always_inline, unused))
typedef signed char hs_char;
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
_Static_assert(sizeof(long) == 8, "generated code needs a 64-bit long");
#define HS_FLOAT_FUNCTION(name, x) __builtin_##name##f(x)
#define HS_DOUBLE_FUNCTION(name, x) __builtin_##name(x)
#define hs_fma_float __builtin_fmaf
#define hs_fma_double __builtin_fma

#define HS_DEFINE_BITS(To, From)                                                                   \
  HS_INLINE To hs_bits_##To(From x) {                                                              \
    To bits;                                                                                       \
    __builtin_memcpy(&bits, &x, sizeof bits);                                                      \
    return bits;                                                                                   \
  }
HS_DEFINE_BITS(float, uint)
HS_DEFINE_BITS(double, ulong)
HS_DEFINE_BITS(uint, float)
HS_DEFINE_BITS(ulong, double)

// A struct's members may lie at any address.
#define HS_DEFINE_PACKED(T) typedef T hs_packed_##T __attribute__((aligned(1)));
HS_DEFINE_PACKED(short)
HS_DEFINE_PACKED(ushort)
HS_DEFINE_PACKED(int)
HS_DEFINE_PACKED(uint)
HS_DEFINE_PACKED(long)
HS_DEFINE_PACKED(ulong)
HS_DEFINE_PACKED(float)
HS_DEFINE_PACKED(double)

#endif

#define hs_bits_int(x) ((int)hs_bits_uint(x))
#define hs_bits_long(x) ((long)hs_bits_ulong(x))
#define hs_abs_float(x) HS_FLOAT_FUNCTION(fabs, x)
#define hs_sqrt_float(x) HS_FLOAT_FUNCTION(sqrt, x)
#define hs_floor_float(x) HS_FLOAT_FUNCTION(floor, x)
#define hs_ceil_float(x) HS_FLOAT_FUNCTION(ceil, x)
#define hs_rint_float(x) HS_FLOAT_FUNCTION(rint, x)
#define hs_abs_double(x) HS_DOUBLE_FUNCTION(fabs, x)
#define hs_sqrt_double(x) HS_DOUBLE_FUNCTION(sqrt, x)
#define hs_floor_double(x) HS_DOUBLE_FUNCTION(floor, x)
#define hs_ceil_double(x) HS_DOUBLE_FUNCTION(ceil, x)
#define hs_rint_double(x) HS_DOUBLE_FUNCTION(rint, x)

// Division never traps. A zero divisor is a fault that the program checks for itself.
#define HS_DEFINE_DIVISION(Signed, Unsigned)                                                       \
  HS_INLINE Signed hs_divide_##Signed(Signed a, Signed b) {                                        \
    return b == 0 ? 0 : b == -1 ? (Signed)(0 - (Unsigned)a) : a / b;                               \
  }                                                                                                \
  HS_INLINE Signed hs_remainder_##Signed(Signed a, Signed b) {                                     \
    return b == 0 || b == -1 ? 0 : a % b;                                                          \
  }                                                                                                \
  HS_INLINE Unsigned hs_divide_##Unsigned(Unsigned a, Unsigned b) {                                \
    return b == 0 ? 0 : a / b;                                                                     \
  }                                                                                                \
  HS_INLINE Unsigned hs_remainder_##Unsigned(Unsigned a, Unsigned b) {                             \
    return b == 0 ? 0 : a % b;                                                                     \
  }
HS_DEFINE_DIVISION(int, uint)
HS_DEFINE_DIVISION(long, ulong)

// Converts a float to the integer type T, whose range is [low, high].
#define HS_TRUNCATE(T, Real, x, low, high)                                                         \
  ((x) != (x) ? (T)0 : (x) <= (Real)(low) ? (T)(low) : (x) >= (Real)(high) ? (T)(high) : (T)(x))

HS_INLINE int hs_inside(int index, int size) {
  return (uint)index < (uint)size;
}

HS_INLINE int hs_clamped(int index, int size) {
  index = index < size ? index : size - 1;
  return index > 0 ? index : 0;
}

HS_INLINE int hs_wrapped(int index, int size) {
  if (hs_inside(index, size))
    return index;
  int rest = hs_remainder_int(index, size);
  return rest < 0 ? rest + size : rest;
}

HS_INLINE int hs_mirrored(int index, int size) {
  uint distance = index < 0 ? 0 - (uint)index : (uint)index;
  if (distance < (uint)size)
    return (int)distance;
  uint period = size > 1 ? 2 * ((uint)size - 1) : 1;
  distance = distance <= period ? distance : distance % period;
  return (int)(distance < (uint)size ? distance : period - distance);
}

#endif
