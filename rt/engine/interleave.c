#include "rt/engine/interleave.h"

#include <string.h>

// Each caller gets a copy for its own constant sizes and direction.
#define SPECIALISED static inline __attribute__((always_inline))

typedef uint32_t words __attribute__((vector_size(16), aligned(1), may_alias));

// A few neighbouring branches.
typedef struct group {
  unsigned char *merged;
  unsigned char *const *own;
  int64_t stride, rounds;
} group;

static words load(const unsigned char *address) {
  return *(const words *)address;
}

static void store(unsigned char *address, words value) {
  *(words *)address = value;
}

#ifdef __clang__
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(first, second, ...) __builtin_shuffle(first, second, (words){__VA_ARGS__})
#endif

// ---- Transposes. Each returns the rounds that it has moved. ----

// Four branches with runs of 4 bytes.
SPECIALISED int64_t move_four_words(group self, bool is_join) {
  unsigned char *own[] = {self.own[0], self.own[1], self.own[2], self.own[3]};
  int64_t round = 0;
  for (; round + 4 <= self.rounds; round += 4) {
    unsigned char *row = self.merged + round * self.stride;
    unsigned char *rows[] = {row, row + self.stride, row + 2 * self.stride, row + 3 * self.stride};
    unsigned char *runs[] = {own[0] + 4 * round, own[1] + 4 * round, own[2] + 4 * round,
                             own[3] + 4 * round};
    unsigned char *const *from = is_join ? runs : rows;
    unsigned char *const *to = is_join ? rows : runs;
    words in[] = {load(from[0]), load(from[1]), load(from[2]), load(from[3])};
    words low[] = {SHUFFLE(in[0], in[1], 0, 4, 1, 5), SHUFFLE(in[2], in[3], 0, 4, 1, 5)};
    words high[] = {SHUFFLE(in[0], in[1], 2, 6, 3, 7), SHUFFLE(in[2], in[3], 2, 6, 3, 7)};
    store(to[0], SHUFFLE(low[0], low[1], 0, 1, 4, 5));
    store(to[1], SHUFFLE(low[0], low[1], 2, 3, 6, 7));
    store(to[2], SHUFFLE(high[0], high[1], 0, 1, 4, 5));
    store(to[3], SHUFFLE(high[0], high[1], 2, 3, 6, 7));
  }
  return round;
}

// Two branches with runs of 4 bytes, which are the whole round.
SPECIALISED int64_t move_two_words(group self, bool is_join) {
  unsigned char *own[] = {self.own[0], self.own[1]};
  int64_t round = 0;
  for (; round + 4 <= self.rounds; round += 4) {
    unsigned char *row = self.merged + 8 * round;
    words first = load(is_join ? own[0] + 4 * round : row);
    words second = load(is_join ? own[1] + 4 * round : row + 16);
    if (is_join) {
      store(row, SHUFFLE(first, second, 0, 4, 1, 5));
      store(row + 16, SHUFFLE(first, second, 2, 6, 3, 7));
    } else {
      store(own[0] + 4 * round, SHUFFLE(first, second, 0, 2, 4, 6));
      store(own[1] + 4 * round, SHUFFLE(first, second, 1, 3, 5, 7));
    }
  }
  return round;
}

// Two branches with runs of 8 bytes.
SPECIALISED int64_t move_two_pairs(group self, bool is_join) {
  unsigned char *own[] = {self.own[0], self.own[1]};
  int64_t round = 0;
  for (; round + 2 <= self.rounds; round += 2) {
    unsigned char *row = self.merged + round * self.stride;
    unsigned char *rows[] = {row, row + self.stride};
    unsigned char *runs[] = {own[0] + 8 * round, own[1] + 8 * round};
    words first = load(is_join ? runs[0] : rows[0]);
    words second = load(is_join ? runs[1] : rows[1]);
    store(is_join ? rows[0] : runs[0], SHUFFLE(first, second, 0, 1, 4, 5));
    store(is_join ? rows[1] : runs[1], SHUFFLE(first, second, 2, 3, 6, 7));
  }
  return round;
}

// ---- Run by run ----

// Copies runs of `unit` to twice as many bytes as two pieces, which may overlap.
SPECIALISED void copy_short(unsigned char *to, int64_t to_stride, const unsigned char *from,
                            int64_t from_stride, int64_t runs, int64_t bytes, size_t unit) {
  int64_t tail = bytes - (int64_t)unit;
  if (tail == 0) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < runs; i++)
      memcpy(to + i * to_stride, from + i * from_stride, unit);
    return;
  }
  for (int64_t i = 0; i < runs; i++) {
    memcpy(to + i * to_stride, from + i * from_stride, unit);
    memcpy(to + i * to_stride + tail, from + i * from_stride + tail, unit);
  }
}

static void copy_runs(unsigned char *to, int64_t to_stride, const unsigned char *from,
                      int64_t from_stride, int64_t runs, int64_t bytes) {
  if (bytes >= 128) {
    for (int64_t i = 0; i < runs; i++)
      memcpy(to + i * to_stride, from + i * from_stride, (size_t)bytes);
  } else if (bytes >= 64) {
    copy_short(to, to_stride, from, from_stride, runs, bytes, 64);
  } else if (bytes >= 32) {
    copy_short(to, to_stride, from, from_stride, runs, bytes, 32);
  } else if (bytes >= 16) {
    copy_short(to, to_stride, from, from_stride, runs, bytes, 16);
  } else if (bytes >= 8) {
    copy_short(to, to_stride, from, from_stride, runs, bytes, 8);
  } else if (bytes >= 4) {
    copy_short(to, to_stride, from, from_stride, runs, bytes, 4);
  } else if (bytes >= 2) {
    copy_short(to, to_stride, from, from_stride, runs, bytes, 2);
  } else if (bytes == 1) {
    copy_short(to, to_stride, from, from_stride, runs, bytes, 1);
  }
}

SPECIALISED void move_strands(const hs_strands *strands, bool is_join) {
  int64_t bytes = strands->run_bytes;
  int64_t stride = strands->round_bytes;
  for (int first = 0; first < strands->count;) {
    group self = {strands->merged + first * bytes, strands->own + first, stride, strands->rounds};
    int left = strands->count - first;
    int width = 1;
    int64_t done = 0;
    if (bytes == 4 && left >= 4) {
      width = 4;
      done = move_four_words(self, is_join);
    } else if (left >= 2 && (bytes == 8 || (bytes == 4 && stride == 8))) {
      width = 2;
      done = bytes == 8 ? move_two_pairs(self, is_join) : move_two_words(self, is_join);
    }
    for (int i = 0; i < width && done < self.rounds; i++) {
      unsigned char *merged = self.merged + done * stride + i * bytes;
      unsigned char *own = self.own[i] + done * bytes;
      copy_runs(is_join ? merged : own, is_join ? stride : bytes, is_join ? own : merged,
                is_join ? bytes : stride, self.rounds - done, bytes);
    }
    first += width;
  }
}

void hs_interleave(const hs_strands *strands, bool is_join) {
  if (is_join)
    move_strands(strands, true);
  else
    move_strands(strands, false);
}
