#include "rt/io/deflate.h"

#include <stdlib.h>
#include <string.h>

// A token below END_OF_BLOCK is a literal; END_OF_BLOCK + n repeats the last byte n times.
enum { END_OF_BLOCK = 256, SYMBOLS = 286, MAX_CODE_BITS = 15, SHORTEST_RUN = 8, LONGEST_RUN = 258 };

typedef struct Code {
  uint16_t bits, length; // the first bit is the lowest
} Code;

typedef struct Writer {
  uint8_t *next;
  uint64_t bits;
  int count;
} Writer;

// Appends up to 56 bits. It stores whole words, so it needs 8 bytes of room.
static inline void put(Writer *writer, uint64_t bits, int count) {
  writer->bits |= bits << writer->count;
  writer->count += count;
  memcpy(writer->next, &writer->bits, sizeof writer->bits);
  writer->next += writer->count >> 3;
  writer->bits >>= writer->count & ~7;
  writer->count &= 7;
}

static uint16_t reversed(unsigned bits, int length) {
  unsigned result = 0;
  for (int i = 0; i < length; i++)
    result = result << 1 | ((bits >> i) & 1);
  return (uint16_t)result;
}

// ---- Tokens ----

// The symbol for a run's length, and the extra bits after it.
static int run_symbol(int length, Code *extra) {
  int above = length - 3;
  int width = above < 8 || length == LONGEST_RUN ? 0 : 29 - __builtin_clz(above);
  *extra = (Code){above & ((1 << width) - 1), width};
  return length == LONGEST_RUN ? SYMBOLS - 1 : END_OF_BLOCK + 1 + 4 * width + (above >> width);
}

static bool starts_run(const uint8_t *data) {
  uint64_t earlier = 0, here = 0;
  memcpy(&earlier, data - 1, SHORTEST_RUN);
  memcpy(&here, data, SHORTEST_RUN);
  return earlier == here;
}

static size_t tokenise(const uint8_t *data, size_t bytes, uint16_t *tokens, uint32_t *counts) {
  size_t count = 0;
  for (size_t at = 0; at < bytes;) {
    if (at == 0 || bytes - at < SHORTEST_RUN || !starts_run(data + at)) {
      counts[data[at]]++;
      tokens[count++] = data[at++];
      continue;
    }
    size_t length = SHORTEST_RUN;
    while (length < LONGEST_RUN && at + length < bytes && data[at + length] == data[at])
      length++;
    counts[run_symbol((int)length, &(Code){0})]++;
    tokens[count++] = (uint16_t)(END_OF_BLOCK + length);
    at += length;
  }
  counts[END_OF_BLOCK] = 1;
  return count;
}

// ---- Huffman codes ----

typedef struct Node {
  uint32_t weight;
  int symbol, parent, depth;
} Node;

static int compare_nodes(const void *left, const void *right) {
  const Node *a = left, *b = right;
  return a->weight != b->weight ? (a->weight < b->weight ? -1 : 1) : a->symbol - b->symbol;
}

// Joins sorted leaves into a tree, whose inner nodes follow them. Returns the greatest depth.
static int build_tree(Node *nodes, int leaves) {
  int leaf = 0, inner = leaves, root = 2 * leaves - 2, deepest = 0;
  for (int next = leaves; next <= root; next++) {
    nodes[next] = (Node){0};
    for (int child = 0; child < 2; child++) {
      bool takes_leaf =
          leaf < leaves && (inner == next || nodes[leaf].weight <= nodes[inner].weight);
      Node *lightest = &nodes[takes_leaf ? leaf++ : inner++];
      lightest->parent = next;
      nodes[next].weight += lightest->weight;
    }
  }
  for (int i = root - 1; i >= 0; i--) {
    nodes[i].depth = nodes[nodes[i].parent].depth + 1;
    deepest = nodes[i].depth > deepest ? nodes[i].depth : deepest;
  }
  return deepest;
}

static void assign_codes(const uint32_t *counts, Code *codes) {
  Node nodes[2 * SYMBOLS] = {0};
  int leaves = 0;
  for (int symbol = 0; symbol < SYMBOLS; symbol++) {
    if (counts[symbol])
      nodes[leaves++] = (Node){.weight = counts[symbol], .symbol = symbol};
  }
  qsort(nodes, leaves, sizeof *nodes, compare_nodes);
  // Halving evens the weights out and keeps their order.
  while (build_tree(nodes, leaves) > MAX_CODE_BITS) {
    for (int i = 0; i < leaves; i++)
      nodes[i].weight = (nodes[i].weight + 1) / 2;
  }
  for (int i = 0; i < leaves; i++)
    codes[nodes[i].symbol].length = nodes[i].depth;
  unsigned next = 0;
  for (int length = 1; length <= MAX_CODE_BITS; length++, next *= 2) {
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
      if (codes[symbol].length == length)
        codes[symbol].bits = reversed(next++, length);
    }
  }
}

// ---- Blocks ----

// Every code length is sent as four bits. There are two distance codes, of one bit each.
static void put_block_header(Writer *writer, const Code *codes, bool is_last) {
  enum { DYNAMIC = 2, DISTANCES = 2, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3 };
  put(writer, is_last, 1);
  put(writer, DYNAMIC, 2);
  put(writer, SYMBOLS - 257, 5);
  put(writer, DISTANCES - 1, 5);
  put(writer, LENGTH_SYMBOLS - 4, 4);
  for (int i = 0; i < LENGTH_SYMBOLS; i++)
    put(writer, i < REPEAT_SYMBOLS ? 0 : 4, 3);
  for (int i = 0; i < SYMBOLS + DISTANCES; i++)
    put(writer, reversed(i < SYMBOLS ? codes[i].length : 1, 4), 4);
}

// The writer is passed by value so that it stays in registers.
static Writer put_tokens(Writer writer, const Code *codes, const uint16_t *tokens, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (tokens[i] < END_OF_BLOCK) {
      put(&writer, codes[tokens[i]].bits, codes[tokens[i]].length);
      continue;
    }
    Code extra, code = codes[run_symbol(tokens[i] - END_OF_BLOCK, &extra)];
    // The last bit, a 0, is the code of the distance 1.
    put(&writer, code.bits | (uint64_t)extra.bits << code.length, code.length + extra.length + 1);
  }
  put(&writer, codes[END_OF_BLOCK].bits, codes[END_OF_BLOCK].length);
  return writer;
}

static void add_to_checksum(hs_deflater *deflater, const uint8_t *data, size_t bytes) {
  enum { MODULUS = 65521 };
  uint64_t sum = deflater->sum, sum_of_sums = deflater->sum_of_sums;
  for (size_t i = 0; i < bytes; i++) {
    sum += data[i];
    sum_of_sums += sum;
  }
  deflater->sum = sum % MODULUS;
  deflater->sum_of_sums = sum_of_sums % MODULUS;
}

size_t hs_deflate_block(hs_deflater *deflater, const uint8_t *data, size_t bytes, bool is_last) {
  Writer writer = {deflater->output, deflater->bits, deflater->bit_count};
  if (!deflater->has_started) {
    put(&writer, 0x0178, 16); // deflate, a window of 32 KiB, the quickest level
    deflater->sum = 1;
    deflater->has_started = true;
  }
  uint32_t counts[SYMBOLS] = {0};
  Code codes[SYMBOLS] = {0};
  size_t count = tokenise(data, bytes, deflater->tokens, counts);
  assign_codes(counts, codes);
  put_block_header(&writer, codes, is_last);
  writer = put_tokens(writer, codes, deflater->tokens, count);
  add_to_checksum(deflater, data, bytes);
  if (is_last) {
    put(&writer, 0, (8 - writer.count) % 8);
    put(&writer, __builtin_bswap32(deflater->sum_of_sums << 16 | deflater->sum), 32);
  }
  deflater->bits = writer.bits;
  deflater->bit_count = writer.count;
  return (size_t)(writer.next - deflater->output);
}
