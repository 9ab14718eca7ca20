import "../smoothing/gaussian.hs";

// Sharpens by adding `amount` times the difference between the picture and its Gaussian blur.
// `sigma`, above 0 and up to 1000, is the size of the detail that gains. A sample that is less than
// `threshold` from its blur stays as it is, which spares the noise in flat parts. Neither `amount`
// nor `threshold` is negative. Floats may leave the range from 0 to 1. Alpha is sharpened too.
// Example: Unsharp(2, 1.5)
T[][] -> T[][] filter Unsharp<T>(float sigma = 1, float amount = 1, float threshold = 0) {
  int radius = gaussian_radius_(sigma);
  float[radius + 1] weight;

  init {
    assert(sigma > 0 && sigma <= 1000, "sigma must be above 0, and at most 1000");
    assert(amount >= 0, "amount must not be negative");
    assert(threshold >= 0, "threshold must not be negative");
    gaussian_weights_<T>(weight, sigma);
  }

  work pop 1 push 1 {
    auto src = pop();
    T[][] soft = gaussian_blur_(src, weight, radius);
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      auto detail = (floats<T>)(src[y][x] - soft[y][x]);
      dst[y][x] = abs(detail) < threshold ? src[y][x] : saturate<T>(src[y][x] + amount * detail);
    }
    push(dst);
  }
}
