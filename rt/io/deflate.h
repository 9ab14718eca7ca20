// A zlib stream (RFC 1950 and 1951) for filtered pixels. It finds only runs of one byte, and
// Huffman-codes the rest. On photographs that packs as well as zlib's quickest setting, in a
// fraction of the time.
#ifndef RT_IO_DEFLATE_H
#define RT_IO_DEFLATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HS_DEFLATE_BLOCK_BYTES = 64 * 1024 };

// All zeros is the start of a stream.
typedef struct hs_deflater {
  bool has_started;
  uint32_t sum, sum_of_sums; // Adler-32
  uint64_t bits;             // fewer than 8 that wait for the next block
  int bit_count;
  uint16_t tokens[HS_DEFLATE_BLOCK_BYTES];
  uint8_t output[2 * HS_DEFLATE_BLOCK_BYTES]; // no code is longer than 15 bits
} hs_deflater;

// Compresses from 1 to HS_DEFLATE_BLOCK_BYTES bytes. Returns how many it put in `output`.
size_t hs_deflate_block(hs_deflater *deflater, const uint8_t *data, size_t bytes, bool is_last);

#endif
