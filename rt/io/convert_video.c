// The arithmetic is that of 16-bit vector lanes, with 6 bits of fraction. The scalar code repeats
// it exactly.
#include "rt/io/convert_video.h"

#include "rt/io/convert.h"

#include <math.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

enum { FRACTION_BITS = 6, HALF = 1 << (FRACTION_BITS - 1), LUMA_SHIFT = 7, CHROMA_SHIFT = 8 };

typedef struct Weights {
  int16_t black, luma, red_v, green_u, green_v, blue_u;
} Weights;

typedef struct Row {
  const uint8_t *y, *u, *v;
  uint8_t *pixels;
  size_t width;
  int shift, lanes;
} Row;

// The weight for samples that are shifted left by `shift`.
static int16_t weight(double gain, int shift) {
  return (int16_t)lround(gain * (1 << (15 + FRACTION_BITS - shift)));
}

static Weights weights_of(hs_luma_shares shares, bool is_full_range) {
  double chroma = is_full_range ? 1 : 255 / 224.0;
  double red = 2 * (1 - shares.red) * chroma, blue = 2 * (1 - shares.blue) * chroma;
  return (Weights){.black = is_full_range ? 0 : 16,
                   .luma = weight(is_full_range ? 1 : 255 / 219.0, LUMA_SHIFT),
                   .red_v = weight(red, CHROMA_SHIFT),
                   .green_u = weight(-blue * shares.blue / shares.green, CHROMA_SHIFT),
                   .green_v = weight(-red * shares.red / shares.green, CHROMA_SHIFT),
                   .blue_u = weight(blue, CHROMA_SHIFT)};
}

static int multiply(int sample, int factor) {
  return (sample * factor + (1 << 14)) >> 15;
}

static uint8_t to_byte(int value) {
  value >>= FRACTION_BITS;
  return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

static void convert_pixels(Row row, Weights weights, size_t first) {
  for (size_t x = first; x < row.width; x++) {
    int luma = multiply((row.y[x] - weights.black) * (1 << LUMA_SHIFT), weights.luma) + HALF;
    int u = (row.u[x >> row.shift] - 128) * (1 << CHROMA_SHIFT);
    int v = (row.v[x >> row.shift] - 128) * (1 << CHROMA_SHIFT);
    uint8_t *pixel = row.pixels + x * row.lanes;
    pixel[0] = to_byte(luma + multiply(v, weights.red_v));
    pixel[1] = to_byte(luma + multiply(u, weights.green_u) + multiply(v, weights.green_v));
    pixel[2] = to_byte(luma + multiply(u, weights.blue_u));
    if (row.lanes == 4)
      pixel[3] = 255;
  }
}

#if defined(__x86_64__)

#define AVX2 __attribute__((target("avx2")))
enum { STEP = 16 };

AVX2 static inline __m256i load_chroma(const uint8_t *row, size_t x, int shift) {
  __m128i bytes = shift ? _mm_loadl_epi64((const __m128i *)(row + x / 2))
                        : _mm_loadu_si128((const __m128i *)(row + x));
  __m256i wide = _mm256_cvtepu8_epi16(shift ? _mm_unpacklo_epi8(bytes, bytes) : bytes);
  return _mm256_xor_si256(_mm256_slli_epi16(wide, CHROMA_SHIFT), _mm256_set1_epi16(INT16_MIN));
}

AVX2 static inline __m256i times(__m256i samples, int16_t factor) {
  return _mm256_mulhrs_epi16(samples, _mm256_set1_epi16(factor));
}

// A sum that saturates is above white either way.
AVX2 static inline __m256i channel(__m256i luma, __m256i chroma) {
  return _mm256_srai_epi16(_mm256_adds_epi16(luma, chroma), FRACTION_BITS);
}

AVX2 static inline void store_pixels(__m256i red, __m256i green, __m256i blue, int lanes,
                                     uint8_t *pixels) {
  __m256i red_blue = _mm256_packus_epi16(red, blue);
  __m256i green_alpha = _mm256_packus_epi16(green, _mm256_set1_epi16(255));
  __m256i front = _mm256_unpacklo_epi8(red_blue, green_alpha);
  __m256i back = _mm256_unpackhi_epi8(red_blue, green_alpha);
  __m256i even = _mm256_unpacklo_epi16(front, back); // pixels 0 to 3, and 8 to 11
  __m256i odd = _mm256_unpackhi_epi16(front, back);
  if (lanes == 3) {
    __m256i without_alpha = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1));
    even = _mm256_shuffle_epi8(even, without_alpha);
    odd = _mm256_shuffle_epi8(odd, without_alpha);
  }
  // With three lanes, each store has four bytes too many, which the next one overwrites.
  _mm_storeu_si128((__m128i *)pixels, _mm256_castsi256_si128(even));
  _mm_storeu_si128((__m128i *)(pixels + 4 * lanes), _mm256_castsi256_si128(odd));
  _mm_storeu_si128((__m128i *)(pixels + 8 * lanes), _mm256_extracti128_si256(even, 1));
  _mm_storeu_si128((__m128i *)(pixels + 12 * lanes), _mm256_extracti128_si256(odd, 1));
}

// Returns how many pixels it did. It leaves at least two, as room for the last store's excess.
AVX2 static size_t convert_vectors(Row row, Weights weights) {
  size_t x = 0;
  for (; x + STEP + 2 <= row.width; x += STEP) {
    __m256i y = _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(row.y + x)));
    y = _mm256_slli_epi16(_mm256_sub_epi16(y, _mm256_set1_epi16(weights.black)), LUMA_SHIFT);
    __m256i luma = _mm256_add_epi16(times(y, weights.luma), _mm256_set1_epi16(HALF));
    __m256i u = load_chroma(row.u, x, row.shift), v = load_chroma(row.v, x, row.shift);
    __m256i green = _mm256_add_epi16(times(u, weights.green_u), times(v, weights.green_v));
    store_pixels(channel(luma, times(v, weights.red_v)), channel(luma, green),
                 channel(luma, times(u, weights.blue_u)), row.lanes, row.pixels + x * row.lanes);
  }
  return x;
}

#endif

static void convert_row(Row row, Weights weights) {
  size_t done = 0;
#if defined(__x86_64__)
  if (row.shift < 2 && __builtin_cpu_supports("avx2"))
    done = convert_vectors(row, weights);
#endif
  convert_pixels(row, weights, done);
}

void hs_convert_video(const hs_layout *from, const void *const *planes, bool is_full_range,
                      int lanes, uint8_t *pixels) {
  Weights weights = weights_of(hs_luma_shares_of(from->matrix), is_full_range);
  size_t width = from->width, chroma_width = hs_layout_part_width(from, 1);
  for (size_t y = 0; y < (size_t)from->height; y++) {
    size_t chroma = (y >> from->subsampling.y) * chroma_width;
    convert_row((Row){.y = (const uint8_t *)planes[0] + y * width,
                      .u = (const uint8_t *)planes[1] + chroma,
                      .v = (const uint8_t *)planes[2] + chroma,
                      .pixels = pixels + y * width * lanes,
                      .width = width,
                      .shift = from->subsampling.x,
                      .lanes = lanes},
                weights);
  }
}
