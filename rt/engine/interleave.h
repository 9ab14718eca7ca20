// The copying inside a round robin. Short runs are transposed in vector registers.
#ifndef RT_ENGINE_INTERLEAVE_H
#define RT_ENGINE_INTERLEAVE_H

#include <stdbool.h>
#include <stdint.h>

enum { HS_MOST_STRANDS = 16 };

// Branches that each have one run of bytes in every round, side by side in the merged stream.
typedef struct hs_strands {
  unsigned char *merged; // the first branch's first run
  int64_t round_bytes, run_bytes, rounds;
  int count;
  unsigned char *own[HS_MOST_STRANDS]; // each branch's runs, end to end
} hs_strands;

// Copies to the merged stream if `is_join`, and else from it.
void hs_interleave(const hs_strands *strands, bool is_join);

#endif
