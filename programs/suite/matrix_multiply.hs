// A matrix times itself. If it is not square, the sums stop at its shorter side.
// Sizes: 16x16..704x704

float[][] -> float[][] filter MatrixMultiply {
  work pop 1 push 1 {
    auto a = pop();
    int depth = min(a.height, a.width);
    float[a.height][a.width] product;
    forall (y, x : product) {
      float sum = 0;
      for (int k = 0; k < depth; k++) sum += a[y][k] * a[k][x];
      product[y][x] = sum;
    }
    push(product);
  }
}
