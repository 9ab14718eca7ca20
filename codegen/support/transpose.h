// What all tiles need: the transposition of blocks, and fetching what will be transposed next.
#ifndef CODEGEN_SUPPORT_TRANSPOSE_H
#define CODEGEN_SUPPORT_TRANSPOSE_H

#include "codegen/support/vector.h"

enum { HS_STRIPS = HS_VECTOR_BYTES / 4 };

HS_INLINE void hs_fetch(const uchar *address, long bytes) {
  for (long at = 0; at < bytes; at += 64)
    __builtin_prefetch(address + at, 0, 3);
}

// Memory that is still to be fetched.
typedef struct hs_ahead {
  const uchar *next, *end;
} hs_ahead;

HS_INLINE hs_ahead hs_ahead_of(const uchar *address, long bytes) {
  return (hs_ahead){address, address + bytes};
}

HS_INLINE void hs_fetch_next(hs_ahead *ahead, long lines) {
  if (ahead->next < ahead->end) {
    hs_fetch(ahead->next, 64 * lines);
    ahead->next += 64 * lines;
  }
}

// Transposes the 4 x 4 scalars in each 16-byte block of four vectors.
HS_INLINE void hs_transpose_blocks(hs_u32 v[4]) {
  hs_u64 low01 = (hs_u64)hs_zip_u32(v[0], v[1], 0);
  hs_u64 high01 = (hs_u64)hs_zip_u32(v[0], v[1], 1);
  hs_u64 low23 = (hs_u64)hs_zip_u32(v[2], v[3], 0);
  hs_u64 high23 = (hs_u64)hs_zip_u32(v[2], v[3], 1);
  v[0] = (hs_u32)hs_zip_u64(low01, low23, 0);
  v[1] = (hs_u32)hs_zip_u64(low01, low23, 1);
  v[2] = (hs_u32)hs_zip_u64(high01, high23, 0);
  v[3] = (hs_u32)hs_zip_u64(high01, high23, 1);
}

#define HS_UNROLLED _Pragma("GCC unroll 16")

#endif
