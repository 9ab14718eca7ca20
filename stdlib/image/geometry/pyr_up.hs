// Doubles the size of a picture and blurs it, which is the step back up a Gaussian pyramid. The
// kernel is that of PyrDown. As in OpenCV, the top and left edges are mirrored and the others are
// clamped.
// Example: PyrDown | PyrDown | PyrUp | PyrUp
T[][] -> T[][] filter PyrUp<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[2 * src.height][2 * src.width] dst;
    if (white<T> == 1) {
      floats<T>[dst.height][dst.width] sums;
      pyr_up_sums_(src, sums);
      forall (y, x : dst) dst[y][x] = sums[y][x] / 64;
    } else {
      ints<T>[dst.height][dst.width] sums;
      pyr_up_sums_(src, sums);
      forall (y, x : dst) dst[y][x] = (T)((sums[y][x] + 32) >> 6);
    }
    push(dst);
  }
}

// With zeros between the old pixels, 1 4 6 4 1 leaves 1 6 1 on one of them and 4 4 between two.
void pyr_up_sums_<T, Sum>(T[][] src, Sum[][] sums) {
  auto a = clamped(src);
  auto reflected = mirrored(src);
  Sum[src.height][sums.width] rows;
  forall (y, x : src) {
    rows[y][2 * x] = reflected[y][x - 1] + 6 * a[y][x] + a[y][x + 1];
    rows[y][2 * x + 1] = 4 * (a[y][x] + a[y][x + 1]);
  }
  auto b = clamped(rows);
  auto above = mirrored(rows);
  forall (y, x : rows) {
    sums[2 * y][x] = above[y - 1][x] + 6 * b[y][x] + b[y + 1][x];
    sums[2 * y + 1][x] = 4 * (b[y][x] + b[y + 1][x]);
  }
}
