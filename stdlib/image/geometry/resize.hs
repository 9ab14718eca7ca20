// Scales a picture to `width` by `height` pixels. A size of 0 follows from the other one, so that
// the picture keeps its shape; with both 0 it stays as it is. `method` is NEAREST, BILINEAR,
// BICUBIC, LANCZOS (8 by 8 pixels) or AREA, each as in OpenCV. AREA averages all that a new pixel
// covers, so it is the one for shrinking to less than half, where the others alias.
// Example: Resize(96, 0, AREA) | Resize(384, 0, NEAREST)
T[][] -> T[][] filter Resize<T>(int width = 0, int height = 0, int method = BILINEAR) {
  init {
    assert(width >= 0 && height >= 0, "width and height must not be negative");
    assert(is_interpolation_(method), "method must be NEAREST, BILINEAR, BICUBIC, AREA or LANCZOS");
  }

  work pop 1 push 1 {
    auto src = pop();
    int w = width > 0 ? width : resize_in_proportion_(src.width, height, src.height);
    int h = height > 0 ? height : resize_in_proportion_(src.height, width, src.width);
    T[h][w] dst;
    if (method == NEAREST)
      resize_nearest_(src, dst);
    else if ((method == AREA || method == BILINEAR) && src.width == 2 * w && src.height == 2 * h)
      resize_half_(src, dst);
    else if (method == AREA && w <= src.width && h <= src.height)
      resize_area_(src, dst);
    else if (method == AREA || method == BILINEAR)
      resize_bilinear_(src, dst, method);
    else
      resize_separable_(src, dst, method);
    push(dst);
  }
}

// `size` times after / before, to the nearest pixel.
int resize_in_proportion_(int size, int after, int before) {
  return after == 0 ? size : max(saturate<int>(((long)size * after + before / 2) / before), 1);
}

// Old pixels for each new one. It is rounded twice, as in OpenCV, since that decides ties.
double resize_step_(int before, int after) { return 1 / ((double)after / before); }

void resize_nearest_<T>(T[][] src, T[][] dst) {
  int[dst.height] row;
  int[dst.width] column;
  forall (y : row) row[y] = (int)(y * resize_step_(src.height, dst.height));
  forall (x : column) column[x] = (int)(x * resize_step_(src.width, dst.width));
  auto old = clamped(src);
  forall (y, x : dst) dst[y][x] = old[row[y]][column[x]];
}

// At exactly half the size, AREA and BILINEAR are both the mean of four pixels.
void resize_half_<T>(T[][] src, T[][] dst) {
  auto old = clamped(src);
  forall (y, x : dst) {
    int j = 2 * y, i = 2 * x;
    auto sum = old[j][i] + old[j][i + 1] + old[j + 1][i] + old[j + 1][i + 1];
    dst[y][x] = (T)interpolation_mean_(sum, 2);
  }
}

// For each new pixel along an axis, the first old one that it reads and the weight of each tap.
void resize_taps_(int method, int before, int[] first, float[][] weight) {
  double step = resize_step_(before, first.length);
  forall (i : first) {
    float position = (float)(((i + 0.5) * step) - 0.5);
    int pixel = (int)floor(position);
    float fraction = position - pixel;
    if (method == AREA) {  // the share of the new pixel that lies past the old one's end
      pixel = (int)(i * step);
      float past = (float)(i + 1 - ((pixel + 1) * ((double)first.length / before)));
      fraction = past <= 0 ? 0 : past - floor(past);
    }
    first[i] = pixel + 1 - weight.height / 2;
    float[8] taps;
    interpolation_weights_(method, fraction, taps);
    for (int k = 0; k < weight.height; k++) weight[k][i] = taps[k];
  }
}

// 8-bit pixels take weights of 11 bits, and round where OpenCV does.
int resize_fixed_(float weight) { return saturate<short>(2048 * weight); }

void resize_bilinear_<T>(T[][] src, T[][] dst, int method) {
  int[dst.height] top;
  int[dst.width] left;
  float[2][dst.height] down;
  float[2][dst.width] across;
  resize_taps_(method, src.height, top, down);
  resize_taps_(method, src.width, left, across);
  auto old = clamped(src);
  forall (y, x : dst) {
    int j = top[y], i = left[x];
    if (white<T> == 255) {
      int a = resize_fixed_(across[0][x]), b = resize_fixed_(across[1][x]);
      auto upper = (a * old[j][i] + b * old[j][i + 1]) >> 4;
      auto lower = (a * old[j + 1][i] + b * old[j + 1][i + 1]) >> 4;
      upper = (resize_fixed_(down[0][y]) * upper) >> 16;
      lower = (resize_fixed_(down[1][y]) * lower) >> 16;
      dst[y][x] = saturate<T>((upper + lower + 2) >> 2);
    } else {
      auto upper = across[0][x] * old[j][i] + across[1][x] * old[j][i + 1];
      auto lower = across[0][x] * old[j + 1][i] + across[1][x] * old[j + 1][i + 1];
      dst[y][x] = saturate<T>(down[0][y] * upper + down[1][y] * lower);
    }
  }
}

void resize_separable_<T>(T[][] src, T[][] dst, int method) {
  int taps = interpolation_taps_(method);
  int[dst.height] top;
  int[dst.width] left;
  float[taps][dst.height] down;
  float[taps][dst.width] across;
  resize_taps_(method, src.height, top, down);
  resize_taps_(method, src.width, left, across);
  if (white<T> == 255) {
    int[taps][dst.height] fixed_down;
    int[taps][dst.width] fixed_across;
    forall (k, y : down) fixed_down[k][y] = resize_fixed_(down[k][y]);
    forall (k, x : across) fixed_across[k][x] = resize_fixed_(across[k][x]);
    ints<T>[dst.height][dst.width] sums;
    resize_sums_(src, sums, top, fixed_down, left, fixed_across);
    forall (y, x : dst) dst[y][x] = saturate<T>((sums[y][x] + (1 << 21)) >> 22);
  } else {
    floats<T>[dst.height][dst.width] sums;
    resize_sums_(src, sums, top, down, left, across);
    forall (y, x : dst) dst[y][x] = saturate<T>(sums[y][x]);
  }
}

// Like resize_taps_, with each weight the share of the new pixel that an old one covers.
void resize_shares_(int before, int[] first, float[][] weight) {
  long after = first.length;
  forall (i : first) {
    // An old pixel is `after` units long, and a new one `before`.
    long start = (long)i * before;
    long pixel = start / after;
    first[i] = (int)pixel;
    for (int k = 0; k < weight.height; k++) {
      long low = (pixel + k) * after;
      long covered = min(low + after, start + before) - max(low, start);
      weight[k][i] = (float)max(covered, 0) / before;
    }
  }
}

int resize_most_covered_(int before, int after) {
  return before / after + (before % after == 0 ? 0 : 2);
}

void resize_area_<T>(T[][] src, T[][] dst) {
  int[dst.height] top;
  int[dst.width] left;
  float[resize_most_covered_(src.height, dst.height)][dst.height] down;
  float[resize_most_covered_(src.width, dst.width)][dst.width] across;
  resize_shares_(src.height, top, down);
  resize_shares_(src.width, left, across);
  floats<T>[dst.height][dst.width] means;
  resize_sums_(src, means, top, down, left, across);
  forall (y, x : dst) dst[y][x] = saturate<T>(means[y][x]);
}

// The weighted sums, down the columns and then along the rows.
void resize_sums_<T, Sum, Weight>(T[][] src, Sum[][] sums, int[] top, Weight[][] down, int[] left,
                                  Weight[][] across) {
  auto old = clamped(src);
  Sum[sums.height][src.width] columns;
  forall (y, x : columns) {
    Sum sum;
    for (int k = 0; k < down.height; k++) sum += down[k][y] * old[top[y] + k][x];
    columns[y][x] = sum;
  }
  forall (y, x : sums) {
    Sum sum;
    for (int k = 0; k < across.height; k++)
      sum += across[k][x] * columns[y][clamp(left[x] + k, 0, src.width - 1)];
    sums[y][x] = sum;
  }
}
