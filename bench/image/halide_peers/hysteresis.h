// Canny's last step, which Halide cannot express: weak pixels that lead to an edge become edges,
// and the others are cleared. It works in place, and by bands on Halide's own threads.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "HalideRuntime.h"

enum { WEAK = 1, EDGE = 255, BLOCK = 32 };

typedef struct Place {
  uint16_t x, y;
} Place;

typedef struct Ridges {
  uint8_t *kind;
  Place *stack; // as large as the frame, and each band uses its own rows' part
  int width, height, band_rows;
} Ridges;

typedef struct Rows {
  int top, bottom;
} Rows;

static inline int least(int a, int b) {
  return a < b ? a : b;
}

static inline Rows rows_of_band(const Ridges *self, int band) {
  return (Rows){band * self->band_rows, least((band + 1) * self->band_rows, self->height)};
}

static inline uint8_t *row_at(const Ridges *self, int y) {
  return self->kind + (size_t)y * self->width;
}

// Which of the 32 pixels from x is the first weak one that touches an edge; 32 if none is. Only an
// edge has its top bit set, and of the others only a weak pixel its lowest.
static inline int first_start(const uint8_t *const rows[3], int x) {
  typedef uint64_t Block __attribute__((vector_size(BLOCK), aligned(1), may_alias));
  Block near = {0};
#pragma GCC unroll 9
  for (int k = 0; k < 9; k++)
    near |= *(const Block *)(rows[k / 3] + x + k % 3 - 1);
  Block own = *(const Block *)(rows[1] + x);
  Block starts = own & (~own & near) >> 7 & 0x0101010101010101;
  if (!(starts[0] | starts[1] | starts[2] | starts[3]))
    return BLOCK;
  int word = 0;
  while (!starts[word])
    word++;
  return 8 * word + __builtin_ctzll(starts[word]) / 8;
}

// Turns a weak pixel, and those within `rows` that are connected to it, into edges.
static inline void flood(const Ridges *self, Rows rows, Place start) {
  Place *stack = self->stack + (size_t)rows.top * self->width;
  int width = self->width;
  uint8_t *kind = self->kind;
  kind[start.y * width + start.x] = EDGE;
  stack[0] = start;
  for (int depth = 1; depth > 0;) {
    Place at = stack[--depth];
    bool is_inside = at.x > 0 && at.x + 1 < width && at.y > rows.top && at.y + 1 < rows.bottom;
#pragma GCC unroll 9
    for (int k = 0; k < 9; k++) {
      int x = at.x + k % 3 - 1;
      int y = at.y + k / 3 - 1;
      if (k == 4 || !(is_inside || (x >= 0 && x < width && y >= rows.top && y < rows.bottom)))
        continue;
      bool is_weak = kind[y * width + x] == WEAK; // a branch on it would often be mispredicted
      kind[y * width + x] |= (uint8_t)-is_weak;
      stack[depth] = (Place){(uint16_t)x, (uint16_t)y};
      depth += is_weak;
    }
  }
}

// Follows, within `rows`, every weak pixel of row y that touches an edge.
static inline void follow_row(const Ridges *self, Rows rows, int y) {
  const uint8_t *const three[3] = {row_at(self, y - (y > rows.top)), row_at(self, y),
                                   row_at(self, y + (y + 1 < rows.bottom))};
  for (int x = 0, width = self->width; x < width; x++) {
    for (int passed = BLOCK; passed == BLOCK && x > 0 && x + BLOCK < width; x += passed)
      passed = first_start(three, x);
    if (three[1][x] != WEAK)
      continue;
    int near = 0;
    for (int i = x - (x > 0); i < least(x + 2, width); i++)
      near |= three[0][i] | three[1][i] | three[2][i];
    if (near == EDGE)
      flood(self, rows, (Place){(uint16_t)x, (uint16_t)y});
  }
}

static inline int follow_in_band(void *context, int band, uint8_t *closure) {
  (void)context;
  const Ridges *self = (const Ridges *)closure;
  Rows rows = rows_of_band(self, band);
  for (int y = rows.top; y < rows.bottom; y++)
    follow_row(self, rows, y);
  return 0;
}

static inline int clear_band(void *context, int band, uint8_t *closure) {
  (void)context;
  const Ridges *self = (const Ridges *)closure;
  Rows rows = rows_of_band(self, band);
  const uint8_t *end = row_at(self, rows.bottom);
  for (uint8_t *kind = row_at(self, rows.top); kind < end; kind++)
    *kind = *kind == EDGE ? EDGE : 0;
  return 0;
}

static inline void hysteresis(Ridges *self) {
  int bands = (self->height + self->band_rows - 1) / self->band_rows;
  halide_do_par_for(NULL, follow_in_band, 0, bands, (uint8_t *)self);
  for (int seam = self->band_rows; seam < self->height; seam += self->band_rows)
    for (int y = seam - 1; y <= seam; y++)
      follow_row(self, (Rows){0, self->height}, y);
  halide_do_par_for(NULL, clear_band, 0, bands, (uint8_t *)self);
}
