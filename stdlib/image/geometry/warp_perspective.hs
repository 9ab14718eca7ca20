// Maps a picture through a homography, as when a flat thing is seen from another side. With
// `matrix` {{a, b, c}, {d, e, f}, {g, h, i}}, the pixel at (x, y) goes to (a x + b y + c,
// d x + e y + f) divided by g x + h y + i. The matrix must have an inverse. The other parameters
// are those of WarpAffine.
// Example: WarpPerspective({{1, 0.2, 0}, {0, 1.2, 0}, {0, 0.0015, 1}}, border = PADDED)
T[][] -> T[][] filter WarpPerspective<T>(double[3][3] matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                         int width = 0, int height = 0, int method = BILINEAR,
                                         int border = CLAMPED, floats<T> fill = 0) {
  double[3][3] back;
  float[32][8] weight;

  init {
    double determinant = 0;
    for (int k = 0; k < 3; k++) determinant += (matrix[0][k] * warp_cofactor_(matrix, 0, k));
    assert(determinant != 0 && 0 * determinant == 0,
           "the matrix must be finite and have an inverse");
    assert(width >= 0 && height >= 0, "width and height must not be negative");
    warp_check_(method, border);
    warp_weights_(method, weight);
    for (int j = 0; j < 3; j++)
      for (int k = 0; k < 3; k++) back[j][k] = warp_cofactor_(matrix, k, j) * (1 / determinant);
  }

  work pop 1 push 1 {
    auto src = pop();
    T[height > 0 ? height : src.height][width > 0 ? width : src.width] dst;
    forall (y, x : dst) {
      double depth = back[2][0] * x + (back[2][1] * y + back[2][2]);
      double scale = depth == 0 ? 0 : (1 << warp_bits_(method)) / depth;
      int u = saturate<int>((back[0][0] * x + (back[0][1] * y + back[0][2])) * scale);
      int v = saturate<int>((back[1][0] * x + (back[1][1] * y + back[1][2])) * scale);
      dst[y][x] = warp_sample_(src, v, u, method, weight, border, saturate<T>(fill));
    }
    push(dst);
  }
}

double warp_cofactor_(double[3][3] m, int row, int column) {
  int j = (row + 1) % 3, k = (row + 2) % 3;
  int p = (column + 1) % 3, q = (column + 2) % 3;
  return m[j][p] * m[k][q] - m[j][q] * m[k][p];
}
