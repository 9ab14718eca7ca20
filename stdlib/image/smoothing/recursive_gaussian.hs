import "planes.hs";

// Blurs with a Gaussian of standard deviation `sigma` pixels, at the same cost for any `sigma`
// above 0 and up to 1000. It is Deriche's recursive filter of the fourth order, whose result is
// within 0.05% of white of a true Gaussian's. An infinite sample spoils the whole of its lane.
// Example: RecursiveGaussian(8)
T[][] -> T[][] filter RecursiveGaussian<T>(float sigma = 1.0) {
  // The kernel at distance n is the real part of the sum of gain * pole^n.
  complex[2] pole;
  complex[2] gain = {1.68 - 3.735i, -0.6803 + 0.2598i};

  init {
    assert(sigma > 0 && sigma <= 1000, "sigma must be above 0 and at most 1000");
    pole[0] = exp((-1.783 + 0.6318i) / max(sigma, 0.01));
    pole[1] = exp((-1.723 + 1.997i) / max(sigma, 0.01));
    complex total;
    for (int k = 0; k < 2; k++) total += gain[k] * (1 + pole[k]) / (1 - pole[k]);
    for (int k = 0; k < 2; k++) gain[k] /= total.real;
  }

  // Filters each column down and then up, and makes a row of it.
  float[][] turn(float[][] src, int count) {
    int height = src.height / count;
    float[src.height][src.width] causal;
    float[src.width * count][height] dst;
    forall (x : src.width) {
      for (int c = 0; c < count; c++) {
        complex[2] state;
        for (int k = 0; k < 2; k++) state[k] = src[c][x] / (1 - pole[k]);
        for (int y = 0; y < height; y++) {
          for (int k = 0; k < 2; k++) state[k] = pole[k] * state[k] + src[y * count + c][x];
          causal[y * count + c][x] = (gain[0] * state[0] + gain[1] * state[1]).real;
        }

        float last = src[(height - 1) * count + c][x];
        for (int k = 0; k < 2; k++) state[k] = last * pole[k] / (1 - pole[k]);
        for (int y = height - 1; y >= 0; y--) {
          float anticausal = (gain[0] * state[0] + gain[1] * state[1]).real;
          dst[x * count + c][y] = causal[y * count + c][x] + anticausal;
          for (int k = 0; k < 2; k++) state[k] = pole[k] * (state[k] + src[y * count + c][x]);
        }
      }
    }
    return dst;
  }

  work pop 1 push 1 {
    auto blurred = turn(turn(planes_padded_(pop(), 0), lanes<T>), lanes<T>);
    T[blurred.height / lanes<T>][blurred.width] dst;
    forall (y, x : dst) dst[y][x] = saturate<T>(planes_pixel_<T>(blurred, y, x));
    push(dst);
  }
}
