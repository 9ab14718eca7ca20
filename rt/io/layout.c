#include "rt/io/layout.h"

#include <stdlib.h>

bool hs_item_is_image(const hs_item_type *item) {
  if (item->kind == HS_ITEM_YUV)
    return true;
  return item->kind == HS_ITEM_ARRAY && item->rank == 2 &&
         (item->scalar == HS_UCHAR || item->scalar == HS_USHORT || item->scalar == HS_FLOAT) &&
         (item->lanes == 1 || item->lanes == 3 || item->lanes == 4);
}

void hs_layout_set_white(hs_layout *layout, int white) {
  layout->white = white;
  layout->scalar = white > UINT8_MAX ? HS_USHORT : HS_UCHAR;
}

hs_layout hs_layout_of_item(const hs_item_type *item) {
  hs_layout layout = {.width = 1, .height = 1, .layers = 1};
  if (!hs_item_is_image(item)) {
    layout.arrangement = HS_OPAQUE;
    layout.element_bytes = item->bytes;
    return layout;
  }
  layout.arrangement = item->kind == HS_ITEM_YUV ? HS_PLANES : HS_PIXELS;
  layout.lanes = item->kind == HS_ITEM_YUV ? 3 : item->lanes;
  layout.scalar = item->scalar;
  layout.white = item->scalar == HS_FLOAT ? 1 : item->scalar == HS_USHORT ? UINT16_MAX : UINT8_MAX;
  return layout;
}

hs_shape hs_layout_shape(const hs_layout *layout, const hs_item_type *item) {
  hs_shape shape = {0};
  int rank = item->kind == HS_ITEM_YUV ? 2 : item->rank;
  for (int part = 0; part < hs_layout_part_count(layout) && part < HS_MAX_FILE_PARTS; part++) {
    int32_t *sizes = shape.sizes[part];
    if (rank > 2)
      *sizes++ = layout->layers;
    if (rank > 1)
      *sizes++ = hs_layout_part_height(layout, part);
    *sizes = hs_layout_part_width(layout, part);
  }
  return shape;
}

static bool has_chroma_sizes(const hs_layout *layout, const hs_shape *shape) {
  for (int part = 1; part < 3; part++) {
    if (shape->sizes[part][0] != hs_layout_part_height(layout, part) ||
        shape->sizes[part][1] != hs_layout_part_width(layout, part))
      return false;
  }
  return true;
}

static bool is_empty(const int32_t *sizes) {
  return sizes[0] == 0 || sizes[1] == 0;
}

bool hs_layout_of_shape(const hs_shape *shape, const hs_item_type *item, hs_subsampling preferred,
                        hs_layout *layout, hs_error *error) {
  *layout = hs_layout_of_item(item);
  int rank = item->kind == HS_ITEM_YUV ? 2 : item->rank;
  layout->width = shape->sizes[0][rank - 1];
  layout->height = rank > 1 ? shape->sizes[0][rank - 2] : 1;
  layout->layers = rank > 2 ? shape->sizes[0][0] : 1;
  if (item->kind != HS_ITEM_YUV)
    return true;
  if (is_empty(shape->sizes[1]) && is_empty(shape->sizes[2])) {
    layout->lanes = 1;
    return true;
  }
  const hs_subsampling candidates[] = {preferred, {0, 0}, {1, 1}, {1, 0}, {2, 0}};
  for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
    layout->subsampling = candidates[i];
    if (has_chroma_sizes(layout, shape))
      return true;
  }
  return hs_fail(error, HS_FAILED,
                 "an output frame has planes of %dx%d, %dx%d and %dx%d, which is not 4:4:4, "
                 "4:2:2, 4:2:0 or 4:1:1 (chroma sizes round up)",
                 layout->width, layout->height, shape->sizes[1][1], shape->sizes[1][0],
                 shape->sizes[2][1], shape->sizes[2][0]);
}

size_t hs_layout_sample_bytes(const hs_layout *layout) {
  return layout->scalar == HS_FLOAT ? 4 : layout->scalar == HS_USHORT ? 2 : 1;
}

int hs_layout_part_count(const hs_layout *layout) {
  return layout->arrangement == HS_PLANES ? layout->lanes : 1;
}

static int32_t subsample(int32_t size, int shift, int part) {
  return part == 1 || part == 2 ? (int32_t)(((int64_t)size + (1 << shift) - 1) >> shift) : size;
}

int32_t hs_layout_part_width(const hs_layout *layout, int part) {
  return subsample(layout->width, layout->subsampling.x, part);
}

int32_t hs_layout_part_height(const hs_layout *layout, int part) {
  return subsample(layout->height, layout->subsampling.y, part);
}

size_t hs_layout_part_bytes(const hs_layout *layout, int part) {
  size_t bytes = layout->element_bytes;
  if (layout->arrangement != HS_OPAQUE)
    bytes = hs_layout_sample_bytes(layout) * (layout->arrangement == HS_PIXELS ? layout->lanes : 1);
  if (__builtin_mul_overflow(bytes, hs_layout_part_width(layout, part), &bytes) ||
      __builtin_mul_overflow(bytes, hs_layout_part_height(layout, part), &bytes) ||
      __builtin_mul_overflow(bytes, layout->layers, &bytes))
    return SIZE_MAX;
  return bytes;
}

size_t hs_layout_bytes(const hs_layout *layout) {
  size_t bytes = 0;
  for (int part = 0; part < hs_layout_part_count(layout); part++) {
    if (__builtin_add_overflow(bytes, hs_layout_part_bytes(layout, part), &bytes))
      return SIZE_MAX;
  }
  return bytes;
}

bool hs_staging_prepare(hs_staging *staging, const hs_layout *layout, void *parts[HS_MAX_PLANES],
                        hs_error *error) {
  size_t bytes = hs_layout_bytes(layout) | 1; // an empty item has an address too
  if (bytes > staging->bytes) {
    free(staging->memory);
    staging->memory = malloc(bytes);
    staging->bytes = staging->memory ? bytes : 0;
    if (!staging->memory)
      return hs_fail(error, HS_FAILED, "out of memory for a frame of %dx%d", layout->width,
                     layout->height);
  }
  size_t offset = 0;
  for (int part = 0; part < hs_layout_part_count(layout); part++) {
    parts[part] = (unsigned char *)staging->memory + offset;
    offset += hs_layout_part_bytes(layout, part);
  }
  return true;
}
