// Only the last rows of a large frame read out of range, so the last device must report it.
// input: uchar image
// fault: 10: range

uchar[][] -> uchar[][] filter Shift {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst)
      dst[y][x] = src[y][y > 50 && x > 100 ? x + src[y][x] * 100000 : x];
    push(dst);
  }
}
