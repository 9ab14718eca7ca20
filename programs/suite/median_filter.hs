// The median of each 3x3 window, with no branches. The edges repeat.
// Sizes: 64x64..5600x5600

uchar middle(uchar a, uchar b, uchar c) { return max(min(a, b), min(max(a, b), c)); }

uchar[][] -> uchar[][] filter MedianFilter {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      // With each row sorted, the median is the middle one of three: the greatest of the rows'
      // least, the middle of their middles, and the least of their greatest.
      uchar low = 0, high = 255;
      uchar[3] middles;
      for (int j = 0; j < 3; j++) {
        uchar a = src[y + j - 1][x - 1], b = src[y + j - 1][x], c = src[y + j - 1][x + 1];
        low = max(low, min(min(a, b), c));
        high = min(high, max(max(a, b), c));
        middles[j] = middle(a, b, c);
      }
      dst[y][x] = middle(low, middle(middles[0], middles[1], middles[2]), high);
    }
    push(dst);
  }
}
