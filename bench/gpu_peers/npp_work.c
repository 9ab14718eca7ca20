#include "npp_work.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EDGE NPP_BORDER_REPLICATE
static const NppiPoint origin = {0, 0};

static NppiSize square(int side) {
  return (NppiSize){side, side};
}

static NppiPoint centre(int side) {
  return (NppiPoint){side / 2, side / 2};
}

static void *upload(const void *data, size_t bytes) {
  void *copy = NULL;
  CUDA(cudaMalloc(&copy, bytes));
  CUDA(cudaMemcpy(copy, data, bytes, cudaMemcpyHostToDevice));
  return copy;
}

// ---- Linear filters ----

enum { BOX_SIDE = 17, WIDE_TAPS = 61, GAUSSIAN_TAPS = 11, UNSHARP_TAPS = 7 };

static void fill_gaussian(float *weights, int taps, float sigma) {
  float total = 0;
  for (int k = 0, distance = -(taps / 2); k < taps; k++, distance++)
    total += weights[k] = expf((float)(-distance * distance) / (2 * sigma * sigma));
  for (int k = 0; k < taps; k++)
    weights[k] /= total;
}

static void prepare_gaussian(Work *work) {
  float weights[GAUSSIAN_TAPS];
  fill_gaussian(weights, GAUSSIAN_TAPS, 1.5F);
  work->tables[0] = upload(weights, sizeof weights);
}

static void prepare_wide(Work *work) {
  float weights[WIDE_TAPS];
  fill_gaussian(weights, WIDE_TAPS, 10);
  work->tables[0] = upload(weights, sizeof weights);
}

static void prepare_box(Work *work) {
  float weights[BOX_SIDE];
  for (int k = 0; k < BOX_SIDE; k++)
    weights[k] = 1.0F / BOX_SIDE;
  work->tables[0] = upload(weights, sizeof weights);
}

static void two_passes(Work *work, const void *source, void *result, int lanes, int taps) {
  NppiSize size = work->size;
  int step = lanes * size.width;
  NPP((lanes == 3 ? nppiFilterColumnBorder32f_8u_C3R_Ctx : nppiFilterColumnBorder32f_8u_C4R_Ctx)(
      source, step, size, origin, work->scratch[0], step, size, work->tables[0], taps, taps / 2,
      EDGE, work->context));
  NPP((lanes == 3 ? nppiFilterRowBorder32f_8u_C3R_Ctx : nppiFilterRowBorder32f_8u_C4R_Ctx)(
      work->scratch[0], step, size, origin, result, step, size, work->tables[0], taps, taps / 2,
      EDGE, work->context));
}

static void gaussian(Work *work, const void *source, void *result) {
  int step = 3 * work->size.width;
  NPP(nppiFilterGaussAdvancedBorder_8u_C3R_Ctx(source, step, work->size, origin, result, step,
                                               work->size, GAUSSIAN_TAPS, work->tables[0], EDGE,
                                               work->context));
}

static void gaussian_in_two(Work *work, const void *source, void *result) {
  two_passes(work, source, result, 3, GAUSSIAN_TAPS);
}

static void wide_in_two(Work *work, const void *source, void *result) {
  two_passes(work, source, result, 4, WIDE_TAPS);
}

static void box(Work *work, const void *source, void *result) {
  int step = 4 * work->size.width;
  NPP(nppiFilterBoxBorderAdvanced_8u_C4R_Ctx(source, step, work->size, origin, result, step,
                                             work->size, square(BOX_SIDE), centre(BOX_SIDE), EDGE,
                                             work->tables[0], work->context));
}

static void prepare_box_buffer(Work *work) {
  int bytes = 0;
  NPP(nppiFilterBoxBorderAdvancedGetDeviceBufferSize(work->size, 4, &bytes));
  CUDA(cudaMalloc(&work->tables[0], (size_t)bytes + 1));
}

static void box_in_two(Work *work, const void *source, void *result) {
  two_passes(work, source, result, 4, BOX_SIDE);
}

static void unsharp(Work *work, const void *source, void *result) {
  int step = 3 * work->size.width;
  NPP(nppiFilterUnsharpBorder_8u_C3R_Ctx(source, step, origin, result, step, work->size, 3, 1, 1.5F,
                                         0, EDGE, work->scratch[0], work->context));
}

static void prepare_unsharp_kernel(Work *work) {
  float blur[UNSHARP_TAPS];
  float weights[UNSHARP_TAPS][UNSHARP_TAPS];
  fill_gaussian(blur, UNSHARP_TAPS, 1);
  for (int j = 0; j < UNSHARP_TAPS; j++)
    for (int i = 0; i < UNSHARP_TAPS; i++)
      weights[j][i] = -1.5F * blur[j] * blur[i];
  weights[UNSHARP_TAPS / 2][UNSHARP_TAPS / 2] += 2.5F;
  work->tables[0] = upload(weights, sizeof weights);
}

static void unsharp_by_kernel(Work *work, const void *source, void *result) {
  int step = 3 * work->size.width;
  NPP(nppiFilterBorder32f_8u_C3R_Ctx(source, step, work->size, origin, result, step, work->size,
                                     work->tables[0], square(UNSHARP_TAPS), centre(UNSHARP_TAPS),
                                     EDGE, work->context));
}

// nppiResize would not keep the pixels' centres in place.
static void lanczos(Work *work, const void *source, void *result) {
  NppiSize from = work->size;
  NppiRect whole = {0, 0, from.width, from.height};
  NppiRect to = {0, 0, from.width * 2 / 3, from.height * 2 / 3};
  NPP(nppiResizeSqrPixel_8u_C3R_Ctx(source, from, 3 * from.width, whole, result, 3 * to.width, to,
                                    2.0 / 3, 2.0 / 3, 0, 0, NPPI_INTER_LANCZOS, work->context));
}

// ---- Edges and corners ----

static const Npp16s *gradient_length(Work *work, const Npp8u *grey) {
  int width = work->size.width;
  NPP(nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
      grey, width, work->size, origin, NULL, 0, NULL, 0, work->scratch[0], 2 * width, NULL, 0,
      work->size, NPP_MASK_SIZE_3_X_3, nppiNormL1, EDGE, work->context));
  return work->scratch[0];
}

static void sobel(Work *work, const void *source, void *result) {
  int width = work->size.width;
  const Npp16s *length = gradient_length(work, source);
  NPP(nppiConvert_16s8u_C1R_Ctx(length, 2 * width, result, width, work->size, work->context));
}

static void prepare_edges(Work *work) {
  const float binomial[5] = {1, 4, 6, 4, 1};
  float weights[5][5];
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++)
      weights[j][i] = binomial[j] * binomial[i] / 256;
  work->tables[0] = upload(weights, sizeof weights);
}

static void edges(Work *work, const void *source, void *result) {
  static const float shares[3] = {77.0F / 256, 150.0F / 256, 29.0F / 256};
  NppiSize size = work->size;
  int width = size.width;
  Npp8u *grey = work->scratch[1];
  Npp8u *smooth = work->scratch[2];
  NPP(nppiColorToGray_8u_C3C1R_Ctx(source, 3 * width, grey, width, size, shares, work->context));
  NPP(nppiFilterBorder32f_8u_C1R_Ctx(grey, width, size, origin, smooth, width, size,
                                     work->tables[0], square(5), centre(5), EDGE, work->context));
  const Npp16s *length = gradient_length(work, smooth);
  NPP(nppiCompareC_16s_C1R_Ctx(length, 2 * width, 40, result, width, size, NPP_CMP_GREATER,
                               work->context));
}

static void prepare_harris(Work *work) {
  int bytes = 0;
  NPP(nppiFilterHarrisCornersBorderGetBufferSize(work->size, &bytes));
  CUDA(cudaMalloc(&work->tables[0], (size_t)bytes + 1));
}

// NPP does not scale the gradients.
static void harris(Work *work, const void *source, void *result) {
  int width = work->size.width;
  NPP(nppiFilterHarrisCornersBorder_8u32f_C1R_Ctx(
      source, width, work->size, origin, result, 4 * width, work->size, NPP_FILTER_SOBEL,
      NPP_MASK_SIZE_3_X_3, NPP_MASK_SIZE_3_X_3, 0.04F, (float)(1 / pow(12 * 255, 4)), EDGE,
      work->tables[0], work->context));
}

static void prepare_canny(Work *work) {
  int bytes = 0;
  NPP(nppiFilterCannyBorderGetBufferSize(work->size, &bytes));
  CUDA(cudaMalloc(&work->tables[0], (size_t)bytes + 1));
}

static void canny(Work *work, const void *source, void *result) {
  int width = work->size.width;
  NPP(nppiFilterCannyBorder_8u_C1R_Ctx(source, width, work->size, origin, result, width, work->size,
                                       NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, 50, 150, nppiNormL1,
                                       EDGE, work->tables[0], work->context));
}

// ---- Denoising ----

static void prepare_median(Work *work) {
  Npp32u bytes = 0;
  NPP(nppiFilterMedianBorderGetBufferSize_8u_C4R_Ctx(work->size, square(3), &bytes, EDGE,
                                                     work->context));
  CUDA(cudaMalloc(&work->tables[0], (size_t)bytes + 1));
}

static void median(Work *work, const void *source, void *result) {
  int step = 4 * work->size.width;
  NPP(nppiFilterMedianBorder_8u_C4R_Ctx(source, step, work->size, origin, result, step, work->size,
                                        square(3), centre(3), work->tables[0], EDGE,
                                        work->context));
}

// NPP weighs each lane by its own difference, which is about a third of the sum that hsc takes.
static void bilateral(Work *work, const void *source, void *result) {
  int step = 3 * work->size.width;
  NPP(nppiFilterBilateralGaussBorder_8u_C3R_Ctx(source, step, work->size, origin, result, step,
                                                work->size, 3, 1, 25.0F * 25 / 9, 2 * 2, EDGE,
                                                work->context));
}

static void nl_means(Work *work, const void *source, void *result) {
  NppStreamContext context = work->context;
  NppiSize size = work->size;
  NppiSize patched = {size.width + 6, size.height + 6};
  NppiSize searched = {size.width + 12, size.height + 12};
  ptrdiff_t pitch = size.width + 64;
  int step = 4 * (int)pitch;
  float *padded = work->scratch[0];
  float *squares = work->scratch[1];
  float *weight = work->scratch[2];
  float *sum = work->scratch[3];
  float *total = work->scratch[4];
  NPP(nppiConvert_8u32f_C1R_Ctx(source, size.width, weight, step, size, context));
  NPP(nppiCopyReplicateBorder_32f_C1R_Ctx(weight, step, size, padded, step, searched, 6, 6,
                                          context));
  NPP(nppiSet_32f_C1R_Ctx(0, sum, step, size, context));
  NPP(nppiSet_32f_C1R_Ctx(0, total, step, size, context));
  for (int j = 0; j < 7; j++) {
    for (int i = 0; i < 7; i++) {
      const float *other = padded + j * pitch + i;
      NPP(nppiSub_32f_C1R_Ctx(padded + 3 * pitch + 3, step, other, step, squares, step, patched,
                              context));
      NPP(nppiSqr_32f_C1IR_Ctx(squares, step, patched, context));
      NPP(nppiFilterBox_32f_C1R_Ctx(squares + 3 * pitch + 3, step, weight, step, size, square(7),
                                    centre(7), context));
      NPP(nppiMulC_32f_C1IR_Ctx(-0.01F, weight, step, size, context));
      NPP(nppiExp_32f_C1IR_Ctx(weight, step, size, context));
      NPP(nppiThreshold_LTVal_32f_C1IR_Ctx(weight, step, size, 0.001F, 0, context));
      NPP(nppiAddProduct_32f_C1IR_Ctx(weight, step, other + 3 * pitch + 3, step, sum, step, size,
                                      context));
      NPP(nppiAdd_32f_C1IR_Ctx(weight, step, total, step, size, context));
    }
  }
  NPP(nppiDiv_32f_C1IR_Ctx(total, step, sum, step, size, context));
  NPP(nppiConvert_32f8u_C1R_Ctx(sum, step, result, size.width, size, NPP_RND_NEAR, context));
}

static void temporal(Work *work, const void *source, void *result) {
  static const float thirds[3] = {1.0F / 3, 1.0F / 3, 1.0F / 3};
  NppStreamContext context = work->context;
  NppiSize size = work->size;
  NppiSize samples = {3 * size.width, size.height};
  int narrow = 4 * size.width;
  int wide = 3 * narrow;
  float *next = work->scratch[work->frame % 2];
  const float *average = work->frame ? work->scratch[1 - work->frame % 2] : next;
  float *gap = work->scratch[2];
  float *lanes = work->scratch[3];
  float *change = work->scratch[4];
  float *kept = work->scratch[5];
  NPP(nppiConvert_8u32f_C1R_Ctx(source, samples.width, next, wide, samples, context));
  NPP(nppiSub_32f_C1R_Ctx(next, wide, average, wide, gap, wide, samples, context));
  NPP(nppiAbs_32f_C1R_Ctx(gap, wide, lanes, wide, samples, context));
  NPP(nppiColorToGray_32f_C3C1R_Ctx(lanes, wide, change, narrow, size, thirds, context));
  NPP(nppiFilterBoxBorder_32f_C1R_Ctx(change, narrow, size, origin, kept, narrow, size, square(3),
                                      centre(3), EDGE, context));
  NPP(nppiMulC_32f_C1IR_Ctx(-0.8F * 2 / 20, kept, narrow, size, context));
  NPP(nppiAddC_32f_C1IR_Ctx(0.8F * 2, kept, narrow, size, context));
  NPP(nppiThreshold_LTValGTVal_32f_C1IR_Ctx(kept, narrow, size, 0, 0, 0.8F, 0.8F, context));
  NPP(nppiDup_32f_C1C3R_Ctx(kept, narrow, lanes, wide, size, context));
  NPP(nppiAddProduct_32f_C1IR_Ctx(lanes, wide, gap, wide, next, wide, samples, context));
  NPP(nppiConvert_32f8u_C1R_Ctx(next, wide, result, samples.width, samples, NPP_RND_NEAR, context));
}

// ---- Tone ----

// The table is made on the device, so that the host never waits for a histogram.
static void equalise(Work *work, const void *source, void *result) {
  NppStreamContext context = work->context;
  NppiSize size = work->size;
  NppiSize levels = {256, 1};
  int step = 4 * levels.width;
  Npp32s *counts = work->scratch[1];
  Npp32s *below = work->scratch[2];
  float *seen = work->scratch[3];
  float *present = work->scratch[4];
  float *darkest = work->scratch[5];
  float *shares = work->scratch[6];
  Npp8u *table = work->scratch[7];
  Npp8u *buffer = work->scratch[0];
  NPP(nppiHistogramEven_8u_C1R_Ctx(source, size.width, size, counts, 257, 0, 256, buffer, context));
  NPP(nppsIntegral_32s_Ctx(counts, below, 257, buffer, context)); // each sum excludes its own term
  NPP(nppsConvert_32s32f_Ctx(below + 1, seen, 256, context));
  NPP(nppsThreshold_LTVal_32f_Ctx(seen, present, 256, 1, 1e30F, context));
  NPP(nppsMin_32f_Ctx(present, 256, darkest, buffer, context));
  NPP(nppiSubDeviceC_32f_C1IR_Ctx(darkest, seen, step, levels, context));
  NPP(nppiDivDeviceC_32f_C1R_Ctx(seen, step, seen + 255, shares, step, levels, context));
  NPP(nppiMulC_32f_C1IR_Ctx(255, shares, step, levels, context));
  NPP(nppiConvert_32f8u_C1R_Ctx(shares, step, table, 256, levels, NPP_RND_NEAR, context));
  NPP(nppiLUTPalette_8u_C1R_Ctx(source, size.width, result, size.width, size, table, 8, context));
}

enum { BLACK = 4096, MARGIN = 4096, GAIN_BITS = 13 };

static void prepare_camera(Work *work) {
  static const Npp8u same_colour[5][5] = {
      {1, 0, 1, 0, 1}, {0}, {1, 0, 0, 0, 1}, {0}, {1, 0, 1, 0, 1}};
  work->tables[0] = upload(same_colour, sizeof same_colour);

  static const double gains[2][2] = {{2, 1}, {1, 1.5}};
  size_t width = (size_t)work->size.width;
  size_t count = width * (size_t)work->size.height;
  Npp16u *pattern = malloc(count * sizeof *pattern);
  if (!pattern)
    abort();
  for (size_t i = 0; i < count; i++)
    pattern[i] = (Npp16u)lrint(gains[i / width % 2][i % width % 2] * 65535 / (65535 - BLACK) *
                               (1 << GAIN_BITS));
  work->tables[1] = upload(pattern, count * sizeof *pattern);
  free(pattern);

  static Npp8u curve[65536];
  for (int level = 0; level < 65536; level++) {
    double light = level / 65535.0;
    double coded = light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : 12.92 * light;
    curve[level] = (Npp8u)lrint(255 * coded);
  }
  work->tables[2] = upload(curve, sizeof curve);
}

static void camera(Work *work, const void *source, void *result) {
  static const float matrix[3][4] = {{1.6F, -0.5F, -0.1F}, {-0.2F, 1.5F, -0.3F}, {0, -0.5F, 1.5F}};
  NppStreamContext context = work->context;
  NppiSize size = work->size;
  int step = 2 * size.width;
  Npp16u *least = work->scratch[0];
  Npp16u *raw = work->scratch[1];
  Npp16u *colour = work->scratch[2];
  NPP(nppiErodeBorder_16u_C1R_Ctx(source, step, size, origin, least, step, size, work->tables[0],
                                  square(5), centre(5), EDGE, context));
  NPP(nppiDilateBorder_16u_C1R_Ctx(source, step, size, origin, raw, step, size, work->tables[0],
                                   square(5), centre(5), EDGE, context));
  NPP(nppiSubC_16u_C1IRSfs_Ctx(MARGIN, least, step, size, 0, context));
  NPP(nppiAddC_16u_C1IRSfs_Ctx(MARGIN, raw, step, size, 0, context));
  NPP(nppiMinEvery_16u_C1IR_Ctx(source, step, raw, step, size, context));
  NPP(nppiMaxEvery_16u_C1IR_Ctx(least, step, raw, step, size, context));
  NPP(nppiSubC_16u_C1IRSfs_Ctx(BLACK, raw, step, size, 0, context));
  NPP(nppiMul_16u_C1IRSfs_Ctx(work->tables[1], step, raw, step, size, GAIN_BITS, context));
  NPP(nppiCFAToRGB_16u_C1C3R_Ctx(raw, step, size, (NppiRect){0, 0, size.width, size.height}, colour,
                                 3 * step, NPPI_BAYER_RGGB, NPPI_INTER_UNDEFINED, context));
  NPP(nppiColorTwist32f_16u_C3IR_Ctx(colour, 3 * step, size, matrix, context));
  NPP(nppiLUTPalette_16u8u_C1R_Ctx(colour, 3 * step, result, 3 * size.width,
                                   (NppiSize){3 * size.width, size.height}, work->tables[2], 16,
                                   context));
}

// ---- The list ----

static const Form forms[] = {
    {"sobel", "calls", 1, 1, NULL, sobel, 3},
    {"median", "calls", 4, 4, prepare_median, median, 3},
    {"box", "calls", 4, 4, prepare_box_buffer, box, 3},
    {"box", "two-passes", 4, 4, prepare_box, box_in_two, 3},
    {"recursive", "two-passes", 4, 4, prepare_wide, wide_in_two, 3},
    {"gaussian", "calls", 3, 3, prepare_gaussian, gaussian, 3},
    {"gaussian", "two-passes", 3, 3, prepare_gaussian, gaussian_in_two, 3},
    {"edges", "calls", 3, 1, prepare_edges, edges, 3},
    {"unsharp", "calls", 3, 3, NULL, unsharp, 3},
    {"unsharp", "one-kernel", 3, 3, prepare_unsharp_kernel, unsharp_by_kernel, 3},
    {"harris", "calls", 1, 4, prepare_harris, harris, 3},
    {"canny", "calls", 1, 1, prepare_canny, canny, 3},
    {"bilateral", "calls", 3, 3, NULL, bilateral, 3},
    {"nl_means", "calls", 1, 1, NULL, nl_means, 3},
    {"equalise", "calls", 1, 1, NULL, equalise, 3},
    {"lanczos", "calls", 3, 3, NULL, lanczos, 2},
    {"camera", "calls", 2, 3, prepare_camera, camera, 3},
    {"temporal", "calls", 3, 3, NULL, temporal, 3},
};

const Form *find_form(const char *workload, const char *name) {
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    if (strcmp(forms[i].workload, workload) == 0 && strcmp(forms[i].name, name) == 0)
      return &forms[i];
  return NULL;
}
