#include "rt/io/exif.h"

#include <string.h>

static uint32_t number_at(const uint8_t *data, int bytes, bool is_big_endian) {
  uint32_t number = 0;
  for (int i = 0; i < bytes; i++)
    number = number << 8 | data[is_big_endian ? i : bytes - 1 - i];
  return number;
}

uint32_t hs_exif_number(const uint8_t *data, size_t bytes, int tag) {
  enum { HEADER_BYTES = 8, ENTRY_BYTES = 12, TYPE_SHORT = 3, TYPE_LONG = 4 };
  if (bytes < HEADER_BYTES)
    return 0;
  bool is_big_endian = data[0] == 'M';
  size_t at = number_at(data + 4, 4, is_big_endian);
  if (at + 2 > bytes)
    return 0;
  uint32_t entries = number_at(data + at, 2, is_big_endian);
  for (at += 2; entries && at + ENTRY_BYTES <= bytes; at += ENTRY_BYTES, entries--) {
    uint32_t type = number_at(data + at + 2, 2, is_big_endian);
    if (number_at(data + at, 2, is_big_endian) == (uint32_t)tag &&
        (type == TYPE_SHORT || type == TYPE_LONG))
      return number_at(data + at + 8, type == TYPE_SHORT ? 2 : 4, is_big_endian);
  }
  return 0;
}

bool hs_orientation_transposes(int orientation) {
  return orientation >= 5;
}

static inline void copy_line(const uint8_t *from, ptrdiff_t from_step, uint8_t *to,
                             ptrdiff_t to_step, ptrdiff_t count, ptrdiff_t pixel_bytes) {
  for (ptrdiff_t i = 0; i < count; i++) {
    if (pixel_bytes == 1)
      to[i * to_step] = from[i * from_step];
    else
      memcpy(to + i * to_step, from + i * from_step, 3);
  }
}

void hs_orient_band(hs_band band, int orientation, uint8_t *upright) {
  bool transposes = hs_orientation_transposes(orientation);
  ptrdiff_t pixel = band.pixel_bytes, row = pixel * band.width;
  // How far a step along each stored axis goes in the upright picture.
  ptrdiff_t across = transposes ? pixel * band.height : pixel, down = transposes ? pixel : row;
  if (orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8) {
    upright += (band.width - 1) * across;
    across = -across;
  }
  if (orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7) {
    upright += (band.height - 1) * down;
    down = -down;
  }
  upright += band.top * down;
  for (ptrdiff_t x = 0; transposes && x < band.width; x++)
    copy_line(band.pixels + x * pixel, row, upright + x * across, down, band.rows, pixel);
  for (ptrdiff_t y = 0; !transposes && y < band.rows; y++)
    copy_line(band.pixels + y * row, pixel, upright + y * down, across, band.width, pixel);
}
