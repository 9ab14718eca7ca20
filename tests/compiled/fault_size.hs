// An index that is in range only while frames keep their size.
// input: uchar image
// fault: 11: range

uchar[][] -> uchar[][] filter Change {
  work peek 2 pop 1 push 1 {
    auto before = pop();
    auto after = peek(0);
    uchar[after.height][after.width] dst;
    forall (y, x : dst)
      dst[y][x] = (uchar)abs(after[y][x] - before[y][x]);
    push(dst);
  }
}
