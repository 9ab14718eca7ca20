// Recursive filters of the second order. Each starts from rest, and gives a sample for a sample.

// y[n] = b0 x[n] + b1 x[n-1] + b2 x[n-2] - a1 y[n-1] - a2 y[n-2], in transposed direct form II.
T -> T stateful filter Biquad<T>(float b0, float b1, float b2, float a1, float a2) {
  T first, second;

  init { assert(abs(a2) <= 1 && abs(a1) <= 1 + a2, "a1 and a2 must not make the filter unstable"); }

  work pop 1 push 1 {
    T x = pop();
    T y = b0 * x + first;
    first = (b1 * x + second) - a1 * y;
    second = (b2 * x) - a2 * y;
    push(y);
  }
}

// Passes what is below `cutoff`, falling 12 dB an octave. The default `q` is Butterworth's.
T -> T pipeline BiquadLowPass<T>(float cutoff, float rate, float q = 0.70710678) {
  assert(is_in_band_(cutoff, rate), "cutoff must be between 0 and half the rate");
  assert(q > 0, "q must be positive");
  add StateVariable_(warp_(cutoff, rate), q, low = 1);
}

// Passes what is above `cutoff`, falling 12 dB an octave. The default `q` is Butterworth's.
T -> T pipeline BiquadHighPass<T>(float cutoff, float rate, float q = 0.70710678) {
  assert(is_in_band_(cutoff, rate), "cutoff must be between 0 and half the rate");
  assert(q > 0, "q must be positive");
  add StateVariable_(warp_(cutoff, rate), q, high = 1);
}

// Passes a band about `frequency / q` wide, with a gain of 1 at `frequency`.
T -> T pipeline BiquadBandPass<T>(float frequency, float rate, float q = 1) {
  assert(is_in_band_(frequency, rate), "frequency must be between 0 and half the rate");
  assert(q > 0, "q must be positive");
  add StateVariable_(warp_(frequency, rate), q, band = 1);
}

// Removes `frequency`, and a band about `frequency / q` wide around it.
T -> T pipeline Notch<T>(float frequency, float rate, float q = 10) {
  assert(is_in_band_(frequency, rate), "frequency must be between 0 and half the rate");
  assert(q > 0, "q must be positive");
  add StateVariable_(warp_(frequency, rate), q, low = 1, high = 1);
}

// Passes everything, and turns the phase by half a cycle at `frequency`.
T -> T pipeline AllPass<T>(float frequency, float rate, float q = 0.70710678) {
  assert(is_in_band_(frequency, rate), "frequency must be between 0 and half the rate");
  assert(q > 0, "q must be positive");
  add StateVariable_(warp_(frequency, rate), q, low = 1, band = -1, high = 1);
}

// Raises a band about `frequency / q` wide by `decibels`, or lowers it if they are negative.
T -> T pipeline Peaking<T>(float frequency, float decibels, float rate, float q = 1) {
  assert(is_in_band_(frequency, rate), "frequency must be between 0 and half the rate");
  assert(abs(decibels) <= 120, "decibels must be from -120 to 120");
  assert(q > 0, "q must be positive");
  float gain = from_decibels(decibels);
  add StateVariable_(warp_(frequency, rate), q * sqrt(gain), low = 1, band = gain, high = 1);
}

// Raises what is below `frequency` by `decibels`, and `frequency` itself by half as many.
T -> T pipeline LowShelf<T>(float frequency, float decibels, float rate, float q = 0.70710678) {
  assert(is_in_band_(frequency, rate), "frequency must be between 0 and half the rate");
  assert(abs(decibels) <= 120, "decibels must be from -120 to 120");
  assert(q > 0, "q must be positive");
  float gain = from_decibels(decibels), root = sqrt(gain);
  add StateVariable_(warp_(frequency, rate) / sqrt(root), q, low = gain, band = root, high = 1);
}

// Raises what is above `frequency` by `decibels`, and `frequency` itself by half as many.
T -> T pipeline HighShelf<T>(float frequency, float decibels, float rate, float q = 0.70710678) {
  assert(is_in_band_(frequency, rate), "frequency must be between 0 and half the rate");
  assert(abs(decibels) <= 120, "decibels must be from -120 to 120");
  assert(q > 0, "q must be positive");
  float gain = from_decibels(decibels), root = sqrt(gain);
  add StateVariable_(warp_(frequency, rate) * sqrt(root), q, low = 1, band = root, high = gain);
}

// The bilinear transform of (high s^2 + band s / q + low) / (s^2 + s / q + 1): two trapezoidal
// integrators of gain `g` in a loop. At low frequencies a direct form's coefficients differ from
// 1 and 2 by less than floats can tell, and these do not.
T -> T stateful filter StateVariable_<T>(double g, float q, float low = 0, float band = 0,
                                         float high = 0) {
  double loop_gain = 1 / (1 + g * (g + 1 / q));
  float keep = (float)loop_gain, once = (float)(g * loop_gain), twice = (float)(g * g * loop_gain);
  float band_weight = (band - high) / q, low_weight = low - high;
  T first, second;

  work pop 1 push 1 {
    T x = pop();
    T error = x - second;
    T band_pass = (keep * first) + once * error;
    T low_pass = (second + once * first) + twice * error;
    first = 2 * band_pass - first;
    second = 2 * low_pass - second;
    push(((high * x) + band_weight * band_pass) + low_weight * low_pass);
  }
}

// The analogue frequency that the bilinear transform takes to `frequency`.
double warp_(double frequency, double rate) { return tan(radians_(frequency / rate) / 2); }
