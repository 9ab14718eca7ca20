// Changing the sample rate. Decimate, Interpolate and Resample remove what the lower rate cannot
// hold, with a windowed sinc that has `lobes` lobes on each side. More lobes give a sharper edge.

// Keeps one sample in every `factor`, with no filtering.
T -> T pipeline Downsample<T>(int factor) {
  assert(factor >= 1, "factor must be at least 1");
  add Take_(0, 1, factor);
}

// Puts `factor - 1` zeros after each sample, with no filtering.
T -> T filter Upsample<T>(int factor) {
  init { assert(factor >= 1, "factor must be at least 1"); }

  work pop 1 push max(factor, 1) {
    T zero;
    push(pop());
    for (int n = 1; n < factor; n++) push(zero);
  }
}

// Divides the sample rate by `factor`.
T -> T pipeline Decimate<T>(int factor, int lobes = 10, int window = HAMMING) {
  assert(factor >= 1, "factor must be at least 1");
  assert(lobes >= 1 && lobes <= 1000, "lobes must be from 1 to 1000");
  assert(is_window_(window), "window must be the name of one, such as HAMMING");
  add Resample(1, factor, lobes, window);
}

// Multiplies the sample rate by `factor`.
T -> T pipeline Interpolate<T>(int factor, int lobes = 10, int window = HAMMING) {
  assert(factor >= 1, "factor must be at least 1");
  assert(lobes >= 1 && lobes <= 1000, "lobes must be from 1 to 1000");
  assert(is_window_(window), "window must be the name of one, such as HAMMING");
  add Resample(factor, 1, lobes, window);
}

// Multiplies the sample rate by `up / down`. They may be the new rate and the old one.
T -> T pipeline Resample<T>(int up, int down, int lobes = 10, int window = HAMMING) {
  assert(up >= 1 && down >= 1, "up and down must be at least 1");
  assert(lobes >= 1 && lobes <= 1000, "lobes must be from 1 to 1000");
  assert(is_window_(window), "window must be the name of one, such as HAMMING");
  int common = greatest_common_divisor_(up, down);
  int factor = max(up, down) / common;
  assert(factor <= 32768, "up and down must be at most 32768 in their lowest terms");
  if (factor == 1) {
    add Identity<T>;
  } else {
    int taps = 2 * lobes * factor + 1;
    float[taps] h;
    design_band_(h, 0, 0.5 / (double)factor, window);
    if (up == common) add Convolve_(taps, h, factor);
    else add Polyphase_(up / common, down / common, taps, h);
  }
}

// Puts `up - 1` zeros after each sample, convolves with `up * h`, and keeps one result in every
// `down`. Only every `up`th tap meets a sample, so each result needs one phase of `h`.
T -> T filter Polyphase_<T>(int up, int down, int taps, float[taps] h) {
  int length = (taps + up - 1) / up;
  float[up][length] phase;

  init {
    for (int k = 0; k < taps; k++) phase[k % up][k / up] = up * h[k];
  }

  work peek max((up - 1) * down / up + length, down) pop down push up {
    for (int n = 0; n < up; n++) {
      int newest = n * down / up + length - 1;
      T sum;
      for (int k = 0; k < length; k++) sum += phase[n * down % up][k] * peek(newest - k);
      push(sum);
    }
    for (int n = 0; n < down; n++) pop();
  }
}

int greatest_common_divisor_(int a, int b) {
  while (b > 0) {
    int rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}
