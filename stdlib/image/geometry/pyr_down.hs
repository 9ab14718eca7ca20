// Blurs a picture and halves its size, which gives the next level of a Gaussian pyramid. The kernel
// is 1 4 6 4 1 each way, and an odd size rounds up. Edges are clamped, where OpenCV's default is to
// mirror them.
// Example: PyrDown
T[][] -> T[][] filter PyrDown<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[(src.height + 1) / 2][(src.width + 1) / 2] dst;
    if (white<T> == 1) {
      floats<T>[dst.height][src.width] columns;
      pyr_down_(src, columns, dst);
    } else {
      ints<T>[dst.height][src.width] columns;
      pyr_down_(src, columns, dst);
    }
    push(dst);
  }
}

void pyr_down_<T, Sum>(T[][] src, Sum[][] columns, T[][] dst) {
  auto a = clamped(src);
  forall (y, x : columns) {
    int j = 2 * y;
    columns[y][x] = a[j - 2][x] + a[j + 2][x] + 4 * (a[j - 1][x] + a[j + 1][x]) + 6 * a[j][x];
  }
  auto b = clamped(columns);
  forall (y, x : dst) {
    int i = 2 * x;
    Sum sum = b[y][i - 2] + b[y][i + 2] + 4 * (b[y][i - 1] + b[y][i + 1]) + 6 * b[y][i];
    dst[y][x] = (T)interpolation_mean_(sum, 8);
  }
}
