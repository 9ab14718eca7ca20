// The geometric mean of the magnitudes in each chunk of 16 numbers. The last chunk may be short.
// Sizes: 1000..8000000

float[] -> float[] filter GeometricMean {
  int chunk = 16;

  work pop 1 push 1 {
    auto values = pop();
    float[(values.length - 1) / chunk + 1] means;
    forall (c : means) {
      int count = min(chunk, values.length - c * chunk);
      float sum = 0;
      for (int k = 0; k < count; k++) sum += log(abs(values[c * chunk + k]));
      means[c] = exp(sum / count);
    }
    push(means);
  }
}
