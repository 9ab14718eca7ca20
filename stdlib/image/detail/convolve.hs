// Replaces each pixel by a weighted sum of its neighbours. `kernel` holds the rows of weights, at
// least one, and by default sharpens. As in OpenCV's filter2D it is not flipped, and its element
// [height / 2][width / 2] lies on the pixel. `offset` is added to the sum. Alpha is filtered too.
// Example: Convolve({{-2, -1, 0}, {-1, 1, 1}, {0, 1, 2}})
T[][] -> T[][] filter Convolve<T>(float[][] kernel = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}},
                                  float offset = 0) {
  init { assert(kernel.height >= 1 && kernel.width >= 1, "the kernel must not be empty"); }

  work pop 1 push 1 {
    auto src = clamped(pop());
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      floats<T> sum = (floats<T>)offset;
      for (int j = 0; j < kernel.height; j++)
        for (int i = 0; i < kernel.width; i++)
          sum += kernel[j][i] * src[y + j - kernel.height / 2][x + i - kernel.width / 2];
      dst[y][x] = saturate<T>(sum);
    }
    push(dst);
  }
}
