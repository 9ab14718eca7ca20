import "history.hs";

// Gives the scene without what moves through it, as a running average of the frames. Each frame
// moves the average towards itself by `rate`, from 0 to 1, as in OpenCV's accumulateWeighted. The
// average is kept in floats. It starts as the first frame, and again after a change of size.
T[][] -> T[][] filter Background<T>(float rate = 0.05) {
  floats<T>[][] average;

  init { assert(rate >= 0 && rate <= 1, "rate must be from 0 to 1"); }

  work pop 1 push 1 {
    auto src = pop();
    if (!history_fits_(average, src)) average = history_from_(src);
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      average[y][x] += rate * (src[y][x] - average[y][x]);
      dst[y][x] = saturate<T>(average[y][x]);
    }
    push(dst);
  }
}
