// input: float signal
// output: raw
// A stateful filter whose foralls are tiny, and of a size that is known only at run time.

float -> float filter LeastMeanSquares(int taps = 16) {
  float[taps] weight;

  work peek 17 pop 1 push 1 {
    float estimate = 0;
    forall (i : weight) estimate += weight[i] * peek(i);
    float error = peek(16) - estimate;
    forall (i : weight) weight[i] += 0.01 * error * peek(i);
    push(error);
    pop();
  }
}
