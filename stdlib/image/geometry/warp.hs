// What the warps share. As in OpenCV 4.6, they place a point to the nearest 32nd of a pixel.

void warp_check_(int method, int border) {
  assert(is_interpolation_(method) && method != AREA,
         "method must be NEAREST, BILINEAR, BICUBIC or LANCZOS");
  assert(is_border_(border), "border must be CLAMPED, MIRRORED, WRAPPED or PADDED");
}

// How many bits of a coordinate lie after the point.
int warp_bits_(int method) { return method == NEAREST ? 0 : 5; }

// The weight of each tap at each 32nd.
void warp_weights_(int method, float[32][8] weight) {
  for (int step = 0; step < 32; step++) interpolation_weights_(method, step / 32.0, weight[step]);
}

// The picture at row `v` and column `u`, both with warp_bits_ after the point.
T warp_sample_<T>(T[][] src, int v, int u, int method, float[32][8] weight, int border, T fill) {
  if (method == NEAREST) return border_pixel_(src, v, u, border, fill);
  int taps = interpolation_taps_(method);
  int y = (v >> 5) + 1 - taps / 2, x = (u >> 5) + 1 - taps / 2;
  int down = v & 31, across = u & 31;
  if (method == BILINEAR) {
    auto upper = (32 - across) * border_pixel_(src, y, x, border, fill) +
                 across * border_pixel_(src, y, x + 1, border, fill);
    auto lower = (32 - across) * border_pixel_(src, y + 1, x, border, fill) +
                 across * border_pixel_(src, y + 1, x + 1, border, fill);
    auto total = (32 - down) * upper + down * lower;
    if (white<T> == 255)
      return (T)((total + 512) >> 10);
    else
      return saturate<T>(total / 1024.0);
  }
  floats<T> sum;
  for (int j = 0; j < taps; j++) {
    floats<T> row;
    for (int i = 0; i < taps; i++)
      row += weight[across][i] * border_pixel_(src, y + j, x + i, border, fill);
    sum += weight[down][j] * row;
  }
  return saturate<T>(sum);
}
