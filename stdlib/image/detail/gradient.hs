// The 3x3 derivatives that Sobel, Scharr, Canny and Harris share. Each is a central difference,
// smoothed the other way by the weights (side, middle, side). `W` is a signed type that holds it.

W gradient_across_<W, T>(T[][] s, int y, int x, int side, int middle) {
  W above = (W)s[y - 1][x + 1] - s[y - 1][x - 1];
  W level = (W)s[y][x + 1] - s[y][x - 1];
  W below = (W)s[y + 1][x + 1] - s[y + 1][x - 1];
  return side * (above + below) + (middle * level);
}

W gradient_down_<W, T>(T[][] s, int y, int x, int side, int middle) {
  W left = (W)s[y + 1][x - 1] - s[y - 1][x - 1];
  W level = (W)s[y + 1][x] - s[y - 1][x];
  W right = (W)s[y + 1][x + 1] - s[y - 1][x + 1];
  return side * (left + right) + (middle * level);
}

W gradient_length_<W, T>(T[][] s, int y, int x, int side, int middle) {
  return abs(gradient_across_<W, T>(s, y, x, side, middle)) +
         abs(gradient_down_<W, T>(s, y, x, side, middle));
}

T[][] -> T[][] filter GradientLength_<T>(int side, int middle, float scale) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel;
      if (white<T> == 1) {
        pixel = saturate<T>(scale * gradient_length_<floats<T>, T>(src, y, x, side, middle));
      } else {
        auto length = gradient_length_<ints<T>, T>(src, y, x, side, middle);
        pixel = scale == 1 ? saturate<T>(length) : saturate<T>(scale * length);
      }
      if (lanes<T> == 4) pixel[3] = src[y][x][3];
      dst[y][x] = pixel;
    }
    push(dst);
  }
}
