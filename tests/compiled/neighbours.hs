// input: uchar3 image
// output: pam
// arguments: --step 1.4
// arguments: --step -9.5
// Taps that are fetched together: in one row and in any, at each kind of edge, and under a mask.

uchar3[][] -> uchar3[][] filter Neighbours(float step = 1) {
  work pop 1 push 1 {
    auto src = pop();
    int h = src.height, w = src.width;
    short[h][w] shorts;
    float[h][w] floats;
    forall (y, x : src) {
      shorts[y][x] = (short)(src[y][x].r * 257 - src[y][x].g);
      floats[y][x] = src[y][x].b * 0.75;
    }
    uchar3[h][w] dst;
    forall (y, x : dst) {
      int i = (int)(x * step) + (step < 0 ? w : -3), j = y + x / 8 - 1;
      int3 sum = clamped(src)[y][i + 1] - 2 * clamped(src)[y][i - 1] + clamped(src)[y][i + 5];
      sum += clamped(src)[j][i] + 3 * clamped(src)[j][i + 1] + clamped(src)[h - 1 - y][i];
      sum.r += mirrored(shorts)[y][i] - mirrored(shorts)[y][i + 1];
      sum.g += (int)(clamped(floats)[y][i] + 2 * floats[y][clamp(i + 2, 0, w - 1)]);
      int k = src[y][x].g / 4;
      if (k + 2 < w) sum.b += shorts[y][k + 2] - shorts[y][k] + padded(shorts, 9)[y][k - 9];
      dst[y][x] = (uchar3)sum;
    }
    push(dst);
  }
}
