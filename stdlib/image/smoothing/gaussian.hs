import "planes.hs";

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

// A wide blur of 8-bit pixels, whose weights are whole 256ths. Many of them are 0 and are skipped,
// and the rows are lengthened once so that no tap needs an edge.
T[][] -> T[][] filter GaussianSparse<T>(float sigma) implements Gaussian {
  int radius = gaussian_radius_(sigma);
  int taps;
  int[radius + 1] offset;
  short[radius + 1] weight;
  short centre;

  init {
    assert(white<T> == 255 && sigma >= 16, "needs 8 bits and a sigma of at least 16");
    float[radius + 1] share;
    gaussian_weights_<T>(share, sigma);
    centre = (short)(256 * share[0]);
    for (int k = 1; k <= radius; k++) {
      offset[taps] = k;
      weight[taps] = (short)(256 * share[k]);
      if (weight[taps] != 0) taps++;
    }
  }

  work pop 1 push 1 {
    auto src = planes_of_(pop());
    int last = src.height / lanes<T> - 1;
    ushort[src.height][src.width] columns;
    forall (row, x : columns) {
      int y = row / lanes<T>;
      int c = row % lanes<T>;
      ushort sum = (ushort)(centre * src[row][x]);
      for (int t = 0; t < taps; t++) {
        auto above = src[clamp(y - offset[t], 0, last) * lanes<T> + c][x];
        auto below = src[clamp(y + offset[t], 0, last) * lanes<T> + c][x];
        sum += (ushort)(weight[t] * (above + below));
      }
      columns[row][x] = sum;
    }

    auto edged = clamped(columns);
    int[src.height][src.width + 2 * radius] wide;
    forall (y, x : wide) wide[y][x] = edged[y][x - radius];
    scalar<T>[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = 32768 + centre * wide[y][x + radius];
      for (int t = 0; t < taps; t++) {
        int k = clamp(offset[t], 0, radius);
        sum += weight[t] * (wide[y][x + radius - k] + wide[y][x + radius + k]);
      }
      dst[y][x] = (scalar<T>)(sum >> 16);
    }
    push(planes_merged_<T>(dst));
  }
}
