// Tones. A phase is a whole number of 2^-64 turns, which wraps exactly where the angle does, so no
// rounding builds up however long the run is.

// The endless tone amplitude * exp(2 pi i frequency t). Its RealPart is a cosine.
void -> complex stateful filter Oscillator(float frequency, float rate, float amplitude = 1) {
  ulong step = phase_step_(frequency, rate);
  ulong phase;

  init {
    assert(rate > 0, "rate must be positive");
    assert(abs(frequency) <= rate / 2, "frequency must be within half the rate of 0");
  }

  work push 1 {
    push(amplitude * phasor_(phase));
    phase += step;
  }
}

// Moves the spectrum up by `frequency`, or down if it is negative: x * exp(2 pi i frequency t).
T -> complex stateful filter Mixer<T>(float frequency, float rate) {
  ulong step = phase_step_(frequency, rate);
  ulong phase;

  init {
    assert(rate > 0, "rate must be positive");
    assert(abs(frequency) <= rate / 2, "frequency must be within half the rate of 0");
  }

  work pop 1 push 1 {
    push(pop() * phasor_(phase));
    phase += step;
  }
}

ulong phase_step_(double frequency, double rate) {
  ulong step = (ulong)(abs(frequency) / rate * 18446744073709551616.0);
  return frequency < 0 ? -step : step;
}

// The point of the unit circle at a phase. The top bits give the nearest quarter turn, and within
// an eighth of a turn of that, a few terms of Taylor's series are as exact as a float.
complex phasor_(ulong phase) {
  uint turns = (uint)(phase >> 32), quarters = (turns + 0x20000000) >> 30;
  float r = (int)(turns - (quarters << 30)) * (pi / 2147483648.0), s = r * r;
  float cosine = 1 - s * (0.5 - s * (1.0 / 24 - s * (1.0 / 720 - s * (1.0 / 40320))));
  float sine = r - r * s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * (1.0 / 362880))));
  complex z = (quarters & 1) == 0 ? complex(cosine, sine) : complex(-sine, cosine);
  return quarters < 2 ? z : -z;
}
