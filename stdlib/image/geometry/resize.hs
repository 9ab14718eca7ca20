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
  for (int y = 0; y < dst.height; y++) row[y] = (int)(y * resize_step_(src.height, dst.height));
  for (int x = 0; x < dst.width; x++) column[x] = (int)(x * resize_step_(src.width, dst.width));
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
// 8-bit pixels take weights with 11 bits after the point, and round where OpenCV does.
void resize_taps_<Weight>(int method, int before, int[] first, Weight[][] weight) {
  double step = resize_step_(before, first.length);
  for (int i = 0; i < first.length; i++) {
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
    for (int k = 0; k < weight.height; k++)
      weight[k][i] = white<Weight> == 1 ? (Weight)taps[k] : saturate<Weight>(2048 * taps[k]);
  }
}

void resize_bilinear_<T>(T[][] src, T[][] dst, int method) {
  int[dst.height] top;
  int[dst.width] left;
  auto old = clamped(src);
  if (white<T> == 255) {
    short[2][dst.height] down;
    short[2][dst.width] across;
    resize_taps_(method, src.height, top, down);
    resize_taps_(method, src.width, left, across);
    forall (y, x : dst) {
      int j = top[y], i = left[x];
      auto upper = (across[0][x] * old[j][i] + across[1][x] * old[j][i + 1]) >> 4;
      auto lower = (across[0][x] * old[j + 1][i] + across[1][x] * old[j + 1][i + 1]) >> 4;
      dst[y][x] = (T)((((down[0][y] * upper) >> 16) + ((down[1][y] * lower) >> 16) + 2) >> 2);
    }
  } else {
    float[2][dst.height] down;
    float[2][dst.width] across;
    resize_taps_(method, src.height, top, down);
    resize_taps_(method, src.width, left, across);
    forall (y, x : dst) {
      int j = top[y], i = left[x];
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
  if (white<T> == 255) {
    short[taps][dst.height] down;
    short[taps][dst.width] across;
    resize_taps_(method, src.height, top, down);
    resize_taps_(method, src.width, left, across);
    ints<T>[dst.height][dst.width] sums;
    resize_sums_(src, sums, top, down, left, across);
    forall (y, x : dst) dst[y][x] = saturate<T>((sums[y][x] + (1 << 21)) >> 22);
  } else {
    float[taps][dst.height] down;
    float[taps][dst.width] across;
    resize_taps_(method, src.height, top, down);
    resize_taps_(method, src.width, left, across);
    floats<T>[dst.height][dst.width] sums;
    resize_sums_(src, sums, top, down, left, across);
    forall (y, x : dst) dst[y][x] = saturate<T>(sums[y][x]);
  }
}

// Like resize_taps_, with each weight the share of the new pixel that an old one covers.
void resize_shares_(int before, int[] first, float[][] weight) {
  long after = first.length;
  for (int i = 0; i < first.length; i++) {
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
    int last = across.height - 1;
    // Four taps at a time are fetched as one.
    for (int four = 0; four <= last / 4; four++) {
      for (int tap = 0; tap < 4; tap++) {
        int k = 4 * four + tap;
        Sum more = sum + across[min(k, last)][x] * clamped(columns)[y][left[x] + k];
        if (k <= last) sum = more;
      }
    }
    sums[y][x] = sum;
  }
}
