// Filters with a finite impulse response. Each turns n samples into n - taps + 1.

// Convolves with the impulse response `h`, and keeps one result in every `decimation`.
T -> T pipeline Fir<T>(int taps, float[taps] h, int decimation = 1) {
  assert(taps >= 1, "taps must be at least 1");
  assert(decimation >= 1, "decimation must be at least 1");
  add Convolve_(taps, h, decimation);
}

T -> T filter Convolve_<T>(int taps, float[taps] h, int decimation) {
  work peek max(taps, decimation) pop decimation push 1 {
    T sum;
    for (int k = 0; k < taps; k++) sum += h[k] * peek(taps - 1 - k);
    push(sum);
    for (int k = 0; k < decimation; k++) pop();
  }
}

// Passes what is below `cutoff`, and keeps one result in every `decimation`.
T -> T pipeline LowPass<T>(float cutoff, float rate, int taps = 65, int window = HAMMING,
                           int decimation = 1) {
  assert(is_in_band_(cutoff, rate), "cutoff must be between 0 and half the rate");
  assert(taps >= 3, "taps must be at least 3");
  assert(is_window_(window), "window must be the name of one, such as HAMMING");
  assert(decimation >= 1, "decimation must be at least 1");
  float[taps] h;
  design_band_(h, 0, (double)cutoff / rate, window);
  add Convolve_(taps, h, decimation);
}

// Passes what is above `cutoff`.
T -> T pipeline HighPass<T>(float cutoff, float rate, int taps = 65, int window = HAMMING) {
  assert(is_in_band_(cutoff, rate), "cutoff must be between 0 and half the rate");
  assert(taps >= 3 && taps % 2 == 1, "taps must be odd, and at least 3");
  assert(is_window_(window), "window must be the name of one, such as HAMMING");
  float[taps] h;
  design_band_(h, (double)cutoff / rate, 0.5, window);
  add Convolve_(taps, h, 1);
}

// Passes what is between `low` and `high`.
T -> T pipeline BandPass<T>(float low, float high, float rate, int taps = 65,
                            int window = HAMMING) {
  assert(0 < low && low < high && high < rate / 2, "the band needs 0 < low < high < rate / 2");
  assert(taps >= 3, "taps must be at least 3");
  assert(is_window_(window), "window must be the name of one, such as HAMMING");
  float[taps] h;
  design_band_(h, (double)low / rate, (double)high / rate, window);
  add Convolve_(taps, h, 1);
}

// Removes what is between `low` and `high`.
T -> T pipeline BandStop<T>(float low, float high, float rate, int taps = 65,
                            int window = HAMMING) {
  assert(0 < low && low < high && high < rate / 2, "the band needs 0 < low < high < rate / 2");
  assert(taps >= 3 && taps % 2 == 1, "taps must be odd, and at least 3");
  assert(is_window_(window), "window must be the name of one, such as HAMMING");
  float[taps] h;
  design_band_(h, (double)high / rate, (double)low / rate, window);
  add Convolve_(taps, h, 1);
}

// The mean of each `taps` neighbouring samples.
T -> T pipeline MovingAverage<T>(int taps) {
  assert(taps >= 1, "taps must be at least 1");
  float[taps] h;
  for (int k = 0; k < taps; k++) h[k] = 1.0 / taps;
  add Convolve_(taps, h, 1);
}

// The response, at time t, of the ideal low-pass filter. The cutoff is in cycles a sample.
double ideal_low_pass_(double cutoff, double t) {
  return t == 0 ? 2 * cutoff : 2 * sin(radians_(cutoff * t)) / radians_(t);
}

// The window method: fills `h` with the ideal response of a band, in cycles a sample, times a
// window. The gain is 1 at the band's centre, which is 0 or 0.5 for a band that reaches there.
// With `low` above `high`, the band is all that is not between them.
void design_band_(float[] h, double low, double high, int window) {
  double centre = low == 0 || low > high ? 0 : high == 0.5 ? 0.5 : (low + high) / 2;
  double last = h.length - 1, gain = 0;
  double[h.length] response;
  for (int k = 0; k < h.length; k++) {
    double t = k - last / 2;
    double ideal = ideal_low_pass_(high, t) - ideal_low_pass_(low, t);
    if (low > high && t == 0) ideal += 1;
    response[k] = ideal * window_at_(window, k / last);
    gain += response[k] * cos(radians_(centre * t));
  }
  for (int k = 0; k < h.length; k++) h[k] = (float)(response[k] / gain);
}
