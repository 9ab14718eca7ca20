// Gives the sum of the second derivatives across and down. With `size` 1 that is the four nearest
// neighbours less four times the pixel; with 3 it is twice the same over the four diagonal ones.
// The result is multiplied by `scale`, and `offset` is added. Integer pixels saturate, so negative
// values show only with an offset. Unlike OpenCV, it has no larger sizes and leaves alpha alone.
// Example: Gray | Laplacian(scale = 2, offset = 128)
T[][] -> T[][] filter Laplacian<T>(int size = 1, float scale = 1, float offset = 0) {
  init { assert(size == 1 || size == 3, "size must be 1 or 3"); }

  work pop 1 push 1 {
    auto s = clamped(pop());
    T[s.height][s.width] dst;
    forall (y, x : dst) {
      auto nearest = s[y - 1][x] + s[y][x - 1] + s[y][x + 1] + s[y + 1][x];
      auto diagonal = s[y - 1][x - 1] + s[y - 1][x + 1] + s[y + 1][x - 1] + s[y + 1][x + 1];
      auto sum = size == 1 ? nearest - 4 * s[y][x] : 2 * (diagonal - 4 * s[y][x]);
      T pixel = scale == 1 && offset == 0 ? saturate<T>(sum) : saturate<T>(scale * sum + offset);
      if (lanes<T> == 4) pixel[3] = s[y][x][3];
      dst[y][x] = pixel;
    }
    push(dst);
  }
}
