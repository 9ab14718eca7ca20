// Lays the second of each two pictures over the first, with its top left corner at (`x`, `y`).
// The result has the first one's size, and what falls outside is cut off. `opacity` is from 0 to 1.
// With four lanes it multiplies the upper picture's alpha, and the two combine by Porter and Duff's
// "over". Colours are not premultiplied, as in a PNG file.
T[][] -> T[][] filter Overlay<T>(int x = 0, int y = 0, float opacity = 1) {
  init { assert(opacity >= 0 && opacity <= 1, "opacity must be from 0 to 1"); }

  work pop 2 push 1 {
    auto under = pop();
    auto over = padded(pop(), (T)0);
    int left = clamp(x, -over.width, under.width);
    int top = clamp(y, -over.height, under.height);
    T[under.height][under.width] dst;
    forall (row, column : dst) {
      int j = row - top;
      int i = column - left;
      boolean is_covered = j >= 0 && j < over.height && i >= 0 && i < over.width;
      dst[row][column] = overlay_pixel_(under[row][column], over[j][i], is_covered ? opacity : 0);
    }
    push(dst);
  }
}

T overlay_pixel_<T>(T under, T over, float opacity) {
  if (lanes<T> == 4) {
    float cover = opacity * over[3] / white<T>;
    float alpha = cover * white<T> + ((1 - cover) * under[3]);
    float share = alpha > 0 ? cover * white<T> / alpha : 0;
    floats<T> mixed = (1 - share) * under + (share * over);
    mixed[3] = alpha;
    return saturate<T>(mixed);
  } else {
    return saturate<T>((1 - opacity) * under + (opacity * over));
  }
}
