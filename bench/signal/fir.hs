// A FIR filter as anyone would write it, with taps that are made when the program starts.

float -> float filter Fir(int taps = 64, float cutoff = 0.1) {
  float[taps] weight;

  init {
    for (int k = 0; k < taps; k++) {
      float t = k - (taps - 1) / 2.0;
      weight[k] = t == 0 ? 2 * cutoff : sin(2 * pi * cutoff * t) / (pi * t);
    }
  }

  work peek taps pop 1 push 1 {
    float sum = 0;
    for (int k = 0; k < taps; k++) sum += weight[k] * peek(k);
    push(sum);
    pop();
  }
}
