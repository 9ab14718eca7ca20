// The optional instructions that a C compiler may have used, and whether this CPU has them.
#ifndef RT_INSTRUCTIONS_H
#define RT_INSTRUCTIONS_H

#include "rt/error.h"

#include <stdint.h>

// The compiler's macro without its underscores; then CPUID's leaf, sub-leaf, register (A to D are 0
// to 3) and bit; then the bits of XCR0 by which the system says that it saves the registers.
// clang-format off
#define HS_INSTRUCTION_SETS(X)                                                                     \
  X(SSE3, 1, 0, 2, 0, 0) X(SSSE3, 1, 0, 2, 9, 0) X(SSE4_1, 1, 0, 2, 19, 0)                         \
  X(SSE4_2, 1, 0, 2, 20, 0) X(MOVBE, 1, 0, 2, 22, 0) X(POPCNT, 1, 0, 2, 23, 0)                     \
  X(AVX, 1, 0, 2, 28, 6) X(FMA, 1, 0, 2, 12, 6) X(F16C, 1, 0, 2, 29, 6) X(AVX2, 7, 0, 1, 5, 6)     \
  X(BMI, 7, 0, 1, 3, 0) X(BMI2, 7, 0, 1, 8, 0) X(GFNI, 7, 0, 2, 8, 0) X(AVXVNNI, 7, 1, 0, 4, 6)    \
  X(AVX512F, 7, 0, 1, 16, 0xe6) X(AVX512DQ, 7, 0, 1, 17, 0xe6) X(AVX512CD, 7, 0, 1, 28, 0xe6)      \
  X(AVX512BW, 7, 0, 1, 30, 0xe6) X(AVX512VL, 7, 0, 1, 31, 0xe6) X(AVX512VBMI, 7, 0, 2, 1, 0xe6)    \
  X(AVX512VBMI2, 7, 0, 2, 6, 0xe6) X(AVX512VNNI, 7, 0, 2, 11, 0xe6)                                \
  X(AVX512BITALG, 7, 0, 2, 12, 0xe6) X(AVX512VPOPCNTDQ, 7, 0, 2, 14, 0xe6)                         \
  X(AVX512FP16, 7, 0, 3, 23, 0xe6) X(LZCNT, 0x80000001, 0, 2, 5, 0)                                \
  X(SSE4A, 0x80000001, 0, 2, 6, 0) X(XOP, 0x80000001, 0, 2, 11, 6)                                 \
  X(FMA4, 0x80000001, 0, 2, 16, 6) X(TBM, 0x80000001, 0, 2, 21, 0)
// clang-format on

#define HS_NUMBER_SET(name, ...) HS_SET_##name,
enum { HS_INSTRUCTION_SETS(HS_NUMBER_SET) HS_SET_COUNT };

// A bit for each set that this translation unit is compiled for. Its macro is then a lone digit.
#define HS_SPELLING(...) #__VA_ARGS__
#define HS_IS_DEFINED(macro) (sizeof HS_SPELLING(macro) == 2)
#define HS_SET_BIT(name, ...) | (uint64_t)HS_IS_DEFINED(__##name##__) << HS_SET_##name
#define HS_INSTRUCTIONS_USED (0 HS_INSTRUCTION_SETS(HS_SET_BIT))

// Fails, naming them, if this CPU lacks any of these sets.
bool hs_check_instructions(uint64_t sets, hs_error *error);

#endif
