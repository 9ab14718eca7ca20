// Recursive filters of the first order. Each starts from rest, and gives a sample for a sample.

// Removes a constant offset: a high-pass filter that is 3 dB down at `cutoff`.
T -> T stateful filter DcBlocker<T>(float rate, float cutoff = 10) {
  double g = warp_(cutoff, rate);
  float pole = (float)((1 - g) / (1 + g)), gain = (1 + pole) / 2;
  T previous, y;

  init { assert(is_in_band_(cutoff, rate), "cutoff must be between 0 and half the rate"); }

  work pop 1 push 1 {
    T x = pop();
    y = (gain * (x - previous)) + pole * y;
    previous = x;
    push(y);
  }
}

// Undoes the treble boost of FM broadcasts, as an RC filter of time constant `tau` does. That is
// 75e-6 in the Americas and South Korea, and 50e-6 elsewhere. With 0, it changes nothing.
T -> T stateful filter Deemphasis<T>(float rate, float tau = 75e-6) {
  // The pole is the RC filter's. Alone it leaves too much treble, so a zero makes the gain right
  // at a quarter of the rate.
  float step = (float)step_of_(tau, rate), pole = 1 - step;
  float wanted = 1 / (1 + pow(pi / 2 * rate * tau, 2)), given = step * step / (1 + pole * pole);
  float lag = (1 - sqrt(2 * wanted / given - 1)) / 2;
  T previous, y;

  init {
    assert(rate > 0, "rate must be positive");
    assert(tau >= 0 && tau * rate <= 10000, "tau must be in seconds, from 0 to 10000 samples");
  }

  work pop 1 push 1 {
    T x = pop();
    y = (step * (x + lag * (previous - x))) + pole * y;
    previous = x;
    push(y);
  }
}

// The part of the way to its input that a lag with this time constant goes in one sample.
double step_of_(double time, double rate) { return time > 0 ? 1 - exp(-1 / (time * rate)) : 1; }
