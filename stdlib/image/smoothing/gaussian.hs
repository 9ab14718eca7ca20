// Blurs with a Gaussian of standard deviation `sigma` pixels. The kernel has the radius
// ceil(3 sigma), so the cost grows with `sigma`, which is above 0 and at most 1000. As in OpenCV,
// the weights for integer pixels have as many bits as a sample. RecursiveGaussian suits wide blurs.
// Example: Gaussian(3)
T[][] -> T[][] filter Gaussian<T>(float sigma = 1.0) {
  int radius = gaussian_radius_(sigma);
  float[radius + 1] weight;

  init {
    assert(sigma > 0 && sigma <= 1000, "sigma must be above 0 and at most 1000");
    gaussian_weights_<T>(weight, sigma);
  }

  work pop 1 push 1 { push(gaussian_blur_(pop(), weight, radius)); }
}

// Any `sigma` gives a size that can be declared, so that its filter's assert is reached.
int gaussian_radius_(float sigma) { return clamp((int)ceil(3 * sigma), 0, 3000); }

// Fills `weight` with a kernel for pixels of type T, from its centre outwards. For integer pixels
// the weights are whole multiples of 1 / (white + 1), and each takes up the last one's error.
void gaussian_weights_<T>(float[] weight, double sigma) {
  int radius = weight.length - 1;
  double total = 1;
  for (int k = 1; k <= radius; k++) total += 2 * exp(-k * k / (2 * sigma * sigma));

  double unit = white<T> + 1;
  double error = 0;
  double centre = 1;
  for (int k = radius; k > 0; k--) {
    double wanted = exp(-k * k / (2 * sigma * sigma)) / total + error;
    weight[k] = (float)(white<T> == 1 ? wanted : round(wanted * unit) / unit);
    if (white<T> != 1) error = wanted - weight[k];
    centre -= 2 * weight[k];
  }
  weight[0] = (float)centre;
}

// Convolves columns and then rows with the weights that gaussian_weights_<T> gave. For 8-bit
// pixels every sum is exact.
T[][] gaussian_blur_<T>(T[][] image, float[] weight, int radius) {
  auto src = clamped(image);
  floats<T>[src.height][src.width] columns;
  forall (y, x : columns) {
    floats<T> sum = weight[0] * src[y][x];
    for (int k = 1; k <= radius; k++) sum += weight[k] * (src[y - k][x] + src[y + k][x]);
    columns[y][x] = sum;
  }

  auto wide = clamped(columns);
  T[src.height][src.width] dst;
  forall (y, x : dst) {
    floats<T> sum = weight[0] * wide[y][x];
    for (int k = 1; k <= radius; k++) sum += weight[k] * (wide[y][x - k] + wide[y][x + k]);
    dst[y][x] = (T)(white<T> == 1 ? sum : sum + 0.5);
  }
  return dst;
}
