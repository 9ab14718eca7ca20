// FIR filters that keep, raise and lower the rate, with a delay made by prework.
// input: float signal
// output: raw
// arguments: --cutoff 0.21

float -> float filter LowPass(int taps, float cutoff, int skip = 0) {
  float[taps] weight;

  init {
    for (int k = 0; k < taps; k++) {
      float t = k - (taps - 1) / 2.0;
      weight[k] = t == 0 ? 2 * cutoff : sin(2 * pi * cutoff * t) / (pi * t);
    }
  }

  work peek taps pop 1 + skip push 1 {
    float sum = 0;
    for (int k = 0; k < taps; k++) sum += peek(k) * weight[k];
    push(sum);
    for (int k = 0; k <= skip; k++) pop();
  }
}

float -> float filter Interpolate(int factor) {
  work peek 2 pop 1 push factor {
    float left = pop();
    for (int k = 0; k < factor; k++) push(left + (peek(0) - left) * k / factor);
  }
}

float -> float filter Delay(int items) {
  prework push items {
    for (int k = 0; k < items; k++) push(0);
  }
  work pop 1 push 1 { push(pop()); }
}

float -> float pipeline Resample(float cutoff = 0.25) {
  add LowPass(31, cutoff);
  add Delay(5);
  add Interpolate(3);
  add LowPass(17, 0.1, skip = 1);
  add LowPass(9, cutoff, skip = 4);
}
