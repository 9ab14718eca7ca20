// Setting and measuring a signal's level.

// Multiplies each sample by `factor`.
T -> T filter Gain<T>(float factor) {
  work pop 1 push 1 { push(factor * pop()); }
}

// The level of each sample, 20 log10 |x|, but at least `lowest`.
T -> float filter Decibels<T>(float lowest = -200) {
  work pop 1 push 1 { push(max(lowest, 20 * log10(abs(pop())))); }
}

// Automatic gain control: scales the signal so that its envelope is `level`. The envelope follows
// |x| up with the time constant `attack`, and down with `release`. With an attack of 0, the output
// does not overshoot. Channels share one gain, which the loudest sets.
T -> T stateful filter Agc<T>(float rate, float level = 1, float attack = 0, float release = 0.1,
                              float max_gain = 1000) {
  // At radio rates a step is too small a part of the envelope for a float.
  double rise = step_of_(attack, rate), fall = step_of_(release, rate);
  double envelope;

  init {
    assert(level > 0, "level must be positive");
    assert(attack >= 0 && release >= 0, "attack and release must not be negative");
    assert(max_gain > 0, "max_gain must be positive");
    assert(rate > 0, "rate must be positive");
  }

  work pop 1 push 1 {
    T x = pop();
    double error = greatest_lane_(abs(x)) - envelope;
    envelope += (error > 0 ? rise : fall) * error;
    push(min(level / (float)envelope, max_gain) * x);
  }
}

float greatest_lane_<T>(T v) {
  if (lanes<T> == 1) {
    return v;
  } else {
    float greatest = v[0];
    for (int k = 1; k < lanes<T>; k++) greatest = max(greatest, v[k]);
    return greatest;
  }
}

// The factor that changes a level by so many decibels.
float from_decibels(float decibels) { return pow(10, decibels / 20); }
