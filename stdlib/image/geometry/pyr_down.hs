// Blurs a picture and halves its size, which gives the next level of a Gaussian pyramid. The kernel
// is 1 4 6 4 1 each way, and an odd size rounds up. Edges are clamped, where OpenCV's default is to
// mirror them.
// Example: PyrDown
T[][] -> T[][] filter PyrDown<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[(src.height + 1) / 2][(src.width + 1) / 2] dst;
    if (white<T> == 1) {
      floats<T>[dst.height][dst.width] sums;
      pyr_down_sums_(src, sums);
      forall (y, x : dst) dst[y][x] = sums[y][x] / 256;
    } else {
      ints<T>[dst.height][dst.width] sums;
      pyr_down_sums_(src, sums);
      forall (y, x : dst) dst[y][x] = (T)((sums[y][x] + 128) >> 8);
    }
    push(dst);
  }
}

void pyr_down_sums_<T, Sum>(T[][] src, Sum[][] sums) {
  auto a = clamped(src);
  Sum[sums.height][src.width] columns;
  forall (y, x : columns)
    columns[y][x] = a[2 * y - 2][x] + a[2 * y + 2][x] + 4 * (a[2 * y - 1][x] + a[2 * y + 1][x]) +
                    6 * a[2 * y][x];
  auto b = clamped(columns);
  forall (y, x : sums)
    sums[y][x] = b[y][2 * x - 2] + b[y][2 * x + 2] + 4 * (b[y][2 * x - 1] + b[y][2 * x + 1]) +
                 6 * b[y][2 * x];
}
