// How one item with parts lies in memory, in a stream or as a format decodes it.
#ifndef RT_IO_LAYOUT_H
#define RT_IO_LAYOUT_H

#include "rt/job.h"

enum { HS_MAX_PLANES = 4, HS_MAX_ITEM_BYTES = INT32_MAX };

typedef enum hs_arrangement {
  HS_PIXELS, // one part of grey, grey and alpha, RGB or RGBA pixels
  HS_PLANES, // Y, or Y, U and V, or those and alpha, each a part
  HS_OPAQUE  // one part that is not an image, and is never converted
} hs_arrangement;

typedef struct hs_subsampling {
  int x, y; // a chroma sample covers 1 << x columns and 1 << y rows
} hs_subsampling;

// How planes encode colour. Where that is unknown, conversions take it to be BT.601.
typedef enum hs_matrix {
  HS_MATRIX_UNKNOWN,
  HS_MATRIX_601,
  HS_MATRIX_709,
  HS_MATRIX_2020
} hs_matrix;

// Samples are packed, in the host's byte order, with the top row first.
typedef struct hs_layout {
  hs_arrangement arrangement;
  int32_t width, height, layers; // sizes that an array lacks are 1
  hs_scalar_type scalar;         // of an image: HS_UCHAR, HS_USHORT or HS_FLOAT
  int lanes;                     // of an image
  int white;                     // of an image: its greatest sample, and 1 for floats
  hs_subsampling subsampling;    // of HS_PLANES
  hs_matrix matrix;              // likewise
  size_t element_bytes;          // of HS_OPAQUE
} hs_layout;

// Whether items of this type are pictures, which convert to and from those of any image format.
bool hs_item_is_image(const hs_item_type *item);
// The layout of such items, with every size 1 and no subsampling.
hs_layout hs_layout_of_item(const hs_item_type *item);
hs_shape hs_layout_shape(const hs_layout *layout, const hs_item_type *item);
// The inverse of hs_layout_shape. Fails if the planes of a yuv item fit no subsampling. Where they
// fit several, as tiny ones do, it takes `preferred`.
bool hs_layout_of_shape(const hs_shape *shape, const hs_item_type *item, hs_subsampling preferred,
                        hs_layout *layout, hs_error *error);

// Sets `white`, and the narrowest integer `scalar` that holds it.
void hs_layout_set_white(hs_layout *layout, int white);

size_t hs_layout_sample_bytes(const hs_layout *layout);
int hs_layout_part_count(const hs_layout *layout);
int32_t hs_layout_part_width(const hs_layout *layout, int part);
int32_t hs_layout_part_height(const hs_layout *layout, int part);
// Both give SIZE_MAX in place of overflowing.
size_t hs_layout_part_bytes(const hs_layout *layout, int part);
size_t hs_layout_bytes(const hs_layout *layout);

// Memory for one item, which grows as needed and is used again for the next.
typedef struct hs_staging {
  void *memory;
  size_t bytes;
} hs_staging;

// Points `parts` at room for an item. Free `staging->memory` when done.
bool hs_staging_prepare(hs_staging *staging, const hs_layout *layout, void *parts[HS_MAX_PLANES],
                        hs_error *error);

#endif
