// Memory for the arrays in a forall's body that are too large for the stack, or whose size is known
// only at run time.
#ifndef CODEGEN_SUPPORT_SCRATCH_H
#define CODEGEN_SUPPORT_SCRATCH_H

#include "codegen/support/scalar.h"
#include "rt/program.h"

typedef struct hs_scratch {
  uchar *memory;
  long bytes;
} hs_scratch;

HS_INLINE void hs_release(hs_scratch *scratch) {
  __builtin_free(scratch->memory);
  *scratch = (hs_scratch){0};
}

// Returns room for `bytes`, with the alignment and slack that vector code needs, or NULL.
HS_INLINE uchar *hs_reserve(hs_scratch *scratch, long bytes) {
  if (!scratch->memory || scratch->bytes < bytes) {
    hs_release(scratch);
    *scratch = (hs_scratch){__builtin_malloc((ulong)bytes + 2UL * HS_SLACK + 64), bytes};
  }
  return scratch->memory ? scratch->memory + HS_SLACK + (-(ulong)scratch->memory & 63) : 0;
}

#endif
