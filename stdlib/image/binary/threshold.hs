// Makes each sample white if it is above `level`, and else 0. `level` is in the pixel's units. Each
// colour is compared on its own, and alpha stays as it is.
// Example: Gray | Threshold(110)
T[][] -> T[][] filter Threshold<T>(float level = white<T> / 2.0) {
  init { assert(level == level, "level must be a number"); }

  // Integers are compared as integers, which puts more of them in a vector.
  scalar<T> mask_of(scalar<T> sample) {
    if (white<T> == 1) return sample > level ? 1 : 0;
    else return level < 0 || sample > (scalar<T>)level ? white<T> : 0;
  }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = src[y][x];
      if (lanes<T> == 1) pixel = mask_of(pixel);
      else for (int c = 0; c < min(lanes<T>, 3); c++) pixel[c] = mask_of(pixel[c]);
      dst[y][x] = pixel;
    }
    push(dst);
  }
}
