// A separable Gaussian on colour, with weights made in init from an option.
// input: uchar3 image
// output: pam
// arguments: --sigma 1.2
// arguments: --sigma 4

T[][] -> T[][] filter Gaussian<T>(float sigma) {
  int radius = (int)ceil(3 * sigma);
  float[] weight;

  init {
    float[2 * radius + 1] bell;
    float total = 0;
    for (int k = 0; k < bell.length; k++) {
      bell[k] = exp(-(k - radius) * (k - radius) / (2 * sigma * sigma));
      total += bell[k];
    }
    for (int k = 0; k < bell.length; k++) bell[k] /= total;
    weight = bell;
  }

  work pop 1 push 1 {
    auto src = mirrored(pop());
    floats<T>[src.height][src.width] rows;
    forall (y, x : rows)
      for (int k = -radius; k <= radius; k++) rows[y][x] += weight[k + radius] * src[y][x + k];

    auto tall = mirrored(rows);
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      floats<T> sum;
      for (int k = -radius; k <= radius; k++) sum += weight[k + radius] * tall[y + k][x];
      dst[y][x] = saturate<T>(sum);
    }
    push(dst);
  }
}

uchar3[][] -> uchar3[][] pipeline Blur(float sigma = 1.0) {
  add Gaussian(sigma);
}
