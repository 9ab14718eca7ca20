// How a value is found between pixels.

// The values of a `method` parameter.
static {
  int NEAREST = 0;
  int BILINEAR = 1;
  int BICUBIC = 2;
  int AREA = 3;
  int LANCZOS = 4;
}

boolean is_interpolation_(int method) { return method >= NEAREST && method <= LANCZOS; }

// How many pixels along one axis have a weight. Half of them lie on each side of the point.
int interpolation_taps_(int method) { return method == LANCZOS ? 8 : method == BICUBIC ? 4 : 2; }

float interpolation_kernel_(int method, float distance) {
  float d = abs(distance);
  if (method == BICUBIC) {  // Keys's cubic, with a = -0.75
    if (d <= 1) return (1.25 * d - 2.25) * d * d + 1;
    return ((-0.75 * d + 3.75) * d - 6) * d + 3;
  }
  if (method == LANCZOS) {  // sinc(d) sinc(d / 4)
    if (d < 1e-6) return 1;
    if (d == floor(d)) return 0;
    return 4 * sin(pi * d) * sin(pi * d / 4) / (pi * pi * d * d);
  }
  return 1 - d;
}

// The weight of each tap, for a point `fraction` of the way between the middle two.
void interpolation_weights_(int method, float fraction, float[8] weight) {
  int taps = interpolation_taps_(method);
  float total = 0;
  for (int k = 0; k < taps; k++) {
    weight[k] = interpolation_kernel_(method, k + 1 - taps / 2 - fraction);
    total += weight[k];
  }
  if (method == LANCZOS)  // only this kernel's weights do not add up to 1
    for (int k = 0; k < taps; k++) weight[k] /= total;
}

// A sum of pixels whose weights add up to 2^bits, over that. Integers round, with ties up.
Sum interpolation_mean_<Sum>(Sum sum, int bits) {
  if (white<Sum> == 1)
    return sum / (1 << bits);
  else
    return (sum + (1 << (bits - 1))) >> bits;
}
