// Pixel conversions, at every width around the converter's block, against formulas in doubles.
#include "rt/io/convert.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MAX_WIDTH = 135, HEIGHT = 3 };

// Each part has exactly its size, so that a sanitiser sees any overrun.
typedef struct Image {
  hs_layout layout;
  void *parts[HS_MAX_PLANES];
} Image;

static Image make_image(hs_arrangement arrangement, int lanes, int white, int width,
                        hs_subsampling subsampling) {
  Image image = {.layout = {.arrangement = arrangement,
                            .width = width,
                            .height = HEIGHT,
                            .layers = 1,
                            .lanes = lanes,
                            .subsampling = subsampling}};
  hs_layout_set_white(&image.layout, white);
  if (white == 1)
    image.layout.scalar = HS_FLOAT;
  uint32_t seed = width;
  for (int part = 0; part < hs_layout_part_count(&image.layout); part++) {
    size_t bytes = hs_layout_part_bytes(&image.layout, part);
    uint8_t *data = image.parts[part] = malloc(bytes);
    for (size_t i = 0; i < bytes; i++) {
      seed = seed * 1664525 + 1013904223;
      data[i] = seed >> 24;
    }
  }
  return image;
}

static Image make_pixels(int lanes, int white, int width) {
  return make_image(HS_PIXELS, lanes, white, width, (hs_subsampling){0});
}

static void release(Image *from, Image *to) {
  for (int part = 0; part < HS_MAX_PLANES; part++) {
    free(from->parts[part]);
    free(to->parts[part]);
  }
}

static void convert(const Image *from, Image *to, bool is_full_range) {
  assert_true(hs_needs_conversion(&from->layout, &to->layout));
  hs_convert(&from->layout, (const void *const *)from->parts, &to->layout, to->parts,
             is_full_range);
}

// A sample, on a scale of 0 to 255.
static double sample(const Image *image, int lane, int y, int x) {
  const hs_layout *layout = &image->layout;
  int part = 0, index = (y * layout->width + x) * layout->lanes + lane;
  if (layout->arrangement == HS_PLANES) {
    hs_subsampling shift = lane ? layout->subsampling : (hs_subsampling){0};
    part = lane;
    index = (y >> shift.y) * hs_layout_part_width(layout, part) + (x >> shift.x);
  }
  const void *data = image->parts[part];
  return layout->scalar == HS_UCHAR    ? ((const uint8_t *)data)[index]
         : layout->scalar == HS_USHORT ? ((const uint16_t *)data)[index] / 257.0
                                       : ((const float *)data)[index] * 255.0;
}

static void assert_rounds_to(double actual, double exact) {
  assert_true(fabs(actual - fmin(fmax(exact, 0), 255)) < 0.55);
}

static void check_decoding(const Image *from, const Image *to, bool is_full_range) {
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < to->layout.width; x++) {
      double luma = sample(from, 0, y, x), gain = is_full_range ? 1 : 255 / 224.0;
      double u = (sample(from, 1, y, x) - 128) * gain, v = (sample(from, 2, y, x) - 128) * gain;
      luma = is_full_range ? luma : (luma - 16) * 255 / 219;
      assert_rounds_to(sample(to, 0, y, x), luma + 1.402 * v);
      assert_rounds_to(sample(to, 1, y, x), luma - 0.344136 * u - 0.714136 * v);
      assert_rounds_to(sample(to, 2, y, x), luma + 1.772 * u);
      assert_true(to->layout.lanes == 3 || sample(to, 3, y, x) == 255);
    }
  }
}

static void planes_become_pixels(void **state) {
  (void)state;
  const hs_subsampling samplings[] = {{0, 0}, {1, 0}, {1, 1}, {2, 0}};
  for (int width = 1; width <= MAX_WIDTH; width++) {
    for (int variant = 0; variant < 32; variant++) {
      bool is_full_range = variant & 4;
      Image from = make_image(HS_PLANES, 3, 255, width, samplings[variant % 4]);
      Image to = make_pixels(variant & 8 ? 4 : 3, variant & 16 ? 65535 : 255, width);
      convert(&from, &to, is_full_range);
      check_decoding(&from, &to, is_full_range);
      release(&from, &to);
    }
  }
}

// Vector code does the start of a row and scalar code its end, so they must agree exactly.
static void a_colour_is_the_same_in_every_column(void **state) {
  (void)state;
  Image from = make_image(HS_PLANES, 3, 255, 18, (hs_subsampling){0}), to = make_pixels(3, 255, 18);
  for (int colour = 0; colour < 1 << 24; colour += 499) {
    for (int part = 0; part < 3; part++)
      memset(from.parts[part], colour >> 8 * part, 18);
    convert(&from, &to, colour % 2);
    assert_memory_equal(to.parts[0], (uint8_t *)to.parts[0] + 3, 17 * 3);
  }
  release(&from, &to);
}

static void pixels_become_planes(void **state) {
  (void)state;
  for (int width = 1; width <= MAX_WIDTH; width++) {
    Image from = make_pixels(3 + width % 2, 255, width);
    Image to = make_image(HS_PLANES, 3, 255, width, (hs_subsampling){0});
    convert(&from, &to, false);
    for (int i = 0; i < HEIGHT * width; i++) {
      int y = i / width, x = i % width;
      double r = sample(&from, 0, y, x), g = sample(&from, 1, y, x), b = sample(&from, 2, y, x);
      assert_rounds_to(sample(&to, 0, y, x), 16 + (65.481 * r + 128.553 * g + 24.966 * b) / 255);
      assert_rounds_to(sample(&to, 1, y, x), 128 + (-37.797 * r - 74.203 * g + 112 * b) / 255);
      assert_rounds_to(sample(&to, 2, y, x), 128 + (112 * r - 93.786 * g - 18.214 * b) / 255);
    }
    release(&from, &to);
  }
}

static double expected_lane(const Image *from, int lanes, int lane, int y, int x) {
  int given = from->layout.lanes;
  if (lane == 3)
    return given % 2 ? 255 : sample(from, given - 1, y, x);
  if (given < 3 || lanes > 1)
    return sample(from, given < 3 ? 0 : lane, y, x);
  return 0.299 * sample(from, 0, y, x) + 0.587 * sample(from, 1, y, x) +
         0.114 * sample(from, 2, y, x);
}

static void check_pixels(int from_lanes, int from_white, int lanes, int white, int width) {
  Image from = make_pixels(from_lanes, from_white, width), to = make_pixels(lanes, white, width);
  if (from_lanes != lanes || from_white != white) {
    convert(&from, &to, false);
    for (int i = 0; i < HEIGHT * width * lanes; i++) {
      int y = i / lanes / width, x = i / lanes % width;
      assert_rounds_to(sample(&to, i % lanes, y, x), expected_lane(&from, lanes, i % lanes, y, x));
    }
  } else {
    assert_false(hs_needs_conversion(&from.layout, &to.layout));
  }
  release(&from, &to);
}

static void every_pixel_type_becomes_every_other(void **state) {
  (void)state;
  const int whites[] = {255, 65535, 1}, lanes[] = {1, 3, 4}, widths[] = {1, 21, 63, 64, 65, 129};
  for (int from = 0; from < 8; from++) {
    for (int to = 0; to < 9; to++) {
      for (int i = 0; i < 6; i++)
        check_pixels(1 + from % 4, whites[from / 4], lanes[to % 3], whites[to / 3], widths[i]);
    }
  }
}

static void floats_clamp(void **state) {
  (void)state;
  const float values[] = {NAN, -NAN, -INFINITY, -0.0F, -3, 0.5F, 1, 1.5F, 1e30F, INFINITY};
  const double expected[] = {0, 0, 0, 0, 0, 127.5, 255, 255, 255, 255};
  for (int white = 255; white <= 65535; white += 65280) {
    Image from = make_pixels(1, 1, 10), to = make_pixels(1, white, 10);
    for (int i = 0; i < 10 * HEIGHT; i++)
      ((float *)from.parts[0])[i] = values[i % 10];
    convert(&from, &to, false);
    for (int x = 0; x < 10; x++)
      assert_rounds_to(sample(&to, 0, 1, x), expected[x]);
    release(&from, &to);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(planes_become_pixels),
      cmocka_unit_test(a_colour_is_the_same_in_every_column),
      cmocka_unit_test(pixels_become_planes),
      cmocka_unit_test(every_pixel_type_becomes_every_other),
      cmocka_unit_test(floats_clamp),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
