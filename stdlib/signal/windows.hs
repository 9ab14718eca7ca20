// Windows, for spectra and for the design of FIR filters.

// The values of a `window` parameter, from the narrowest main lobe to the lowest side lobes.
static {
  int RECTANGULAR = 0;
  int HANN = 1;
  int HAMMING = 2;
  int BLACKMAN = 3;
  int BLACKMAN_HARRIS = 4;
}

boolean is_window_(int window) { return window >= RECTANGULAR && window <= BLACKMAN_HARRIS; }

// The height of a window at a position from 0 to 1.
double window_at_(int window, double position) {
  double x = radians_(position);
  if (window == HANN) return 0.5 - 0.5 * cos(x);
  if (window == HAMMING) return 0.54 - 0.46 * cos(x);
  if (window == BLACKMAN) return 0.42 - 0.5 * cos(x) + 0.08 * cos(2 * x);
  if (window == BLACKMAN_HARRIS)
    return 0.35875 - 0.48829 * cos(x) + 0.14128 * cos(2 * x) - 0.01168 * cos(3 * x);
  return 1;
}

// Multiplies each block of `size` samples by a window, in the periodic form that spectra need.
T -> T pipeline Window<T>(int size, int window = HANN) {
  assert(size >= 2, "size must be at least 2");
  assert(is_window_(window), "window must be the name of one, such as HANN");
  add T -> T filter {
    float[size] weight;

    init {
      for (int n = 0; n < size; n++) weight[n] = (float)window_at_(window, (double)n / size);
    }

    work pop size push size {
      for (int n = 0; n < size; n++) push(weight[n] * pop());
    }
  }
}
