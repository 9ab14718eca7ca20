// Moves, turns, scales or shears a picture by a matrix of 2 rows and 3 columns. The pixel at (x, y)
// goes to (m00 x + m01 y + m02, m10 x + m11 y + m12), and the matrix must have an inverse. The
// result is `width` by `height`, where 0 is the input's size. `method` is NEAREST, BILINEAR,
// BICUBIC or LANCZOS. `border` and `fill` say what lies outside the input, as for Pad. Positions
// are rounded to a 32nd of a pixel, as in OpenCV 4.6.
// Example: WarpAffine(0.8, 0.3, -10, -0.1, 0.8, 40, border = PADDED)
T[][] -> T[][] filter WarpAffine<T>(double m00 = 1, double m01 = 0, double m02 = 0,
                                    double m10 = 0, double m11 = 1, double m12 = 0,
                                    int width = 0, int height = 0, int method = BILINEAR,
                                    int border = CLAMPED, floats<T> fill = 0) {
  double[2][3] back;
  float[32][8] weight;

  init {
    double determinant = m00 * m11 - m01 * m10;
    assert(determinant != 0 && 0 * (determinant + m02 + m12) == 0,
           "the matrix must be finite and have an inverse");
    assert(width >= 0 && height >= 0, "width and height must not be negative");
    warp_check_(method, border);
    warp_weights_(method, weight);
    double scale = 1 / determinant;
    back[0][0] = m11 * scale;
    back[0][1] = -m01 * scale;
    back[1][0] = -m10 * scale;
    back[1][1] = m00 * scale;
    for (int k = 0; k < 2; k++) back[k][2] = -back[k][0] * m02 - back[k][1] * m12;
  }

  work pop 1 push 1 {
    auto src = pop();
    T[height > 0 ? height : src.height][width > 0 ? width : src.width] dst;
    warp_affine_(src, dst, back, method, weight, border, saturate<T>(fill));
    push(dst);
  }
}

// One coordinate in the input. Its part from x and its part from y are each rounded to 10 bits.
int warp_affine_coordinate_(double per_x, double per_y, double offset, int y, int x, int method) {
  int shift = 10 - warp_bits_(method);
  double sum = rint(per_x * x * 1024) + rint(((per_y * y) + offset) * 1024);
  return (int)floor(sum / (1 << shift) + 0.5);
}

// `back` takes a point of `dst` to one of `src`.
void warp_affine_<T>(T[][] src, T[][] dst, double[2][3] back, int method, float[32][8] weight,
                     int border, T fill) {
  forall (y, x : dst) {
    int u = warp_affine_coordinate_(back[0][0], back[0][1], back[0][2], y, x, method);
    int v = warp_affine_coordinate_(back[1][0], back[1][1], back[1][2], y, x, method);
    dst[y][x] = warp_sample_(src, v, u, method, weight, border, fill);
  }
}
