// Each kernel converts a block of constant length, which gcc and clang vectorise at -O2. The last
// block overlaps the one before it, and an image smaller than a block goes through padding.
#include "rt/io/convert_fast.h"

#include "rt/io/convert.h"
#include "rt/io/convert_video.h"

#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { BLOCK = 64, FRACTION_BITS = 16, HALF = 1 << (FRACTION_BITS - 1) };

typedef enum Kernel {
  NO_KERNEL,
  RGB_TO_YUV,
  RGBA_TO_YUV,
  RGB_TO_GREY,
  GREY_TO_RGB,
  RGB_TO_RGBA,
  RGBA_TO_RGB,
  BYTES_TO_FLOATS,
  FLOATS_TO_BYTES
} Kernel;

// From RGB to YUV, in fixed point.
typedef struct Matrix {
  int32_t weights[3][3], black;
} Matrix;

// A whole image, as one run of units: pixels, or samples.
typedef struct Span {
  const uint8_t *source;
  uint8_t *target[3];
  int target_count;
  size_t source_step, target_step; // bytes from one unit to the next
  size_t length;
} Span;

static Matrix matrix_of(hs_luma_shares shares, bool is_full_range) {
  double luma = is_full_range ? 1 : 219 / 255.0, chroma = is_full_range ? 1 : 224 / 255.0;
  double r = shares.red, g = shares.green, b = shares.blue;
  double u = chroma / (2 * (1 - b)), v = chroma / (2 * (1 - r));
  const double weights[3][3] = {
      {r * luma, g * luma, b * luma}, {-r * u, -g * u, (1 - b) * u}, {(1 - r) * v, -g * v, -b * v}};
  Matrix matrix = {.black = is_full_range ? 0 : 16};
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 3; j++)
      matrix.weights[i][j] = (int32_t)lround(weights[i][j] * (1 << FRACTION_BITS));
  }
  return matrix;
}

INLINE uint8_t to_byte(int32_t value) {
  value >>= FRACTION_BITS;
  value = value > 0 ? value : 0;
  return (uint8_t)(value < 255 ? value : 255);
}

INLINE uint8_t weigh(const uint8_t *pixel, const int32_t *weights, int32_t offset) {
  return to_byte(pixel[0] * weights[0] + pixel[1] * weights[1] + pixel[2] * weights[2] +
                 (offset << FRACTION_BITS) + HALF);
}

INLINE void rgb_to_yuv(const uint8_t *restrict pixels, int lanes, Matrix m, uint8_t *restrict y,
                       uint8_t *restrict u, uint8_t *restrict v) {
  for (int i = 0; i < BLOCK; i++) {
    y[i] = weigh(pixels + lanes * i, m.weights[0], m.black);
    u[i] = weigh(pixels + lanes * i, m.weights[1], 128);
    v[i] = weigh(pixels + lanes * i, m.weights[2], 128);
  }
}

INLINE void rgb_to_grey(const uint8_t *restrict pixels, uint8_t *restrict grey) {
  for (int i = 0; i < BLOCK; i++) {
    int32_t sum = pixels[3 * i] * HS_GREY_RED + pixels[3 * i + 1] * HS_GREY_GREEN +
                  pixels[3 * i + 2] * HS_GREY_BLUE;
    grey[i] = (uint8_t)((sum + (1 << (HS_GREY_SHIFT - 1))) >> HS_GREY_SHIFT);
  }
}

INLINE void change_lanes(const uint8_t *restrict source, int from, uint8_t *restrict target,
                         int to) {
  for (int i = 0; i < BLOCK; i++) {
    target[to * i] = source[from * i];
    target[to * i + 1] = source[from * i + (from > 1 ? 1 : 0)];
    target[to * i + 2] = source[from * i + (from > 1 ? 2 : 0)];
    if (to == 4)
      target[to * i + 3] = 255;
  }
}

INLINE void bytes_to_floats(const uint8_t *restrict bytes, float *restrict floats) {
  for (int i = 0; i < BLOCK; i++)
    floats[i] = (float)bytes[i] / 255;
}

INLINE void floats_to_bytes(const float *restrict floats, uint8_t *restrict bytes) {
  // Clamping the bits as integers vectorises; comparing floats, which may trap, does not.
  enum { ONE = 0x3f800000, INFINITE = 0x7f800000 };
  for (int i = 0; i < BLOCK; i++) {
    union {
      float value;
      uint32_t bits;
    } sample = {floats[i]};
    sample.bits = sample.bits > INFINITE ? 0 : sample.bits; // negative, or NaN
    sample.bits = sample.bits < ONE ? sample.bits : ONE;
    bytes[i] = (uint8_t)(int32_t)(sample.value * 255.0 + 0.5);
  }
}

INLINE void convert_blocks(Kernel kernel, const Span *span, const Matrix *matrix) {
  for (size_t next = 0; next < span->length; next += BLOCK) {
    size_t x = next + BLOCK <= span->length ? next : span->length - BLOCK;
    const uint8_t *source = span->source + x * span->source_step;
    uint8_t *target = span->target[0] + x * span->target_step;
    switch (kernel) {
    case RGB_TO_YUV:
      rgb_to_yuv(source, 3, *matrix, target, span->target[1] + x, span->target[2] + x);
      break;
    case RGBA_TO_YUV:
      rgb_to_yuv(source, 4, *matrix, target, span->target[1] + x, span->target[2] + x);
      break;
    case RGB_TO_GREY:
      rgb_to_grey(source, target);
      break;
    case GREY_TO_RGB:
      change_lanes(source, 1, target, 3);
      break;
    case RGB_TO_RGBA:
      change_lanes(source, 3, target, 4);
      break;
    case RGBA_TO_RGB:
      change_lanes(source, 4, target, 3);
      break;
    case BYTES_TO_FLOATS:
      bytes_to_floats(source, (float *)target);
      break;
    case FLOATS_TO_BYTES:
      floats_to_bytes((const float *)source, target);
      break;
    case NO_KERNEL:
      break;
    }
  }
}

#if defined(__x86_64__)
// SSE2 has neither byte shuffles nor 32-bit multiplies, and the runtime is built for any x86-64.
__attribute__((target("avx2"))) static void convert_blocks_avx2(Kernel kernel, const Span *span,
                                                                const Matrix *matrix) {
  convert_blocks(kernel, span, matrix);
}
#endif

static void convert_long_span(Kernel kernel, const Span *span, const Matrix *matrix) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) {
    convert_blocks_avx2(kernel, span, matrix);
    return;
  }
#endif
  convert_blocks(kernel, span, matrix);
}

static void convert_short_span(Kernel kernel, const Span *span, const Matrix *matrix) {
  float source[BLOCK] = {0}, target[3][BLOCK] = {0}; // no unit is larger than a float
  Span padded = *span;
  padded.length = BLOCK;
  padded.source = memcpy(source, span->source, span->length * span->source_step);
  for (int part = 0; part < 3; part++)
    padded.target[part] = (uint8_t *)target[part];
  convert_long_span(kernel, &padded, matrix);
  for (int part = 0; part < span->target_count; part++)
    memcpy(span->target[part], target[part], span->length * span->target_step);
}

static Kernel choose_kernel(const hs_layout *from, const hs_layout *to) {
  bool from_planes = from->arrangement == HS_PLANES, to_planes = to->arrangement == HS_PLANES;
  bool same_lanes = from_planes || to_planes ? to->lanes == 1 && (from_planes || from->lanes == 1)
                                             : from->lanes == to->lanes;
  if (same_lanes && from->white == UINT8_MAX && to->scalar == HS_FLOAT)
    return BYTES_TO_FLOATS;
  if (same_lanes && from->scalar == HS_FLOAT && to->white == UINT8_MAX)
    return FLOATS_TO_BYTES;
  if (from->white != UINT8_MAX || to->white != UINT8_MAX)
    return NO_KERNEL;
  if (to_planes && to->lanes > 1) {
    bool is_whole = from->lanes >= 3 && to->subsampling.x + to->subsampling.y == 0;
    return !is_whole ? NO_KERNEL : from->lanes == 3 ? RGB_TO_YUV : RGBA_TO_YUV;
  }
  if (from->lanes == 1)
    return to->lanes == 3 ? GREY_TO_RGB : NO_KERNEL;
  if (from_planes)
    return NO_KERNEL;
  if (from->lanes == 3)
    return to->lanes == 1 ? RGB_TO_GREY : to->lanes == 4 ? RGB_TO_RGBA : NO_KERNEL;
  return from->lanes == 4 && to->lanes == 3 ? RGBA_TO_RGB : NO_KERNEL;
}

static size_t unit_bytes(const hs_layout *layout, bool is_sample) {
  bool is_pixel = !is_sample && layout->arrangement == HS_PIXELS;
  return hs_layout_sample_bytes(layout) * (is_pixel ? layout->lanes : 1);
}

bool hs_convert_fast(const hs_layout *from, const void *const *source, const hs_layout *to,
                     void *const *target, bool is_full_range) {
  if (from->arrangement == HS_PLANES && from->white == UINT8_MAX && to->white == UINT8_MAX &&
      from->lanes == 3 && to->lanes >= 3) {
    hs_convert_video(from, source, is_full_range, to->lanes, target[0]);
    return true;
  }
  Kernel kernel = choose_kernel(from, to);
  if (kernel == NO_KERNEL)
    return false;
  Matrix matrix = matrix_of(hs_luma_shares_of(to->matrix), is_full_range);
  bool by_sample = kernel == BYTES_TO_FLOATS || kernel == FLOATS_TO_BYTES;
  Span span = {.source = source[0],
               .target = {target[0]},
               .target_count = hs_layout_part_count(to),
               .source_step = unit_bytes(from, by_sample),
               .target_step = unit_bytes(to, by_sample),
               .length = (size_t)to->width * to->height * (by_sample ? to->lanes : 1)};
  for (int part = 1; part < span.target_count; part++)
    span.target[part] = target[part];
  if (span.length < BLOCK)
    convert_short_span(kernel, &span, &matrix);
  else
    convert_long_span(kernel, &span, &matrix);
  return true;
}
