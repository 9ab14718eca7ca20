// Conversions between image layouts of one size.
//
// Samples scale from one white to the other, round half up and clamp. Colour becomes grey by
// BT.601, with OpenCV's weights; planes become grey by giving their luma, and grey becomes luma
// unchanged. Chroma is repeated when upsampled and averaged when subsampled. Alpha is dropped, or
// made opaque. Planes that stay planes keep their subsampling.
#ifndef RT_IO_CONVERT_H
#define RT_IO_CONVERT_H

#include "rt/io/layout.h"

// False where `to` is just the first parts of `from`, byte for byte.
bool hs_needs_conversion(const hs_layout *from, const hs_layout *to);

// `is_full_range` describes whichever side has planes: true if luma spans 0 to white.
void hs_convert(const hs_layout *from, const void *const *source, const hs_layout *to,
                void *const *target, bool is_full_range);

// BT.601's share of red and of blue in luma.
#define HS_LUMA_RED 0.299
#define HS_LUMA_BLUE 0.114
#define HS_LUMA_GREEN (1 - HS_LUMA_RED - HS_LUMA_BLUE)
// Each colour's share in the luma of planes.
typedef struct hs_luma_shares {
  double red, green, blue;
} hs_luma_shares;

hs_luma_shares hs_luma_shares_of(hs_matrix matrix);

// BT.601's shares for integer pixels, as OpenCV rounds them.
enum { HS_GREY_RED = 9798, HS_GREY_GREEN = 19235, HS_GREY_BLUE = 3735, HS_GREY_SHIFT = 15 };

#endif
