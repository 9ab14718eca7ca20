#include "rt/device/reduction.h"

#include <string.h>

static int element_bits(hs_scalar_type type) {
  switch (type) {
  case HS_SHORT:
  case HS_USHORT:
    return 16;
  case HS_INT:
  case HS_UINT:
    return 32;
  case HS_LONG:
  case HS_ULONG:
    return 64;
  default:
    return 8;
  }
}

// Flipping this bit makes signed elements compare correctly as unsigned ones.
static uint64_t sign_bit(hs_scalar_type type) {
  bool is_signed = type == HS_CHAR || type == HS_SHORT || type == HS_INT || type == HS_LONG;
  return (uint64_t)is_signed << (element_bits(type) - 1);
}

uint64_t hs_reduction_identity(const hs_array_use *use) {
  int bits = element_bits(use->scalar);
  uint64_t ones = use->scalar == HS_BOOLEAN ? 1 : UINT64_MAX >> (64 - bits);
  uint64_t identity = 0;
  if (use->reduction == HS_PRODUCT)
    identity = 1;
  else if (use->reduction == HS_AND)
    identity = ones;
  else if (use->reduction == HS_MIN)
    identity = ones ^ sign_bit(use->scalar);
  else if (use->reduction == HS_MAX)
    identity = sign_bit(use->scalar);
  for (; bits < 64; bits *= 2)
    identity |= identity << bits;
  return identity;
}

void hs_reduction_fill(const hs_array_use *use, void *to, int64_t bytes) {
  uint64_t identity = hs_reduction_identity(use);
  int64_t done = 0;
  for (; done + 8 <= bytes; done += 8)
    memcpy((char *)to + done, &identity, 8);
  memcpy((char *)to + done, &identity, (size_t)(bytes - done));
}

static inline uint64_t combine(hs_reduction reduction, uint64_t sign, uint64_t left,
                               uint64_t right) {
  switch (reduction) {
  case HS_SUM:
    return left + right;
  case HS_PRODUCT:
    return left * right;
  case HS_AND:
    return left & right;
  case HS_OR:
    return left | right;
  case HS_XOR:
    return left ^ right;
  case HS_MIN:
    return (left ^ sign) < (right ^ sign) ? left : right;
  default:
    return (left ^ sign) > (right ^ sign) ? left : right;
  }
}

#define COMBINE_ALL(type)                                                                          \
  for (int64_t i = 0; i < bytes / (int64_t)sizeof(type); i++)                                      \
  ((type *)to)[i] = (type)combine(reduction, sign, ((type *)to)[i], ((const type *)from)[i])

void hs_reduction_combine(const hs_array_use *use, void *to, const void *from, int64_t bytes) {
  hs_reduction reduction = use->reduction;
  uint64_t sign = sign_bit(use->scalar);
  switch (element_bits(use->scalar)) {
  case 8:
    COMBINE_ALL(uint8_t);
    break;
  case 16:
    COMBINE_ALL(uint16_t);
    break;
  case 32:
    COMBINE_ALL(uint32_t);
    break;
  default:
    COMBINE_ALL(uint64_t);
  }
}
