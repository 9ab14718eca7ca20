// Doubles the size of a picture and blurs it, which is the step back up a Gaussian pyramid. The
// kernel is that of PyrDown. As in OpenCV, the top and left edges are mirrored and the others are
// clamped.
// Example: PyrDown | PyrDown | PyrUp | PyrUp
T[][] -> T[][] filter PyrUp<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[2 * src.height][2 * src.width] dst;
    if (white<T> == 1) {
      floats<T>[dst.height][src.width] columns;
      pyr_up_(src, columns, dst);
    } else {
      ints<T>[dst.height][src.width] columns;
      pyr_up_(src, columns, dst);
    }
    push(dst);
  }
}

// With zeros between the old pixels, 1 4 6 4 1 leaves 1 6 1 on one of them and 4 4 between two.
void pyr_up_<T, Sum>(T[][] src, Sum[][] columns, T[][] dst) {
  auto a = clamped(src);
  auto above = mirrored(src);
  forall (y, x : columns) {
    int j = y / 2;
    auto on = above[j - 1][x] + 6 * a[j][x] + a[j + 1][x];
    columns[y][x] = y % 2 == 0 ? on : 4 * (a[j][x] + a[j + 1][x]);
  }
  auto b = clamped(columns);
  auto left = mirrored(columns);
  forall (y, x : columns) {
    dst[y][2 * x] = (T)interpolation_mean_(left[y][x - 1] + 6 * b[y][x] + b[y][x + 1], 6);
    dst[y][2 * x + 1] = (T)interpolation_mean_(4 * (b[y][x] + b[y][x + 1]), 6);
  }
}
