// The tags of a photograph, and the turning of its pixels that they may ask for.
#ifndef RT_IO_EXIF_H
#define RT_IO_EXIF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HS_TAG_ORIENTATION = 0x0112, HS_TAG_IMAGE_COUNT = 0xb001 };

// The whole number that a tag has in the first directory of TIFF-structured data, or else 0.
uint32_t hs_exif_number(const uint8_t *data, size_t bytes, int tag);

// Whether an orientation, from 1 to 8, exchanges width and height.
bool hs_orientation_transposes(int orientation);

// Consecutive rows of a picture as it is stored.
typedef struct hs_band {
  const uint8_t *pixels;
  ptrdiff_t top, rows;
  ptrdiff_t width, height, pixel_bytes; // of the whole; a pixel has 1 or 3 bytes
} hs_band;

// Copies the band to its place in the upright picture.
void hs_orient_band(hs_band band, int orientation, uint8_t *upright);

#endif
