// Doubles the size of a picture and blurs it, which is the step back up a Gaussian pyramid. The
// kernel is that of PyrDown. As in OpenCV, the top and left edges are mirrored and the others are
// clamped.
// Example: PyrDown | PyrDown | PyrUp | PyrUp
T[][] -> T[][] filter PyrUp<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[2 * src.height][2 * src.width] dst;
    if (white<T> == 1) {
      floats<T>[src.height][dst.width] rows;
      pyr_up_(src, rows, dst);
    } else {
      ints<T>[src.height][dst.width] rows;
      pyr_up_(src, rows, dst);
    }
    push(dst);
  }
}

// With zeros between the old pixels, 1 4 6 4 1 leaves 1 6 1 on one of them and 4 4 between two.
void pyr_up_<T, Sum>(T[][] src, Sum[][] rows, T[][] dst) {
  auto a = clamped(src);
  auto left = mirrored(src);
  forall (y, x : src) {
    rows[y][2 * x] = left[y][x - 1] + 6 * a[y][x] + a[y][x + 1];
    rows[y][2 * x + 1] = 4 * (a[y][x] + a[y][x + 1]);
  }
  auto b = clamped(rows);
  auto above = mirrored(rows);
  forall (y, x : dst) {
    int j = y / 2;
    auto on = above[j - 1][x] + 6 * b[j][x] + b[j + 1][x];
    auto between = 4 * (b[j][x] + b[j + 1][x]);
    dst[y][x] = (T)interpolation_mean_(y % 2 == 0 ? on : between, 6);
  }
}
