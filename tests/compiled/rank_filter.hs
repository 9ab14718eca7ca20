// input: uchar image
// output: pam
// arguments: --radius 1
// arguments: --radius 2
// A window whose size is an option, and reductions by two operators into one array.

uchar[][] -> uchar[][] filter Rank(int radius = 1) {
  work pop 1 push 1 {
    auto src = mirrored(pop());
    int side = 2 * radius + 1;
    int[2] ends = {255, 0};
    forall (y, x : src) {
      ends[0] = min(ends[0], src[y][x]);
      ends[1] = max(ends[1], src[y][x]);
    }

    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      uchar[side * side] window;
      for (int k = 0; k < side * side; k++) {
        uchar value = src[y + k / side - radius][x + k % side - radius];
        int at = k;
        for (; at > 0 && window[at - 1] > value; at--) window[at] = window[at - 1];
        window[at] = value;
      }
      dst[y][x] = (uchar)(window[side * side / 2] + ends[0] + 3 * ends[1]);
    }
    push(dst);
  }
}
