// The general path: runs of pixels pass through one array of doubles for each channel.
#include "rt/io/convert.h"

#include "rt/io/convert_fast.h"

#include <string.h>

// Arithmetic always covers a whole run, because a constant length vectorises at -O2.
enum { RUN = 64, ALPHA = 3 };

typedef struct Run {
  double channels[4][RUN];
} Run;

// Where a run's samples of one channel lie: number i is at `first + (i >> shift) * step`.
typedef struct Samples {
  int part, step, shift;
  size_t first;
} Samples;

// What luma and chroma are, in samples, for black, for no colour, and for a swing of one white.
typedef struct Levels {
  double black, neutral, luma_gain, chroma_gain;
  hs_luma_shares shares;
} Levels;

hs_luma_shares hs_luma_shares_of(hs_matrix matrix) {
  if (matrix == HS_MATRIX_709)
    return (hs_luma_shares){0.2126, 0.7152, 0.0722};
  if (matrix == HS_MATRIX_2020)
    return (hs_luma_shares){0.2627, 0.678, 0.0593};
  return (hs_luma_shares){HS_LUMA_RED, HS_LUMA_GREEN, HS_LUMA_BLUE};
}

bool hs_needs_conversion(const hs_layout *from, const hs_layout *to) {
  if (from->arrangement == HS_OPAQUE)
    return false;
  if (from->scalar != to->scalar || from->white != to->white)
    return true;
  if (to->lanes == 1)
    return from->lanes != 1 && from->arrangement != HS_PLANES;
  if (from->arrangement != to->arrangement)
    return true;
  return to->arrangement == HS_PLANES ? to->lanes > from->lanes : to->lanes != from->lanes;
}

static Samples locate(const hs_layout *layout, int lane, int32_t y, int32_t x) {
  if (layout->arrangement == HS_PIXELS) {
    size_t pixel = (size_t)y * layout->width + x;
    return (Samples){.step = layout->lanes, .first = pixel * layout->lanes + lane};
  }
  hs_subsampling shift = lane == 1 || lane == 2 ? layout->subsampling : (hs_subsampling){0};
  size_t row = (size_t)(y >> shift.y) * hs_layout_part_width(layout, lane);
  return (Samples){.part = lane, .step = 1, .shift = shift.x, .first = row + (x >> shift.x)};
}

static void load(hs_scalar_type scalar, const void *data, Samples at, int count, double *values) {
#define LOAD(Type)                                                                                 \
  for (int i = 0; i < count; i++)                                                                  \
  values[i] = ((const Type *)data)[at.first + (size_t)(i >> at.shift) * at.step]
  if (scalar == HS_UCHAR)
    LOAD(uint8_t);
  else if (scalar == HS_USHORT)
    LOAD(uint16_t);
  else
    LOAD(float);
#undef LOAD
}

static int32_t quantise(double value, double white) {
  value += 0.5;
  value = value > 0 ? value : 0; // NaN too
  return (int32_t)(value < white ? value : white);
}

static void store(const hs_layout *layout, void *data, Samples at, int count,
                  const double *values) {
  double white = layout->white;
  if (layout->scalar == HS_UCHAR) {
    for (int i = 0; i < count; i++)
      ((uint8_t *)data)[at.first + (size_t)i * at.step] = (uint8_t)quantise(values[i], white);
  } else if (layout->scalar == HS_USHORT) {
    for (int i = 0; i < count; i++)
      ((uint16_t *)data)[at.first + (size_t)i * at.step] = (uint16_t)quantise(values[i], white);
  } else {
    for (int i = 0; i < count; i++)
      ((float *)data)[at.first + (size_t)i * at.step] = (float)values[i];
  }
}

static void fill(double *values, double value) {
  for (int i = 0; i < RUN; i++)
    values[i] = value;
}

// Dividing last keeps ties exact.
static void rescale(double *values, double from, double to) {
  if (from == to)
    return;
  for (int i = 0; i < RUN; i++)
    values[i] = values[i] * to / from;
}

static Levels levels_of(const hs_layout *layout, bool is_full_range) {
  double unit = (layout->white + 1) / 256.0;
  hs_luma_shares shares = hs_luma_shares_of(layout->matrix);
  if (is_full_range)
    return (Levels){0, 128 * unit, 1, 1, shares};
  return (Levels){16 * unit, 128 * unit, 219 * unit / layout->white, 224 * unit / layout->white,
                  shares};
}

static void yuv_to_rgb(Run *run, Levels levels) {
  double luma_gain = 1 / levels.luma_gain;
  double blue_gain = 2 * (1 - levels.shares.blue) / levels.chroma_gain;
  double red_gain = 2 * (1 - levels.shares.red) / levels.chroma_gain;
  for (int i = 0; i < RUN; i++) {
    double luma = (run->channels[0][i] - levels.black) * luma_gain;
    double blue = (run->channels[1][i] - levels.neutral) * blue_gain;
    double red = (run->channels[2][i] - levels.neutral) * red_gain;
    run->channels[0][i] = luma + red;
    run->channels[1][i] = luma - red * (levels.shares.red / levels.shares.green) -
                          blue * (levels.shares.blue / levels.shares.green);
    run->channels[2][i] = luma + blue;
  }
}

static void rgb_to_yuv(Run *run, Levels levels) {
  double blue_gain = levels.chroma_gain / (2 * (1 - levels.shares.blue));
  double red_gain = levels.chroma_gain / (2 * (1 - levels.shares.red));
  for (int i = 0; i < RUN; i++) {
    double red = run->channels[0][i], green = run->channels[1][i], blue = run->channels[2][i];
    double luma = levels.shares.red * red + levels.shares.green * green + levels.shares.blue * blue;
    run->channels[0][i] = levels.black + luma * levels.luma_gain;
    run->channels[1][i] = levels.neutral + (blue - luma) * blue_gain;
    run->channels[2][i] = levels.neutral + (red - luma) * red_gain;
  }
}

static void rgb_to_grey(Run *run, bool is_float) {
  double one = 1 << HS_GREY_SHIFT;
  double red = is_float ? HS_LUMA_RED : HS_GREY_RED / one;
  double green = is_float ? HS_LUMA_GREEN : HS_GREY_GREEN / one;
  double blue = is_float ? HS_LUMA_BLUE : HS_GREY_BLUE / one;
  for (int i = 0; i < RUN; i++)
    run->channels[0][i] =
        red * run->channels[0][i] + green * run->channels[1][i] + blue * run->channels[2][i];
}

typedef struct Conversion {
  const hs_layout *from, *to;
  const void *const *source;
  void *const *target;
  bool is_full_range;
} Conversion;

static void load_lane(const Conversion *conversion, int lane, int32_t y, int32_t x, int count,
                      double *values) {
  Samples at = locate(conversion->from, lane, y, x);
  load(conversion->from->scalar, conversion->source[at.part], at, count, values);
}

static void store_lane(const Conversion *conversion, int lane, int32_t y, int32_t x, int count,
                       const double *values) {
  Samples at = locate(conversion->to, lane, y, x);
  store(conversion->to, conversion->target[at.part], at, count, values);
}

// Leaves `count` pixels in `run`, in the target's colour model and scale.
static void convert_run(const Conversion *conversion, int32_t y, int32_t x, int count, Run *run) {
  const hs_layout *from = conversion->from, *to = conversion->to;
  bool has_colour = from->lanes >= 3 && (from->arrangement == HS_PIXELS || to->lanes >= 3);
  for (int lane = 0; lane < (has_colour ? 3 : 1); lane++)
    load_lane(conversion, lane, y, x, count, run->channels[lane]);
  if (has_colour && from->arrangement == HS_PLANES)
    yuv_to_rgb(run, levels_of(from, conversion->is_full_range));
  if (has_colour && to->lanes == 1) {
    rgb_to_grey(run, from->scalar == HS_FLOAT || to->scalar == HS_FLOAT);
    has_colour = false;
  }
  for (int lane = 0; lane < (has_colour ? 3 : 1); lane++)
    rescale(run->channels[lane], from->white, to->white);
  if (has_colour && to->arrangement == HS_PLANES)
    rgb_to_yuv(run, levels_of(to, conversion->is_full_range));
  for (int lane = 1; !has_colour && lane < 3 && lane < to->lanes; lane++) {
    if (to->arrangement == HS_PLANES)
      fill(run->channels[lane], levels_of(to, true).neutral);
    else
      memcpy(run->channels[lane], run->channels[0], sizeof run->channels[0]);
  }
  if (to->lanes == 4 && from->lanes % 2 == 0) {
    load_lane(conversion, from->lanes - 1, y, x, count, run->channels[ALPHA]);
    rescale(run->channels[ALPHA], from->white, to->white);
  } else if (to->lanes == 4) {
    fill(run->channels[ALPHA], to->white);
  }
}

static int run_length(int32_t width, int64_t x) {
  return width - x < RUN ? (int)(width - x) : RUN;
}

// Converts the rows from `top` that share a row of chroma. The last row and column repeat.
static void subsample_run(const Conversion *conversion, int32_t top, int32_t x, int count,
                          Run *run) {
  const hs_layout *to = conversion->to;
  hs_subsampling shift = to->subsampling;
  int chroma_count = (count + (1 << shift.x) - 1) >> shift.x;
  double weight = 1.0 / (1 << (shift.x + shift.y));
  double means[2][RUN] = {0};
  for (int row = 0; row < 1 << shift.y; row++) {
    int32_t y = row < to->height - top ? top + row : to->height - 1;
    convert_run(conversion, y, x, count, run);
    store_lane(conversion, 0, y, x, count, run->channels[0]);
    for (int i = 0; i < chroma_count << shift.x; i++) {
      means[0][i >> shift.x] += weight * run->channels[1][i < count ? i : count - 1];
      means[1][i >> shift.x] += weight * run->channels[2][i < count ? i : count - 1];
    }
  }
  store_lane(conversion, 1, top, x, chroma_count, means[0]);
  store_lane(conversion, 2, top, x, chroma_count, means[1]);
}

static void convert_pixels(const Conversion *conversion) {
  const hs_layout *to = conversion->to;
  bool is_subsampled = to->lanes > 1 && to->subsampling.x + to->subsampling.y > 0;
  Run run = {0};
  for (int64_t y = 0; y < to->height; y += is_subsampled ? 1 << to->subsampling.y : 1) {
    for (int64_t x = 0; x < to->width; x += RUN) {
      int count = run_length(to->width, x);
      if (is_subsampled) {
        subsample_run(conversion, y, x, count, &run);
        continue;
      }
      convert_run(conversion, y, x, count, &run);
      for (int lane = 0; lane < to->lanes; lane++)
        store_lane(conversion, lane, y, x, count, run.channels[lane]);
    }
  }
}

// Video changes depth by shifting, which keeps black and neutral chroma where they belong. Only
// full-range luma must also keep white.
static void convert_plane(const Conversion *conversion, int part) {
  const hs_layout *from = conversion->from, *to = conversion->to;
  int past_white = part == 0 && conversion->is_full_range ? 0 : 1;
  int32_t total = hs_layout_part_width(to, part) * hs_layout_part_height(to, part);
  double values[RUN] = {0};
  for (int64_t first = 0; first < total; first += RUN) {
    Samples at = {.step = 1, .first = first};
    int count = run_length(total, first);
    if (part < from->lanes) {
      load(from->scalar, conversion->source[part], at, count, values);
      rescale(values, from->white + past_white, to->white + past_white);
    } else {
      fill(values, levels_of(to, true).neutral);
    }
    store(to, conversion->target[part], at, count, values);
  }
}

void hs_convert(const hs_layout *from, const void *const *source, const hs_layout *to,
                void *const *target, bool is_full_range) {
  Conversion conversion = {from, to, source, target, is_full_range};
  if (from->arrangement == HS_PLANES && to->arrangement == HS_PLANES) {
    for (int part = 0; part < to->lanes; part++)
      convert_plane(&conversion, part);
  } else if (!hs_convert_fast(from, source, to, target, is_full_range)) {
    convert_pixels(&conversion);
  }
}
