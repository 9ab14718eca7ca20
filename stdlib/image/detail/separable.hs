// Filters along the rows with the weights `across`, and along the columns with `down`. It equals
// Convolve with their outer product, at the cost of the sum of their lengths. Each holds at least
// one weight, and by default they blur slightly. As in OpenCV's sepFilter2D they are not flipped,
// and element [length / 2] lies on the pixel. `offset` is added to the sum. Alpha is filtered too.
// Example: Separable({-1, 0, 1}, {1, 2, 1}, offset = 128)
T[][] -> T[][] filter Separable<T>(float[] across = {0.25, 0.5, 0.25},
                                   float[] down = {0.25, 0.5, 0.25}, float offset = 0) {
  init { assert(across.length >= 1 && down.length >= 1, "across and down must not be empty"); }

  work pop 1 push 1 {
    auto src = clamped(pop());
    floats<T>[src.height][src.width] columns;
    forall (y, x : columns) {
      floats<T> sum;
      for (int k = 0; k < down.length; k++) sum += down[k] * src[y + k - down.length / 2][x];
      columns[y][x] = sum;
    }

    auto wide = clamped(columns);
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      floats<T> sum = (floats<T>)offset;
      for (int k = 0; k < across.length; k++) sum += across[k] * wide[y][x + k - across.length / 2];
      dst[y][x] = saturate<T>(sum);
    }
    push(dst);
  }
}
