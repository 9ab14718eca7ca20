// Moves, turns, scales or shears a picture by a matrix. With `matrix` {{a, b, c}, {d, e, f}}, the
// pixel at (x, y) goes to (a x + b y + c, d x + e y + f). It must have an inverse. The result is
// `width` by `height`, where 0 is the input's size. `method` is NEAREST, BILINEAR, BICUBIC or
// LANCZOS. `border` and `fill` say what lies outside the input, as for Pad. Positions are rounded
// to a 32nd of a pixel, as in OpenCV 4.6.
// Example: WarpAffine({{0.8, 0.3, -10}, {-0.1, 0.8, 40}}, border = PADDED)
T[][] -> T[][] filter WarpAffine<T>(double[2][3] matrix = {{1, 0, 0}, {0, 1, 0}}, int width = 0,
                                    int height = 0, int method = BILINEAR, int border = CLAMPED,
                                    floats<T> fill = 0) {
  double[2][3] back;
  float[32][8] weight;

  init {
    auto m = matrix;
    double determinant = m[0][0] * m[1][1] - m[0][1] * m[1][0];
    assert(determinant != 0 && 0 * (determinant + m[0][2] + m[1][2]) == 0,
           "the matrix must be finite and have an inverse");
    assert(width >= 0 && height >= 0, "width and height must not be negative");
    warp_check_(method, border);
    warp_weights_(method, weight);
    double scale = 1 / determinant;
    back[0][0] = m[1][1] * scale;
    back[0][1] = -m[0][1] * scale;
    back[1][0] = -m[1][0] * scale;
    back[1][1] = m[0][0] * scale;
    for (int k = 0; k < 2; k++) back[k][2] = -back[k][0] * m[0][2] - back[k][1] * m[1][2];
  }

  work pop 1 push 1 {
    auto src = pop();
    T[height > 0 ? height : src.height][width > 0 ? width : src.width] dst;
    warp_affine_(src, dst, back, method, weight, border, saturate<T>(fill));
    push(dst);
  }
}

// `back` takes a point of `dst` to one of `src`. Each coordinate is the sum of a part for the
// column and a part for the row, both with 10 bits after the point.
void warp_affine_<T>(T[][] src, T[][] dst, double[2][3] back, int method, float[32][8] weight,
                     int border, T fill) {
  int shift = 10 - warp_bits_(method);
  long[2][dst.width] of_column;
  long[2][dst.height] of_row;
  forall (k, x : of_column) of_column[k][x] = saturate<long>(back[k][0] * x * 1024);
  forall (k, y : of_row)
    of_row[k][y] = saturate<long>(((back[k][1] * y) + back[k][2]) * 1024) + (1 << (shift - 1));
  forall (y, x : dst) {
    int u = saturate<int>((of_column[0][x] + of_row[0][y]) >> shift);
    int v = saturate<int>((of_column[1][x] + of_row[1][y]) >> shift);
    dst[y][x] = warp_sample_(src, v, u, method, weight, border, fill);
  }
}
