// Recovering the message from a complex signal whose carrier is at 0 Hz.

// The frequency between each sample and the next, as a part of `deviation`. It turns n samples
// into n - 1.
complex -> float filter FmDemodulator(float rate, float deviation = 75000) {
  float scale = rate / (2 * pi * deviation);

  init {
    assert(deviation > 0, "deviation must be positive");
    assert(rate > 0, "rate must be positive");
  }

  work peek 2 pop 1 push 1 {
    complex previous = pop();
    complex turn = peek(0) * conjugate_(previous);
    // Silence has no angle, but the signs of its zeros would give it one of pi.
    push(turn.real == 0 && turn.imag == 0 ? 0 : scale * arg(turn));
  }
}

// The envelope, less the carrier's level and whatever else is below `cutoff`.
complex -> float pipeline AmDemodulator(float rate, float cutoff = 10) {
  assert(is_in_band_(cutoff, rate), "cutoff must be between 0 and half the rate");
  add Magnitude;
  add DcBlocker(rate, cutoff);
}
