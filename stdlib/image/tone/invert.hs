// Makes a negative: each sample becomes white minus itself. Alpha stays as it is.
// Example: Invert
T[][] -> T[][] filter Invert<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = (T)(white<T> - src[y][x]);
      if (lanes<T> == 4) pixel[3] = src[y][x][3];
      dst[y][x] = pixel;
    }
    push(dst);
  }
}
