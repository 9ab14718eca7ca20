// The sum of each chunk of 64 integers. The last chunk may be short.
// Sizes: 4000..8000000

int[] -> long[] filter ChunkedReduction {
  int chunk = 64;

  work pop 1 push 1 {
    auto values = padded(pop(), 0);
    long[(values.length - 1) / chunk + 1] sums;
    forall (c : sums) {
      long sum = 0;
      for (int k = 0; k < chunk; k++) sum += values[c * chunk + k];
      sums[c] = sum;
    }
    push(sums);
  }
}
