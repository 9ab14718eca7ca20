// Integer reductions of every kind to scalars, delivered as a struct.
// input: uchar image
// output: raw

struct Summary {
  long squares;
  int sum;
  int bright;
  int darkest;
  int brightest;
  int leftmost_white;
  uint product;
  int parity;
  int any_bits;
  int all_bits;
  int wrapped_sum;
}

uchar[][] -> Summary filter Summarise {
  work pop 1 push 1 {
    auto src = pop();
    long squares = 5;
    int sum = 0, bright = 0, parity = 0, any_bits = 0, all_bits = -1, leftmost = src.width;
    uchar darkest = 255, brightest = 0, wrapped_sum = 0;
    uint product = 1;
    forall (y, x : src) {
      uchar v = src[y][x];
      squares += (long)v * v * 1000003;
      sum += v;
      if (v > 128) bright += 1;
      if (v == 255) leftmost = min(leftmost, x);
      darkest = min(darkest, v);
      brightest = max(brightest, v);
      product *= (uint)(2 * v + 1);
      parity ^= v * (x + y);
      any_bits |= 1 << (v / 8);
      all_bits &= v | 0x1f0;
      wrapped_sum += v;
    }

    Summary summary;
    summary.squares = squares;
    summary.sum = sum;
    summary.bright = bright;
    summary.darkest = darkest;
    summary.brightest = brightest;
    summary.leftmost_white = leftmost;
    summary.product = product;
    summary.parity = parity;
    summary.any_bits = any_bits;
    summary.all_bits = all_bits;
    summary.wrapped_sum = wrapped_sum;
    push(summary);
  }
}
